"""An MkDocs plugin that publishes Iskra-226 disks."""
