"""What a page says that it shows, and where its markers and fences stand."""
