"""The scripts' part of a catalogue, which reaches them through the page. See `words.js`."""

import gettext
import json
import re
from functools import cache
from html import escape

from diskpack.common import words
from diskpack.site.render.iskrawords import DAMAGE_SHAPES
from diskpack.site.render.machinewords import MACHINE_SHAPES


@cache
def script_words(language: str) -> str:
    """An attribute holds them, since a host's policy may forbid any script in the page."""
    if language == words.ENGLISH:
        return ""
    catalogue = words.catalogue(language)
    form_of = gettext.c2py(catalogue.plural_expr)
    shapes = sorted([*MACHINE_SHAPES, *DAMAGE_SHAPES], key=_fixed_length, reverse=True)
    data = {
        "language": language.replace("_", "-"),
        "forms": "".join(str(form_of(count)) for count in range(200)),
        # The longest first, since a short shape may also fit a longer one's text.
        "shapes": [(each, catalogue[each].string or each) for each in shapes],
        "messages": {
            (f"{each.context}\x04" if each.context else "")
            + (each.id if isinstance(each.id, str) else each.id[0]): each.string
            for each in catalogue
            if each.string and not each.fuzzy
            if any(file.startswith("assets/") for file, _ in each.locations)
        },
    }
    text = escape(json.dumps(data, ensure_ascii=False, separators=(",", ":")), quote=False)
    return "<div hidden data-diskpack-words='{}'></div>".format(text.replace("'", "&#39;"))


def _fixed_length(shape: str) -> int:
    return len(re.sub(r"%\(\w+\)s", "", shape))
