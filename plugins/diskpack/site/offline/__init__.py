"""What a site needs so that a reader can keep it for use with no network."""
