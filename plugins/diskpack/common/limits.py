"""Bounds on what a publisher gives the plugin. Each is far above real use."""

from iskra import Script

FILE_BYTES = 1 << 20
PACK_BYTES = 4 << 20
YAML_DEPTH = 20
PLAYTHROUGH_LINES = 5000
PLAYTHROUGH_ANSWERS = Script.MOST_ANSWERS
PLAYTHROUGH_STEPS = Script.MOST_STEPS
PLAYTHROUGH_SECONDS = 5
TURN_SECONDS = 4
TRANSCRIPT_ROWS = Script.MOST_ROWS
SEED = Script.MOST_SEED
SPEED = 1_000_000
