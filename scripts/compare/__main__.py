"""Reproduces the figures in docs/performance.md. Needs Linux, g++ and GNU time, and a quiet machine."""

import argparse
import sys
from pathlib import Path

import cliffs
import kit
import maps
import refit
import shortest
import workloads

parser = argparse.ArgumentParser(prog="python3 scripts/compare", description=__doc__)
mode = parser.add_mutually_exclusive_group()
mode.add_argument("--cliffs", action="store_true", help="search random inputs for cliffs, in place of the workloads")
mode.add_argument("--refit", action="store_true", help="measure the planner's prices on such inputs, and rewrite them")
mode.add_argument("--maps", nargs="*", type=Path, metavar="FILE", help="measure two maps of ours, and these")
mode.add_argument("--shortest", nargs="*", type=Path, metavar="FILE", help="measure shortest paths, on these maps too")
parser.add_argument("--boards", type=int, default=300, help="how many random inputs")
parser.add_argument("--only", default="", metavar="REGEX", help="only the matching workloads, or inputs by number")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--rounds", type=int, default=7, help="runs of each workload")
parser.add_argument("--binary", type=Path, help="the minlink to measure, in place of a fresh release build")
args = parser.parse_args()
minlink = args.binary or kit.build_minlink()
if args.cliffs:
    sys.exit(not cliffs.run(minlink, args.seed, args.boards, args.only))
elif args.refit:
    refit.run(minlink, args.seed, args.boards)
elif args.maps is not None:
    maps.run(minlink, args.maps, args.seed, args.rounds)
elif args.shortest is not None:
    shortest.run(minlink, args.shortest, args.seed, args.rounds)
else:
    workloads.run(minlink, args.seed, args.rounds, args.only)
