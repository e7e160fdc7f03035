"""From packs and the text of pages to HTML and files. Nothing here knows MkDocs."""
