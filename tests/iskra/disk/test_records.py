from decimal import Decimal

import pytest

from iskra import DiskError
from iskra.disk.records import record_sectors, sector_values


@pytest.mark.parametrize(
    ("value", "data"),
    [
        (Decimal(0), "0008 0000 0000 0000 0000"),
        (Decimal(10), "0008 0010 0000 0000 0100"),
        (Decimal(4093), "0008 9340 0000 0000 0300"),
        (Decimal("-1.234567890123E-5"), "0008 3412 7856 1290 FB31"),
        (Decimal("1E-99"), "0008 0010 0000 0000 9D00"),
        (Decimal("9.999999999999E99"), "0008 9999 9999 9999 6390"),
        (7, "0002 0E00"),
        (-7999, "0002 33F3"),
    ],
)
def test_a_number_has_the_machines_bytes_and_keeps_every_digit(value, data):
    (sector,) = record_sectors([value])
    assert sector == bytes.fromhex("8B" + data).ljust(256, b"\0")
    assert list(sector_values(sector)) == [value]


@pytest.mark.parametrize(
    ("data", "message"),
    [("0100 0000 0000 0000", "iskra migrate"), ("0A10 0000 0000 0000", "damaged")],
)
def test_bytes_that_are_no_number_are_refused(data, message):
    with pytest.raises(DiskError, match=message):
        list(sector_values(bytes.fromhex("8B 0008" + data).ljust(256, b"\0")))
