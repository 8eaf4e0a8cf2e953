"""`Board`. The calls about one cell or one pair are in the native class, so that they run no Python code."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native
from ._grid import Grid, with_rule

if TYPE_CHECKING:
    from typing_extensions import Self


class Board(_native.Board):
    """A copy of a grid that stays prepared between calls, and builds an index once its questions make that pay.

    `board[row, column]` reads or changes a cell, and later answers are those of the changed board. A board can be
    pickled and copied, works in a forked child, and may be used by several threads at once.

    Args:
        grid: A 2-D array or list, true or not zero for a piece.
        inside: Whether paths must stay on the grid, as for `solve`.

    >>> board = Board([[0, 0, 0], [0, 0, 0]], inside=True)
    >>> board.segments((0, 0), (0, 2))
    1
    >>> board[0, 1] = True
    >>> board.path((0, 0), (0, 2)).tolist()
    [[0, 0], [1, 0], [1, 2], [0, 2]]
    """

    def __new__(cls, grid: ArrayLike, inside: bool | None = None) -> "Self":
        cells = _arguments.cells("grid", grid)
        return super().__new__(cls, _arguments.packed(cells, _arguments.rule(grid, inside)))

    @property
    def grid(self) -> Grid:
        """A copy of the cells as they are now. It is read-only, since changing it would not change the board."""
        cells = self._cells()
        cells.flags.writeable = False
        return with_rule(cells, self.inside)

    def solve(self, pairs: ArrayLike, *, threads: int | None = None) -> NDArray[np.int32]:
        """What `minlink.solve` gives for these pairs: the fewest segments for each, or -1."""
        return self._solve(_arguments.pairs(pairs, self.shape), _arguments.threads(threads))

    def paths(
        self, pairs: ArrayLike, shortest: bool = False, *, threads: int | None = None
    ) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """What `minlink.paths` gives for these pairs: `points` and `offsets`."""
        table = _arguments.pairs(pairs, self.shape)
        return self._paths(table, _arguments.flag("shortest", shortest), _arguments.threads(threads))

    def distances(self, start: ArrayLike) -> NDArray[np.int32]:
        """What `minlink.distances` gives from `start`, or from the nearest of several starts, to every cell."""
        return self._distances(_arguments.starts(start, self.shape))

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle or a copy holds the cells and the rule. It earns an index of its own."""
        return type(self), (self._cells(), self.inside), vars(self)

    def __repr__(self) -> str:
        return f"<minlink.Board of the shape {self.shape}, inside={self.inside}>"
