"""`solve`, `paths` and `distances`, against the plain search and the command."""

import json

import minlink
import numpy as np
import plain
import pytest
from conftest import command, random_board, split

SHAPES = [(1, 1), (1, 9), (9, 1), (3, 4), (7, 5), (12, 17), (4, 64), (5, 130)]
BOARDS = [random_board(shape, density, 12) for shape in SHAPES for density in (0, 0.3, 0.45, 1)]
# The last has enough work for many threads.
LARGER_BOARDS = [*BOARDS, random_board((90, 70), 0.35, 20_000)]


def from_command(boards, inside, folder):
    """Each pair's answer and path, as the package would give them."""
    (folder / "in").write_text(plain.text(boards))
    printed = command("solve", folder / "in", "--format", "jsonl", "--paths", *["--inside"] * inside)
    rows = list(map(json.loads, printed.splitlines()))
    answers = [-1 if row["segments"] is None else row["segments"] for row in rows]
    return answers, [[[y - 1, x - 1] for x, y in row["path"] or []] for row in rows]


def test_answers_and_paths_are_those_of_the_plain_search(inside):
    for grid, pairs in BOARDS:
        cells, ends = grid.tolist(), pairs.tolist()
        expected = plain.solve(cells, ends, inside)
        assert minlink.solve(grid, pairs, inside).tolist() == expected
        for pair, path, segments in zip(ends, split(*minlink.paths(grid, pairs, inside)), expected, strict=True):
            assert len(path) == segments + 1
            assert segments == -1 or plain.is_path(cells, pair, path, inside)


def test_shortest_paths_are_as_short_as_dijkstras(inside):
    for grid, pairs in BOARDS:
        cells, ends = grid.tolist(), pairs.tolist()
        found = split(*minlink.paths(grid, pairs, inside, shortest=True))
        for pair, path, segments in zip(ends, found, plain.solve(cells, ends, inside), strict=True):
            assert len(path) == segments + 1
            assert segments == -1 or plain.is_path(cells, pair, path, inside)
            assert segments == -1 or plain.length(path) == plain.least_length(cells, pair, inside)


@pytest.mark.parametrize("count", [0, 1, 4])
def test_distances_from_several_starts_are_from_the_nearest(inside, count):
    for grid, pairs in BOARDS:
        starts = pairs[:count, :2].tolist()
        assert minlink.distances(grid, starts, inside).tolist() == plain.nearest(grid.tolist(), starts, inside)


def test_distances_are_those_of_the_plain_search(inside):
    for grid, pairs in BOARDS:
        for start in pairs[:4, :2].tolist():
            assert minlink.distances(grid, start, inside).tolist() == plain.distances(grid.tolist(), start, inside)


def test_answers_and_paths_are_those_of_the_command(inside, tmp_path):
    expected = from_command(LARGER_BOARDS, inside, tmp_path)
    for threads in (None, 1, 5):
        answers, paths = [], []
        for grid, pairs in LARGER_BOARDS:
            answers += minlink.solve(grid, pairs, inside, threads=threads).tolist()
            paths += split(*minlink.paths(grid, pairs, inside, threads=threads))
        assert (answers, paths) == expected


def test_distances_are_those_of_the_command(inside, tmp_path):
    boards = [(grid, [(*pairs[0, :2], *cell) for cell in np.ndindex(grid.shape)]) for grid, pairs in LARGER_BOARDS]
    found = [minlink.distances(grid, pairs[0][:2], inside).ravel() for grid, pairs in boards]
    assert np.concatenate(found).tolist() == from_command(boards, inside, tmp_path)[0]


def test_distances_pass_sixteen_bits_on_a_large_board():
    grid, pairs = next(minlink.generate(family="staircase", size=(1100, 1000), pairs=30))
    found = minlink.distances(grid, pairs[0, :2])
    pairs[:, :2] = pairs[0, :2]
    assert found.max() > 2**16
    assert found[pairs[:, 2], pairs[:, 3]].tolist() == minlink.solve(grid, pairs).tolist()


@pytest.mark.parametrize("count", [0, 3])
def test_results_have_their_types_and_shapes(count):
    grid, pairs = np.zeros((2, 5)), [(0, 0, 1, 4)] * count
    results = [minlink.solve(grid, pairs), *minlink.paths(grid, pairs), minlink.distances(grid, (0, 0))]
    expected = [("int32", (count,)), ("int32", (3 * count, 2)), ("int64", (count + 1,)), ("int32", (2, 5))]
    assert [(result.dtype, result.shape) for result in results] == expected
    assert all(result.flags.writeable for result in results)
