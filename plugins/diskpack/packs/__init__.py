"""From a folder with a `pack.yml` to a disk image and what is known of its programs."""
