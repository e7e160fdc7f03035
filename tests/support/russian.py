"""A site whose publisher wrote only Russian, so that any English on it is ours."""

import re

from tests.support.sites import GUESS, GUESS_GLOSS

NAMES = re.compile(r"SHA-256|JavaScript|Ctrl\+\w+|[\w-]+\.(bas|csv|dsk)|[0-9a-f]{64}|«[^»]*»")
BROWSERS = {"Safari", "iOS", "Chrome", "Edge", "Firefox"}
NOTES = """\
```playthrough
> 3
> 7
```

<!-- diskpack: coverage -->

<!-- diskpack: statements -->

<!-- diskpack: unreached -->
"""


def in_russian(site, **theme):
    theme = theme or {"name": "material", "language": "ru", "font": False}
    site.configure(site_name="Клуб", theme=theme)
    site.write("docs/index.md", "# Клуб\n\n<!-- diskpack: grammar -->\n")
    site.pack(
        "demo",
        {"GUESS": GUESS, "FAIL": "10 DIM A(2):A(3)=1\n"},
        {"GUESS": GUESS_GLOSS},
        title="Игры",
        provenance={"kind": "new", "by": "А. Автор", "year": 2026},
    )
    site.game(NOTES)
    return site


def english_in(texts):
    """BASIC and hex are in capitals, so a word of ours has a small Latin letter."""
    return {
        text.strip()
        for text in texts
        if set(re.findall(r"[A-Za-z]*[a-z][A-Za-z]*", NAMES.sub("", text))) - BROWSERS
    }
