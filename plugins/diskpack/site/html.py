"""Reads and amends the HTML of a page, whatever the theme."""

import re
from collections.abc import Callable
from html import escape
from textwrap import shorten

from markupsafe import Markup

from diskpack.common.text import squeeze

_BLOCK_START, _BLOCK_END = "<!--diskpack-block ", "<!--/diskpack-block-->"
# A minifier may have taken the quotes away.
_PROVENANCE = re.compile(
    r"""<div [^>]*class=["']?diskpack-provenance\b( diskpack-provenance-short)?"""
)
_PARAGRAPH = re.compile(r"<p>(.*?)</p>", re.DOTALL)
_DESCRIPTION_LENGTH = 200


def theme_text(text: str) -> str:
    """Text for `page.meta`, which themes write into HTML as it is."""
    return escape(squeeze(text), quote=False).replace('"', "&quot;")


def delimited(name: str, html: str) -> str:
    """A block's HTML, between comments that let `replace_blocks` find it again."""
    return f"{_BLOCK_START}{name}-->{html}{_BLOCK_END}"


def replace_blocks(html: str, replacement: Callable[[str, str], str]) -> str:
    """`replacement` is given the name and the HTML of each block."""
    first, *others = html.split(_BLOCK_START)
    parts = [first]
    for part in others:
        block, _, after = part.partition(_BLOCK_END)
        name, _, inner = block.partition("-->")
        parts += [replacement(name, inner), after]
    return "".join(parts)


def without_blocks(html: str) -> str:
    return replace_blocks(html, lambda name, inner: "")


def has_provenance(html: str, *, in_full: int) -> bool:
    """Whether it has any, and at least that many in full."""
    are_short = [bool(found[1]) for found in _PROVENANCE.finditer(html)]
    return bool(are_short) and are_short.count(False) >= in_full


def first_paragraph(html: str) -> str:
    texts = (Markup(paragraph[1]).striptags() for paragraph in _PARAGRAPH.finditer(html))
    return shorten(next(filter(None, texts), ""), _DESCRIPTION_LENGTH, placeholder="…")


def with_link_preview(html: str, **properties: str | None) -> str:
    """Open Graph tags, unless the theme or another plugin has written its own."""
    head, end, rest = html.partition("</head>")
    if not end or 'property="og:' in head:
        return html
    tags = "".join(
        f'<meta property="og:{name}" content="{escape(value)}">\n'
        for name, value in {"type": "website", **properties}.items()
        if value
    )
    return f"{head}{tags}{end}{rest}"


def after_content(html: str, addition: str) -> str:
    """For a page whose template shows no content to add to, such as the 404 page."""
    for tag in ("</article>", "<footer", "</body>"):
        before, found, rest = html.partition(tag)
        if found:
            return f"{before}{addition}{found}{rest}"
    return html + addition
