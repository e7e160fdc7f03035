"""Keeps a generated page's address, and links to its source, working once a page is written."""

from markupsafe import Markup
from mkdocs.structure.files import File, Files
from mkdocs.utils import get_relative_url

from diskpack.site.assets import asset_uri
from diskpack.site.html import theme_text
from diskpack.site.pages.model import DiskPage
from diskpack.site.render.templates import render


class Redirect(File):
    """It is written at the old address, and MkDocs leads links to it straight to the new one."""

    def __init__(self, old: File, new: File, page: DiskPage) -> None:
        super().__init__(old.src_uri, None, old.dest_dir, old.use_directory_urls)
        self.generated_by = old.generated_by
        self.dest_uri, self.url = old.dest_uri, new.url
        self._new, self._title = new, page.title
        self.content_string = render(
            "moved",
            title=page.title,
            provenance=Markup(render("short_provenance", packs=[(page.pack, None)])),
            url=get_relative_url(new.url, old.url),
            script=get_relative_url(asset_uri("common/moved.js"), old.url),
        )

    def is_documentation_page(self) -> bool:
        return False

    def follow(self) -> None:
        if self.page and not self.page.title:  # `nav` names it, and MkDocs will never read it.
            self.page.title = theme_text(self._title)
        self.page = self._new.page


def follow_redirects(files: Files) -> None:
    """For when MkDocs has made its pages, so that it checks a link's anchor in the new one."""
    for file in files:
        if isinstance(file, Redirect):
            file.follow()
