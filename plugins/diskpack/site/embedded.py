"""The page that holds a program's player alone, for other sites to put in a frame."""

from collections.abc import Callable

from markupsafe import Markup

from diskpack.site.assets import PLAIN_SCRIPT, STYLES, asset_uri
from diskpack.site.pages.model import DiskPage
from diskpack.site.render.blocks import Blocks
from diskpack.site.render.links import SiteView
from diskpack.site.render.templates import render


def embedded_html(page: DiskPage, site: SiteView, link: Callable[[str], str]) -> str:
    """`page` has the program's notes, and `link` is as for `Blocks`."""
    blocks = Blocks(site, link)
    return render(
        "embedded",
        title=page.converted_title or page.title,
        styles=[link(asset_uri(name)) for name in (*STYLES, "styles/embedded.css")],
        plain_script=link(asset_uri(PLAIN_SCRIPT)),
        module=link(asset_uri("player/index.js")),
        player=Markup(blocks.player(page)),
        provenance=Markup(render("short_provenance", packs=[(page.pack, None)])),
        notes_url=blocks.links.to_page(page),
    )
