"""All that a machine is at one moment, as plain data that can be saved."""
