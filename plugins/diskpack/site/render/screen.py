"""A still of the machine's screen."""

from markupsafe import Markup, escape

from iskra import View


def screen_html(screen: View) -> Markup:
    """Down to the last row in use."""
    return Markup("\n").join(screen_rows(screen)[: rows_in_use(screen)])


def screen_rows(screen: View) -> list[Markup]:
    rows = []
    for number, text in enumerate(screen.rows):
        html, column = Markup(), 0
        for _, start, end in sorted(span for span in screen.inverse if span[0] == number):
            padded = text.ljust(end)
            html += Markup("{}<mark>{}</mark>").format(padded[column:start], padded[start:end])
            column = end
        rows.append(html + escape(text[column:]))
    return rows


def rows_in_use(screen: View) -> int:
    return max((number for number, text in enumerate(screen.rows, 1) if text), default=0)


def columns_in_use(screen: View) -> int:
    return max([*map(len, screen.rows), *(end for _, _, end in screen.inverse)], default=0)
