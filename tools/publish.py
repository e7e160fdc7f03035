"""Builds the site and pushes it to a remote's gh-pages branch: `make publish`."""

import os
import re
import subprocess
import sys

GITHUB_REMOTE = re.compile(r"(?:^|[@/])github\.com[:/](?P<owner>[^/]+)/(?P<name>[^/]+?)(\.git)?/?$")


def pages_url(remote_url: str) -> str | None:
    """Where GitHub Pages serves a repository, or None for a remote that is not on GitHub."""
    match = GITHUB_REMOTE.search(remote_url)
    if match is None:
        return None
    host = f"{match['owner'].lower()}.github.io"
    return (
        f"https://{host}/" if match["name"].lower() == host else f"https://{host}/{match['name']}/"
    )


def git(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["git", *arguments], capture_output=True, text=True, check=False)


def publish(remote: str) -> int:
    found = git("remote", "get-url", remote)
    if found.returncode:
        print(f"There is no git remote {remote!r}. Add it, or set REMOTE.", file=sys.stderr)
        return 2

    environment = dict(os.environ)
    if site_url := environment.pop("SITE_URL", None) or pages_url(found.stdout.strip()):
        environment["SITE_URL"] = site_url
    else:
        print("SITE_URL is not set: the site will have no instant navigation.", file=sys.stderr)

    # Building on the published branch, if there is one, spares a forced push from a fresh clone.
    git("fetch", remote, f"+gh-pages:refs/remotes/{remote}/gh-pages")
    deploy = [sys.executable, "-m", "mkdocs", "gh-deploy", "--strict", "--remote-name", remote]
    return subprocess.run(deploy, env=environment, check=False).returncode


if __name__ == "__main__":
    sys.exit(publish(sys.argv[1]))
