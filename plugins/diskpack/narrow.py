"""Whether a picture leaves the right of the screen free, for the build and the browser alike."""

ROW_BYTES = 560 // 8
# The 48 columns that a phone shows, of 7 dots each.
NARROW_BYTES = 48 * 7 // 8


def is_narrow(picture: bytes | None) -> bool:
    columns = range(NARROW_BYTES, ROW_BYTES)
    return not picture or not any(picture[column::ROW_BYTES].strip(b"\0") for column in columns)
