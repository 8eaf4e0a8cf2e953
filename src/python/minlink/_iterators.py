"""`read` and `generate`, which yield boards with their pairs."""

import os
import warnings
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _native
from ._grid import Grid, with_rule


class InputWarning(UserWarning):
    """A file was read, but may not say what its author meant."""


def read(
    path: str | os.PathLike[str],
    *,
    problem: str = "game",
    strict: bool = False,
    map: str | os.PathLike[str] | None = None,
) -> Iterator[tuple[Grid, NDArray[np.int32]]]:
    """Yields `(grid, pairs)` for each board of a file, ready for `solve`. Only a few are held at a time.

    Each grid carries its file's rule, so `solve(grid, pairs)` gives the answers of the command. The iterator belongs
    to this process: in a forked child it raises RuntimeError.

    Args:
        path: Judge text, or a Moving AI scenario or map, which may be compressed by gzip or zstd.
            "-" is standard input.
        problem: The problem whose file it is, as `minlink problems` names them.
        strict: Whether to refuse a file that would get a warning.
        map: A scenario's map, or the folder that holds its maps, if they are not where the scenario says.

    Raises:
        OSError: If the file cannot be read, is a damaged archive, or is cut short while it is read.
        ValueError: At the first line that is refused, after the whole boards above it.

    Warns:
        InputWarning: Once for each kind of oddity in the file, just before the last board.

    >>> [(grid.shape, len(pairs)) for grid, pairs in read("data/sample.in")]
    [((3, 4), 2), ((5, 7), 3)]
    """
    return _boards(_native.read(path, problem, _arguments.flag("strict", strict), map))


def generate(
    seed: int = 1,
    boards: int = 10,
    *,
    problem: str = "game",
    family: str = "mixed",
    size: int | str | tuple[int | str, int | str] | None = None,
    density: float | str | None = None,
    pairs: int | str | None = None,
    ends: str | None = None,
    bytes: int | str | None = None,
    threads: int | None = None,
) -> Iterator[tuple[Grid, NDArray[np.int32]]]:
    """Yields `(grid, pairs)` for each board that `minlink gen` writes with the same options, in every release.

    Text means what it does to that command, so "2..12" is a range with both ends, from which each board draws.
    Each grid carries its problem's rule. In a forked child the iterator raises RuntimeError.

    Args:
        seed: Decides every choice.
        boards: How many there are.
        problem: The problem whose promises they keep. All but "game" have one pair of free cells on a board.
        family: The kind of board: random, maze, spiral, staircase, rooms, full, sparse, ring, mixed, caves or streets.
        size: One side for both, the shape `(rows, columns)`, or the command's "WxH", which has the columns first.
            By default, all that the problem allows.
        density: The share of a random board's cells that hold a piece; "10..50%" by default.
        pairs: How many each board has; 20 by default.
        ends: What a pair's ends are: "pieces", by default, or "empty".
        bytes: In place of `boards`, the size that the command's file would reach, such as "10M".
        threads: The most threads to use; all cores by default.

    >>> grid, pairs = next(generate(seed=7, family="maze", size=(11, 31), pairs=5))
    >>> grid.shape, pairs.shape
    ((11, 31), (5, 4))
    """
    keywords: dict[str, int | str | None] = {
        "seed": _arguments.count("seed", seed),
        "boards": _arguments.count("boards", boards),
        "problem": str(problem),
        "family": str(family),
        "size": _arguments.size(size),
        "density": _arguments.density(density),
        "pairs": _arguments.spelled("pairs", pairs),
        "ends": None if ends is None else str(ends),
        "bytes": _arguments.spelled("bytes", bytes),
        "threads": _arguments.threads(threads),
    }
    return _boards(_native.generate(keywords))


def _boards(items: _native.Boards) -> Iterator[tuple[Grid, NDArray[np.int32]]]:
    for item in items:
        if isinstance(item, str):
            warnings.warn(item, InputWarning, stacklevel=2)
        else:
            cells, pairs = item
            yield with_rule(cells, items.inside), pairs
