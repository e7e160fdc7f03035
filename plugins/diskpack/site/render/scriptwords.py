"""The part of a catalogue that the browser needs. `assets/common/words.js` reads it."""

import gettext
import json
from functools import cache

from diskpack.common import words

_IN_BROWSER = ("assets/", "bridge/", "iskra/")
_AT_BUILD_TIME = ("iskra/disk/explain/", "iskra/machine/checking.py")


@cache
def script_catalogue(language: str) -> bytes:
    catalogue = words.catalogue(language)
    form_of = gettext.c2py(catalogue.plural_expr)
    data = {
        "language": language.replace("_", "-"),
        "forms": "".join(str(form_of(count)) for count in range(200)),
        "messages": {
            (f"{each.context}\x04" if each.context else "")
            + (each.id if isinstance(each.id, str) else each.id[0]): each.string
            for each in catalogue
            if each.string and not each.fuzzy
            if any(_runs_in_browser(file) for file, _ in each.locations)
        },
    }
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def _runs_in_browser(file: str) -> bool:
    return file.startswith(_IN_BROWSER) and not file.startswith(_AT_BUILD_TIME)
