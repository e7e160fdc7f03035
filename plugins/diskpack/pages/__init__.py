"""From a page's front matter and Markdown to its place in the site and its blocks."""
