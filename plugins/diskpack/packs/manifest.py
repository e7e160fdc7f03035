"""`pack.yml`, checked."""

from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from diskpack.common.faults import Faults, Place, PublishError, suggest
from diskpack.common.log import log
from diskpack.common.words import _
from diskpack.common.yamltext import Value, read_yaml, text_of
from diskpack.packs.folder import GlossFile, PackFile, PackFolder

MANIFEST = "pack.yml"
README = "README"
BLANK = "blank"
PLACEHOLDERS = {"by": "a person not named yet", "source": "Not recorded yet"}
"""What the commands write where only the publisher can know."""
_KINDS = ("new", "recovered")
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
    def heading(self) -> str:
        return _("What this disk is not") if self.is_new else _("Where this disk comes from")


@dataclass(frozen=True)
class Entry:
    """An item of `programs`. Beside an `image` it has no source, and only adds a gloss."""

    name: str
    place: Place
    source: PackFile | None
    gloss: GlossFile | None
    encoding: str | None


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
    """Of `pack.yml` and each file that it names, other than a gloss."""
    withhold: list[Value]
    wants_readme: bool
    drive_r: Value | None


def read_manifest(folder: PackFolder) -> Manifest:
    file = folder.read(MANIFEST, Place(folder.shown(MANIFEST)))
    document = read_yaml(file.data, file.name)
    fields = document.fields(
        required=("title", "provenance"),
        optional=("license", "start", "programs", "image", "withhold", "readme", "drive_r"),
        parents=_PARENTS,
    )
    provenance = _provenance(fields["provenance"])
    image = _file(fields, "image", folder)
    items = fields["programs"].items("a program") if "programs" in fields else []
    if not items and not image:
        raise document.place.error("a pack needs 'programs', or an existing disk as 'image'.")
    if "withhold" in fields and not image:
        raise fields["withhold"].place.error(
            "'withhold' empties parts of an 'image'. To keep a source back, take it off 'programs'."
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
            entry = _entry(item, folder, has_image=image is not None)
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
        withhold=fields["withhold"].items("a file's name") if "withhold" in fields else [],
        wants_readme=allows_readme and provenance.is_new,
        drive_r=fields.get("drive_r"),
    )


def _provenance(value: Value) -> Provenance:
    fields = value.fields(required=("kind", "by", "year"), optional=("source", "written", "note"))
    kind = fields["kind"].text().lower()
    if kind not in _KINDS:
        raise fields["kind"].place.error(f"unknown kind '{kind}'. {suggest(kind, _KINDS)}")
    if kind == "recovered" and "source" not in fields:
        raise value.place.error("a recovered disk needs 'source': where the disk came from.")
    standing = [
        key
        for key, placeholder in PLACEHOLDERS.items()
        if text_of(fields, key).rstrip(".").casefold() == placeholder.casefold()
    ]
    if standing:
        log.warning(
            f"{fields[standing[0]].place}: the pages show a placeholder for "
            f"{' and '.join(map(repr, standing))}. Write what is known, if only that it is unknown."
        )
    return Provenance(
        kind=kind,
        by=fields["by"].text().rstrip("."),
        year=_year(fields["year"]),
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


def _entry(item: Value, folder: PackFolder, *, has_image: bool) -> Entry:
    required = ["name" if has_image else "source"]
    if item.is_text and not item.is_empty:
        raise item.place.error(f"write this as '- {required[0]}: {item.text()}'.")
    optional = [key for key in ("name", "source", "gloss", "encoding") if key not in required]
    fields = item.fields(required, optional)
    if has_image and "source" in fields:
        raise fields["source"].place.error(
            "a pack with an 'image' is published as it is, so its programs have no 'source'."
        )
    if text_of(fields, "source").lower().endswith(".dsk"):
        raise fields["source"].place.error(
            "a 'source' is BASIC text. To publish a disk image, give it as the pack's 'image'."
        )
    # An editor may have curled the quotes around it, which YAML then keeps.
    name = text_of(fields, "name").strip("“”") or PureWindowsPath(fields["source"].text()).stem
    gloss = fields.get("gloss")
    return Entry(
        name=name if has_image else name.upper(),
        place=fields.get("name", item).place,
        source=_file(fields, "source", folder),
        gloss=folder.read_gloss(gloss.path(), gloss.place) if gloss else None,
        encoding=text_of(fields, "encoding") or None,
    )


def _file(fields: dict[str, Value], key: str, folder: PackFolder) -> PackFile | None:
    return folder.read(fields[key].path(), fields[key].place) if key in fields else None
