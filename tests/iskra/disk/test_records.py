from decimal import Decimal

import pytest

from iskra.disk.records import record_sectors, sector_values


@pytest.mark.parametrize(
    ("saved", "loaded"),
    [
        ("999.9999999999", "999.9999999999"),
        ("9.999999999999", "10"),
        ("1E-99", "1E-99"),
        ("9.999999999999E99", "9.9999999999E99"),
        ("-9.999999999999E99", "-9.9999999999E99"),
    ],
)
def test_a_number_is_rounded_to_the_record_but_never_out_of_range(saved, loaded):
    (sector,) = record_sectors([Decimal(saved)])
    assert list(sector_values(sector)) == [Decimal(loaded)]
