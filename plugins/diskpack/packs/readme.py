"""The provenance as a program, so that a disk passed on alone still says that it is no find."""

import textwrap

import markdown
from markupsafe import Markup

import iskra
from diskpack.common.words import ENGLISH, _, speaking
from diskpack.packs.manifest import Manifest, Provenance

_COLUMNS = 48
_ROWS_PER_SCREEN = 21


def new_disk_statement(provenance: Provenance) -> str:
    """The standard wording, for the page and the disk alike."""
    by, year = provenance.by, provenance.year
    if year is None:
        return _("This disk is not a find. Its programs were written by %(by)s.", by=by)
    return _(
        "This disk is not a find. Its programs were written in %(year)s by %(by)s.",
        by=by,
        year=year,
    )


def readme_source(manifest: Manifest) -> str:
    provenance = manifest.provenance
    note = [Markup(markdown.markdown(part)).striptags() for part in provenance.note.split("\n\n")]
    with speaking(ENGLISH):  # The same sources give the same bytes, in a site of any language.
        statement = new_disk_statement(provenance)
    paragraphs = [manifest.title, statement, *note, manifest.license]
    rows = [
        row
        for paragraph in filter(None, paragraphs)
        for row in [*textwrap.wrap(iskra.printable(paragraph), _COLUMNS), ""]
    ]
    statements = ["DIM A$1", "PRINT HEX(03);"]
    for count, row in enumerate(rows[:-1]):
        if count and count % _ROWS_PER_SCREEN == 0:
            statements.append('INPUT "PRESS CR/LF FOR MORE",A$')
        statements.append(f'PRINT "{row}"' if row else "PRINT")
    step = 10 if len(statements) < 1000 else 1
    return "".join(f"{step * count} {text}\n" for count, text in enumerate(statements, 1))
