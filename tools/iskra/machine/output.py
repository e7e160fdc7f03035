"""Lays output out in lines and zones, and sends it to the device that SELECT chose."""

from collections.abc import Iterator
from decimal import Decimal

from iskra.machine.faults import RefusedError
from iskra.machine.numbers import free_format
from iskra.machine.printer import Printer
from iskra.machine.screen import COLUMNS, CONTROLS, NEW_LINE, ROWS, Screen
from iskra.machine.strings import String

KEYBOARD, SCREEN, PRINTER = 0x01, 0x05, 0x0C
ZONE = 16

_DEVICE_NAMES = {0x10: " (the graphics screen)", 0x14: " (the plotter)", 0x1B: " (the tape)"}
_NO_LIMIT = 65535


def absent_device(address: int) -> RefusedError:
    return RefusedError(
        f"this emulator has no device {address:02X}{_DEVICE_NAMES.get(address, '')}"
    )


class Output:
    def __init__(self) -> None:
        self.screen = Screen()
        self.printer = Printer()
        # Each line takes a step, so that a slice prints no more than its driver can collect.
        self.fuel: Iterator[None] = iter(())
        self.reset()

    def reset(self) -> None:
        self.printing = self.listing = self.dialogue = Channel(self, SCREEN)
        self.pause_per_line = 0.0
        self.pause_owed = 0.0

    def channel(self, address: int | None) -> "Channel":
        """Where a statement prints: at its own address, if it has one."""
        return self.printing if address in (None, self.printing.address) else Channel(self, address)


class Channel:
    """A device, and the width of a line on it."""

    def __init__(self, output: Output, address: int | None, width: int = COLUMNS) -> None:
        self.output = output
        self.address = address or 0
        self.width = min(width or _NO_LIMIT, COLUMNS if address == SCREEN else _NO_LIMIT)

    @property
    def device(self) -> Screen | Printer:
        if self.address not in (SCREEN, PRINTER):
            raise absent_device(self.address)
        return self.output.screen if self.address == SCREEN else self.output.printer

    def text(self, data: String) -> None:
        device = self.device
        for place, run in enumerate(CONTROLS.split(bytes(data))):
            if place % 2 and run[0] == NEW_LINE:
                self.new_line()
            elif place % 2:
                device.control(run[0])
            else:
                self._characters(device, run)

    def number(self, number: Decimal) -> None:
        device, shown = self.device, free_format(number)
        if device.next_column and device.next_column + len(shown) > self.width:
            self.new_line()
        self._characters(device, shown)

    def line(self, data: bytes) -> None:
        """A line of its own."""
        self.fresh_line()
        self.text(data)
        self.new_line()

    def new_line(self) -> None:
        self.device.new_line()
        next(self.output.fuel, None)
        self.output.pause_owed += self.output.pause_per_line

    def fresh_line(self) -> None:
        if self.device.next_column:
            self.new_line()

    def next_zone(self, after_item: bool) -> None:
        column = self.device.next_column
        stays = after_item and column and column % ZONE == 0
        self.tab(column if stays else column + ZONE - column % ZONE)

    def tab(self, column: Decimal | int) -> None:
        if column >= self.width:
            self.new_line()
        elif column > 0:
            self.device.put(b" " * (int(column) - self.device.next_column))

    def at(self, row: Decimal, column: Decimal, blanks: Decimal | int = 0) -> None:
        if isinstance(device := self.device, Screen):
            down, across = min(max(int(row), 1), ROWS), min(max(int(column), 1), COLUMNS)
            device.move(down - 1, across - 1, max(int(blanks), 0))

    def _characters(self, device: Screen | Printer, run: bytes) -> None:
        while run:
            if device.next_column >= self.width:
                device.new_line()
                next(self.output.fuel, None)
            room = self.width - device.next_column
            device.put(run[:room])
            run = run[room:]
