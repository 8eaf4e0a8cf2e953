"""Shortest paths against Dijkstra's algorithm, on three workloads and on maps."""

import csv
import itertools
import os
import statistics
from pathlib import Path

import kit
import maps
import workloads

# Dijkstra's algorithm would need hours, so it is timed on this many boards of each workload.
SAMPLED_BOARDS = {"tiny": 30_000, "judge": 54, "maze": 20}
MAP_PAIRS = 5000
# On a map, its sample is this many free cells times pairs.
MAP_SAMPLE_EFFORT = 3_000_000

WHOLE, SAMPLE, OURS, THEIRS = (kit.SCRATCH / f"shortest.{name}" for name in ("in", "sample", "ours", "theirs"))


def require_agreement(expected: list[str]) -> None:
    """Holds the segments and lengths of our first rows against those of the sample."""
    with OURS.open() as file:
        for right, row in zip(expected, itertools.islice(csv.DictReader(file), len(expected)), strict=True):
            ours = f"{row['segments']} {row['length']}" if row["segments"] else "impossible"
            if ours != right:
                raise SystemExit(f"board {row['board']}, pair {row['pair']}: {ours}, but Dijkstra has {right}")


def measure(minlink: Path, name: str, whole: Path, rounds: int) -> float:
    """Prints the row of an input whose sample has been written, and returns its ratio."""
    dijkstra = kit.build_cpp("dijkstra")
    solve: kit.Command = [minlink, "solve", whole, "--format", "csv", "--shortest"]
    # The limit only silences the warning that ends are on empty cells.
    kit.seconds(solve, stdout=OURS, limit=600)
    with OURS.open("rb") as file:
        pairs = sum(1 for _ in file) - 1
    os.sync()
    with_paths = [*solve, "--paths"]
    times = [(kit.seconds(with_paths, limit=600), kit.seconds([dijkstra], SAMPLE, THEIRS)) for _ in range(rounds)]
    expected = THEIRS.read_text().splitlines()
    require_agreement(expected)
    ratio = statistics.median(theirs / len(expected) / (ours / pairs) for ours, theirs in times)
    microseconds = statistics.median(ours for ours, _ in times) / pairs * 1e6
    print(f"| {name} | {ratio:,.0f}× | {microseconds:.2f} | {kit.peak_mib(with_paths):.0f} |", flush=True)
    return ratio


def measure_map(minlink: Path, path: Path, seed: int, rounds: int) -> float:
    free_cells = maps.write_input(maps.map_rows(path), seed)
    kit.write_sample(maps.WHOLE, 1, MAP_PAIRS, WHOLE)
    kit.write_sample(WHOLE, 1, max(30, MAP_SAMPLE_EFFORT // free_cells), SAMPLE)
    return measure(minlink, path.stem, WHOLE, rounds)


def run(minlink: Path, paths: list[Path], seed: int, rounds: int) -> None:
    kit.SCRATCH.mkdir(parents=True, exist_ok=True)
    print("| Input | Times as fast as Dijkstra | µs per pair | Peak MiB |\n|---|--:|--:|--:|")
    for name, boards in SAMPLED_BOARDS.items():
        workloads.generate(minlink, workloads.WORKLOADS[name], seed)
        kit.write_sample(workloads.WHOLE, boards, maps.PAIRS, SAMPLE)
        measure(minlink, name, workloads.WHOLE, rounds)
    if ratios := [measure_map(minlink, path, seed, rounds) for path in paths]:
        print(f"\nGeometric mean over the maps: {statistics.geometric_mean(ratios):,.0f}×")
    for path in (WHOLE, SAMPLE, OURS, THEIRS, workloads.WHOLE, maps.WHOLE):
        path.unlink(missing_ok=True)
