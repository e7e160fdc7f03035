"""`python -m bench [PART...]` runs the benchmarks. Each figure is a ratio within one run."""

import argparse
import subprocess
import sys

PARTS = ("machine", "startup", "first_visit", "build", "archive", "listing", "examples")

parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default all")
parts = parser.parse_args().parts or PARTS
if unknown := set(parts) - set(PARTS):
    parser.error(f"there is no benchmark {', '.join(sorted(unknown))}")
for part in parts:
    print(f"\n{part.capitalize().replace('_', ' ')}", flush=True)
    # A process each: a child's peak memory starts from its parent's.
    if status := subprocess.call([sys.executable, "-m", f"bench.{part}"]):
        sys.exit(status)
