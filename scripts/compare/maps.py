"""Speed against the rival on maps: two of our own, and any in the Moving AI format."""

import csv
import random
import statistics
import subprocess
from pathlib import Path

import kit

PAIRS = 1_000_000
GENERATED = {"caves": "512x512", "streets": "1024x1024"}
# The rival's sample is this many cells times pairs, which takes it about half a second.
SAMPLE_EFFORT = 100_000_000

WHOLE, SAMPLE, OURS, RIVALS = (kit.SCRATCH / f"maps.{name}" for name in ("in", "sample", "ours", "rivals"))


def map_rows(path: Path) -> list[str]:
    return ["".join(" " if cell in ".GSE" else "X" for cell in row) for row in path.read_text().split()[7:]]


def write_input(rows: list[str], seed: int) -> int:
    """A frame of pieces keeps the rival's paths on the map. Returns the number of free cells."""
    wall = "X" * (len(rows[0]) + 2)
    rows = [wall, *(f"X{row}X" for row in rows), wall]
    free = [f"{x} {y}" for y, row in enumerate(rows, 1) for x, cell in enumerate(row, 1) if cell == " "]
    rng = random.Random(seed)
    ends = zip(rng.choices(free, k=2 * PAIRS), rng.choices(free, k=2 * PAIRS), strict=True)
    pairs = [f"{one} {other}" for one, other in ends if one != other][:PAIRS]
    WHOLE.write_text("\n".join([f"{len(wall)} {len(rows)}", *rows, *pairs, "0 0 0 0", "0 0\n"]))
    return len(free)


def measure(minlink: Path, name: str, rows: list[str], seed: int, rounds: int) -> float:
    """Prints the map's row, and returns its ratio."""
    sampled = min(PAIRS, SAMPLE_EFFORT // write_input(rows, seed))
    kit.write_sample(WHOLE, 1, sampled, SAMPLE)
    solve: kit.Command = [minlink, "solve", WHOLE]
    timed = subprocess.run([*solve, "-o", OURS, "--timings", "/dev/stdout"], capture_output=True, text=True, check=True)
    [timing] = csv.DictReader(timed.stdout.splitlines())
    # The limit only silences the warning that ends are on empty cells.
    rival = kit.build_cpp("rival")
    times = [(kit.seconds(solve, limit=600), kit.seconds([rival], SAMPLE, RIVALS)) for _ in range(rounds)]
    kit.require_agreement(OURS, RIVALS, sampled)
    ratio = statistics.median(theirs / sampled / (ours / PAIRS) for ours, theirs in times)
    nanoseconds = statistics.median(ours for ours, _ in times) / PAIRS * 1e9
    size, prepare = f"{len(rows[0])}×{len(rows)}", int(timing["prepare_ns"]) / 1e6
    peak = kit.peak_mib(solve)
    print(f"| {name} | {size} | {ratio:,.0f}× | {nanoseconds:.0f} | {prepare:.0f} | {peak:.0f} |", flush=True)
    return ratio


def run(minlink: Path, paths: list[Path], seed: int, rounds: int) -> None:
    kit.SCRATCH.mkdir(parents=True, exist_ok=True)
    print("| Map | Size | Against the rival | ns per pair | Preparing, ms | Peak MiB |\n|---|--:|--:|--:|--:|--:|")
    for family, size in GENERATED.items():
        rows = kit.generated_rows(minlink, "--family", family, "--size", size, "--seed", str(seed))
        measure(minlink, f"`gen --family {family}`", rows, seed, rounds)
    if ratios := [measure(minlink, path.stem, map_rows(path), seed, rounds) for path in paths]:
        print(f"\nGeometric mean over the files: {statistics.geometric_mean(ratios):,.0f}×")
    for path in (WHOLE, SAMPLE, OURS, RIVALS):
        path.unlink(missing_ok=True)
