"""The data files that a pack publishes."""

from collections.abc import Collection
from dataclasses import dataclass

import iskra


@dataclass(frozen=True)
class DataFile:
    file: iskra.File
    records: int
    csv: bytes

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def slug(self) -> str:
        """Names its files in the site."""
        return sector_slug(self.file)


def sector_slug(file: iskra.File) -> str:
    """The sector names a file in the site, so that no name on the disk does."""
    return f"sector-{file.first:03}"


def read_data_files(image: bytes, allowed: Collection[iskra.File]) -> list[DataFile]:
    """`image` is the published one. A file that starts inside another has no records of its own."""
    disk = iskra.Disk(image)
    owners, found = disk.sector_owners(), []
    programs = {each.first for each in disk.files if each.type == "program" and not each.scratched}
    for file in dict.fromkeys(allowed):
        if owners[file.first] == file and file.first not in programs and not disk.is_foreign(file):
            records = iskra.read_records(disk, file)
            found.append(DataFile(file, len(records), iskra.records_csv(records)))
    return found
