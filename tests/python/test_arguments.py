"""What the functions take, and how they refuse the rest."""

import re

import minlink
import numpy as np
import pytest

GRID, PAIRS = next(minlink.generate(family="random", size=(20, 70), pairs=40))
INTEGERS = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i2", ">i4", ">u8", object]
GOOD = (0, 0, 1, 1)


def layouts(array):
    """The same values, laid out in every way."""
    yield from (array, array.tolist(), tuple(array), np.asfortranarray(array))
    yield np.repeat(array, 3, axis=1)[:, ::3]
    yield array[::-1, ::-1].copy()[::-1, ::-1]
    if array.dtype != object:
        # Read-only, and not aligned.
        yield np.frombuffer(b"." + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize("dtype", INTEGERS)
def test_pairs_and_starts_of_any_type_and_layout(dtype):
    for pairs in layouts(PAIRS.astype(dtype)):
        assert np.array_equal(minlink.solve(GRID, pairs), minlink.solve(GRID, PAIRS))
        assert np.array_equal(minlink.distances(GRID, pairs[0][:2]), minlink.distances(GRID, PAIRS[0, :2]))


@pytest.mark.parametrize("dtype", [bool, "f4", "f8", *INTEGERS])
def test_grids_of_any_type_and_layout(dtype):
    for grid in layouts(GRID.astype(dtype)):
        assert np.array_equal(minlink.solve(grid, PAIRS), minlink.solve(GRID, PAIRS))


def test_a_piece_is_any_number_but_zero():
    for piece in (-1, 2, 256, 2**32):
        assert minlink.solve([[0, piece, 0]], [(0, 0, 0, 2)], inside=True).tolist() == [-1]


@pytest.mark.parametrize("function", [minlink.solve, minlink.paths])
@pytest.mark.parametrize(
    ("bad", "error", "words"),
    [
        ((20, 0, 0, 0), ValueError, "(20, 0) is off the board: expected a row from 0 to 19 and a column from 0 to 69"),
        ((0, 0, 0, 70), ValueError, "(0, 70) is off"),
        ((0, -1, 0, 0), ValueError, "(0, -1) is off"),
        *[((0, 0, 2**bits, 0), ValueError, f"{2**bits}") for bits in (16, 32, 63, 64, 200)],
        ((-(2**63), 0, 0, 0), ValueError, "is off"),
        ((0, 0, 1), ValueError, "expected 4 numbers"),
        ((0, 0, 1, (1, 1)), ValueError, "expected 4 numbers"),
        (7, ValueError, "expected 4 numbers"),
        ((0, 0, 1, 1.5), TypeError, "expected an integer, found 1.5"),
        ((0, 0, 1, None), TypeError, "found None"),
        ((0, 0, 1, "1"), TypeError, "found '1'"),
    ],
)
def test_a_bad_pair_is_named_by_its_row(function, bad, error, words):
    with pytest.raises(error, match=f"^row 2 of pairs: .*{re.escape(words)}"):
        function(GRID, [GOOD, GOOD, bad, GOOD])


@pytest.mark.parametrize("dtype", ["u4", "i8", "u8"])
def test_the_largest_value_of_a_type_does_not_wrap(dtype):
    pairs = np.array([GOOD, (0, np.iinfo(dtype).max, 0, 0)], dtype)
    with pytest.raises(ValueError, match=f"row 1 of pairs: .*{np.iinfo(dtype).max}"):
        minlink.solve(GRID, pairs)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"pairs": GOOD}, ValueError, "shape (n, 4)"),
        ({"pairs": [(0, 0, 1)]}, ValueError, "row 0"),
        ({"pairs": np.zeros((3, 2, 2), int)}, ValueError, "not (3, 2, 2)"),
        ({"pairs": np.zeros((3, 4))}, TypeError, "row 0 of pairs: expected an integer"),
        ({"pairs": np.zeros((3, 4), bool)}, TypeError, "row 0 of pairs: expected an integer"),
        ({"grid": [0, 1]}, ValueError, "two dimensions"),
        ({"grid": [[0, 1], [0, 1], [0]]}, ValueError, "row 2 of grid"),
        ({"grid": [[0, 1], [0.5, 1]]}, ValueError, "row 1 of grid: 0.5 in column 0"),
        ({"grid": [[0, 1], [1, np.nan]]}, ValueError, "row 1 of grid: nan in column 1"),
        ({"grid": [[0, 1], [1, None]]}, TypeError, "row 1 of grid"),
        ({"grid": [list("X."), list(".X")]}, TypeError, "booleans or numbers"),
        ({"grid": np.zeros((0, 3))}, ValueError, "shape (0, 3) is past the limits"),
        ({"grid": np.zeros((1, 2**16))}, ValueError, "past the limits"),
        ({"grid": np.broadcast_to(0.0, (60_000, 60_000))}, ValueError, "past the limits"),
        ({"inside": "no"}, TypeError, "inside must be True or False"),
        ({"threads": 0}, ValueError, "threads must be from 1"),
    ],
)
def test_other_bad_arguments(arguments, error, words):
    with pytest.raises(error, match=re.escape(words)):
        minlink.solve(**{"grid": GRID, "pairs": PAIRS, **arguments})


@pytest.mark.parametrize("start", [(20, 0), (0, -1), (2**16, 0), (2**64, 0), (0.0, 0), (0, 0, 0), 3, "ab", None])
def test_a_bad_start(start):
    with pytest.raises((ValueError, TypeError), match="^start"):
        minlink.distances(GRID, start)


STACK, STACK_PAIRS = np.stack([GRID] * 3), np.stack([PAIRS] * 3)


def changed(array, index, value):
    """`array` as lists, with `value` at `index`."""
    lists = inner = array.tolist()
    for step in index[:-1]:
        inner = inner[step]
    inner[index[-1]] = value
    return lists


@pytest.mark.parametrize(
    ("grids", "pairs", "error", "words"),
    [
        (STACK, changed(STACK_PAIRS, (2, 7), (0, 0, 20, 3)), ValueError, "grid 2, row 7 of pairs: (20, 3) is off"),
        (STACK, changed(STACK_PAIRS, (1, 0, 1), 2**70), ValueError, "grid 1, row 0 of pairs: 1180"),
        (STACK, changed(STACK_PAIRS, (1, 5, 0), 0.5), TypeError, "grid 1, row 5 of pairs: expected an integer"),
        (STACK, changed(STACK_PAIRS, (2, 9), (0, 0)), ValueError, "grid 2, row 9 of pairs: expected 4 numbers"),
        (STACK, changed(STACK_PAIRS, (1,), [GOOD]), ValueError, "grid 1: expected 40 rows of pairs"),
        (STACK, STACK_PAIRS[..., :3], ValueError, "grid 0, row 0 of pairs: expected (row, column, row, column)"),
        (STACK, STACK_PAIRS[:2], ValueError, "(3, n, 4) for a stack of 3 grids, not (2, 40, 4)"),
        (STACK, PAIRS[:3], ValueError, "(3, n, 4) for a stack of 3 grids, not (3, 4)"),
        (changed(STACK, (2, 4, 6), 0.5), STACK_PAIRS, ValueError, "grid 2, row 4 of grid: 0.5 in column 6"),
        (changed(STACK, (1, 3), [0, 1]), STACK_PAIRS, ValueError, "grid 1, row 3 of grid: expected 70 numbers"),
        ([GRID, GRID, GRID[:5]], STACK_PAIRS, ValueError, "grid 2: expected 20 rows of grid"),
        ([STACK], [STACK_PAIRS], ValueError, "two dimensions, or three for a stack"),
    ],
)
def test_an_error_in_a_stack_names_the_grid_and_the_row(grids, pairs, error, words):
    with pytest.raises(error, match=re.escape(words)):
        minlink.solve(grids, pairs)


@pytest.mark.parametrize(
    ("grid", "start", "words"),
    [
        (GRID, [(0, 0), (0, 70)], "row 1 of start: (0, 70) is off"),
        (GRID, [(0, 0), (0,)], "row 1 of start: expected 2 numbers"),
        (GRID, [[(0, 0)]], "start must be (row, column)"),
        (STACK, [(0, 0), (0, 0), (-1, 0)], "grid 2, row 2 of start: (-1, 0) is off"),
        (STACK, [[(0, 0)] * 2, [(0, 0), (20, 0)], [(0, 0)] * 2], "grid 1, row 1 of start: (20, 0) is off"),
        (STACK, [(0, 0)] * 2, "(3, 2) or (3, n, 2) for a stack of 3 grids"),
        (STACK[:2], (0, 0), "(2, 2) or (2, n, 2) for a stack of 2 grids"),
    ],
)
def test_a_bad_start_among_several_is_named(grid, start, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        minlink.distances(grid, start)
