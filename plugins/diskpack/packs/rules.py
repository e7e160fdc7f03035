"""`publish`, `mask` and `withhold`: what a pack allows of its image, checked against that image."""

from dataclasses import dataclass

import iskra
from diskpack.common.faults import Faults, suggest
from diskpack.common.yamltext import Value
from diskpack.packs.manifest import Manifest

KINDS = ("scratched", "stray", "spare")
_ALL = "all"


@dataclass(frozen=True)
class Rules:
    """Each list has names as the disk has them, and perhaps some of `KINDS`."""

    publishes_all: bool = False
    publish: tuple[str, ...] = ()
    mask: tuple[str, ...] = ()
    withhold: tuple[str, ...] = ()

    @property
    def allows_everything(self) -> bool:
        return self.publishes_all and not (self.mask or self.withhold)

    def allows(self, name_or_kind: str) -> bool:
        is_asked_for = self.publishes_all or name_or_kind in self.publish
        return is_asked_for and name_or_kind not in (*self.mask, *self.withhold)


def read_rules(manifest: Manifest, disk: iskra.Disk) -> Rules:
    faults = Faults()

    def names(items: list[Value], verb: str, words: tuple[str, ...]) -> tuple[str, ...]:
        found = []
        for item in items:
            with faults.gathering():
                found.append(_name(disk, item, verb, words))
        return tuple(found)

    publish = names(manifest.publish or [], "publish", (*KINDS, _ALL))
    rules = Rules(
        publishes_all=manifest.provenance.is_new if manifest.publish is None else _ALL in publish,
        publish=publish,
        mask=names(manifest.mask, "mask", ()),
        withhold=names(manifest.withhold, "withhold", KINDS),
    )
    faults.raise_any()
    live = [file for file in disk.files if not file.scratched]
    maskable = {file.name for file in live if file.type == "data" and not disk.is_foreign(file)}
    for item, name in zip(manifest.mask, rules.mask, strict=True):
        if name not in maskable:
            faults.add(item.place.error(f"{name} is no live file of records, so it has no mask."))
    faults.raise_any()
    return rules


def _name(disk: iskra.Disk, item: Value, verb: str, words: tuple[str, ...]) -> str:
    written = item.text()
    known = dict.fromkeys([*(file.name for file in disk.files), *words])
    if written in known:
        return written
    try:
        return disk.find(written.upper()).name
    except iskra.IskraError:
        message = f"there is no file '{written}' to {verb}. {suggest(written, known)}"
        raise item.place.error(message) from None
