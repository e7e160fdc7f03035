"""`iskra run` on a real pseudo-terminal, read through a terminal emulator."""

import os
import signal
import sys
import time

import pexpect
import pyte
import pytest

from iskra import Disk


def heed_hangups():
    """A child inherits an ignored signal, and whatever runs the tests may ignore this one."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


class Terminal:
    def __init__(self, *arguments, **variables):
        self.screen = pyte.Screen(80, 25)
        self.stream = pyte.ByteStream(self.screen)
        environment = {**os.environ, "TERM": "linux", "LC_ALL": "C.UTF-8", **variables}
        # Python's readline exports these to pytest's workers, and curses would believe them.
        for name in ("LINES", "COLUMNS"):
            environment.pop(name, None)
        command = ["-m", "iskra", "run", *arguments]
        self.child = pexpect.spawn(
            sys.executable, command, env=environment, dimensions=(25, 80), preexec_fn=heed_hangups
        )

    def shows(self, row, text):
        deadline = time.monotonic() + 60
        while self.screen.display[row].rstrip() != text:
            assert time.monotonic() < deadline, self.screen.display
            try:
                self.stream.feed(self.child.read_nonblocking(4096, timeout=1))
            except pexpect.TIMEOUT:
                continue

    def status(self):
        self.child.expect(pexpect.EOF, timeout=60)
        return self.child.wait()


@pytest.fixture
def terminal(tmp_path):
    def start(source, *options, **variables):
        (tmp_path / "a.bas").write_text(source, encoding="utf-8")
        started.append(Terminal(str(tmp_path / "a.bas"), *options, **variables))
        return started[0]

    started = []
    yield start
    started[0].child.close(force=True)


def test_it_is_a_screen_with_inverse_text_editing_and_special_keys(terminal):
    session = terminal(
        '10 PRINT AT(5,3);HEX(12);"ИМЯ";HEX(11);:INPUT A$:PRINT A$:INPUT B\n'
        '20 DEFFN\'1:PRINT "KEY":INPUT C'
    )
    session.shows(4, "  ИМЯ?")
    assert session.screen.buffer[4][2].reverse
    session.child.send("оляя\x7f\r")
    session.shows(5, "ОЛЯ")
    session.child.send("\x1b[[B")  # F2
    session.shows(7, "KEY")
    session.child.send("1\r")
    assert session.status() == 0


def test_cyrillic_works_in_the_c_locale(terminal):
    session = terminal('10 INPUT "ИМЯ",A$:PRINT A$:INPUT B', LC_ALL="C")
    session.shows(0, "ИМЯ?")
    session.child.send("оля\r")
    session.shows(1, "ОЛЯ")


@pytest.mark.parametrize("kind", ["no-such-terminal", "dumb"])
def test_a_terminal_that_is_no_screen_asks_and_answers_line_by_line(terminal, kind):
    session = terminal('10 INPUT "N",N:PRINT N^2', TERM=kind)
    session.shows(1, "N?")
    assert "so the run goes line by line" in session.screen.display[0]
    session.child.send("12\r")
    session.shows(2, " 144")
    assert session.screen.display[1].rstrip() == "N? 12"
    assert session.status() == 0


def test_halt_answers_in_an_endless_loop(terminal):
    session = terminal('10 PRINT "GO"\n20 GOTO 20')
    session.shows(0, "GO")
    session.child.send("\x03")
    session.shows(1, ":")
    session.child.send("print 6*7\r")
    session.shows(2, " 42")
    session.child.send("\x04")
    assert session.status() == 0


def test_a_stop_holds_the_screen_until_continue(terminal):
    session = terminal('10 PRINT "ONE":STOP:PRINT "TWO":INPUT A')
    session.shows(24, "The program has stopped:   ^G continue   ^D quit")
    session.child.send("print 1/0\r\x07")
    session.child.expect("TWO")
    session.child.send("1\r")
    assert session.status() == 0


def test_it_says_that_there_is_a_picture(terminal):
    session = terminal("10 PLOT <9,9,D>:INPUT A")
    session.shows(24, "There is a picture: run with --picture X.png, and ^D saves it   ^G continue")


def test_the_timer_counts_the_wait_for_an_answer(terminal):
    session = terminal("10 INPUT $A:INPUT N:INPUT $B:PRINT SGN(A-B-400):INPUT N")
    session.shows(0, "?")
    time.sleep(0.3)
    session.child.send("1\r")
    session.shows(1, " 1")


def test_keys_are_recorded_as_the_answers_that_they_made(terminal, tmp_path):
    source = "10 INPUT A$:PRINT A$\n20 KEYIN K$,40,40\n30 GOTO 20\n40 PRINT VAL(K$):STOP:PRINT 7"
    session = terminal(source, "--record", str(tmp_path / "p.md"), "--seed", "3")
    session.shows(0, "?")
    session.child.send("оляя\x7f\r ")
    session.shows(24, "The program has stopped:   ^G continue   ^D quit")
    session.child.send("\x07")
    assert session.status() == 0
    assert (tmp_path / "p.md").read_text("utf-8") == (
        "```playthrough seed=3\n= ?\n> ОЛЯ\n= ОЛЯ\n> {SPACE}\n= 32\n= STOP\n> CONTINUE\n= 7\n```\n"
    )


def test_a_run_that_goes_on_after_a_halt_is_not_recorded(terminal, tmp_path):
    session = terminal("10 INPUT A", "--record", str(tmp_path / "p.md"))
    session.shows(0, "?")
    session.child.send("\x03A=1\r\x04")
    session.child.expect("not recorded: it went on after a halt")
    assert (session.status(), (tmp_path / "p.md").exists()) == (1, False)


def test_a_closed_terminal_loses_no_write(terminal, tmp_path):
    (image := tmp_path / "r.dsk").write_bytes(bytes(Disk.blank()))
    source = (
        "10 FOR I=1 TO 30:DATA SAVE DA R(500+I,N)I:FOR J=1 TO 200:NEXT J:NEXT I\n"
        '20 PRINT "DONE"\n30 GOTO 30'
    )
    session = terminal(source, "--drive-r", str(image), "--write")
    session.shows(0, "DONE")
    session.child.ptyproc.fileobj.close()
    session.child.wait()
    assert any(Disk(image.read_bytes()).sector(530))
