"""What every other folder may use: faults, the cache, YAML, limits and the log."""
