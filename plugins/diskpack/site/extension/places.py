"""Finds the file and line that a candidate was written at. Markdown keeps no line numbers."""

from collections import defaultdict, deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from markdown import Markdown

from diskpack.common.faults import Place
from diskpack.packs.folder import shown_path
from diskpack.site.extension.syntax import Candidate, find_candidates
from diskpack.site.pages.model import Source


class Places:
    def __init__(self, source: Source, project: Path, md: Markdown) -> None:
        self._source = source
        self._project = project
        self._included: dict[str, None] = {}
        if "snippet" in md.preprocessors:
            self._watch_snippets(md.preprocessors["snippet"])

    def of(self, candidates: Sequence[Candidate]) -> list[Place]:
        """Each is looked up by its text: in the page, and then in the files that it includes."""
        if not candidates:
            return []
        source = self._source
        files = {source.shown: source.text}
        for path in map(Path, self._included):
            name = f"{source.shown} includes {shown_path(path, self._project)}"
            files[name] = path.read_text("utf-8-sig", errors="replace")
        written: defaultdict[tuple[str, ...], deque[Place]] = defaultdict(deque)
        for name, text in files.items():
            for each in find_candidates(text.split("\n")):
                written[_text(each)].append(Place(name, each.start + 1))
        # What is left was written by another plugin, such as a macro.
        return [
            places.popleft()
            if (places := written[_text(each)])
            else Place(f"{source.shown}, as other plugins left it", each.start + 1)
            for each in candidates
        ]

    def _watch_snippets(self, snippets: Any) -> None:
        """`pymdownx.snippets` does not list the files that it reads, but asks this for each."""
        find = snippets.get_snippet_path

        def find_and_note(name: str) -> str | None:
            path: str | None = find(name)
            self._included |= {path: None} if path else {}
            return path

        snippets.get_snippet_path = find_and_note


def _text(candidate: Candidate) -> tuple[str, ...]:
    return tuple(line.strip() for line in candidate.lines)
