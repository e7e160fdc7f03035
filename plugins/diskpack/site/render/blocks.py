"""The blocks of one page. A method that takes only a `DiskPage` is named after its marker."""

import hashlib
import posixpath
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from itertools import groupby
from textwrap import dedent
from urllib.parse import unquote

from markupsafe import Markup

import iskra
from diskpack.common.log import log
from diskpack.common.words import _, language
from diskpack.packs.gloss import translator
from diskpack.site.pages.model import DiskPage
from diskpack.site.playthroughs.block import Playthrough
from diskpack.site.playthroughs.record import Recording, record_program
from diskpack.site.render import sectormap
from diskpack.site.render.cards import card_screen, disk_cards, program_cards
from diskpack.site.render.code import plain_lines
from diskpack.site.render.copies import copies_html
from diskpack.site.render.links import Links, SiteView, embedded_uri
from diskpack.site.render.listing import listing_html
from diskpack.site.render.playthrough import playthrough_html
from diskpack.site.render.records import data_file_list, records_block
from diskpack.site.render.screen import preview_file, title_screen
from diskpack.site.render.templates import render

_PAGE_LINK = re.compile(r'<a href="([^":#]+\.md)(?=[#"])')


class Blocks:
    def __init__(self, site: SiteView, link: Callable[[str], str]) -> None:
        """`link` turns an address from the site's root into one that works on this page."""
        self.site = site
        self.links = Links(site, link)

    def record(self, page: DiskPage, seed: int = 0, answers: tuple[str, ...] = ()) -> Recording:
        assert page.subject is not None
        return record_program(page.pack, page.subject, seed, answers, self.site.cache)

    def heading(self, page: DiskPage) -> str:
        return render("heading", front=page.front)

    def facts(self, page: DiskPage) -> str:
        pack, program = page.pack, page.program
        facts: list[tuple[str, object]]
        if program:
            facts = [(_("sectors"), program.file.sectors)]
            facts += [(_("source lines"), len(program.listing.rows))] if program.listing else []
        elif data := page.data_file:
            facts = [(_("sectors"), data.file.sectors), (_("records"), data.records)]
        elif pack.disk.kind == "boot":
            facts = [(_("kind"), _("boot side"))]
        else:
            regions = sectormap.regions_of(pack.image, pack.withheld)
            free = [each for each in regions if each.kind == "free"]
            facts = [
                (_("programs"), len(pack.whole_programs)),
                *[(_("fragments"), len(pack.fragments))] * bool(pack.fragments),
                (_("free sectors"), sum(each.last - each.first + 1 for each in free)),
            ]
        if page.name and (url := self.links.to_page_of(pack)):
            link = Markup('<a href="{}">{}</a>').format(url, pack.manifest.title)
            facts.insert(0, (_("disk"), link))
        return render("facts", facts=[*facts, *page.front.facts.items()])

    def player(self, page: DiskPage) -> str:
        pack, program = page.pack, page.subject
        if not (program and program.can_run):
            return render("unplayable", program=program, disk=pack.disk)
        if (start := pack.start_for(program)) is not program:
            return self.player(self.site.pages.find(pack, start) or replace(page, program=start))
        first = self.record(page)
        screen = first.screen
        translate = translator(program.subtitles)
        player = {
            "program": program.name,
            "disk_id": pack.id,
            "image_url": self.links.to_file(pack.image_uri),
            "image_sha256": pack.sha256,
            "manifest_url": self.links.to_file(self.site.manifest_uri()),
            "source_url": self.links.to_file(pack.program_uri(program, ".bas")),
            "gloss_url": pack.gloss_uri and self.links.to_file(pack.gloss_uri),
            "screen": screen,
            "open_line": first.open_line,
            "picture_url": self.links.to_picture(screen),
            "first_subtitles": [translate(row) or "" for row in screen.rows],
            "starts_subtitled": language() != "ru",
            "keys": page.front.keys,
            "speed": page.front.speed,
            "catalogue": self._catalogue(page),
            "drive_r": self.links.to_drive_r(pack),
            "drive_r_disk": pack.drive_r,
            "withheld": pack.withheld,
            "offline": self.site.offline,
        }
        return render("player", player=player)

    def downloads(self, page: DiskPage) -> str:
        pack, program = page.pack, page.program
        images = [(_("The image"), pack.image_uri, pack.sha256, "")]
        if pack.offers_original:
            sha256 = hashlib.sha256(pack.original).hexdigest()
            images.append(
                (_("The original, with its numbers unconverted"), pack.original_uri, sha256, "")
            )
        if program and program.own_image and pack.start_for(program) is program:
            sha256 = hashlib.sha256(program.own_image).hexdigest()
            label = _("%(name)s on a disk of its own", name=program.name)
            images.append((label, pack.program_uri(program, ".dsk"), sha256, f"{program.stem}.dsk"))
        return render(
            "downloads",
            images=[(label, self.links.to_file(uri), *rest) for label, uri, *rest in images],
            pack=pack,
        )

    def programs(self, page: DiskPage) -> str:
        return program_cards(page.pack, self.links)

    def data(self, page: DiskPage) -> str:
        return data_file_list(page.pack, self.links)

    def records(self, page: DiskPage) -> str:
        assert page.data_file is not None
        return records_block(page.pack, page.data_file, self.links)

    def disks(self) -> str:
        return disk_cards(self.links)

    def suite(self, page: DiskPage) -> str:
        pack, program, suite = page.pack, page.program, page.pack.suite
        if not (suite.has_place_for(program.name) if program else suite.loaders):
            return ""
        start = pack.start and pack.start_for(pack.start).name
        return render(
            "suite",
            suite=suite,
            member=program and suite.members.get(program.name),
            start=suite.start_for(program.name) if program else start,
            links={each.name: self.links.to_page_of(pack, each) for each in pack.published},
        )

    def provenance(self, page: DiskPage) -> str:
        return render("provenance", pack=page.pack, provenance=page.pack.manifest.provenance)

    def copies(self, page: DiskPage) -> str:
        return copies_html(page, self.links)

    def sectors(self, page: DiskPage) -> str:
        pack = page.pack
        return render(
            "sectors",
            pack=pack,
            map=sectormap,
            regions=sectormap.regions_of(pack.image, pack.withheld),
            current=page.shown and page.shown.file,
            links={
                each.file: self.links.to_page_of(pack, each)
                for files in (pack.programs.values(), pack.data_files)
                for each in files
                if each is not page.shown
            },
            image_url=self.links.to_file(pack.image_uri),
            meanings_url=self.links.to_file(
                posixpath.join(self.site.language_folder, pack.meanings_uri)
            ),
        )

    def source(self, page: DiskPage) -> str:
        pack, program = page.pack, page.subject
        if not (program and program.listing):
            return render("unplayable", program=program, disk=pack.disk)
        listing, unreached = program.listing, sorted(page.unreached or ())
        urls, entries = self.links.to_loaded(pack, listing.loads), self.links.to_entries()
        html = self.site.cache.worded(
            listing_html, listing, program.gloss, program.notes, unreached, urls, entries
        )
        return render(
            "source",
            disk_id=pack.id,
            program=program,
            listing=Markup(_PAGE_LINK.sub(partial(self._link_in_note, page), html)),
            is_read_from_disk=pack.manifest.image is not None,
            has_unreached=bool(unreached),
            url=self.links.to_file(pack.program_uri(program, ".bas")),
        )

    def statements(self, page: DiskPage) -> str:
        listing = page.subject and page.subject.listing
        statements = listing.statements if listing else {}
        return render("statements", statements=statements, links=self.links)

    def coverage(self, page: DiskPage) -> str:
        listing, unreached = page.subject and page.subject.listing, page.unreached
        total = len(listing.code_lines) if listing else 0
        reached = None if unreached is None else total - len(unreached)
        return render("coverage", reached=reached, total=total, count=len(page.recordings))

    def unreached(self, page: DiskPage) -> str:
        listing, unreached = page.subject and page.subject.listing, page.unreached
        if not listing or unreached is None:
            return render("unreached", runs=None, count=0)
        groups = groupby(sorted(listing.code_lines), unreached.__contains__)
        runs = [list(lines) for is_unreached, lines in groups if is_unreached]
        return render("unreached", runs=runs, count=len(unreached))

    def playthrough(self, page: DiskPage, playthrough: Playthrough, recording: Recording) -> str:
        assert page.subject is not None
        screen = recording.screen
        return self.site.cache.worded(
            playthrough_html,
            page.subject.name,
            playthrough,
            recording.transcript,
            screen,
            self.links.to_picture(screen) if playthrough.show == "screen" else None,
            page.subject.subtitles,
            page.front.keys,
        )

    def grammar(self) -> str:
        rows = [(form, iskra.runs(form)) for form in iskra.FORMS]
        rows.sort(key=lambda row: row[0].keyword)
        return render("grammar", rows=rows, reference=self.links.to_reference())

    def fence(self, lines: Sequence[str]) -> str:
        code = plain_lines(dedent("\n".join(lines)))
        return f'<pre class="diskpack-listing">{code}</pre>'

    def short_provenance(self) -> str:
        packs = [(pack, self.links.to_page_of(pack)) for pack in self.site.packs]
        return render("short_provenance", packs=packs)

    def preview(self, page: DiskPage | None, site_name: str) -> str:
        """The address, from the site's root, of a picture for links to the page."""
        if page and page.subject and page.subject.can_run:
            screen = card_screen(page, self.site) or self.record(page).screen
        else:
            screen = title_screen(site_name)
        uri, self.site.pictures[uri] = self.site.cache.call(preview_file, screen)
        return uri

    def _link_in_note(self, page: DiskPage, link: re.Match[str]) -> str:
        """It starts from the program's own page, as if it were written there."""
        home = self.site.pages.find(page.pack, page.subject) or page
        uri = posixpath.normpath(posixpath.join(posixpath.dirname(home.uri), unquote(link[1])))
        if uri not in self.site.urls:
            log.warning(f"a note on {page.title} links to '{link[1]}', which is no page.")
            return link[0]
        return f'<a href="{escape(self.links.to_url(self.site.urls[uri]))}'

    def _catalogue(self, page: DiskPage) -> dict[str, dict[str, object]]:
        """What the player must know of each program that it may come to run. See `published.js`."""
        pack, entries = page.pack, {}
        for program in pack.published:
            own = self.site.pages.find(pack, program)
            front = page.front if program is page.subject else own and own.front
            entry: dict[str, object] = {
                "source": program.listing and self.links.to_file(pack.program_uri(program, ".bas")),
                "frame": program.can_run
                and self.links.to_file(embedded_uri(pack, program, self.site.language_folder)),
                "edition": program.listing and program.listing.edition,
                "notes": own and self.links.to_page(own),
                "title": own and own.front.title,
                "keys": front and front.keys,
                "speed": front and front.speed,
                "renames": program.listing and program.listing.renames,
            }
            entries[program.name] = {name: value for name, value in entry.items() if value}
        return entries
