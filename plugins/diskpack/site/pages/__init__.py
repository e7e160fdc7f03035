"""What a page says that it shows."""
