"""The statements that draw. They are imported, and so registered, when a program has one."""

from iskra.machine.statements.graphics import editing, plot, recording

__all__ = ["editing", "plot", "recording"]
