"""The blocks that show a data file's records, and list a disk's data files."""

from typing import NamedTuple

from markupsafe import Markup

import iskra
from diskpack.common.text import natural_order
from diskpack.packs.datafiles import DataFile
from diskpack.packs.model import Pack
from diskpack.site.render.links import Links
from diskpack.site.render.templates import render

_ROW_VALUES = 64  # more numbers than a sector holds
_FOLD_ROWS = 100


class _Row(NamedTuple):
    """A record, or a part of one that is too long for a row."""

    number: int
    record: iskra.Record
    start: int

    @property
    def values(self) -> list[object]:
        return [*self.record.values[self.start : self.start + _ROW_VALUES]]


def records_block(pack: Pack, data: DataFile, links: Links) -> str:
    return render(
        "records",
        data=data,
        is_masked=pack.withheld.masks(data.file),
        url=links.to_file(pack.csv_uri(data)),
        tables=Markup(links.site.cache.worded(records_html, pack.image, data.file)),
    )


def records_html(image: bytes, file: iskra.File) -> str:
    records = list(enumerate(iskra.read_records(iskra.Disk(image), file), 1))
    rows = [
        _Row(number, record, start)
        for number, record in records
        for start in range(0, len(record.values) or 1, _ROW_VALUES)
    ]
    return render(
        "record_tables",
        folds=[rows[start : start + _FOLD_ROWS] for start in range(0, len(rows), _FOLD_ROWS)],
        faults=[(number, fault) for number, record in records for fault in record.faults],
    )


def data_file_list(pack: Pack, links: Links) -> str:
    files = sorted(pack.data_files, key=lambda data: natural_order(data.name))
    rows = [(data, links.to_page_of(pack, data)) for data in files]
    return render("data_files", rows=rows, withheld=pack.withheld) if rows else ""
