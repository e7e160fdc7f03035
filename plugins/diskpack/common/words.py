"""The words that a reader meets, in the language of the site being built.

Each language but English is one gettext catalogue, `locales/LANGUAGE.po`. In Python, templates and
scripts alike, a message names its values as `%(name)s`, and writes a percent sign as `%%`.
"""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from iskra import Message

if TYPE_CHECKING:
    from babel.messages import Catalog  # slow to import, and an English site does without

ENGLISH = "en"
LOCALES = Path(__file__).parents[1] / "locales"

_language = ContextVar("language", default=ENGLISH)


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po"))]


def choose_language(*wanted: object) -> str:
    """The first that has a catalogue, with its territory or without; or else English."""
    codes = (str(each).replace("-", "_") for each in wanted)
    names = (name for code in codes for name in (code, code.partition("_")[0]))
    return next((name for name in names if name in languages()[1:]), ENGLISH)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    earlier = _language.get()
    _language.set(language)
    try:
        yield
    finally:
        _language.set(earlier)


def language() -> str:
    return _language.get()


def _(message: str, /, **values: object) -> str:
    return translations().gettext(message) % values


def pgettext(context: str, message: str, /, **values: object) -> str:
    """For English that means different things in different places."""
    return translations().pgettext(context, message) % values


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The count is the value `num`."""
    return translations().ngettext(singular, plural, count) % {"num": grouped(count), **values}


def translated(text: str) -> str:
    """A `Message` of `iskra` in the site's language. Any other text stays as it is."""
    return _filled(Message.as_data(text))


def _filled(data: str | int | dict[str, Any]) -> str:
    if isinstance(data, dict):
        values = {name: _filled(value) for name, value in data["values"].items()}
        return translations().gettext(data["template"]) % values
    return grouped(data) if isinstance(data, int) else data


def grouped(number: int) -> str:
    if language() == ENGLISH:
        return f"{number:,}"
    from babel.numbers import format_decimal

    return format_decimal(number, locale=language())


def translations() -> gettext.NullTranslations:
    return _compiled(language())


@cache
def catalogue(language: str) -> "Catalog":
    from babel.messages.pofile import read_po

    with (LOCALES / f"{language}.po").open("rb") as file:
        return read_po(file, locale=language, abort_invalid=True)


@cache
def _compiled(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo

    compiled = io.BytesIO()
    write_mo(compiled, catalogue(language))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
