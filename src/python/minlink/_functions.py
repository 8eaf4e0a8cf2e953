"""The functions that answer everything about a grid, or a stack of grids, in one call."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native


def solve(
    grid: ArrayLike, pairs: ArrayLike, inside: bool | None = None, *, threads: int | None = None
) -> NDArray[np.int32]:
    """The fewest segments that join each pair, or -1 where no path does. Turns are segments less one.

    Args:
        grid: A 2-D array or list, true or not zero for a piece. Or a stack of n grids, of the shape (n, h, w).
        pairs: Integers of the shape (k, 4), or (n, k, 4) for a stack. A pair is (row, column, row, column) from 0.
            An end may be a piece or an empty cell.
        inside: Whether paths must stay on the grid. By default they need not, unless the grid is a `Grid` whose
            file has that rule.
        threads: The most threads to use; all cores by default. The results do not depend on it.

    Returns:
        An int32 array of the shape (k,), or (n, k) for a stack. A pair whose ends are one cell gets 0.

    Raises:
        ValueError: If a shape is wrong, or a pair is off the grid. Negative positions do not count from the end.
        TypeError: If a position is not an integer.

    >>> solve([[1, 1, 1]], [(0, 0, 0, 2), (0, 0, 0, 1)], inside=True)
    array([-1,  1], dtype=int32)
    """
    grids = _arguments.grids(grid, inside)
    table = _arguments.pairs(pairs, grids.shape)
    return _native.solve(grids, table, _arguments.threads(threads)).reshape(table.shape[:-1])


def paths(
    grid: ArrayLike, pairs: ArrayLike, inside: bool | None = None, *, shortest: bool = False, threads: int | None = None
) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """A path with the fewest segments for each pair. The other arguments and the errors are those of `solve`.

    Args:
        shortest: Whether each path must also take the fewest steps, among those with the fewest segments.

    Returns:
        `points`, of the shape (m, 2), and `offsets`, which has one number more than there are pairs. Pair i has the
        path `points[offsets[i]:offsets[i + 1]]`: the (row, column) of its start, each corner and its end. That is
        empty if no path exists. A stack's pairs are counted grid after grid. Which of several equally good paths it
        is may change between releases.

    >>> points, offsets = paths([[1, 1, 1], [1, 1, 1]], [(0, 0, 0, 2)])
    >>> points[offsets[0] : offsets[1]].tolist()
    [[0, 0], [-1, 0], [-1, 2], [0, 2]]
    """
    grids = _arguments.grids(grid, inside)
    table = _arguments.pairs(pairs, grids.shape)
    return _native.paths(grids, table, _arguments.flag("shortest", shortest), _arguments.threads(threads))


def distances(
    grid: ArrayLike, start: ArrayLike, inside: bool | None = None, *, threads: int | None = None
) -> NDArray[np.int32]:
    """What `solve` gives from `start` to every cell, piece or not. Each grid takes one search, on one core.

    Args:
        start: A (row, column). Or several, of the shape (k, 2), and each cell then gets its answer from the nearest.
            A stack of n grids takes the shape (n, 2) or (n, k, 2).

    Returns:
        An int32 array of the shape of `grid`, with 0 at a start and -1 where no path leads.

    >>> distances([[0, 0, 1, 0], [0, 0, 1, 0]], (0, 0), inside=True).tolist()
    [[0, 1, 1, -1], [1, 2, 2, -1]]
    """
    grids = _arguments.grids(grid, inside)
    starts = _arguments.starts(start, grids.shape)
    return _native.distances(grids, starts, _arguments.threads(threads)).reshape(grids.shape)


def matches(
    tiles: ArrayLike, max_segments: int = 3, inside: bool | None = None, *, threads: int | None = None
) -> NDArray[np.int32]:
    """The moves of a tile-matching game: the pairs of equal tiles that a path of few segments joins.

    Args:
        tiles: A 2-D array of integers, with 0 for an empty cell. Any other number is a kind of tile.
        max_segments: The most segments that a path may have. The usual game allows two turns, which is three.
        inside: Whether paths must stay on the grid, as for `solve`.
        threads: The most threads to use; all cores by default.

    Returns:
        An int32 array of the shape (n, 4), with a (row, column, row, column) for each move. A move is listed once,
        from its tile that comes first when the grid is read row by row. The moves are sorted.

    >>> matches([[1, 2, 1], [2, 3, 3]]).tolist()
    [[0, 0, 0, 2], [1, 1, 1, 2]]
    """
    cells = _arguments.cells("tiles", tiles)
    is_tile = cells.astype(np.bool_)
    # Numbering the kinds serves every type of array, also one whose values do not fit 64 bits.
    _, kinds = np.unique(cells[is_tile], return_inverse=True)
    # No path has as many segments as this, since no grid has as many cells.
    max_segments = min(_arguments.count("max_segments", max_segments), 2**32 - 1)
    grids = _arguments.packed(is_tile, _arguments.rule(tiles, inside))
    return _native.matches(grids, kinds.astype(np.int64), max_segments, _arguments.threads(threads))
