"""The Iskra-226: BASIC 02, its disks, and a machine that runs them."""
