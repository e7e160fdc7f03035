"""`pack.yml`, checked."""

from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

import iskra
from diskpack.common.faults import Faults, Place, PublishError, suggest
from diskpack.common.log import log
from diskpack.common.words import _
from diskpack.common.yamltext import Value, read_yaml, text_of
from diskpack.packs.folder import Companion, PackFile, PackFolder

MANIFEST = "pack.yml"
README = "README"
BLANK = "blank"
PLACEHOLDERS = {"by": "a person not named yet", "source": "Not recorded yet"}
"""What the commands write where only the publisher can know."""
KINDS = ("new", "recovered", "unknown")
_IMAGE_RULES = ("publish", "mask", "withhold")
_COMPANIONS = ("gloss", "notes")
_ENTRY_KEYS = ("name", "source", *_COMPANIONS, "encoding")
_WHY_MISSING = (
    " If this is a clone, the image may have been kept out of git, as `diskpack new` and `add` "
    "keep any that is not published whole. Copy the original here from whoever holds it."
)
_PARENTS = dict.fromkeys(("kind", "by", "year", "written", "note"), "provenance")


@dataclass(frozen=True)
class Provenance:
    kind: str
    by: str
    """With no full stop, since it stands inside sentences."""
    year: int | None
    source: str
    written: str
    """Who wrote a recovered disk's programs, and when."""
    note: str

    @property
    def is_new(self) -> bool:
        return self.kind == "new"

    @property
    def is_unknown(self) -> bool:
        return self.kind == "unknown"

    @property
    def heading(self) -> str:
        return _("What this disk is not") if self.is_new else _("Where this disk comes from")


@dataclass(frozen=True)
class Entry:
    """An item of `programs`. Beside an `image` it has no source, and only adds companions."""

    name: str
    place: Place
    source: PackFile | None
    companions: dict[str, Companion]
    """By their keys, `gloss` and `notes`."""
    encoding: str | None
    """Its own, or else the pack's if it is not Unicode."""


@dataclass(frozen=True)
class Manifest:
    title: str
    provenance: Provenance
    license: str
    start: Value | None
    entries: list[Entry]
    image: PackFile | None
    contents_place: Place
    """Where `image` or `programs` stands."""
    source_paths: list[Path]
    """Of `pack.yml` and each file that it names, other than a companion."""
    publish: list[Value] | None
    mask: list[Value]
    withhold: list[Value]
    wants_readme: bool
    drive_r: Value | None


def read_manifest(folder: PackFolder) -> Manifest:
    file = folder.read(MANIFEST, Place(folder.shown(MANIFEST)))
    document = read_yaml(file.data, file.name)
    fields = document.fields(
        required=("title", "provenance"),
        optional=(
            *("license", "start", "programs", "encoding", "image", "readme", "drive_r"),
            *_IMAGE_RULES,
        ),
        parents=_PARENTS,
    )
    provenance = _provenance(fields["provenance"])
    image = _file(fields, "image", folder, _WHY_MISSING)
    items = fields["programs"].items("a program") if "programs" in fields else []
    if not items and not image:
        raise document.place.error("a pack needs 'programs', or an existing disk as 'image'.")
    for key in _IMAGE_RULES:
        if key in fields and not image:
            raise fields[key].place.error(
                f"'{key}' is for parts of an 'image'. Sources are all published: to keep one "
                "back, take it off 'programs'."
            )
    allows_readme = "readme" not in fields or fields["readme"].boolean()
    if not allows_readme and not image and provenance.is_new:
        raise fields["readme"].place.error(
            f"only an 'image' can go without a {README}. A disk made from sources always has one."
        )

    faults = Faults()
    entries: dict[str, Entry] = {}
    for item in items:
        with faults.gathering():
            entry = _entry(item, folder, text_of(fields, "encoding"), has_image=image is not None)
            if earlier := entries.get(entry.name):
                raise entry.place.error(
                    f"the name {entry.name} is already used on line {earlier.place.line}."
                )
            if entry.name == README and provenance.is_new:
                raise entry.place.error(f"the name {README} is kept for the disk's provenance.")
            entries[entry.name] = entry
        if folder.is_over_limit:
            break
    faults.raise_any()
    return Manifest(
        title=fields["title"].text(),
        provenance=provenance,
        license=text_of(fields, "license"),
        start=fields.get("start"),
        entries=list(entries.values()),
        image=image,
        contents_place=fields["image" if image else "programs"].place,
        source_paths=folder.source_paths,
        publish=_names(fields, "publish") if "publish" in fields else None,
        mask=_names(fields, "mask"),
        withhold=_names(fields, "withhold"),
        wants_readme=allows_readme and provenance.is_new,
        drive_r=fields.get("drive_r"),
    )


def _names(fields: dict[str, Value], key: str) -> list[Value]:
    if key not in fields:
        return []
    value = fields[key]
    is_all = key == "publish" and value.is_text and value.text() == "all"
    return [value] if is_all else value.items("a file's name")


def _provenance(value: Value) -> Provenance:
    others = ("source", "written", "note")
    fields = value.fields(required=("kind",), optional=("by", "year", *others))
    kind = fields["kind"].text().lower()
    if kind not in KINDS:
        raise fields["kind"].place.error(f"unknown kind '{kind}'. {suggest(kind, KINDS)}")
    if kind == "unknown":
        log.warning(
            f"{fields['kind'].place}: the pages say that this disk's origin is not stated. Write "
            "'kind: new', or 'kind: recovered' with its 'source'."
        )
    else:
        value.fields(required=("kind", "by", "year"), optional=others)
    if kind == "recovered" and "source" not in fields:
        raise value.place.error("a recovered disk needs 'source': where the disk came from.")
    standing = [
        key
        for key, placeholder in PLACEHOLDERS.items()
        if text_of(fields, key).rstrip(".").casefold() == placeholder.casefold()
    ]
    if standing and kind != "unknown":
        log.warning(
            f"{fields[standing[0]].place}: the pages show a placeholder for "
            f"{' and '.join(map(repr, standing))}. Write what is known, if only that it is unknown."
        )
    return Provenance(
        kind=kind,
        by=text_of(fields, "by").rstrip("."),
        year=_year(fields["year"]) if "year" in fields else None,
        written=text_of(fields, "written"),
        source=text_of(fields, "source"),
        note=text_of(fields, "note"),
    )


def _year(value: Value) -> int | None:
    if value.text().lower() == "unknown":
        return None
    try:
        return value.integer(1900, 9999)
    except PublishError as error:
        raise PublishError(f"{error} If nobody knows, write 'unknown'.") from None


def _entry(item: Value, folder: PackFolder, pack_encoding: str, *, has_image: bool) -> Entry:
    required = ["name" if has_image else "source"]
    if item.is_text and not item.is_empty:
        raise item.place.error(f"write this as '- {required[0]}: {item.text()}'.")
    optional = [key for key in _ENTRY_KEYS if key not in required]
    fields = item.fields(required, optional)
    if has_image and "source" in fields:
        raise fields["source"].place.error(
            "a pack with an 'image' takes its programs from that, so they have no 'source'."
        )
    if text_of(fields, "source").lower().endswith(".dsk"):
        raise fields["source"].place.error(
            "a 'source' is BASIC text. To publish a disk image, give it as the pack's 'image'."
        )
    # An editor may have curled the quotes around it, which YAML then keeps.
    name = text_of(fields, "name").strip("“”") or PureWindowsPath(fields["source"].text()).stem
    source = _file(fields, "source", folder)
    encoding = text_of(fields, "encoding")
    if pack_encoding and not encoding and source and not is_unicode(source.data):
        encoding = pack_encoding
    return Entry(
        name=name if has_image else name.upper(),
        place=fields.get("name", item).place,
        source=source,
        companions={
            key: folder.read_companion(value.path(), value.place)
            for key, value in fields.items()
            if key in _COMPANIONS
        },
        encoding=encoding or None,
    )


def is_unicode(source: bytes) -> bool:
    try:
        iskra.source_text(source)
    except iskra.SourceError:
        return False
    return True


def _file(
    fields: dict[str, Value], key: str, folder: PackFolder, why_missing: str = ""
) -> PackFile | None:
    value = fields.get(key)
    return folder.read(value.path(), value.place, why_missing) if value else None
