"""What the stand-ins for machine code remember. It outlasts CLEAR."""

from iskra.machine.values.saved import Entry, Saved, packed


class Processor:
    def __init__(self) -> None:
        self.loaded = ""  # the SHA-256 of the code that ASMB loaded
        self.spare = b""  # memory that BASIC cannot reach

    def save(self) -> Entry:
        return {"loaded": self.loaded, "spare": packed(self.spare)}

    def restore(self, saved: Saved) -> None:
        self.loaded, self.spare = saved["loaded"].text(), saved["spare"].data()
