"""The machine: it compiles a program to Python, and runs it in slices that never block."""
