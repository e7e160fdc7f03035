"""Times the machine beside its peers, in whichever Python imports this: native, or Pyodide."""

import io
import zlib
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from importlib import import_module
from pathlib import Path
from statistics import mean, median
from time import perf_counter
from types import SimpleNamespace

from bench import by_hand
from iskra import Disk, Machine, Script, parse_source

PROGRAMS = sorted(Path(__file__).with_name("programs").glob("*.bas"))
DRAWINGS = sorted(Path(__file__).with_name("programs").glob("drawing/*.bas"))
ROUNDS = 15

Timed = tuple[float, Decimal]


def print_rows(place: str) -> None:
    for path in PROGRAMS:
        source = path.read_text(encoding="utf-8")
        # In turn, so that a change in the computer's speed meets both sides of each ratio.
        pairs = [(_ours(source), _by_hand(getattr(by_hand, path.stem))) for _ in range(ROUNDS)]
        peer = _pc_basic(source)
        results = {result for pair in pairs for _, result in pair} | ({peer[1]} if peer else set())
        if len(results) > 1:
            raise RuntimeError(f"{path.name}: the results differ: {results}")
        seconds = median(ours for (ours, _), _ in pairs)
        ratio = median(ours / hand for (ours, _), (hand, _) in pairs)
        print(
            f"{place:8} {path.stem:9} {1000 * seconds:6.1f} ms  {ratio:4.2f}x hand-written"
            + (f"  PC-BASIC takes {peer[0] / seconds:.0f}x ours" if peer else "")
        )


def print_drawings(place: str) -> None:
    """5,000 lines, through a buffer and by PLOT."""
    for path in DRAWINGS:
        program, pairs = parse_source(path.read_text(encoding="utf-8")).program, []
        for _ in range(ROUNDS):
            machine = Machine()
            machine.enter(program)
            start = perf_counter()
            machine.run()
            Script(machine).start()
            middle = perf_counter()
            dots = by_hand.lines()
            pairs.append((middle - start, perf_counter() - middle))
        digits = dots.translate(bytes.maketrans(b"\0\1", b"01"))
        if machine.picture.bits() != int(digits, 2).to_bytes(len(dots) // 8):
            raise RuntimeError(f"{path.name}: the pictures differ")
        seconds = median(ours for ours, _ in pairs)
        ratio = median(ours / hand for ours, hand in pairs)
        print(f"{place:8} {path.stem:9} {1000 * seconds:6.1f} ms  {ratio:4.2f}x hand-written")


def print_snapshots(place: str, image: bytes) -> None:
    """Star Trek in play, beside plain `zlib` on the bytes of its two disks."""
    machine = Machine(Disk(image), seed=1)
    machine.load("STARTREK")
    machine.run()
    script = Script(machine)
    script.start()
    for answer in ("0", "2", "3"):
        script.answer(answer)
    data, disks = machine.snapshot(), image + bytes(machine.removable)
    works = (machine.snapshot, lambda: Machine.restore(data), lambda: zlib.compress(disks, 1))
    rounds = [[_seconds(work) for work in works] for _ in range(ROUNDS)]
    saving, restoring, plain = (median(times) for times in zip(*rounds, strict=True))
    for name, seconds in (("snapshot", saving), ("restore", restoring)):
        print(
            f"{place:8} {name:9} {1000 * seconds:6.1f} ms  {seconds / plain:4.2f}x compressing "
            f"its disks  {len(data):,} bytes"
        )


def _seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def print_scaling() -> None:
    """Ten times the lines should cost about ten times as much."""
    # Ten short programs to each long one, so that both sides pay for collecting garbage.
    ratios = [
        _assemble_and_load(2500, n) / mean(_assemble_and_load(250, 10 * n + k) for k in range(10))
        for n in range(9)
    ]
    print(f"assemble and load 2,500 lines: {median(ratios):.1f}x the time of 250")


def _ours(source: str) -> Timed:
    machine = Machine()
    machine.enter(parse_source(source).program)
    start = perf_counter()
    machine.run()
    turn = Script(machine).start()
    return perf_counter() - start, Decimal(turn.rows[0])


def _by_hand(function: Callable[[], Decimal]) -> Timed:
    with localcontext(Context(prec=13, rounding=ROUND_HALF_UP)):
        start = perf_counter()
        result = function()
        return perf_counter() - start, result


def _pc_basic(source: str) -> Timed | None:
    """It computes in binary single precision, which is less work than 13 decimal digits."""
    try:
        pcbasic = import_module("pcbasic.basic")
    except ImportError:
        return None
    # After each statement it sleeps, for the sake of a display thread that it does not have here.
    vars(import_module("pcbasic.basic.eventcycle"))["time"] = SimpleNamespace(sleep=lambda _: None)
    output = io.BytesIO()
    with pcbasic.Session(input_streams=None, output_streams=output) as session:
        session.execute(source.replace("DEFFN ", "DEF FN").replace("STR(", "MID$("))
        start = perf_counter()
        session.execute("RUN")
        return perf_counter() - start, Decimal(output.getvalue().split()[0].decode())


def _assemble_and_load(lines: int, variant: int) -> float:
    """Each variant has other bytes, so that no cache of decoded programs answers."""
    text = "".join(f"{n} A=A+{n + variant}:IF A<0 THEN {n}\n" for n in range(lines))
    start = perf_counter()
    disk = Disk.blank()
    disk.save("A", parse_source(text).program)
    machine = Machine(Disk(bytes(disk)))
    machine.load("A")
    machine.run()
    Script(machine).start()
    if machine.failure:
        raise RuntimeError(str(machine.failure))
    return perf_counter() - start
