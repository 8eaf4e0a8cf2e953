"""A grid from `read` or `generate` carries its rule."""

import copy
import csv
import pickle

import minlink
import numpy as np
import pytest
from conftest import command

# A wall parts the two ends, so only a path that leaves the grid joins them.
MAP = "type octile\nheight 2\nwidth 3\nmap\n.@.\n.@.\n"
JUDGE_TEXT = "3 2\n X \n X \n0 0 0 0\n0 0\n"
PAIR = (0, 0, 0, 2)


@pytest.fixture
def read(tmp_path):
    def first_grid(text):
        (tmp_path / "in").write_text(text)
        return next(minlink.read(tmp_path / "in"))[0]

    return first_grid


@pytest.fixture
def grid(read, inside):
    return read(MAP if inside else JUDGE_TEXT)


@pytest.mark.parametrize(
    "expression",
    [
        "grid",
        "grid[::-1]",
        "grid.T.T",
        "grid.ravel().reshape(2, 3)",
        "grid.copy()",
        "grid.astype(np.uint8)",
        "grid | np.zeros((2, 3), bool)",
        "np.zeros((2, 3), bool) | grid",
        "copy.copy(grid)",
        "copy.deepcopy(grid)",
        "pickle.loads(pickle.dumps(grid))",
        "np.array(pickle.loads(pickle.dumps(grid)))",
        "np.array(grid)",
        "np.array(np.zeros((2, 3), bool) | grid)",
        "np.asarray(grid)",
        "np.ascontiguousarray(grid)",
        "np.copy(grid)",
        "np.pad(grid, [(0, 0), (0, 1)])",
        "np.where(grid, 1, 0)",
        "np.vstack([grid, grid])",
        "np.split(grid, 2)[0]",
        "np.stack([grid, grid])[1]",
        "list(grid)",
        "minlink.Board(grid).grid",
    ],
)
def test_what_is_made_from_a_grid_has_its_rule(expression, grid, inside):
    made = eval(expression, {"copy": copy, "minlink": minlink, "np": np, "pickle": pickle, "grid": grid})
    assert minlink.solve(made, [PAIR]).tolist() == [-1 if inside else 3]


@pytest.mark.parametrize("stack", [np.stack, np.array, list, tuple, lambda grids: np.stack(grids).astype(int)])
def test_a_stack_has_the_rule_of_its_grids(stack, grid, inside):
    assert minlink.solve(stack([grid, grid.copy()]), [[PAIR]] * 2).tolist() == [[-1 if inside else 3]] * 2


@pytest.mark.parametrize("given", [None, False, True])
def test_every_function_follows_the_rule_unless_inside_is_passed(given, grid, inside):
    segments = -1 if (inside if given is None else given) else 3
    tiles = grid + np.array([[2, 0, 2], [3, 0, 4]])
    assert minlink.solve(grid, [PAIR], given)[0] == segments
    assert len(minlink.paths(grid, [PAIR], given)[0]) == segments + 1
    assert minlink.distances(grid, PAIR[:2], given)[PAIR[2:]] == segments
    assert minlink.Board(grid, given).solve([PAIR])[0] == segments
    assert (list(PAIR) in minlink.matches(tiles, inside=given).tolist()) == (segments == 3)


@pytest.mark.parametrize("stack", [np.stack, list])
def test_a_stack_of_both_rules_needs_inside(stack, read):
    grids = stack([read(MAP), read(JUDGE_TEXT)])
    with pytest.raises(ValueError, match="pass inside"):
        minlink.solve(grids, [[PAIR]] * 2)
    assert minlink.solve(grids, [[PAIR]] * 2, inside=False).tolist() == [[3], [3]]


def test_a_grid_is_otherwise_an_ordinary_array(grid, inside, tmp_path):
    ordinary = np.array(grid.tolist())
    assert isinstance(grid, np.ndarray) and grid.inside is inside
    assert (grid.dtype, repr(grid), str(grid)) == (ordinary.dtype, repr(ordinary), str(ordinary))
    for reduce in (np.sum, np.mean, np.count_nonzero, lambda cells: cells.sum(), lambda cells: cells.any()):
        assert (type(reduce(grid)), reduce(grid)) == (type(reduce(ordinary)), reduce(ordinary))
    assert np.argwhere(grid).tolist() == [[0, 1], [1, 1]]
    assert np.ma.masked_where(grid, np.ones((2, 3))).sum() == 4
    np.save(tmp_path / "grid.npy", grid)
    assert np.array_equal(np.load(tmp_path / "grid.npy"), ordinary)
    same = grid
    same |= True
    assert same is grid and grid.all()


def test_generated_grids_have_the_rule_of_their_problem():
    assert [next(minlink.generate(problem=name))[0].inside for name in ("game", "castle")] == [False, True]


@pytest.mark.filterwarnings("ignore::minlink.InputWarning")
def test_a_scenario_gets_the_answers_of_the_command(tmp_path):
    random = np.random.default_rng(1)
    lines = ["version 1"]
    for name in ("a.map", "b.map"):
        rows = ["".join(row) for row in random.choice(list("...@WW"), (9, 9))]
        (tmp_path / name).write_text("\n".join(["type octile", "height 9", "width 9", "map", *rows, ""]))
    for name in random.choice(["a.map", "b.map"], 20):
        lines += [f"0 {name} 9 9 {x1} {y1} {x2} {y2} 1" for x1, y1, x2, y2 in random.integers(9, size=(30, 4))]
    (tmp_path / "in.scen").write_text("\n".join([*lines, ""]))
    table = csv.DictReader(command("solve", tmp_path / "in.scen", "--format=csv").splitlines())
    expected = [int(row["segments"] or -1) for row in table]
    answers = [minlink.solve(grid, pairs) for grid, pairs in minlink.read(tmp_path / "in.scen")]
    assert np.concatenate(answers).tolist() == expected
