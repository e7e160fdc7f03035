"""What must hold for any input at all. The property tests and the fuzzer share these."""

from iskra import (
    Disk,
    DiskError,
    Machine,
    Script,
    SourceError,
    check_disk,
    explain_disk,
    highlight,
    list_program,
    parse_source,
    read_source,
)

ANSWERS = ("1", "", "A,2", "{0}", "CONTINUE")


def check_source(data):
    """It parses and then survives a listing and a disk, or its faults have places."""
    try:
        source = read_source(data, "a.bas")
    except SourceError as error:
        assert all(fault.line >= 1 and fault.column >= 1 for fault in error.faults)
        return None
    program, disk = source.program, Disk.blank()
    assert parse_source(list_program(program)).program == program
    for line in source.text.split("\n"):
        assert "".join(span.text for span in highlight(line)) == line
    try:
        disk.save("A", program)
    except DiskError as error:
        assert "cannot hold line" in str(error)
    else:
        assert disk.load("A") == program
    return program


def check_image(data):
    """Each program reads, lists and runs, or the check of the disk says what is wrong."""
    disk = Disk(data)
    assert [sum(each.size for each in sector) for sector in explain_disk(disk)] == [256] * 1001
    faults = check_disk(disk).faults
    for file in disk.files:
        try:
            program = disk.read(file)
        except DiskError:
            assert faults or file.scratched or file.type == "data"
        else:
            assert list_program(program).count("\n") == len(program.lines)
            check_run(program, disk=Disk(data))


def check_run(program, answers=ANSWERS, disk=None):
    """It runs, or fails in the machine's own terms."""
    machine = Machine(disk, seed=0)
    machine.enter(program)
    machine.run()
    script, answers = Script(machine), list(answers)
    for _ in range(3 * len(answers)):
        if script.is_due(machine.advance(30)) and answers:
            script.give(answers.pop(0))
        elif len(answers) % 4 == 0:
            machine.halt()
    assert [len(row) <= 80 for row in machine.screen.rows()] == [True] * 24
    machine.variables()
