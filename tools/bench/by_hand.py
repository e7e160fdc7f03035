"""Each benchmark program as a person would write it in Python, doing the same `decimal` work."""

from decimal import ROUND_FLOOR, Decimal

ZERO, ONE, TWO, THREE, FOUR = map(Decimal, range(5))


def loop() -> Decimal:
    count, total, r = ZERO, ZERO, Decimal(37)
    factor, step, half, hundred, last = map(Decimal, (21, 13, 50, 100, 5000))
    while count < last:
        r = r * factor + step
        while r >= hundred:
            r -= hundred
        if r >= half:
            total += r
        count += ONE
    return total


def decimal() -> Decimal:
    total, width, i, last = ZERO, Decimal(".00005"), ONE, Decimal(20000)
    while i <= last:
        x = i * width
        total += FOUR / (ONE + x * x)
        i += ONE
    return ((total + ONE) * width * 10000).to_integral_value(ROUND_FLOOR)


def sieve() -> Decimal:
    is_prime, last = [ZERO] * 2001, Decimal(2000)
    for _ in range(10):
        count, i = ZERO, TWO
        while i <= last:
            is_prime[int(i)] = ONE
            i += ONE
        i = TWO
        while i <= last:
            if is_prime[int(i)] != ZERO:
                count += ONE
                j = i + i
                while j <= last:
                    is_prime[int(j)] = ZERO
                    j += i
            i += ONE
    return count


def branches() -> Decimal:
    steps, i, last = ZERO, ONE, Decimal(300)
    while i <= last:
        n = i
        while n != ONE:
            half = (n / TWO).to_integral_value(ROUND_FLOOR)
            n = half if n == half + half else THREE * n + ONE
            steps += ONE
        i += ONE
    return steps


def table() -> Decimal:
    places = [Decimal(place) for place in range(1, 21)]
    cells = [[], *([ZERO, *(i - j for j in places)] for i in places)]
    total, last = ZERO, places[-1]
    for i in places:
        for j in places:
            k = ONE
            while k <= last:
                total += cells[int(i)][int(k)] * cells[int(k)][int(j)]
                k += ONE
    return total


def calls() -> Decimal:
    def add_three(total: Decimal) -> Decimal:
        j = ONE
        while j <= THREE:
            total += j
            j += ONE
        return total

    total, i, last = ZERO, ONE, Decimal(5000)
    while i <= last:
        total = add_three(total)
        i += ONE
    return total


def formula() -> Decimal:
    def f(x: Decimal) -> Decimal:
        return x * x - THREE * x + ONE

    total, i, last, ten = ZERO, ONE, Decimal(1000), Decimal(10)
    while i <= last:
        j = ONE
        while j <= ten:
            total += abs(f(j) - i)
            j += ONE
        i += ONE
    return total


def letters() -> Decimal:
    text, count, i, last, length = "ABRACADABRA 1984", ZERO, ONE, Decimal(1000), Decimal(16)
    while i <= last:
        j = ONE
        while j <= length:
            if text[int(j) - 1] == "A":
                count += ONE
            j += ONE
        i += ONE
    return count


def sort() -> Decimal:
    size, i = Decimal(150), ONE
    cells = [ZERO, *(size - n for n in range(150))]
    while i < size:
        j, last = ONE, size - i
        while j <= last:
            here, beside = int(j), int(j + ONE)
            if cells[here] > cells[beside]:
                cells[here], cells[beside] = cells[beside], cells[here]
            j += ONE
        i += ONE
    return cells[40]


def lines() -> bytearray:
    """What both drawing programs draw: a byte for each dot, top row first."""
    dots, x, y, i = bytearray(560 * 256), ZERO, ZERO, ONE
    across, up, width, height, last = map(Decimal, (211, 97, 560, 256, 5000))
    while i <= last:
        start = int(x), int(y)
        x, y = x + across, y + up
        if x >= width:
            x -= width
        if y >= height:
            y -= height
        _bresenham(dots, *min(start, end := (int(x), int(y))), *max(start, end))
        i += ONE
    return dots


def _bresenham(dots: bytearray, x0: int, y0: int, x1: int, y1: int) -> None:
    """From left to right, for a line that is no steeper than a diagonal."""
    run, rise, aside = 2 * (x1 - x0), 2 * abs(y1 - y0), -560 if y1 > y0 else 560
    place, error = (255 - y0) * 560 + x0, x1 - x0
    for _ in range(x1 - x0 + 1):
        dots[place] = 1
        place += 1
        error += rise
        if error >= run:
            error -= run
            place += aside
