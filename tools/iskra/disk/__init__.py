"""Floppy images: sectors, the catalogue, and the files on them."""
