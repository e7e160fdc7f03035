"""Which of a disk's programs load which, and so where each must be started from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import iskra


@dataclass
class Member:
    name: str
    fails_alone: bool
    hands_over: bool
    """It leaves variables, lines or files to what it loads."""
    loads: dict[str, bool] = field(default_factory=dict)
    """Each program, and whether the statement names it outright, and not through a variable."""
    absent: list[str] = field(default_factory=list)
    """What it names, but this disk lacks."""
    loads_unknown: bool = False
    """It also loads by a name that only a run would tell."""

    @classmethod
    def of(
        cls,
        name: str,
        loads: Sequence[iskra.Load],
        on_disk: Collection[str],
        *,
        fails_alone: bool,
        hands_over: bool,
    ) -> "Member":
        member = cls(name, fails_alone, hands_over or any(load.is_overlay for load in loads))
        outright = dict.fromkeys(load.name for load in loads if load.name)
        reached = {each for load in loads for each in load.among(on_disk)} - {name}
        member.loads = {each: each in outright for each in on_disk if each in reached}
        member.absent = [each for each in outright if each not in on_disk]
        member.loads_unknown = any(
            not load.name and set(load.among(on_disk)) <= {name} for load in loads
        )
        return member

    @property
    def is_loader(self) -> bool:
        return bool(self.loads or self.absent or self.loads_unknown)


@dataclass(frozen=True)
class Suite:
    members: Mapping[str, Member] = field(default_factory=dict)
    """In disk order."""
    chosen_start: str | None = None

    @property
    def start(self) -> str | None:
        """The first program if it runs alone; or else the one that does, and leads to most."""
        first = next(iter(self.members.values()), None)
        if self.chosen_start or not first:
            return self.chosen_start
        running = [each.name for each in self.members.values() if not each.fails_alone]
        return self._best(running) if running and first.fails_alone else first.name

    def start_for(self, name: str) -> str | None:
        """Where to start a part, which runs only once another has loaded it. None for any other.

        One that is handed nothing would fail just the same when loaded, so its fault is its own.
        """
        if name not in self.members or not self.members[name].fails_alone:
            return None
        loaders = list(self.loaders_of(name)) or [
            each.name for each in self.members.values() if each.loads_unknown and each.name != name
        ]
        leading = [each for each in self.members.values() if self._leads_to(each.name, loaders)]
        starts = [each.name for each in leading if not each.fails_alone]
        if not any(each.hands_over for each in leading if each.name != name):
            return None
        return self.start if self.start in starts else self._best(starts)

    def loaders_of(self, name: str) -> dict[str, bool]:
        return {each.name: each.loads[name] for each in self.members.values() if name in each.loads}

    @property
    def loaders(self) -> list[Member]:
        """From the start outwards. There are none where a mere menu loads whole programs."""
        order = dict.fromkeys([*(self._reach(self.start) if self.start else ()), *self.members])
        found = [each for name in order if (each := self.members.get(name)) and each.is_loader]
        found.sort(key=lambda each: not each.loads)
        is_menu = len(found) == 1 and not found[0].hands_over
        return found if any(each.loads for each in found) and not is_menu else []

    @property
    def has_parts(self) -> bool:
        return any(map(self.start_for, self.members))

    @property
    def has_doubts(self) -> bool:
        return not all(all(each.loads.values()) for each in self.members.values())

    def has_place_for(self, name: str) -> bool:
        """Whether there is anything to say of this program's place in it."""
        is_linked = any(name == each.name or name in each.loads for each in self.loaders)
        return (is_linked and name in self.members) or self.start_for(name) is not None

    def _best(self, names: list[str]) -> str | None:
        def rank(name: str) -> tuple[int, int]:
            return len(self._reach(name)), len(self.members[name].loads)

        return max(names, key=rank, default=None)

    def _leads_to(self, name: str, others: list[str]) -> bool:
        return not set(others).isdisjoint(self._reach(name))

    def _reach(self, name: str) -> list[str]:
        """Itself, and all that it may come to load, nearest first."""
        found = [name]
        for each in found:
            if member := self.members.get(each):
                found += [loaded for loaded in member.loads if loaded not in found]
        return found
