"""BAM, a database suite of 1985-87, worked from its own menus. The data is ours.

Its prompts come filled in, and typing overwrites them from the left: hence the answers' spaces.
"""

import pytest

from iskra import Disk, Machine, Script
from tests.support.corpus import corpus_disk

# BAM stores a Cyrillic letter as the Latin one that looks like it.
CYRILLIC = str.maketrans("ABCEHKMOPTX", "АВСЕНКМОРТХ")

PINE, BIRCH, OLD_PINE, ASH = TREES = [
    ("СОСНА", "1961", "12.5", "01.02.87"),
    ("БЕРЕЗА", "1974", "-0.75", "15.03.86"),
    ("СОСНА", "1902", "3", "30.11.85"),
    ("ЯСЕНЬ", "1950", "100.25", "07.07.87"),
]
FIELDS = ("ПОРОДА", "ГОД", "ПРИРОСТ", "ОСМОТР")
EQUAL, BETWEEN, CONTAINS = "1", "3", "9"


class Clerk:
    def __init__(self, machine):
        self.machine, self.script = machine, Script(machine)
        self.turn = self.script.start()

    def says(self, answers):
        """`|` parts the answers. Gives the last screen."""
        for answer in answers.split("|"):
            self.turn = self.script.answer(answer)
            assert not self.turn.over, (answer, self.machine.failure)
        return "\n".join(self.turn.screen)

    def finds(self, field, relation, values):
        """What a search from the main menu prints on paper, with every field."""
        self.says(f"6 |0|0|{field}|0|0|{relation}|{values}|0C|0|.9|0|0")
        return records_in(self.machine.printer.take())


def records_in(text):
    rows = [row.split() for row in text.translate(CYRILLIC).splitlines()]
    values = [row[2] for row in rows if len(row) == 3 and row[1] in FIELDS]
    return list(zip(*[iter(values)] * len(FIELDS), strict=True))


@pytest.fixture(scope="module")
def archive():
    """A snapshot at the main menu, with the programs on a floppy and the data on a hard disk."""
    hard = Disk(bytes(4000 * 256))
    hard.new_catalogue(10, 3999)
    hard.create("OTHER", [], "data", size=2000)
    machine = Machine(corpus_disk("bam.dsk"), drives={"1CF": hard}, seed=0)
    machine.load("BAM00")
    machine.run()
    clerk = Clerk(machine)
    clerk.says("8|18F|1|1")  # the list of archives
    clerk.says("25.12.87|10.30|1" + "|1CF" * 7)
    clerk.says("ПАРК|||    40|   60|   8|1|")  # no password; 40 records of 60 bytes and 8 fields
    clerk.says("1|ПОРОДА|А|12|0|2|ГОД   |Ц|4|0|3|ПРИРОСТ|ЦЗ|5.2|0|4|ОСМОТР |ДЦ|0|0|0|0")
    clerk.says("1|2|0|0|")  # the first two fields get indexes
    clerk.says("4 |0|0")
    for tree in TREES:
        clerk.says(f"1|{'|'.join(tree)}|0")
    assert "ПЕРЕЧЕНЬ РАБОТ" in clerk.says("0")
    return machine.snapshot()


@pytest.fixture
def clerk(archive):
    return Clerk(Machine.restore(archive))


def test_it_lists_the_archive_and_finds_it_again_after_a_restart(clerk):
    machine = Machine(drives=clerk.machine.drives)
    machine.load("BAM0")
    machine.run()
    clerk = Clerk(machine)
    assert "1 ПАРК 1CF" in " ".join(clerk.says("26.12.87|09.00").split())
    clerk.says("1")
    assert clerk.finds(1, EQUAL, "ЯСЕНЬ") == [ASH]


@pytest.mark.parametrize(
    ("field", "relation", "values", "found"),
    [
        (1, EQUAL, "СОСНА", [PINE, OLD_PINE]),
        (1, CONTAINS, "РЕЗ", [BIRCH]),
        (2, BETWEEN, "1950|1970", [ASH, PINE]),
        (3, EQUAL, "-0.75", [BIRCH]),
        (4, BETWEEN, "01.01.86|01.03.87", [PINE, BIRCH]),
    ],
)
def test_it_finds_records_and_prints_them(clerk, field, relation, values, found):
    assert clerk.finds(field, relation, values) == found


def test_it_sorts_by_two_fields(clerk):
    shown = clerk.says("8 |5|0|1|1|2|0|0|3|А|ЯЯ|3|1900|1999|.9|0|1|3|")
    assert records_in(shown) == [BIRCH, OLD_PINE, PINE, ASH]


def test_it_corrects_and_deletes_and_rebuilds_its_indexes(clerk):
    clerk.says("5 |0|2|0|0|1|1974|0|1|2| 1874|0")
    clerk.says("1|1|1961|0|2|9|0|0")
    expected = [("БЕРЕЗА", "1874", *BIRCH[2:]), OLD_PINE, ASH]
    assert clerk.finds(2, BETWEEN, "1800|1999") == expected
    clerk.says("7 |1")
    assert clerk.finds(2, BETWEEN, "1800|1999") == expected


def test_it_sorts_more_records_than_one_page_of_its_sort_holds(clerk):
    years = [1800 + 37 * n % 100 for n in range(36)]
    clerk.says("4 |0|0|" + "".join(f"1|ДУБ|{year}|1|01.01.87|0|" for year in years) + "0")
    clerk.says("8 |5|0|1|1|2|0|0|3|А|ЯЯ|3|1800|1899|.9|0|1|3")
    shown = [record for _ in range(9) for record in records_in(clerk.says(""))]
    assert [int(record[1]) for record in shown] == sorted(years)


def test_it_exports_records_to_another_disk_and_takes_them_back(clerk):
    clerk.says("10|3|1|0|2|0|0|3|1900|1955|СТАРЫЕ|.9|0|1|1|0|4|1|0|0|0")
    clerk.says("9 |3|1|1|1|1|0|1|0|0")
    clerk.machine.printer.take()
    assert clerk.finds(2, BETWEEN, "1900|1970") == [OLD_PINE, OLD_PINE, ASH, ASH, PINE]


def test_it_keeps_a_query_and_clears_a_field(clerk):
    clerk.says("8 |4|1|1|2 |2|0|0|3|1900|1955|05|СТАРЫЕ|0|0|0|.9|0|0")
    assert records_in(clerk.says("6 |1")) == [OLD_PINE, ASH]
    clerk.says("0|8 |2|3|0|0|||9|0")
    assert [record[2] for record in clerk.finds(1, EQUAL, "СОСНА")] == ["0", "0"]
