"""What is plugged into the machine. `table` has them all, by address."""
