"""Lays output out in lines and zones, on the device that SELECT chose."""

from decimal import Decimal

from iskra.machine.devices.clock import Clock
from iskra.machine.devices.printer import Printer
from iskra.machine.devices.screen import COLUMNS, CONTROLS, NEW_LINE, ROWS, Screen
from iskra.machine.devices.sheets import DISPLAY, PLOTTER
from iskra.machine.values.faults import BasicError, Code, RefusedError
from iskra.machine.values.numbers import free_format
from iskra.machine.values.strings import String
from iskra.messages import Message, joined

ZONE = 16
WIDEST = 65535

TextDevice = Screen | Printer

_SHEETS = {DISPLAY: Message("the graphics screen"), PLOTTER: Message("the plotter")}
# A pointer, and the link to an outside processor. Programs probe for them under ON ERROR.
_NOT_CONNECTED = (0x27, 0x34, 0x35)
# The manual's device table has the first, and its list of addresses the second.
_TAPES = (0x08, 0x1B)


def absent_device(address: int, keyword: str = "") -> BasicError | RefusedError:
    """The error for a device that cannot serve. `keyword` names the statement that asks."""
    if address in _NOT_CONNECTED:
        return BasicError(
            Code.DEVICE,
            Message("device %(address)s is not connected", address=format(address, "02X")),
        )
    device = Message("device %(address)s", address=format(address, "02X"))
    if address in _SHEETS:
        cause = Message(
            "this emulator cannot use %(device)s (%(sheet)s) for that",
            device=device,
            sheet=_SHEETS[address],
        )
    elif address in _TAPES:
        cause = Message("this emulator has no %(device)s (the tape)", device=device)
    else:
        cause = Message("this emulator has no %(device)s", device=device)
    return RefusedError(joined(": ", [keyword, cause]) if keyword else cause)


class Channel:
    """A device, and the width of a line on it. One that takes no text is refused on first use."""

    def __init__(self, address: int, device: object, width: int, clock: Clock) -> None:
        self.address = address
        self.width = min(width or WIDEST, COLUMNS if isinstance(device, Screen) else WIDEST)
        self._device = device
        self._clock = clock

    @property
    def device(self) -> TextDevice:
        if not isinstance(self._device, TextDevice):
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
