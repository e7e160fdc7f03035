"""The HTML of the blocks. All text goes in through escaping."""
