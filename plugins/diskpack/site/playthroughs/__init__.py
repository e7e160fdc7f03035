"""Playthrough blocks: read, played on the built image, and checked."""
