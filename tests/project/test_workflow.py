"""The workflow's guard against publishing an older push, run against a local repository."""

import os
import subprocess
from pathlib import Path

import yaml

from tests.support.git import AUTHOR

WORKFLOW = yaml.safe_load((Path(__file__).parents[2] / ".github/workflows/site.yml").read_bytes())
GUARD, DEPLOY = WORKFLOW["jobs"]["publish"]["steps"][-2:]


def git(folder, *arguments):
    environment = os.environ | AUTHOR
    return subprocess.check_output(["git", *arguments], cwd=folder, env=environment, text=True)


def run_guard(checkout):
    """Gives its status, and whether the condition of the deploying step then holds."""
    output = checkout / "output"
    output.write_text("")
    environment = os.environ | {
        "GITHUB_REF": "refs/heads/main",
        "GITHUB_SHA": git(checkout, "rev-parse", "HEAD").strip(),
        "GITHUB_OUTPUT": str(output),
    }
    done = subprocess.run(["bash", "-e", "-c", GUARD["run"]], cwd=checkout, env=environment)
    outputs = (line.split("=") for line in output.read_text().splitlines())
    facts = [f"steps.{GUARD['id']}.outputs.{name} == '{value}'" for name, value in outputs]
    return done.returncode, DEPLOY["if"] in facts


def test_only_the_newest_push_is_deployed(tmp_path):
    remote, checkout = tmp_path / "remote", tmp_path / "checkout"
    git(tmp_path, "init", "--initial-branch=main", remote)
    git(remote, "commit", "--allow-empty", "-m", "Older")
    git(tmp_path, "clone", remote, checkout)
    assert run_guard(checkout) == (0, True)

    git(remote, "commit", "--allow-empty", "-m", "Newer")
    assert run_guard(checkout) == (0, False)

    remote.rename(tmp_path / "gone")
    assert run_guard(checkout) == (128, False)


def test_no_other_run_can_deploy_between_the_guard_and_the_deployment():
    assert DEPLOY["uses"].startswith("actions/deploy-pages@")
    assert WORKFLOW["concurrency"] == "${{ github.workflow }}-${{ github.ref }}"
