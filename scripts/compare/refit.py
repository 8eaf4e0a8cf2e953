"""Refitting the planner's prices: each solver's time on random inputs, against the operations that it counted."""

import csv
import math
import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import boards
import kit

PRICES = kit.PROJECT / "src/solve/interface/prices.rs"
PRICE_LINE = re.compile(r"^    (\w+) = ([\d.]+),$", re.MULTILINE)
MOST_SECONDS = 0.3
ITERATIONS = 200

INPUT = kit.SCRATCH / "refit.in"


class Run(NamedTuple):
    solver: str
    counts: dict[str, float]
    nanoseconds: float

    def predicted(self, prices: dict[str, float]) -> float:
        return sum(prices[operation] * count for operation, count in self.counts.items())


def measure(minlink: Path, solver: str) -> Run | None:
    """`None` for a solver that refuses the input, takes long, or counts nothing."""
    command: kit.Command = [minlink, "solve", INPUT, "-j", "1", "--solver", solver]
    command += ["-o", os.devnull, "--timings", "/dev/stdout"]
    environment = {**os.environ, "MINLINK_STAGES": "1"}
    try:
        ran = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=MOST_SECONDS, check=True)
    except subprocess.SubprocessError:
        return None
    counts = {name: float(count) for name, count in re.findall(r"^counted: (\w+) (\d+)$", ran.stderr, re.MULTILINE)}
    nanoseconds = sum(int(row["prepare_ns"]) + int(row["solve_ns"]) for row in csv.DictReader(ran.stdout.splitlines()))
    return Run(solver, counts, nanoseconds) if counts else None


def fit(runs: list[Run], prices: dict[str, float]) -> dict[str, float]:
    """Least squares of the logarithms: each price moves by the mean error of the runs, weighted by its part in them."""
    for _ in range(ITERATIONS):
        errors, weights = dict.fromkeys(prices, 0.0), dict.fromkeys(prices, 1e-9)
        for run in runs:
            predicted = run.predicted(prices)
            for operation, count in run.counts.items():
                weight = prices[operation] * count / predicted
                errors[operation] += weight * math.log(run.nanoseconds / predicted)
                weights[operation] += weight
        prices = {name: price * math.exp(errors[name] / weights[name]) for name, price in prices.items()}
    return prices


def run(minlink: Path, seed: int, count: int) -> None:
    kit.SCRATCH.mkdir(parents=True, exist_ok=True)
    solvers, runs = kit.fast_solvers(minlink), list[Run]()
    for number in range(count):
        boards.draw(minlink, seed, number).write(INPUT)
        runs += filter(None, (measure(minlink, solver) for solver in solvers))
    source = PRICES.read_text()
    prices = fit(runs, {name: float(price) for name, price in PRICE_LINE.findall(source)})
    PRICES.write_text(PRICE_LINE.sub(lambda line: f"    {line[1]} = {float(f'{prices[line[1]]:.2g}')},", source))
    print(f"rewrote {PRICES.relative_to(kit.PROJECT)}; time over counted work, at the 5th, 50th and 95th percentile:")
    for solver in solvers:
        ratios = sorted(run.nanoseconds / run.predicted(prices) for run in runs if run.solver == solver)
        print(f"{solver:12}", *(f"{ratios[len(ratios) * percent // 100]:5.2f}" for percent in (5, 50, 95) if ratios))
