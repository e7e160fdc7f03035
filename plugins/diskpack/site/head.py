"""Additions to the finished HTML of a page, whatever the theme."""

import re
from html import escape
from textwrap import shorten

from markupsafe import Markup

_PARAGRAPH = re.compile(r"<p>(.*?)</p>", re.DOTALL)
_DESCRIPTION_LENGTH = 200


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
    """For a theme's own pages, such as the 404 page, which have no content to add to."""
    for tag in ("</article>", "<footer", "</body>"):
        before, found, rest = html.partition(tag)
        if found:
            return f"{before}{addition}{found}{rest}"
    return html + addition
