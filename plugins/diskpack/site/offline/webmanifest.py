"""The web manifest, which lets a phone put the site on its home screen."""

import json
import re
from html import escape

import iskra
from diskpack.site.render.screen import GLASS, PHOSPHOR, named_png

URI = "diskpack.webmanifest"
_LINK = re.compile(r"""<link\s[^>]*rel=["']?manifest\b""", re.IGNORECASE)
# A prompt and its cursor, inside the circle that a phone may crop an icon to.
_PROMPT = (*[0] * 4, 0, 0x0C00, 0x0C00, 0, 0x0C00, 0x0C00, 0, 0x01F0, *[0] * 4)
_DOTS = len(_PROMPT)


def manifest_link(head: str, url: str) -> str:
    """Nothing, for a page that has a manifest of its own."""
    return "" if _LINK.search(head) else f'<link rel="manifest" href="{escape(url)}">\n'


def manifest_files(name: str, start_url: str) -> dict[str, bytes]:
    bits = b"".join(row.to_bytes(2) for row in _PROMPT)
    files, icons = {}, []
    for size in (192, 512):
        png = iskra.bits_png(bits, _DOTS, _DOTS, lit=PHOSPHOR, dark=GLASS, scale=size // _DOTS)
        uri, files[uri] = named_png("icons", png)
        icons += [
            {"src": uri, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for purpose in ("any", "maskable")
        ]
    manifest = {
        "name": name,
        "start_url": start_url,
        "scope": "./",
        "display": "standalone",
        "background_color": f"#{bytes(GLASS).hex()}",
        "icons": icons,
    }
    return files | {URI: json.dumps(manifest, ensure_ascii=False).encode()}
