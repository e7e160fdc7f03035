"""Numbers, strings, arrays and chance: what a program computes with."""
