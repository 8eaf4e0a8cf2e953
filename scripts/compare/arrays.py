"""Prints the two tables of docs/python.md: what each way of asking costs, and the package against SciPy.

Run it with a Python that has minlink and SciPy installed, on a quiet machine: python scripts/compare/arrays.py
"""

import argparse
import statistics
import subprocess
import sysconfig
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import kit
import minlink
import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

COMMAND = Path(sysconfig.get_path("scripts")) / "minlink"
PAIRS = 1_000_000
# SciPy is timed on the pairs of so many starts.
SAMPLED_STARTS = 20
# The ways of asking are compared on so many pairs, paths and grids.
SINGLE_PAIRS = 100_000
SINGLE_PATHS = 2_000
STACKED_GRIDS = 100_000
HEADINGS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
BOARDS = {
    "75×75, random": ["--family=random", "--density=0.3", "--size=75"],
    "75×75, maze": ["--family=maze", "--size=75"],
    "512×512, caves": ["--family=caves", "--size=512", "--ends=empty"],
}


class HeadingGraph:
    """A node for each cell and heading, as one arrives there. A step costs one if it turns, and else nothing.

    Each cell also has a node to start from, whose steps all cost one. No step leaves a piece otherwise.
    So cell i has the nodes 5i to 5i + 3 for its headings, and 5i + 4 to start from.
    """

    def __init__(self, grid: NDArray[np.bool_]) -> None:
        is_free = ~np.pad(grid, 1)
        self.cells = np.arange(is_free.size).reshape(is_free.shape)
        beyond = np.pad(self.cells, 1, constant_values=-1)
        tails, heads, costs = [], [], []
        for heading, step in enumerate(HEADINGS):
            ahead = np.roll(beyond, np.negative(step), (0, 1))[1:-1, 1:-1]
            for before in (heading, (heading + 1) % 4, (heading + 3) % 4, 4):
                can_step = (ahead >= 0) & (is_free | (before == 4))
                tails.append(5 * self.cells[can_step] + before)
                heads.append(5 * ahead[can_step] + heading)
                costs.append(np.full(can_step.sum(), float(before != heading)))
        ends = (np.concatenate(tails).astype(np.int32), np.concatenate(heads).astype(np.int32))
        self.graph = csr_array((np.concatenate(costs), ends), shape=(5 * is_free.size,) * 2)

    def distances(self, start: NDArray[np.int32]) -> NDArray[np.int32]:
        found = dijkstra(self.graph, indices=5 * self.cells[start[0] + 1, start[1] + 1] + 4)
        least = found.reshape(*self.cells.shape, 5).min(axis=2)[1:-1, 1:-1]
        return np.where(np.isinf(least), -1, least).astype(np.int32)


def median_seconds(rounds: int, *works: Callable[[], object]) -> list[float]:
    """The time of each of `works`. They take turns, so that a slow spell of the machine falls on all alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, own_times in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            own_times.append(time.perf_counter() - start)
    return [statistics.median(own_times) for own_times in times]


def run_command(file: Path) -> None:
    subprocess.run([COMMAND, "solve", file], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def require_equal(found: ArrayLike, expected: ArrayLike, subject: str) -> None:
    if not np.array_equal(found, expected):
        raise SystemExit(f"wrong answers: {subject}")


def against_scipy(file: Path, rounds: int) -> list[str]:
    """The cells of one row of the table, for the one board of `file`."""
    grid, read_pairs = next(minlink.read(file))
    # NumPy's default type, which is the slower to convert.
    pairs = read_pairs.astype(np.int64)
    answers = minlink.solve(grid, pairs)
    graph = HeadingGraph(grid)
    starts = np.unique(read_pairs[:, :2], axis=0)
    sample = np.random.default_rng(1).choice(starts, SAMPLED_STARTS, replace=False)
    for start in sample:
        expected = graph.distances(start)
        is_own = (pairs[:, :2] == start).all(axis=1)
        require_equal(answers[is_own], expected[pairs[is_own, 2], pairs[is_own, 3]], f"solve from {start}")
        require_equal(minlink.distances(grid, start), expected, f"distances from {start}")

    solve, command, distances, scipy = median_seconds(
        rounds,
        lambda: minlink.solve(grid, pairs),
        lambda: run_command(file),
        lambda: [minlink.distances(grid, start) for start in sample],
        lambda: [graph.distances(start) for start in sample],
    )
    return [
        f"{solve * 1e3:.0f} ms",
        f"{command * 1e3:.0f} ms",
        f"{scipy / len(sample) * len(starts) / solve:,.0f}×",
        f"{distances / len(sample) * 1e3:.2f} ms",
        f"{scipy / distances:,.0f}×",
    ]


class Comparison(NamedTuple):
    """A way of asking and what it is compared with. Each does its thing `repeats` times."""

    name: str
    work: Callable[[], object]
    baseline_name: str
    baseline: Callable[[], object]
    repeats: int


def ways_on_one_map() -> list[Comparison]:
    """Each timing makes a new `Board`, so it includes earning the index."""
    grid, pairs = next(minlink.generate(boards=1, family="caves", size=512, ends="empty", pairs=SINGLE_PAIRS))
    ends = [((row1, column1), (row2, column2)) for row1, column1, row2, column2 in pairs.tolist()]
    tiny = np.zeros(2)

    def in_batches() -> NDArray[np.int32]:
        board = minlink.Board(grid)
        return np.concatenate([board.solve(batch) for batch in np.split(pairs, 100)])

    def one_by_one() -> list[int | None]:
        board = minlink.Board(grid)
        return [board.segments(start, goal) for start, goal in ends]

    def single_paths(changes: int) -> None:
        board = minlink.Board(grid)
        changing_cells = [start for start, _ in ends[len(ends) - changes :]]
        for number, (start, goal) in enumerate(ends[:SINGLE_PATHS]):
            for cell in changing_cells:
                board[cell] = number % 2 == 0
            board.path(start, goal)

    def bulk_paths() -> object:
        return minlink.paths(grid, pairs[:SINGLE_PATHS], threads=1)

    expected = minlink.solve(grid, pairs)
    require_equal(in_batches(), expected, "batches on a Board")
    require_equal([-1 if segments is None else segments for segments in one_by_one()], expected, "single pairs")
    in_bulk = "a path in bulk, on one thread"
    return [
        Comparison("100 batches on one `Board`", in_batches, "one `solve`", lambda: minlink.solve(grid, pairs), 1),
        Comparison(
            "`board.segments`", one_by_one, "adding two tiny arrays", lambda: [tiny + tiny for _ in ends], len(ends)
        ),
        Comparison("`board.path`", lambda: single_paths(0), in_bulk, bulk_paths, SINGLE_PATHS),
        Comparison("Five changes, then `board.path`", lambda: single_paths(5), in_bulk, bulk_paths, SINGLE_PATHS),
        Comparison(
            "`solve` with no pairs",
            lambda: [minlink.solve(grid, pairs[:0]) for _ in range(1000)],
            "`np.packbits`",
            lambda: [np.packbits(np.asarray(grid)) for _ in range(1000)],
            1000,
        ),
    ]


def stack_of_grids(file: Path) -> Comparison:
    """Writes the grids to `file`, for the command."""
    options = ["--family=random", "--density=0.3", "--size=16", "--pairs=4", f"--boards={STACKED_GRIDS}"]
    kit.seconds([COMMAND, "gen", "--seed=1", *options], stdout=file)
    boards = list(minlink.read(file))
    grids = np.array([grid for grid, _ in boards])
    pairs = np.array([own for _, own in boards], np.int64)
    require_equal(minlink.solve(grids, pairs)[::100], [minlink.solve(*board) for board in boards[::100]], "a stack")
    return Comparison(
        f"`solve` on a stack of {STACKED_GRIDS:,} grids",
        lambda: minlink.solve(grids, pairs),
        "the command",
        lambda: run_command(file),
        1,
    )


def timed(comparison: Comparison, rounds: int) -> list[str]:
    """The cells of one row of the table."""
    ours, baseline = median_seconds(rounds, comparison.work, comparison.baseline)
    each = ours / comparison.repeats
    time_taken = f"{each * 1e3:.0f} ms" if each >= 1e-3 else f"{each * 1e6:.2f} µs"
    return [comparison.name, time_taken, comparison.baseline_name, f"{ours / baseline:.2f}×"]


def print_row(cells: list[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "in"
        print_row(["Way of asking", "Time", "Compared with", "Ratio of times"])
        print("|---|--:|---|--:|")
        for comparison in [*ways_on_one_map(), stack_of_grids(file)]:
            print_row(timed(comparison, rounds))
        print()
        print_row(["Board", "`solve`", "The command", "Against SciPy", "`distances`", "Against SciPy"])
        print("|---|--:|--:|--:|--:|--:|")
        for name, options in BOARDS.items():
            kit.seconds([COMMAND, "gen", "--seed=1", "--boards=1", f"--pairs={PAIRS}", *options], stdout=file)
            print_row([name, *against_scipy(file, rounds)])


if __name__ == "__main__":
    warnings.simplefilter("ignore", minlink.InputWarning)
    main()
