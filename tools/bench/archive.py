"""How a site grows with its disks. Each disk is this site's, with no two programs alike."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import iskra

_SOURCES = sorted((Path(__file__).parents[2] / "disks/classics").glob("*.bas"))
_SIZES = (4, 40)


def main() -> None:
    print(f"{'A site from `diskpack new --from`':36}{'HTML, MB':>10}{'seconds':>9}")
    costs = []
    for disks in _SIZES:
        with TemporaryDirectory() as folder:
            costs.append(_measure(Path(folder), disks))
        print(f"{f'{disks} disks':36}{costs[-1][0]:10.1f}{costs[-1][1]:9.1f}")
    size, seconds = (large / small for small, large in zip(*costs, strict=True))
    print(f"{'Ten times the disks (goal: 12×)':36}{size:9.1f}×{seconds:8.1f}×")


def _measure(folder: Path, disks: int) -> tuple[float, float]:
    (folder / "box").mkdir()
    for number in range(disks):
        (folder / f"box/side{number}.dsk").write_bytes(_image(number))
    command = Path(sys.executable).with_name("diskpack")
    told = ["--by", "the benchmark", "--source", "this site"]
    subprocess.run(
        [command, "new", ".", "--from", "box", *told], cwd=folder, check=True, capture_output=True
    )
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=folder, check=True)
    seconds = time.perf_counter() - began
    return sum(path.stat().st_size for path in folder.glob("site/**/*.html")) / 1e6, seconds


def _image(number: int) -> bytes:
    disk = iskra.Disk.blank()
    for source in _SOURCES:
        text = f"0 REM SIDE {number}\n{source.read_text('utf-8')}"
        disk.save(source.stem.upper()[:8], iskra.parse_source(text).program)
    return bytes(disk)


if __name__ == "__main__":
    main()
