"""Reproduces the figures in docs/performance.md. Needs Linux, g++ and GNU time, and a quiet machine."""

import argparse
import sys
from pathlib import Path

import grid
import kit
import workloads

parser = argparse.ArgumentParser(prog="python3 scripts/compare", description=__doc__)
parser.add_argument("--grid", action="store_true", help="sweep the grid for cliffs, in place of the six workloads")
parser.add_argument(
    "--only", default="", metavar="REGEX", help="only the matching workloads, or 'SIZE KIND PAIRS' cells"
)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--rounds", type=int, default=7, help="runs of each workload")
parser.add_argument("--binary", type=Path, help="the minlink to measure, in place of a fresh release build")
args = parser.parse_args()
minlink = args.binary or kit.build_minlink()
if args.grid:
    sys.exit(not grid.run(minlink, args.seed, args.only))
workloads.run(minlink, args.seed, args.rounds, args.only)
