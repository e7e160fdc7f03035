"""A playthrough's transcript, in both languages."""

from diskpack.common.words import language
from diskpack.packs.gloss import translator
from diskpack.site.playthroughs.block import Playthrough
from diskpack.site.playthroughs.record import TranscriptRow
from diskpack.site.render.templates import render
from iskra import View


def playthrough_html(
    program: str,
    playthrough: Playthrough,
    rows: tuple[TranscriptRow, ...],
    screen: View,
    picture_url: str | None,
    gloss: dict[str, str],
    keys: dict[int, str],
) -> str:
    translate = translator({} if language() == "ru" else gloss)
    return render(
        "playthrough",
        program=program,
        playthrough=playthrough,
        rows=rows,
        english={text: translate(text) for text in {row.printed for row in rows}},
        screen=screen,
        picture_url=picture_url,
        subtitles=[_indent(row) + text for row in screen.rows if (text := translate(row))],
        key_labels={f"{{{key}}}": label for key, label in keys.items()},
    )


def _indent(row: str) -> str:
    return row[: len(row) - len(row.lstrip())]
