"""What the plugin adds to `mkdocs build`, on this site and on an archive ten times its size.

Each figure is the least processor time of a few whole `mkdocs` processes, with Pyodide cached.
"""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

_PROJECT = Path(__file__).parents[2]
_RUNS = 5
_PACKS = 10


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Costs:
    plain: Cost
    cold: Cost
    warm: Cost
    edited: Cost


def main() -> None:
    with TemporaryDirectory() as folder:
        site = _copy_site(Path(folder))
        _build(site)  # Gets Pyodide, if need be.
        ours = _measure(site)
        _grow_to_archive(site)
        archive = _measure(site)

    print(f"{'Build':44}{'seconds':>9}{'MB':>6}  ratio")
    for label, costs in (("this site", ours), (f"{_PACKS} packs", archive)):
        _print_row(f"{label}, without the plugin", costs.plain, "")
        for case, title in (
            ("warm", "nothing changed"),
            ("edited", "one source changed"),
            ("cold", "no cached results"),
        ):
            cost = getattr(costs, case)
            ratio = f"{cost.seconds / costs.plain.seconds:.2f}× without the plugin"
            if costs is archive:
                ours_added = getattr(ours, case).seconds - ours.plain.seconds
                growth = (cost.seconds - costs.plain.seconds) / ours_added
                ratio = f"{growth:.1f}× the plugin's time on this site"
            _print_row(f"{label}, {title}", cost, ratio)


def _print_row(label: str, cost: Cost, ratio: str) -> None:
    print(f"{label:44}{cost.seconds:9.2f}{cost.megabytes:6.0f}  {ratio}")


def _copy_site(folder: Path) -> Path:
    for name in ("docs", "disks"):
        shutil.copytree(_PROJECT / name, folder / name)
    shutil.copy(_PROJECT / "mkdocs.yml", folder)
    config = (_PROJECT / "mkdocs.yml").read_text("utf-8")
    (folder / "plain.yml").write_text(config.replace("  - diskpack\n", ""), "utf-8")
    return folder


def _grow_to_archive(site: Path) -> None:
    """Copies of the pack and its pages. Each source differs, so that none shares a result."""
    for number in range(2, _PACKS + 1):
        pack = shutil.copytree(site / "disks/classics", site / f"disks/copy{number}")
        for source in pack.glob("*.bas"):
            _mark(source, f"COPY {number}")
        pages = shutil.copytree(site / "docs/games", site / f"docs/games{number}")
        for page in pages.glob("*.md"):
            text = page.read_text("utf-8").replace("disk: classics", f"disk: copy{number}")
            page.write_text(text, "utf-8")


def _mark(source: Path, remark: str) -> None:
    lines = [line for line in source.read_text("utf-8").split("\n") if not line.startswith("0 ")]
    source.write_text("\n".join([f"0 REM {remark}", *lines]), "utf-8")


def _measure(site: Path) -> Costs:
    plain, cold, warm, edited = [], [], [], []
    for run in range(_RUNS):
        plain.append(_build(site, "plain.yml"))
        shutil.rmtree(site / ".cache")
        cold.append(_build(site))
        warm.append(_build(site))
        _mark(site / "disks/classics/bagels.bas", f"EDIT {run}")
        edited.append(_build(site))
    return Costs(min(plain), min(cold), min(warm), min(edited))


def _build(site: Path, config: str = "mkdocs.yml") -> Cost:
    command = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--config-file", config]
    process = subprocess.Popen(command, cwd=site)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(usage.ru_utime + usage.ru_stime, peak_bytes / 1e6)


if __name__ == "__main__":
    main()
