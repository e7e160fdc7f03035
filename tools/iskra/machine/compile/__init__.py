"""Turns statements into Python. What it makes is only a cache: to drop it changes no result."""
