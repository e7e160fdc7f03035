"""Lays output out in lines and zones, on the device that SELECT chose."""

from decimal import Decimal

from iskra.machine.devices.clock import Clock
from iskra.machine.devices.printer import Printer
from iskra.machine.devices.screen import COLUMNS, CONTROLS, NEW_LINE, ROWS, Screen
from iskra.machine.values.faults import RefusedError
from iskra.machine.values.numbers import free_format
from iskra.machine.values.strings import String

ZONE = 16
WIDEST = 65535

TextDevice = Screen | Printer

_DEVICE_NAMES = {0x10: " (the graphics screen)", 0x14: " (the plotter)", 0x1B: " (the tape)"}


def absent_device(address: int) -> RefusedError:
    return RefusedError(
        f"this emulator has no device {address:02X}{_DEVICE_NAMES.get(address, '')}"
    )


class Channel:
    """A device, and the width of a line on it. One that takes no text is refused on first use."""

    def __init__(self, address: int, device: object, width: int, clock: Clock) -> None:
        self.address = address
        self.width = min(width or WIDEST, COLUMNS if isinstance(device, Screen) else WIDEST)
        self._device = device if isinstance(device, TextDevice) else None
        self._clock = clock

    @property
    def device(self) -> TextDevice:
        if self._device is None:
            raise absent_device(self.address)
        return self._device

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
        self._clock.spend(1)  # so that a slice prints no more than its driver can collect
        self._clock.pause_owed += self._clock.pause_per_line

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

    def _characters(self, device: TextDevice, run: bytes) -> None:
        while run:
            if device.next_column >= self.width:
                device.new_line()
                self._clock.spend(1)
            room = self.width - device.next_column
            device.put(run[:room])
            run = run[room:]
