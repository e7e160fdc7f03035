"""Images that we only read: the slot assembler's, and sides with fragments."""

from iskra import Disk

HELLO = ("10 4C E3024849", "20 59")  # 10 PRINT "HI", 20 END


def stream(*lines):
    """A line is its number, then statements parted by colons: each a verb and its operands."""
    data = b""
    for line in lines:
        number, _, rest = line.partition(" ")
        statements = [bytes.fromhex(each) for each in rest.split(":") if each]
        body = b"".join(each[:1] + bytes([len(each) - 1]) + each[1:] for each in statements)
        data += bytes.fromhex(number.zfill(4)) + bytes([len(body) + 1]) + body + b"\xfe"
    return data


def slot_disk(*, header=False, **programs):
    image, index, first = bytearray(256256), bytes.fromhex("000403E703E8").ljust(16, b"\0"), 20
    for name, lines in programs.items():
        data, stored = stream(*lines), name.encode().ljust(8)
        marker = b"\x02\x80" if header else b"\x02\x00"
        sectors = [marker + data[start : start + 254] for start in range(0, len(data), 254)]
        if header:
            end = b"\x1c" + (len(sectors) + 2).to_bytes(2)
            sectors = [b"\x01" + stored + b"\x21", *sectors, end]
        for number, sector in enumerate(sectors, first):
            image[number * 256 : number * 256 + len(sector)] = sector
        last = first + len(sectors) - 1
        index += b"\x10\0" + first.to_bytes(2) + last.to_bytes(2) + bytes(2) + stored
        first = last + 1
    image[: len(index)] = index
    return Disk(bytes(image))


def text_sector(*lines, marker=b"\x8f\x80", tail=b""):
    return (marker + b"".join(line.encode() + b"\x85" for line in lines) + tail).ljust(256, b"\0")


def side(*sectors):
    """With no catalogue, and these from sector 9."""
    return Disk(b"".join([bytes(9 * 256), *sectors]).ljust(256256, b"\0"))
