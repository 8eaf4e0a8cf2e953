"""The fewest horizontal and vertical segments that join two cells of a grid without crossing a piece.

Positions are (row, column) from 0, as NumPy has them. That differs from the judge's files and from the
`minlink` command, which put the column first and count from 1. A grid is a 2-D array, true for a piece.
A path may leave the grid, on a ring at -1 and just past the last row and column, unless `inside` is true.

>>> import minlink
>>> board = minlink.Board([[1, 0, 0, 1], [0, 0, 1, 0], [1, 0, 0, 1]])
>>> board.segments((0, 0), (2, 3))
3

A `Board` answers over many calls, and its cells can change. The functions answer all at once, on one grid or on a
stack of grids. Long calls let other threads run, and can be interrupted.
"""

from . import _native
from ._board import Board
from ._functions import distances, matches, paths, solve
from ._grid import Grid
from ._iterators import InputWarning, generate, read

__all__ = ["Board", "Grid", "InputWarning", "distances", "generate", "matches", "paths", "read", "solve"]
__version__: str = _native.VERSION

# Tracebacks and pickles then name these as users know them.
Board.__module__ = Grid.__module__ = InputWarning.__module__ = __name__
