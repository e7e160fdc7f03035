"""The Jinja templates, which escape whatever they are given.

They have no inline style or script, which a host's policy may forbid. An element whose spaces
matter has the attribute `pre`, which tells mkdocs-minify-plugin to leave them.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from zlib import crc32

import jinja2
import markdown
from markupsafe import Markup

import iskra
from diskpack.common import words
from diskpack.common.text import has_cyrillic, natural_order
from diskpack.packs.model import PackedProgram
from diskpack.packs.readme import new_disk_statement
from diskpack.site.render.screen import (
    columns_in_use,
    keeps_left,
    rows_in_use,
    screen_html,
    screen_rows,
)

_MOST_NAMES = 5
_RUSSIAN, _NOTHING = Markup(' lang="ru"'), Markup()


def render(template: str, **context: object) -> str:
    return _environment().get_template(f"{template}.html").render(context)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("diskpack.site"),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        # Jinja checks a template's text, but not its own version or the settings in this file.
        bytecode_cache=jinja2.FileSystemBytecodeCache(
            pattern=f"diskpack-{jinja2.__version__}-{crc32(Path(__file__).read_bytes())}-%s"
        ),
    )
    environment.newstyle_gettext = True  # type: ignore[attr-defined]
    environment.policies["ext.i18n.trimmed"] = True
    environment.globals |= {
        "_": _gettext,
        "gettext": _gettext,
        "ngettext": _ngettext,
        "pgettext": _pgettext,
    }
    environment.globals["site_language"] = words.language
    environment.filters |= {
        "by_name": _by_name,
        "few": _few,
        "language": _language,
        "markdown": _markdown,
        "new_disk_statement": new_disk_statement,
        "screen": screen_html,
        "screen_rows": screen_rows,
        "translated": words.translated,
        "rows_in_use": rows_in_use,
        "columns_in_use": columns_in_use,
    }
    environment.tests["narrow"] = keeps_left
    return environment


# A message is markup of ours, and its values are escaped.
def _gettext(message: str, /, **values: object) -> Markup:
    return Markup(words.translations().gettext(message)) % values


def _pgettext(context: str, message: str, /, **values: object) -> Markup:
    return Markup(words.translations().pgettext(context, message)) % values


def _ngettext(singular: str, plural: str, count: int, /, **values: object) -> Markup:
    message = words.translations().ngettext(singular, plural, count)
    return Markup(message) % {"num": words.grouped(count), **values}


@cache
def _markdown(text: str) -> Markup:
    return Markup(markdown.markdown(text))


def _by_name(things: Iterable[PackedProgram | iskra.File]) -> list[str]:
    return sorted((each.name for each in things), key=natural_order)


def _few(names: list[str]) -> str:
    return ", ".join([*names[:_MOST_NAMES], *"…" * (len(names) > _MOST_NAMES)])


def _language(text: str) -> Markup:
    """The attribute that lets a screen reader pronounce the machine's Cyrillic."""
    return _RUSSIAN if has_cyrillic(text) else _NOTHING
