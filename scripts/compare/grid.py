"""The search for cliffs: `auto` against the rival and against every other solver, over a grid of inputs."""

import itertools
import math
import re
import subprocess
from pathlib import Path

import kit

SIZES = ["10x10", "30x30", "75x75", "300x300", "2000x2000", "2000x10"]
KINDS = ["2%", "25%", "40%", "80%", "maze", "staircase"]
PAIRS = [1, 30, 1000, 100_000]

LEAST_SECONDS = 0.12
MOST_SECONDS = 8
MOST_BYTES = 1 << 30
ALLOWED_LAG = 1.5
PLAIN_LAG = 1.2
LEAST_RERUNS, MOST_RERUNS = 2, 10

INPUT, SAMPLE, OURS, RIVALS = (kit.SCRATCH / f"grid.{name}" for name in ("in", "sample", "ours", "rivals"))


def make_input(minlink: Path, size: str, kind: str, pairs: int, seed: int) -> tuple[int, float]:
    """Adds boards until `auto` runs long enough to time. Returns their number, and its time."""
    family = ["--family", "random", "--density", kind] if kind.endswith("%") else ["--family", kind]
    boards = 2
    while True:
        flags = ["--size", size, "--pairs", str(pairs), "--boards", str(boards), "--seed", str(seed)]
        kit.seconds([minlink, "gen", *family, *flags, "--quiet"], stdout=INPUT)
        taken = kit.seconds([minlink, "solve", INPUT], limit=MOST_SECONDS)
        room = MOST_BYTES / INPUT.stat().st_size
        if taken >= LEAST_SECONDS or room < 1.2:
            return boards, taken
        boards = math.ceil(boards * min(1.3 * LEAST_SECONDS / max(taken - 0.002, 1e-3), room))


def rival_seconds(minlink: Path, size: str, boards: int, pairs: int) -> float:
    """Estimated from a sample. Where that leaves pairs out, its time without any is scaled apart."""
    cells = math.prod(map(int, size.split("x")))
    kept_pairs = min(pairs, max(8, 20_000_000 // cells))
    kept_boards = min(boards, max(2, 40_000_000 // (cells * (kept_pairs + 1))))
    rival: kit.Command = [kit.build_cpp("rival")]
    kit.write_sample(INPUT, kept_boards, 0, SAMPLE)
    reading = kit.seconds(rival, SAMPLE)
    while True:
        kit.write_sample(INPUT, kept_boards, kept_pairs, SAMPLE)
        searching = max(kit.seconds(rival, SAMPLE, RIVALS) - reading, 0)
        if searching > reading or kept_pairs == pairs:
            break
        kept_pairs = min(pairs, 4 * kept_pairs)
    kit.seconds([minlink, "solve", INPUT], stdout=OURS)
    kit.require_agreement(OURS, RIVALS, kept_pairs)
    return (reading + searching * pairs / kept_pairs) * boards / kept_boards


def run(minlink: Path, seed: int, only: str) -> bool:
    listing = subprocess.run([minlink, "solvers"], capture_output=True, text=True, check=True).stdout
    solvers = [name for name, *_ in map(str.split, listing.splitlines()) if name not in ("auto", "reference", "memo")]
    kit.SCRATCH.mkdir(parents=True, exist_ok=True)
    print("size      kind       pairs   boards  auto ms   x rival  lag behind the best other solver")
    cliffs = []
    for size, kind, pairs in itertools.product(SIZES, KINDS, PAIRS):
        cell = f"{size} {kind} {pairs}"
        if not re.search(only, cell):
            continue
        boards, auto = make_input(minlink, size, kind, pairs, seed)
        row = f"{size:9} {kind:9} {pairs:6} {boards:8}"
        if math.isinf(auto):
            print(f"{row}  skipped: over {MOST_SECONDS} s", flush=True)
            continue

        def timed(solver: str, limit: float) -> float:
            return kit.seconds([minlink, "solve", INPUT, "--solver", solver], limit=limit)

        # A solver is stopped once it has lost. The winner and `auto` then run again in turns, and each
        # keeps its least time. A slow spell of the machine can look like a lag, so a large one gets more runs.
        best, name = min((timed(solver, 1.05 * auto), solver) for solver in solvers)
        for rerun in range(0 if math.isinf(best) else MOST_RERUNS):
            if rerun >= LEAST_RERUNS and auto < PLAIN_LAG * best:
                break
            auto, best = min(auto, timed("auto", auto)), min(best, timed(name, best))
        ratio = rival_seconds(minlink, size, boards, pairs) / auto
        lag = "none as fast" if math.isinf(best) else f"{auto / best:.2f} {name}"
        print(f"{row} {auto * 1e3:8.0f} {ratio:9.1f}  {lag}", flush=True)
        if ratio < 1 or auto > ALLOWED_LAG * best:
            cliffs.append(cell)
    for path in (INPUT, SAMPLE, OURS, RIVALS):
        path.unlink(missing_ok=True)
    print("cliffs: " + "; ".join(cliffs) if cliffs else "no cliffs")
    return not cliffs
