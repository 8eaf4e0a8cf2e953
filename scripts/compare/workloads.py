"""The six workloads: speed against the rival, and what threads, files and flags change."""

import csv
import os
import random
import re
import statistics
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import kit

CORES = len(os.sched_getaffinity(0))
WORKLOADS = {row["name"]: row for row in csv.DictReader((kit.PROJECT / "src/toolkit/bench/workloads.csv").open())}
# The rival would need minutes, so it is timed on this many boards, and pairs of each.
SAMPLES = {
    "tiny": (300_000, 8),
    "judge": (1800, 20),
    "batch": (45, 1000),
    "flood": (45, 1000),
    "maze": (240, 200),
    "giant": (3, 80),
}
FILES = [kit.SCRATCH / name for name in ("whole.in", "sample.in", "crlf.in", "stripped.in", "ours", "rivals", "copy")]
WHOLE, SAMPLE, CRLF, STRIPPED, OURS, RIVALS, COPY = FILES


def generate(minlink: Path, workload: dict[str, str], seed: int) -> None:
    options = "--family {family} --size {sides} --boards {long_boards} --pairs {long_pairs}".format_map(workload)
    density = ["--density", workload["density"] + "%"] if workload["density"] else []
    kit.seconds([minlink, "gen", *options.split(), *density, "--seed", str(seed), "--quiet"], stdout=WHOLE)


def serial_seconds(minlink: Path) -> float:
    """The time that one thread spends in the stages that no two threads can be in at once."""
    with COPY.open("wb") as out:
        environment = {**os.environ, "MINLINK_STAGES": "1"}
        command: kit.Command = [minlink, "solve", WHOLE, "-j", "1"]
        said = subprocess.run(command, stdout=out, stderr=subprocess.PIPE, env=environment, check=True).stderr
    return sum(map(float, re.findall(rb"([\d.]+) s", said)))


def side_by_side_seconds(minlink: Path) -> float:
    """A one-thread run on every core at once. They share nothing, so this shows what the machine allows."""
    with ThreadPoolExecutor(CORES) as pool:
        return statistics.mean(pool.map(kit.seconds, [[minlink, "solve", WHOLE, "-j", "1"]] * CORES))


def one_board_speedup(minlink: Path, seed: int, rounds: int) -> float:
    board = ["--family", "random", "--size", "75x75", "--density", "30%", "--boards", "1", "--pairs", "20000000"]
    kit.seconds([minlink, "gen", *board, "--seed", str(seed), "--quiet"], stdout=WHOLE)
    os.sync()
    solve: kit.Command = [minlink, "solve", WHOLE]
    return statistics.median(kit.seconds([*solve, "-j", "1"]) / kit.seconds(solve) for _ in range(rounds))


def measure(minlink: Path, name: str, seed: int, rounds: int) -> dict[str, str]:
    rival, (boards, pairs_each) = kit.build_cpp("rival"), SAMPLES[name]
    generate(minlink, WORKLOADS[name], seed)
    kit.write_sample(WHOLE, boards, pairs_each, SAMPLE)
    CRLF.write_bytes(WHOLE.read_bytes().replace(b"\n", b"\r\n"))
    STRIPPED.write_bytes(b"\n".join(line.rstrip() for line in WHOLE.read_bytes().split(b"\n")))

    def solve(*arguments: str | Path, stdout: Path | str = os.devnull) -> Callable[[], float]:
        return lambda: kit.seconds([minlink, "solve", *arguments], stdout=stdout)

    runs: dict[str, Callable[[], float]] = {
        "ours": solve(WHOLE),
        "rival": lambda: kit.seconds([rival], SAMPLE, RIVALS),
        "one thread": solve(WHOLE, "-j", "1"),
        "side by side": lambda: side_by_side_seconds(minlink),
        "CRLF": solve(CRLF),
        "stripped": solve(STRIPPED),
        "timings": solve(WHOLE, "--timings", os.devnull),
        "CSV": solve(WHOLE, "--format", "csv"),
        "paths": solve(SAMPLE, "--format", "csv", "--paths"),
        "validate": lambda: kit.seconds([minlink, "validate", WHOLE, "--max-side", "1000"]),
        "AVX2": lambda: kit.seconds(["env", "MINLINK_VECTOR=avx2", minlink, "solve", WHOLE]),
        "portable": lambda: kit.seconds(["env", "MINLINK_VECTOR=portable", minlink, "solve", WHOLE]),
    }
    writing_runs: dict[str, Callable[[], float]] = {
        "to file": solve(WHOLE, stdout=OURS),
        "one thread to file": solve(WHOLE, "-j", "1", stdout=OURS),
        "serial": lambda: serial_seconds(minlink),
        "copy": lambda: kit.seconds(["cat", WHOLE]) + kit.seconds(["dd", "bs=256K", "status=none"], OURS, COPY),
    }
    # In shuffled turns, so that neither a slow spell of the machine nor the run before favours any.
    # Large writes come last, because the system is busy with them for a while afterwards.
    os.sync()
    times = [{label: runs[label]() for label in random.sample(list(runs), len(runs))} for _ in range(rounds)]
    for one_round in times:
        one_round.update({label: run() for label, run in writing_runs.items()})
    kit.require_agreement(OURS, RIVALS, pairs_each)
    pairs = kit.count_pairs(OURS)

    def ratio(over: str, under: str) -> float:
        return statistics.median(one[over] / one[under] for one in times)

    def projected(cores: int) -> str:
        serial = ratio("serial", "one thread to file")
        return f"{1 / (serial + (1 - serial) / cores):.1f}×"

    return {
        "Workload": name,
        "Against the rival": f"{ratio('rival', 'ours') * pairs / kit.count_pairs(RIVALS):.0f}×",
        "ns per pair": f"{statistics.median(one['ours'] for one in times) / pairs * 1e9:,.0f}",
        "Peak MiB": f"{kit.peak_mib([minlink, 'solve', WHOLE]):.0f}",
        "All threads against one": f"{ratio('one thread', 'ours'):.2f}×",
        "Separate runs against one": f"{CORES * ratio('one thread', 'side by side'):.2f}×",
        "To a file, against copying": f"{ratio('to file', 'copy'):.1f}",
        "Serial share": f"{ratio('serial', 'one thread to file'):.1%}",
        "16 cores, projected": projected(16),
        "64 cores, projected": projected(64),
        "`--paths`, against the rival": f"{ratio('rival', 'paths'):.1f}×",
        "`--format csv`": f"{ratio('CSV', 'ours'):.2f}",
        "`--timings`": f"{ratio('timings', 'ours'):.2f}",
        "`validate`": f"{ratio('validate', 'ours'):.2f}",
        "CRLF": f"{ratio('CRLF', 'ours'):.2f}",
        "Stripped": f"{ratio('stripped', 'ours'):.2f}",
        "AVX2": f"{ratio('AVX2', 'ours'):.2f}",
        "Portable": f"{ratio('portable', 'ours'):.2f}",
    }


def run(minlink: Path, seed: int, rounds: int, only: str) -> None:
    kit.SCRATCH.mkdir(parents=True, exist_ok=True)
    rows = [measure(minlink, name, seed, rounds) for name in WORKLOADS if re.search(only, name)]
    for column in rows[0] if rows else []:
        print(f"| {column} | " + " | ".join(row[column] for row in rows) + " |")
        if column == "Workload":
            print("|---" + "|--:" * len(rows) + "|")
    if re.search(only, "one board"):
        speedup = one_board_speedup(minlink, seed, rounds)
        print(f"\nAll threads against one, on one board with 20 million pairs: {speedup:.2f}×")
    for path in FILES:
        path.unlink(missing_ok=True)
