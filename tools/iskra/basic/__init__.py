"""The BASIC 02 language: its grammar, its tree, and the way from text to tree and back."""
