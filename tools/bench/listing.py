"""What explaining a listing costs: the size of its page, and the time for ten times the lines.

With `ISKRA_CORPUS` set, it also measures BAM9, the largest real program that we know.
"""

import gzip
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from bs4 import BeautifulSoup

from diskpack.packs.assemble import NamedSource, read_listing
from diskpack.packs.folder import PackFile
from diskpack.packs.notes import Notes
from diskpack.site.render.listing import listing_html

_PROJECT = Path(__file__).parents[2]
_RUNS = 5
_ENTRY = re.compile(r"`[^`\n]+`\{#[a-z-]+\}")
_ADDED = ".diskpack-guides, [data-from], .diskpack-line i, [data-panel=variable]"
_WRAPPERS = ".diskpack-line :is(var, u, span:not([class]), a[data-jump]:not(.nl))"
_ROUTINE = """\
{0}0 REM ---- PART {0} OF RUN {2} ----
{0}1 FOR I=1TO{2}:A(I)=A(I)+B:IF A(I)>{0}THEN{0}3:NEXT I
{0}2 PRINT "ИТОГО {2}";B:GOSUB {1}0
{0}3 B=B+{2}:IF B<9THEN{0}1:RETURN
"""


def main() -> None:
    print(f"{'Page, gzipped':28}{'bare kB':>9}{'kB':>7}  ratio")
    _print_size("STARTREK", _PROJECT / "disks/classics/startrek.bas", is_linked=True)
    if corpus := os.environ.get("ISKRA_CORPUS"):
        for is_linked in (False, True):
            _print_size("BAM9", Path(corpus, "bam.dsk"), is_linked=is_linked)
    else:
        print("BAM9 is left out, since ISKRA_CORPUS is not set.")
    pairs = [(_seconds(90, run), _seconds(900, run)) for run in range(_RUNS)]
    small, large = map(min, zip(*pairs, strict=True))
    print(f"Analysing and rendering 3,600 lines takes {large / small:.1f}× as long as 360.")


def _print_size(name: str, source: Path, *, is_linked: bool) -> None:
    """The baseline is the same page with only colours and jumps in its listing."""
    with TemporaryDirectory() as folder:
        site = Path(folder, "site")
        shutil.copy(source, folder)
        _run("diskpack", "new", str(site), "--from", folder, "--kind", "recovered")
        if is_linked:
            _add_reference(site)
        _run("mkdocs", "build", "--config-file", str(site / "mkdocs.yml"))
        pages = (path.read_text("utf-8") for path in site.glob("site/disks/*/*/index.html"))
        page = BeautifulSoup(
            next(each for each in pages if f"<title>{name} " in each), "html.parser"
        )
    whole = len(gzip.compress(page.encode()))
    for element in page.select(_ADDED):
        element.decompose()
    for element in page.select(_WRAPPERS):
        element.unwrap()
    for link in page.select(".diskpack-line a:is(.k, .nb, .c):not([data-jump])"):
        link.name, link.attrs = "span", {"class": link["class"]}
    bare = len(gzip.compress(page.encode()))
    label = name + ", with a reference" * is_linked
    print(f"{label:28}{bare / 1000:9.1f}{whole / 1000:7.1f}  {whole / bare:.2f}×")


def _run(command: str, *arguments: str) -> None:
    program = Path(sys.executable).with_name(command)
    subprocess.run([program, *arguments], check=True, capture_output=True)


def _add_reference(site: Path) -> None:
    """Only its entries' terms, which are enough to make keywords links."""
    reference = (_PROJECT / "docs/machine/basic.md").read_text("utf-8")
    (site / "docs/machine").mkdir()
    (site / "docs/machine/basic.md").write_text(" ".join(_ENTRY.findall(reference)), "utf-8")
    with (site / "mkdocs.yml").open("a", encoding="utf-8") as config:
        config.write("markdown_extensions: [attr_list]\n")


def _seconds(parts: int, run: int) -> float:
    """No two runs share a line, since parsed lines are cached."""
    text = "".join(_ROUTINE.format(n, n // 2 + 1, parts + run) for n in range(1, parts + 1))
    began = process_time()
    listing = read_listing(NamedSource("A", PackFile("a.bas", text.encode())))
    listing_html(listing, {}, Notes(), [], {}, {})
    return process_time() - began


if __name__ == "__main__":
    main()
