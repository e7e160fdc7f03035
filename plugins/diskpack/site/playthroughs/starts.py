"""Starts each program of a pack by itself, to learn which of them need another."""

from diskpack.common.cache import Cache
from diskpack.common.log import few, log
from diskpack.packs.model import Pack
from diskpack.packs.suite import Member, Suite
from diskpack.site.playthroughs.record import record_program


def survey_starts(pack: Pack, cache: Cache) -> None:
    """Gives the pack its `suite`, and one notice of the programs that do not start well."""
    members, troubles = {}, {}
    for program in pack.whole_programs:
        if listing := program.listing:
            run = record_program(pack, program, 0, (), cache)
            troubles[program.name] = run.trouble
            members[program.name] = Member.of(
                program.name,
                [load for load in listing.loads if load.drive != "R"],
                [each.name for each in pack.whole_programs],
                fails_alone=run.has_failed,
                hands_over=listing.hands_over,
            )
    chosen = pack.manifest.start and pack.start
    pack.suite = suite = Suite(members, chosen.name if chosen else None)

    if chosen and (better := suite.start_for(chosen.name)):
        log.info(
            f"the disk '{pack.id}': its 'start', {chosen.name}, runs only once another program "
            f"has loaded it, so its page runs {better}."
        )
    if failing := [name for name in troubles if troubles[name] and not suite.start_for(name)]:
        first, *others = failing
        more = f". These do not start well either: {few(others)}" if others else ""
        log.info(f"the disk '{pack.id}': as {first} starts, {troubles[first]}{more}.")
