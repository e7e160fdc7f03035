"""Bounds on what a publisher gives the plugin. Each is far above real use."""

FILE_BYTES = 1 << 20
YAML_DEPTH = 20
PLAYTHROUGH_LINES = 5000
PLAYTHROUGH_ANSWERS = 1000
PLAYTHROUGH_STEPS = 5_000_000
TRANSCRIPT_ROWS = 20_000
SEED = 2**32 - 1
SPEED = 1_000_000
