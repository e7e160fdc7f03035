"""The `iskra` command."""

from iskra.cli.arguments import main

__all__ = ["main"]
