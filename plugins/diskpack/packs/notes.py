"""A program's annotations, as the pages see them."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class LineNote:
    """Both lines exist. They are the same for a note on one line."""

    first: int
    last: int
    markdown: str


@dataclass(frozen=True)
class Notes:
    """Only the notes that fit the program. None of them is empty."""

    variables: dict[str, str] = field(default_factory=dict)
    """Plain text, by the name that the cross-reference has."""
    routines: dict[int, str] = field(default_factory=dict)
    """A plain title for the code that starts at each line, which may be any line."""
    lines: tuple[LineNote, ...] = ()
    """Sorted by first line, then by last. Ranges may overlap."""
