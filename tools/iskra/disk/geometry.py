"""One side of an 8-inch floppy."""

TRACKS = 77
SECTORS_PER_TRACK = 13
SECTOR_SIZE = 256
SECTORS = TRACKS * SECTORS_PER_TRACK
IMAGE_SIZE = SECTORS * SECTOR_SIZE
MOST_SECTORS = 1 << 16  # of a hard disk, since an address has 16 bits

END_MARK = 0x1C


def word(data: bytes | bytearray, offset: int = 0) -> int:
    return int.from_bytes(data[offset : offset + 2])


def padded(data: bytes) -> bytes:
    """A whole sector that begins with `data`."""
    return data.ljust(SECTOR_SIZE, b"\0")


def end_sector(position: int) -> bytes:
    """The sector that ends a file. It holds its own place in the file, counted from 1."""
    return padded(bytes([END_MARK]) + position.to_bytes(2))
