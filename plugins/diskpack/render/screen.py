"""A still of the machine's screen."""

from markupsafe import Markup, escape

from diskpack.playthroughs.record import Screen


def screen_html(screen: Screen, first: int = 0, last: int | None = None) -> Markup:
    """Rows `first` up to `last`; by default, down to the last row in use."""
    if last is None:
        last = rows_in_use(screen)
    rows = []
    for number, text in enumerate(screen.rows[first:last], first):
        html, column = Markup(), 0
        for _, start, end in sorted(span for span in screen.inverse if span[0] == number):
            padded = text.ljust(end)
            html += Markup("{}<mark>{}</mark>").format(padded[column:start], padded[start:end])
            column = end
        rows.append(html + escape(text[column:]))
    return Markup("\n").join(rows)


def rows_in_use(screen: Screen) -> int:
    return max((number for number, text in enumerate(screen.rows, 1) if text), default=0)


def columns_in_use(screen: Screen) -> int:
    return max(map(len, screen.rows), default=0)
