"""A stack of grids is answered as its grids are, one by one."""

import minlink
import numpy as np
import pytest
from conftest import split

# Grids that start in the middle of a byte, rows that end around a word, and stacks that take many jobs.
SHAPES = [(1, 5, 5), (7, 1, 1), (9, 3, 7), (5, 2, 63), (5, 3, 64), (5, 3, 65), (3000, 15, 17), (6, 300, 301)]


def random_stack(shape):
    random = np.random.default_rng(shape)
    return random.random(shape) < 0.3, random.integers(shape[1:] * 2, size=(shape[0], 3, 4))


@pytest.mark.parametrize("shape", SHAPES)
def test_answers_and_paths(shape, inside):
    grids, pairs = random_stack(shape)
    boards = list(zip(grids, pairs, strict=True))
    answers = [minlink.solve(*board, inside).tolist() for board in boards]
    paths = [path for board in boards for path in split(*minlink.paths(*board, inside, shortest=True))]
    for threads in (1, 3):
        assert minlink.solve(grids, pairs, inside, threads=threads).tolist() == answers
        assert split(*minlink.paths(grids, pairs, inside, shortest=True, threads=threads)) == paths


@pytest.mark.parametrize("shape", SHAPES)
def test_distances(shape, inside):
    grids, pairs = random_stack(shape)
    for starts in (pairs[:, 0, :2], pairs[:, :, :2]):
        expected = [minlink.distances(grid, own, inside) for grid, own in zip(grids, starts, strict=True)]
        for threads in (1, 3):
            assert np.array_equal(minlink.distances(grids, starts, inside, threads=threads), expected)


def test_any_layout():
    grids, pairs = random_stack((9, 3, 7))
    expected = minlink.solve(grids, pairs)
    for same in (list(grids), grids.tolist(), np.asfortranarray(grids), grids * 256, grids.astype(float)):
        assert np.array_equal(minlink.solve(same, pairs.tolist()), expected)


def test_no_grids_or_no_pairs():
    grids, pairs = random_stack((4, 3, 7))
    assert minlink.solve(grids[:0], pairs[:0]).shape == (0, 3)
    assert minlink.solve(grids, pairs[:, :0]).shape == minlink.solve(grids, [[]] * 4).shape == (4, 0)
    assert minlink.distances(grids[:0], pairs[:0, 0, :2]).shape == (0, 3, 7)
    assert (minlink.distances(grids, pairs[:, :0, :2]) == -1).all()
