"""Brings each catalogue up to date with the messages in the code. `catalogues.py de` starts one."""

import io
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import write_po

import iskra
from diskpack.common import words

_METHODS = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract"), ("**.js", "javascript")]
_OPTIONS: dict[str, dict[str, object]] = {
    "**.html": {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"},
    "**.js": {"jsx": False, "parse_template_string": True},
}
_KEYWORDS = {**DEFAULT_KEYWORDS, "Message": None, "LoadError": None}
# Each package, by the prefix of its files' locations in a catalogue.
_PACKAGES = {"": words.LOCALES.parent, "iskra/": Path(iskra.__file__).parent}


def messages_in_code() -> Catalog:
    found = Catalog()
    for prefix, folder in _PACKAGES.items():
        for file, _, message, _, context in extract_from_dir(folder, _METHODS, _OPTIONS, _KEYWORDS):
            found.add(message, locations=[(prefix + Path(file).as_posix(), 0)], context=context)
    return found


def update(language: str, in_code: Catalog) -> list[str]:
    """Gives the messages that are still to translate."""
    path = words.LOCALES / f"{language}.po"
    new = Catalog(language, project="diskpack", fuzzy=False, header_comment="")
    catalogue = words.catalogue(language) if path.exists() else new
    catalogue.update(in_code, no_fuzzy_matching=True, update_creation_date=False)
    text = io.BytesIO()
    write_po(text, catalogue, width=0, sort_output=True, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(text.getvalue().rstrip() + b"\n")
    return [
        str(each.id)
        for each in catalogue
        if each.id and not (each.string and (isinstance(each.string, str) or all(each.string)))
    ]


if __name__ == "__main__":
    in_code = messages_in_code()
    for language in sys.argv[1:] or words.languages()[1:]:
        for message in update(language, in_code):
            print(f"{language}.po lacks: {message}")
