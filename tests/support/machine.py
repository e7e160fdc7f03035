"""Runs a few lines of BASIC, so that a test of the machine is three lines long."""

from decimal import Decimal

from iskra import Disk, Machine, Script, parse_source


def numbered(program):
    return "\n".join(f"{10 * n} {line}" for n, line in enumerate(program.split("|"), 1))


def table(text):
    rows = [row.strip().rpartition(" -> ") for row in text.strip().splitlines() if row.strip()]
    return [(program, expected) for program, _, expected in rows]


def running(source, **options):
    machine = Machine(**options)
    machine.enter(parse_source(source).program)
    machine.run()
    return machine


def start(source, *answers, disk=None, seed=0):
    """Run a program with these answers. Gives its script, and the last turn."""
    return _answered(running(source, disk=disk, seed=seed), answers)


def start_from(disk, name, *answers, seed=0):
    machine = Machine(disk, seed=seed)
    machine.load(name)
    machine.run()
    return _answered(machine, answers)


def at_prompt(*typed, disk=None):
    """Type lines at the prompt of a machine just switched on."""
    return _answered(Machine(disk, seed=0), typed)


def screen(source, *answers, **options):
    """The rows of the last screen, as one string."""
    return "\n".join(start(source, *answers, **options)[1].screen).rstrip()


def printed(source, *answers, **options):
    """The last screen, with every run of spaces and line ends as one space."""
    return " ".join(screen(source, *answers, **options).split())


def disk_with(**sources):
    disk = Disk.blank()
    for name, source in sources.items():
        disk.save(name, parse_source(source).program)
    return disk


def draws(seed):
    """What RND(1) gives for a seed: SplitMix64, written apart from the machine's own."""
    while True:
        seed = (seed + 0x9E3779B97F4A7C15) % 2**64
        mixed = (seed ^ (seed >> 30)) * 0xBF58476D1CE4E5B9 % 2**64
        mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB % 2**64
        yield Decimal(1 + (mixed ^ (mixed >> 31)) % (10**13 - 1)) / 10**13


def _answered(machine, answers):
    script = Script(machine)
    turn = script.start()
    for answer in answers:
        turn = script.answer(answer)
    return script, turn
