"""Disks with a unique text planted in every kind of place, and a search for those texts."""

import base64
import gzip
import html
import json
import random
import zlib
from decimal import Decimal

import iskra
from iskra.basic.charset import to_bytes
from iskra.disk.geometry import end_sector, padded
from iskra.disk.programs import program_sectors
from iskra.disk.records import record_sectors

SHOW = """\
10 DIM A$20:DATA LOAD DC OPEN F"132"
20 DATA LOAD DC A$,N:IF END THEN 40
30 PRINT A$;N:GOTO 20
40 PRINT "NO MORE"
"""
# The places, by what `publish` must list for each to appear.
NEEDS = {
    "record": {"132"},
    "long record": {"132"},
    "after a record's last value": {"132", "spare"},
    "after a data file's end mark": {"132", "spare"},
    "in a data file's end sector": {"132", "spare"},
    "older file of the same name": {"scratched"},
    "foreign file": {"TEXT"},
    "program with no header": {"HEADLESS"},
    "in a damaged program": {"BROKEN"},
    "in a damaged text program": {"TORN"},
    "scratched data": {"scratched"},
    "scratched program": {"scratched"},
    "after a scratched file's end mark": {"scratched", "spare"},
    "in a program's header": {"spare"},
    "in a program's end sector": {"spare"},
    "after a program's end sector": {"spare"},
    "after a text's last line": {"spare"},
    "freed index entry": {"spare"},
    "index header": {"spare"},
    "stray": {"stray"},
    "program": set(),
}
NAMES = ["132", "TEXT", "HEADLESS", "BROKEN", "TORN", "scratched", "stray", "spare"]


def program(name, text, **options):
    return program_sectors(name.encode().ljust(8), iskra.parse_source(text).program, **options)


class Planted:
    """The seed chooses the texts, the size of the index, and the files' order and spacing."""

    def __init__(self, seed=0):
        self._chance = chance = random.Random(seed)
        letters = "БВГДЖЗКЛМНПРСТФЦЧШ"
        self.secrets = {place: "".join(chance.sample(letters, 8)) for place in NEEDS}
        self.disk = disk = iskra.Disk.blank(chance.choice([4, 5, 20, 23]))
        disk.save("SHOW", iskra.parse_source(SHOW).program)
        files = list(self._files())
        chance.shuffle(files)
        for name, kind, sectors, is_scratched in files:
            disk.create(name, sectors, kind, size=len(sectors) + chance.randrange(3))
            if is_scratched:
                disk.scratch(name)
        older = next(entry for entry in disk.entries if entry.name.startswith(b"OLDER"))
        image = bytes(disk).replace(bytes(older), bytes(older._replace(name=b"132     ")))
        self.disk = disk = iskra.Disk(image)
        disk.write_sectors(chance.randrange(200, 1001), self.record("stray"))
        index = disk.sector(0)[:8] + self._bytes("index header") + disk.sector(0)[16:248]
        disk.write_sectors(0, [index + self._bytes("freed index entry")])

    def __bytes__(self):
        return bytes(self.disk)

    def record(self, place):
        return record_sectors([self._bytes(place), Decimal(1987)])

    def _bytes(self, place):
        return to_bytes(self.secrets[place])

    def _within(self, sector, place, start=40):
        at = self._chance.randrange(start, 240)
        return sector[:at] + self._bytes(place) + sector[at + 8 :]

    def _files(self):
        def printing(place):
            return f'10 PRINT "{self.secrets[place]}"'

        (first,) = self.record("record")
        long = record_sectors([b"-" * 250, Decimal(5), self._bytes("long record")])
        data = [self._within(first, "after a record's last value"), *long]
        data += [self._within(end_sector(4), "in a data file's end sector", start=3)]
        yield "132", "data", [*data, *self.record("after a data file's end mark")], False
        yield "OLDER", "data", self.record("older file of the same name"), True
        yield "TEXT", "data", [padded(b"Plain text " + self._bytes("foreign file"))], False
        headless = program("HEADLESS", printing("program with no header"))[1:]
        yield "HEADLESS", "program", [bytes(256), *headless], False
        for name, place, translate in (
            ("BROKEN", "in a damaged program", True),
            ("TORN", "in a damaged text program", False),
        ):
            header, body, end = program(name, "10 END", translate=translate)
            torn = padded(body.rstrip(b"\0") + b"\0\00012 " + self._bytes(place) + b"\x85")
            yield name, "program", [header, torn, end], False
        header, body, end = program("PLAIN", "10 END", translate=False)
        tail = padded(body.rstrip(b"\0") + b"1987 " + self._bytes("after a text's last line"))
        yield "PLAIN", "program", [header, tail, end], False
        spare = self.record("after a scratched file's end mark")
        yield "OLD", "data", [*self.record("scratched data"), end_sector(2), *spare], True
        yield "GONE", "program", program("GONE", printing("scratched program")), True
        header, body, end = program("LIST", printing("program"))
        roomy = [self._within(header, "in a program's header", start=10), body]
        roomy += [self._within(end, "in a program's end sector", start=3)]
        yield "LIST", "program", [*roomy, *self.record("after a program's end sector")], False

    def found_in(self, *contents):
        return {
            place
            for place, secret in self.secrets.items()
            if any(each in data for each in _spellings(secret) for data in contents)
        }

    def found_in_site(self, site):
        """In all that a build has written, the cache included."""
        contents = []
        for path in filter(lambda path: path.is_file(), site.output.rglob("*")):
            if "pyodide" not in path.relative_to(site.output).as_posix():
                data = path.read_bytes()
                contents.append(gzip.decompress(data) if path.suffix == ".gz" else data)
        folder = site.root / ".cache/plugin/diskpack"
        assert {path.name for path in folder.iterdir()} == {"results", ".gitignore"}
        contents.append(zlib.decompress((folder / "results").read_bytes().split(b"\n", 1)[1]))
        return self.found_in(*contents, *(each.getMessage().encode() for each in site.log))


def _spellings(text):
    raw = [to_bytes(text), *(text.encode(each) for each in ("utf-8", "cp1251", "utf-16-le"))]
    escaped = [
        json.dumps(text)[1:-1].encode(),
        html.escape(text).encode("ascii", "xmlcharrefreplace"),
    ]
    coded = [base64.b64encode(each[start:])[:8] for each in raw[:1] for start in range(3)]
    coded += [base64.b64encode(each[start:])[:16] for each in raw[1:2] for start in range(3)]
    return [*raw, *escaped, *coded, to_bytes(text).hex().encode()]
