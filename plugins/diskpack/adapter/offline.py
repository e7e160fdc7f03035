"""Follows a build through all its languages, and then writes what Keep offline needs."""

from pathlib import Path

from markupsafe import Markup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.utils import get_relative_url, write_file

from diskpack.site.assets import asset_uri
from diskpack.site.offline import webmanifest
from diskpack.site.offline.inventory import WORKER_URI, DiskNeeds, inventory_files, page_mark
from diskpack.site.render.links import Links, SiteView
from diskpack.site.render.templates import render


class OfflineFiles:
    def __init__(self, site: SiteView, config: MkDocsConfig) -> None:
        """`site` is in the first language."""
        self._folder = Path(config.site_dir)
        self._name = config.site_name
        self._runtime_manifest = site.manifest_uri()
        self._not_kept = render("not_kept", site_name=config.site_name)
        self._is_manifest_linked = False
        urls = [Links(site, str).to_page_of(pack) or "./" for pack in site.packs]
        self._start_url = "./" if "./" in site.urls.values() else urls[0]
        self._disks = {
            pack.id: DiskNeeds(
                Markup('<a href="{}">{}</a>').format(url, pack.manifest.title),
                {pack.drive_r.image_uri} if pack.drive_r else set(),
            )
            for pack, url in zip(site.packs, urls, strict=True)
        }

    def add_pages(self, site: SiteView, files: Files) -> None:
        for uri, page in site.pages.by_source.items():
            if file := files.get_file_from_path(uri):
                self._disks[page.pack.id].paths.add(file.dest_uri)

    def with_tags(self, html: str, url: str) -> str:
        head, end, rest = html.partition("</head>")
        if not end:
            return html
        link = webmanifest.manifest_link(head, get_relative_url(webmanifest.URI, url))
        self._is_manifest_linked |= bool(link)
        return f"{head}{link}{page_mark(html)}{end}{rest}"

    def write(self) -> None:
        """Call it once every other file of the site is final."""
        if self._is_manifest_linked:
            self._write(webmanifest.manifest_files(self._name, self._start_url))
        self._write({WORKER_URI: (self._folder / asset_uri("offline/worker.js")).read_bytes()})
        self._write(
            inventory_files(self._folder, self._runtime_manifest, self._disks, self._not_kept)
        )

    def _write(self, files: dict[str, bytes]) -> None:
        for uri, content in files.items():
            write_file(content, str(self._folder / uri))
