"""`matches`, against the plain search and against `solve`."""

import minlink
import numpy as np
import plain
import pytest


def random_tiles(shape, density, kinds):
    random = np.random.default_rng([*shape, kinds])
    return random.integers(1, kinds + 1, shape) * (random.random(shape) < density)


@pytest.mark.parametrize("shape", [(1, 1), (1, 8), (7, 1), (4, 5), (8, 9), (2, 66)])
def test_moves_are_those_of_the_plain_search(shape, inside):
    for density, kinds in [(0, 1), (0.15, 3), (0.5, 1), (0.5, 15), (0.8, 4), (1, 3)]:
        tiles = random_tiles(shape, density, kinds)
        for most in (0, 1, 2, 3, 5, 2**40):
            moves = minlink.matches(tiles, most, inside)
            assert (moves.dtype, moves.shape[1]) == ("int32", 4)
            assert moves.tolist() == plain.matches(tiles.tolist(), most, inside)


@pytest.mark.parametrize(("density", "kinds"), [(0.01, 20), (0.2, 500), (0.6, 300)])
def test_moves_on_a_larger_board_are_those_of_solve(density, kinds, inside):
    tiles = random_tiles((90, 100), density, kinds)
    cells = np.argwhere(tiles)
    first, second = np.nonzero(np.triu(np.equal.outer(tiles[tiles != 0], tiles[tiles != 0]), 1))
    twins = np.hstack([cells[first], cells[second]])
    segments = minlink.solve(tiles, twins, inside)
    for most, threads in [(3, 1), (3, 4), (12, None)]:
        expected = twins[(segments > 0) & (segments <= most)]
        assert len(expected) > 0
        assert minlink.matches(tiles, most, inside, threads=threads).tolist() == expected.tolist()


def test_a_full_board_with_a_hundred_billion_twins():
    tiles = np.indices((700, 700)).sum(axis=0) % 2 + 1
    tiles[5, 5] = 2
    assert minlink.matches(tiles, inside=True).tolist() == [[4, 5, 5, 5], [5, 4, 5, 5], [5, 5, 5, 6], [5, 5, 6, 5]]


@pytest.mark.parametrize(("one", "other"), [(-1, 1), (256, 512), (2**63, 2**63 + 1), (2**70, 2**70 + 1), (2.0, 3.0)])
def test_any_number_but_zero_is_a_kind(one, other):
    dtype = np.uint64 if one == 2**63 else None
    assert minlink.matches(np.array([[one, 0, one, other]], dtype)).tolist() == [[0, 0, 0, 2]]


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"tiles": [[1, 1], [1]]}, ValueError, "row 1 of tiles"),
        ({"tiles": [[1, 1.5]]}, ValueError, "row 0 of tiles: 1.5"),
        ({"tiles": [["a", "a"]]}, TypeError, "tiles must hold"),
        ({"tiles": [[[1]]]}, ValueError, "two dimensions"),
        ({"max_segments": -1}, ValueError, "max_segments must be from 0"),
        ({"max_segments": True}, TypeError, "max_segments"),
    ],
)
def test_bad_arguments(arguments, error, words):
    with pytest.raises(error, match=words):
        minlink.matches(**{"tiles": [[1, 1]], **arguments})
