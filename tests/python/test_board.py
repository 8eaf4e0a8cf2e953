"""`Board`, against the plain search and the functions. Its threads and forks are in test_threads.py."""

import copy
import pickle
import re

import minlink
import numpy as np
import plain
import pytest
from conftest import random_board, split


@pytest.mark.parametrize("shape", [(1, 1), (4, 6), (15, 16), (3, 70)])
def test_answers_follow_the_changes(shape, inside):
    grid, pairs = random_board(shape, 0.3, 120)
    board, cells = minlink.Board(grid, inside), grid.tolist()
    for pair, (row, column) in zip(pairs.tolist(), pairs[::-1, :2].tolist(), strict=True):
        board[row, column] = cells[row][column] = not board[row, column]
        start, goal = tuple(pair[:2]), tuple(pair[2:])
        field = plain.distances(cells, start, inside)
        segments = field[goal[0]][goal[1]]
        assert board.distances(start).tolist() == field
        assert board.solve([pair]).tolist() == [segments]
        paths = [board.path(start, goal), board.path(start, goal, shortest=True)]
        if segments == -1:
            assert (board.segments(start, goal), *paths) == (None, None, None)
            continue
        assert board.segments(start, goal) == segments
        assert all(len(path) == segments + 1 and plain.is_path(cells, pair, path.tolist(), inside) for path in paths)
        assert plain.length(paths[1].tolist()) == plain.least_length(cells, pair, inside)
    assert board.grid.tolist() == cells


@pytest.mark.parametrize("family", ["random", "maze", "caves"])
def test_batches_stay_right_as_indexes_come_and_go(family, inside):
    grid, pairs = next(minlink.generate(family=family, size=(120, 150), pairs=20_000, ends="empty"))
    board = minlink.Board(grid, inside)
    for threads in (None, 1, 5):
        expected = minlink.solve(grid, pairs, inside).tolist()
        batches = np.split(pairs, [0, 1, 30, 1000, 15_000])
        assert np.concatenate([board.solve(batch, threads=threads) for batch in batches]).tolist() == expected
        assert [board.segments(pair[:2], pair[2:]) or -1 for pair in pairs[:300]] == expected[:300]
        some = pairs[:2000]
        assert (np.diff(board.paths(some, threads=threads)[1]) - 1).tolist() == expected[:2000]
        shortest = split(*minlink.paths(grid, some, inside, shortest=True))
        assert split(*board.paths(some, shortest=True, threads=threads)) == shortest
        for row, column in np.random.default_rng(threads or 0).integers(120, size=(200, 2)):
            board[row, column] = grid[row, column] = not grid[row, column]
        assert minlink.solve(grid, pairs, inside).tolist() != expected


def test_distances_from_several_starts(inside):
    grid, pairs = random_board((9, 11), 0.3, 3)
    starts = pairs[:, :2].tolist()
    assert minlink.Board(grid, inside).distances(starts).tolist() == plain.nearest(grid.tolist(), starts, inside)


def test_a_board_shares_no_cells_with_an_array():
    grid = np.zeros((2, 3), bool)
    board = minlink.Board(grid)
    grid[0, 0] = board[1, 2] = True
    assert (board[0, 0], grid[1, 2]) == (False, False)
    with pytest.raises(ValueError, match="read-only"):
        board.grid[0, 0] = True


def pickled(protocol):
    return lambda board: pickle.loads(pickle.dumps(board, protocol))


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickled(0), pickled(pickle.HIGHEST_PROTOCOL)])
def test_a_copy_has_the_cells_and_the_rule_and_is_its_own(duplicate, inside):
    board = minlink.Board([[0, 0, 0]], inside)
    board[0, 1] = True
    other = duplicate(board)
    board[0, 1] = False
    assert (type(other), other.shape, other.inside, other.grid.inside) == (minlink.Board, (1, 3), inside, inside)
    assert (board.segments((0, 0), (0, 2)), other.segments((0, 0), (0, 2))) == (1, None if inside else 3)


def test_positions_and_values_of_any_type():
    board = minlink.Board(np.zeros((2, 3)))
    for cell in ((1, 2), [1, 2], np.array([1, 2], "u1"), (np.int32(1), np.int64(2))):
        assert board.segments((0, 0), cell) == board.segments(start=cell, goal=(0, 0)) == 2
        for value in (True, np.False_, 7, 0, 1.0, np.uint8(0)):
            board[cell] = value
            assert board[1, 2] is bool(value)


@pytest.mark.parametrize(
    ("use", "error", "words"),
    [
        (lambda board: board.segments((2, 0), (0, 0)), ValueError, "start: (2, 0) is off the board"),
        (lambda board: board.path((0, 0), (0, -1)), ValueError, "goal: (0, -1) is off the board"),
        (lambda board: board.path((0, 0), (0, 2**16)), ValueError, "goal: (0, 65536) is off the board"),
        (lambda board: board.segments((0, 2**70), (0, 0)), ValueError, "is off the board"),
        (lambda board: board.segments((0, 0.0), (0, 0)), TypeError, "start: expected an integer, found 0.0"),
        (lambda board: board.segments((0, 0), (True, 0)), TypeError, "goal: expected an integer, found True"),
        (lambda board: board.segments((0, 0, 0), (0, 0)), ValueError, "start must be (row, column)"),
        (lambda board: board.segments(0, 0), ValueError, "start must be (row, column)"),
        (
            lambda board: board.solve([(0, 0, 0, 0), (0, 0, 0, 3)]),
            ValueError,
            "row 1 of pairs: (0, 3) is off the board",
        ),
        (lambda board: board.distances((5, 5)), ValueError, "start: (5, 5) is off the board"),
        (lambda board: board[2, 0], IndexError, "cell: (2, 0) is off the board"),
        (lambda board: board.__setitem__(np.s_[-1, 0], True), IndexError, "cell: (-1, 0) is off the board"),
        (lambda board: board.__setitem__(np.s_[0, :], True), TypeError, "cell: expected an integer"),
        (lambda board: board.__setitem__(np.s_[0, 0], "."), TypeError, "True or False, not '.'"),
        (lambda board: board.__setitem__(np.s_[0, 0], 0.5), TypeError, "True or False, not 0.5"),
        (lambda board: minlink.Board(np.zeros((2, 2, 2))), ValueError, "two dimensions"),
    ],
)
def test_a_refusal_leaves_the_board_as_it_was(use, error, words):
    board = minlink.Board(np.zeros((2, 3)))
    with pytest.raises(error, match=re.escape(words)):
        use(board)
    assert not board.grid.any()
    assert board.segments((0, 0), (1, 2)) == 2
