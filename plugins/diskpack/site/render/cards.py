"""The blocks that show a card for each program of a disk, or for each disk of the site."""

from dataclasses import replace

import iskra
from diskpack.common.text import natural_order
from diskpack.packs.model import Pack
from diskpack.site.pages.model import DiskPage
from diskpack.site.playthroughs.record import record_program
from diskpack.site.render.links import Links, SiteView
from diskpack.site.render.templates import render


def program_cards(pack: Pack, links: Links) -> str:
    found = filter(None, (links.site.pages.find(pack, each) for each in pack.published))
    # A start program that nobody wrote about is a menu, and already stands above the cards.
    menu = pack.start if pack.manifest.start and len(pack.published) > 1 else None
    shown = [each for each in found if not (each.is_generated and each.program is menu)]
    if pack.manifest.image:  # Only an assembled disk has its programs in a chosen order.
        shown.sort(key=lambda page: natural_order(page.name))
    cards = [
        (each, links.to_page(each), screen, links.to_picture(screen))
        for each in shown
        for screen in [card_screen(each, links.site)]
    ]
    # Those with a screen come first, so that the parts' short cards fill whole rows.
    cards.sort(key=lambda card: card[2] is None and pack.suite.has_parts)
    has_card = any(each.program is menu for each in shown)
    return render(
        "programs",
        cards=cards,
        pack=pack,
        menu=None if has_card else menu,
        menu_url=menu and links.to_page_of(pack, menu),
    )


def disk_cards(links: Links) -> str:
    pages = filter(None, map(links.site.pages.find, links.site.packs))
    cards = [
        (page, links.to_page(page), screen, links.to_picture(screen))
        for page in pages
        for screen in [_disk_screen(page, links.site)]
    ]
    return render("disks", cards=cards)


def card_screen(page: DiskPage, site: SiteView) -> iskra.View | None:
    """A game in play, where its page has a playthrough; otherwise its first screen."""
    if not (page.program and page.program.can_run):
        return None
    if page.recordings:
        return page.recordings[0].halfway_screen
    if page.pack.suite.start_for(page.program.name):
        return None
    return record_program(page.pack, page.program, 0, (), site.cache).halfway_screen


def _disk_screen(page: DiskPage, site: SiteView) -> iskra.View | None:
    """The card of the program that the disk's page runs."""
    if not (start := page.pack.start):
        return None
    start = page.pack.start_for(start)
    return card_screen(site.pages.find(page.pack, start) or replace(page, program=start), site)
