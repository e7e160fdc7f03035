"""An example's code and output, as they stand until a reader runs it."""

from markupsafe import Markup

import iskra
from diskpack.packs.model import Pack
from diskpack.site.playthroughs.example import Example
from diskpack.site.playthroughs.record import Recording
from diskpack.site.render.code import plain_lines
from diskpack.site.render.links import Links
from diskpack.site.render.screen import rows_in_use
from diskpack.site.render.templates import render


def example_html(
    example: Example, result: Recording | iskra.Fault, pack: Pack | None, links: Links
) -> str:
    playthrough = example.playthrough
    values: dict[str, object] = {
        "title": playthrough.title,
        "alt": playthrough.alt,
        "seed": playthrough.seed,
        "manifest_url": links.to_file(links.site.manifest_uri()),
        "disk": pack
        and {
            "id": pack.id,
            "title": pack.manifest.title,
            "url": links.to_page_of(pack),
            "image_url": links.to_file(pack.image_uri),
            "drive_r": links.to_drive_r(pack),
        },
        "fault": result.message if isinstance(result, iskra.Fault) else None,
    }
    if isinstance(result, Recording):
        show = playthrough.show or ("transcript" if _shows_all(result) else "screen")
        values |= {
            "rows": result.transcript if show == "transcript" else (),
            "screen": result.screen if show == "screen" else None,
            "picture_url": links.to_picture(result.screen) if show == "screen" else None,
            "paper": result.paper.strip("\n\f"),
            "plotted_url": result.plotted and links.to_png(result.plotted),
        }
    return links.site.cache.worded(_html, example.code, values)


def _html(code: str, values: dict[str, object]) -> str:
    return render("example", code=Markup(plain_lines(code)), **values)


def _shows_all(recording: Recording) -> bool:
    """Whether the transcript is what a reader sees, as it is unless text is placed or drawn."""
    screen = recording.screen
    if screen.picture or screen.inverse:
        return False
    rows = (row.printed + row.typed for row in recording.transcript if row.key is None)
    printed = "\n".join(row.rstrip() for row in rows).rstrip()
    shown = "\n".join(screen.rows[: rows_in_use(screen)])
    has_scrolled = screen.row == len(screen.rows) - 1
    return printed == shown or (has_scrolled and printed.endswith(f"\n{shown}"))
