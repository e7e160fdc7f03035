"""All that we know of Material's `blog` plugin, which marks its posts as excluded for a while."""

from mkdocs.config.defaults import MkDocsConfig


def published_posts(config: MkDocsConfig) -> set[str]:
    """Their sources. It has no drafts in it."""
    return {
        post.file.src_uri
        for name, plugin in config.plugins.items()
        if name.partition(" #")[0] == "material/blog" and plugin.config["enabled"]
        for post in plugin.blog.posts
    }
