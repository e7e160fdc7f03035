import pytest

from iskra import IMAGE_SIZE, Disk, DiskError, check_disk, is_image, open_image, parse_source

PROGRAM = parse_source("10 PRINT 1").program


def two_programs():
    disk = Disk.blank()
    disk.save("A", PROGRAM)
    disk.save("B", PROGRAM)
    return bytes(disk)


@pytest.mark.parametrize("start", [0, 20], ids=["catalogued", "uncatalogued"])
@pytest.mark.parametrize(("end", "cut"), [(26 * 256, []), (25 * 256, ["B"]), (24 * 256 + 9, ["B"])])
def test_a_short_image_is_padded_and_its_cut_files_are_named(start, end, cut):
    data = two_programs()[start * 256 : end]
    disk, (padding, *named) = open_image(data)
    assert bytes(disk) == data.ljust(IMAGE_SIZE, b"\0")
    assert "cut short" in padding
    assert [notice.split()[0] for notice in named] == cut


def test_a_lone_program_gets_a_catalogued_disk():
    disk, notices = open_image(two_programs()[23 * 256 : 26 * 256])
    assert (disk.kind, disk.load("B"), notices) == ("catalogued", PROGRAM, [])
    assert "cut short" in open_image(two_programs()[23 * 256 : 25 * 256])[1][0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "koi8-r"])
def test_a_source_is_no_image(encoding):
    assert not is_image(('10 PRINT "ДА"\n' * 100).encode(encoding) + bytes(99))


def test_twice_the_size_is_two_sides_unless_one_catalogue_covers_it():
    with pytest.raises(DiskError, match=r"two sides.*split -b 256256"):
        open_image(two_programs() * 2)
    hard = Disk(bytes(2 * IMAGE_SIZE))
    hard.new_catalogue(5, 2001)
    hard.create("DATA", [], "data", size=1500)
    hard.save("FAR", PROGRAM)
    disk, notices = open_image(bytes(hard))
    assert (disk.size, disk.load("FAR"), notices) == (2002, PROGRAM, [])
    assert check_disk(disk).faults == []
