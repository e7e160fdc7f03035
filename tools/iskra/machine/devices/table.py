"""Every device by its address, and the ones that SELECT has chosen."""

from collections.abc import Mapping
from decimal import Decimal

from iskra.disk.image import Disk
from iskra.machine.devices.channel import WIDEST, Channel, TextDevice
from iskra.machine.devices.clock import Clock
from iskra.machine.devices.drives import FLOPPIES, HARD_DISKS, Drives
from iskra.machine.devices.keyboard import Keyboard
from iskra.machine.devices.printer import Printer
from iskra.machine.devices.screen import COLUMNS, Screen, View
from iskra.machine.devices.sheets import DISPLAY, PLOTTER, Graphics, Sheet
from iskra.machine.values.saved import Entry, Saved, packed

KEYBOARD, SCREEN, TAPE, PRINTER = 0x01, 0x05, 0x08, 0x0C
TAPE_WIDTH = 256

_OUTPUTS = ("PRINT", "LIST", "CO")


class Devices:
    """`selected` has a channel for each kind of output, under the word that SELECT uses."""

    def __init__(self, disks: Mapping[str, Disk]) -> None:
        self.clock = Clock()
        self.keyboard = Keyboard()
        self.screen = Screen()
        self.printer = Printer()
        self.graphics = Graphics()
        self.drives = Drives(disks)
        self.by_address: dict[int, object] = {
            KEYBOARD: self.keyboard,
            SCREEN: self.screen,
            PRINTER: self.printer,
            DISPLAY: self.graphics.picture,
            PLOTTER: self.graphics.plotter,
            FLOPPIES: self.drives,
            HARD_DISKS: self.drives,
        }
        self.console = self.channel(SCREEN)  # for what is shown whatever is selected
        self.reset()

    def reset(self) -> None:
        """Forget all that SELECT has chosen, and close the files."""
        self.selected = dict.fromkeys(_OUTPUTS, self.console)
        self.tape_address, self.tape_width = TAPE, TAPE_WIDTH
        self.clock.pause_per_line = self.clock.pause_owed = 0.0
        self.drives.reset()
        self.graphics.forget_choices()

    def channel(self, address: int, width: int = COLUMNS) -> Channel:
        if isinstance(device := self.by_address.get(address), Sheet):
            from iskra.machine.devices.drawing.codes import SheetChannel

            return SheetChannel(address, device, width, self.clock)
        return Channel(address, device, width, self.clock)

    def named(self, address: int | None, slot: Decimal | None) -> int | None:
        """The address that a statement gives as `/hh` or by `#slot`, if it gives one."""
        return address if slot is None else self.drives.slot({"slot": slot}).address

    def printing(self, address: int | None = None, output: str = "PRINT") -> Channel:
        """Where a statement prints: at its own address, if it has one."""
        selected = self.selected[output]
        return selected if address is None or address == selected.address else self.channel(address)

    def view(self) -> View:
        screen = self.screen
        rows, inverse = tuple(screen.rows()), tuple(screen.inverse())
        picture = self.graphics.picture.bits()
        return View(rows, inverse, screen.row, screen.column, screen.cursor_visible, picture)

    def save(self) -> Entry:
        return {
            "clock": self.clock.save(),
            "keys": packed(bytes(self.keyboard)),
            "screen": self.screen.save(),
            "printer": self.printer.save(),
            "graphics": self.graphics.save(),
            "drives": self.drives.save(),
            "tape": {"address": self.tape_address, "width": self.tape_width},
            "selected": {
                output: {"address": channel.address, "width": channel.width}
                for output, channel in self.selected.items()
            },
        }

    def restore(self, saved: Saved) -> None:
        self.clock.restore(saved["clock"])
        self.keyboard.extend(saved["keys"].data())
        self.screen.restore(saved["screen"])
        self.printer.restore(saved["printer"])
        if saved["graphics"]:
            self.graphics.restore(saved["graphics"])
        self.drives.restore(saved["drives"])
        if tape := saved["tape"]:
            self.tape_address = tape["address"].whole(0, 255)
            self.tape_width = tape["width"].whole(0, WIDEST)
        for output in _OUTPUTS:
            chosen = saved["selected"][output]
            address, width = chosen["address"].whole(0, 255), chosen["width"].whole(1, WIDEST)
            chosen.check(output != "CO" or isinstance(self.by_address.get(address), TextDevice))
            self.selected[output] = self.channel(address, width)
