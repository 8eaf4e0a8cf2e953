"""What users pass, as the few types that the native module takes."""

import numbers
import reprlib
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _grid, _native

INT64 = range(-(2**63), 2**63)
MAX_THREADS = 1024

Shape = tuple[int, ...]
Positions = NDArray[np.int32 | np.int64]


class Grids(NamedTuple):
    """A grid or a stack of grids. `PackedGrids` in grids.rs reads these fields in this order."""

    bits: NDArray[np.uint8]
    shape: Shape
    inside: bool


def grids(given: ArrayLike, inside: object) -> Grids:
    """A grid or a stack, under its own rule unless `inside` is given."""
    return packed(cells("grid", given, may_be_stack=True), rule(given, inside))


def packed(array: NDArray[Any], inside: bool) -> Grids:
    bits = np.packbits(array.astype(np.bool_, copy=False), axis=None, bitorder="little")
    return Grids(bits, array.shape, inside)


def rule(grid: object, inside: object) -> bool:
    return _grid.rule_of(grid) if inside is None else flag("inside", inside)


def cells(name: str, given: ArrayLike, may_be_stack: bool = False) -> NDArray[Any]:
    """An array of booleans or whole numbers, whose grids are within the limits."""
    array = _array(name, given)
    if array.dtype.kind not in "biufO":
        raise TypeError(f"{name} must hold booleans or numbers, with zero for an empty cell, not {array.dtype}")
    is_stack = may_be_stack and array.ndim == 3
    if array.ndim != 2 and not is_stack:
        expected = "two dimensions, or three for a stack" if may_be_stack else "two dimensions"
        raise ValueError(f"{name} must have {expected}, not the shape {array.shape}")
    _native.check_shape(*array.shape[-2:])
    if array.dtype.kind == "O":
        for index, cell in np.ndenumerate(array):
            if not isinstance(cell, bool | np.bool_):
                _integer(_place(name, index[:-1], is_stack), cell)
    # `np.zeros` makes floats, but a fraction or a NaN says neither piece nor empty.
    if array.dtype.kind == "f" and (is_fraction := array != np.floor(array)).any():
        index = tuple(map(int, np.unravel_index(is_fraction.argmax(), array.shape)))
        place = _place(name, index[:-1], is_stack)
        raise ValueError(f"{place}: {array[index]} in column {index[-1]} is not a whole number")
    return array


def pairs(given: ArrayLike, grid_shape: Shape) -> Positions:
    """An array of the shape (n, 4) for a grid, or (grids, n, 4) for a stack."""
    stack = grid_shape[:-2]
    table = _array("pairs", given, width=4, is_stack=bool(stack))
    if table.shape == (*stack, 0):
        table = table.reshape(*stack, 0, 4)
    if table.ndim != len(grid_shape) or table.shape[:-2] != stack:
        expected = f"({stack[0]}, n, 4) for a stack of {stack[0]} grids" if stack else "(n, 4)"
        raise ValueError(f"pairs must have the shape {expected}, not {table.shape}")
    if table.shape[-1] != 4:
        first_row = _place("pairs", (0,) * (table.ndim - 1), bool(stack))
        raise ValueError(f"{first_row}: expected (row, column, row, column), but pairs has the shape {table.shape}")
    return _positions("pairs", given, table, bool(stack))


def starts(given: ArrayLike, grid_shape: Shape) -> Positions:
    """An array with one (row, column) for each grid, or with equally many for each."""
    stack = grid_shape[:-2]
    table = _array("start", given, width=2, is_stack=bool(stack))
    if table.shape == (*stack, 0):
        table = table.reshape(*stack, 0, 2)
    if table.shape[-1:] != (2,) or stack not in (table.shape[:-1], table.shape[:-2]):
        if stack:
            expected = f"have the shape ({stack[0]}, 2) or ({stack[0]}, n, 2) for a stack of {stack[0]} grids"
        else:
            expected = "be (row, column), or have the shape (n, 2)"
        raise ValueError(f"start must {expected}, not the shape {table.shape}")
    return _positions("start", given, table, bool(stack))


def threads(given: int | None) -> int | None:
    return None if given is None else count("threads", given, least=1, most=MAX_THREADS)


def count(name: str, given: object, least: int = 0, most: int = 2**64 - 1) -> int:
    value = _integer(name, given)
    if not least <= value <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {value}")
    return value


def flag(name: str, given: object) -> bool:
    if not isinstance(given, int | np.bool_):
        raise TypeError(f"{name} must be True or False, not {reprlib.repr(given)}")
    return bool(given)


def spelled(name: str, given: object) -> str | None:
    """A count as `minlink gen` would be given it."""
    return given if given is None or isinstance(given, str) else str(count(name, given))


def size(given: object) -> str | None:
    """A size as `minlink gen` would be given it, which is with the columns first."""
    if isinstance(given, tuple | list) and len(given) == 2:
        rows, columns = given
        return f"{spelled('size', columns)}x{spelled('size', rows)}"
    return spelled("size", given)


def density(given: object) -> str | None:
    """A density as `minlink gen` would be given it."""
    if given is None or isinstance(given, str):
        return given
    if not isinstance(given, numbers.Real):
        raise TypeError(f"density must be a number or text, not {reprlib.repr(given)}")
    return f"{float(given):f}"


def _positions(name: str, given: ArrayLike, table: NDArray[Any], is_stack: bool) -> Positions:
    """`table`, which was made from `given`, as contiguous integers with the same values."""
    if table.dtype.kind not in "iu":
        # One odd value in a list changes the type of the whole array, so the list itself must say which.
        values = np.asarray(given, dtype=object) if isinstance(given, list | tuple) else table
        checked = [_coordinate(_place(name, index[:-1], is_stack), value) for index, value in np.ndenumerate(values)]
        return np.array(checked, np.int64).reshape(table.shape)
    if table.dtype.kind == "u" and int(largest := table.max(initial=0)) not in INT64:
        index = tuple(map(int, np.unravel_index(table.argmax(), table.shape)))
        raise ValueError(f"{_place(name, index[:-1], is_stack)}: {largest} is off the board")
    positions: Positions = np.ascontiguousarray(table, np.int32 if table.dtype == np.int32 else np.int64)
    return positions if positions.flags.aligned else positions.copy()


def _array(name: str, given: ArrayLike, width: int | None = None, is_stack: bool = False) -> NDArray[Any]:
    """`given` as an array. If it is ragged, the error names the first grid or row whose length is wrong.

    Rows must have `width` numbers, if that is given. Any other length is right if it is that of the first grid or row.
    """
    try:
        return np.asarray(given)
    except ValueError:
        if not _has_length(given):
            raise
    lengths = _first_lengths(given)
    if width is not None:
        # The first row may itself be wrong, or be no row at all.
        outer_lengths = lengths[:-1] or lengths
        lengths = [*outer_lengths, width]
    problem = _first_wrong_length(name, given, lengths, (), is_stack or len(lengths) == 3)
    raise ValueError(problem or f"{name} is not a table of numbers")


def _first_lengths(given: object) -> list[int]:
    """The length of `given`, that of its first item, that of the first item of that, and so on to a stack's depth."""
    lengths: list[int] = []
    while _has_length(given) and len(lengths) < 3:
        lengths.append(len(given))
        given = given[0] if len(given) else None
    return lengths


def _first_wrong_length(name: str, given: object, lengths: list[int], index: Shape, is_stack: bool) -> str | None:
    """What is wrong in `given`, which stands at `index` and should have `lengths`."""
    if len(lengths) == 1:
        if _has_length(given) and len(given) == lengths[0] and not any(map(_has_length, given)):
            return None
        return f"{_place(name, index, is_stack)}: expected {lengths[0]} numbers, found {reprlib.repr(given)}"
    if not _has_length(given) or len(given) != lengths[0]:
        found = len(given) if _has_length(given) else reprlib.repr(given)
        return f"grid {index[0]}: expected {lengths[0]} rows of {name}, as grid 0 has, found {found}"
    for at, item in enumerate(given):
        if problem := _first_wrong_length(name, item, lengths[1:], (*index, at), is_stack):
            return problem
    return None


def _has_length(given: object) -> TypeGuard[Sequence[object]]:
    if isinstance(given, np.ndarray):
        return given.ndim > 0
    return isinstance(given, Sequence) and not isinstance(given, str | bytes)


def _place(name: str, index: Shape, is_stack: bool) -> str:
    """Names the row at `index` of an argument. `place` in positions.rs uses the same words."""
    if not index:
        return name
    row = f"row {index[-1]} of {name}"
    return f"grid {index[0]}, {row}" if is_stack else row


def _coordinate(place: str, given: object) -> int:
    value = _integer(place, given)
    if value not in INT64:
        raise ValueError(f"{place}: {value} is off the board")
    return value


def _integer(place: str, given: object) -> int:
    if isinstance(given, bool) or not isinstance(given, numbers.Integral):
        raise TypeError(f"{place}: expected an integer, found {reprlib.repr(given)}")
    return int(given)
