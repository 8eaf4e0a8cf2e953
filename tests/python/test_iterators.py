"""`read` and `generate`, against the command's files as plain Python reads them."""

import gzip
import re

import minlink
import plain
import pytest
from conftest import command, printed_by

ONE_BOARD = "2 1\nXX\n1 1 2 1\n0 0 0 0\n"


def as_lists(boards):
    boards = list(boards)
    assert all((grid.dtype, pairs.dtype, pairs.shape[1]) == (bool, "int32", 4) for grid, pairs in boards)
    return [(grid.tolist(), pairs.tolist()) for grid, pairs in boards]


@pytest.mark.filterwarnings("ignore:.*a pair ends on an empty cell")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"seed": 2**64 - 1, "boards": 150, "size": "2..9x3..70", "pairs": "0..5"},
        {"family": "random", "density": 0.3, "size": 30, "threads": 1},
        {"family": "caves", "ends": "empty", "size": "130x40", "boards": 2, "pairs": 40_000},
        {"bytes": "50k", "density": "5..20%"},
        {"bytes": 1},
        {"boards": 0},
    ],
)
def test_generate_and_read_give_the_boards_of_gen(options, tmp_path):
    flags = [f"--{name}={value}" for name, value in {"seed": 1, **options}.items()]
    expected = plain.parse(command("gen", *flags))
    assert as_lists(minlink.generate(**options)) == expected
    for name in ("in", "in.gz", "in.zst"):
        command("gen", *flags, "-o", tmp_path / name)
        assert as_lists(minlink.read(tmp_path / name)) == expected


def test_read_and_generated_boards_are_answered_as_by_the_command_and_the_plain_search(inside, tmp_path):
    command("gen", "--seed=3", "--size=2..12", "--pairs=5", "-o", tmp_path / "in")
    printed = re.findall(r"Pair \d+: (\w+)", command("solve", tmp_path / "in", *["--inside"] * inside))
    expected = [-1 if word == "impossible" else int(word) for word in printed]
    for boards in (minlink.read(tmp_path / "in"), minlink.generate(3, size="2..12", pairs=5)):
        boards = as_lists(boards)
        for solve in (minlink.solve, plain.solve):
            assert [answer for board in boards for answer in solve(*board, inside)] == expected


def test_a_sister_problem_has_the_cases_of_gen(tmp_path):
    command("gen", "--problem=castle", "--seed=1", "--boards=5", "--dir", tmp_path)
    for number, (grid, pairs) in enumerate(as_lists(minlink.generate(boards=5, problem="castle")), 1):
        file = tmp_path / f"{number}.in"
        assert as_lists(minlink.read(file, problem="castle")) == [(grid, pairs)]
        assert pairs == [list(map(int, file.read_text().split()[-4:]))]
        assert minlink.solve(grid, pairs, inside=True) == int(command("solve", "--problem=castle", file))


def test_a_size_may_be_a_shape():
    assert as_lists(minlink.generate(size=(3, "4..8"))) == as_lists(minlink.generate(size="4..8x3"))


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"family": "mazes"}, ValueError, "expected one of random, maze,"),
        ({"size": 70_000}, ValueError, "past the limits"),
        ({"size": 1}, ValueError, "cannot hold a pair"),
        ({"pairs": "5..2"}, ValueError, "runs backwards"),
        ({"pairs": 2.5}, TypeError, "pairs: expected an integer"),
        ({"pairs": 2**60}, MemoryError, "does not fit"),
        ({"density": 1.5}, ValueError, "from 0 to 1"),
        ({"density": 0.5, "family": "maze"}, ValueError, "only random boards"),
        ({"problem": "chess"}, ValueError, "no problem is named"),
        ({"problem": "castle", "bytes": 99}, ValueError, "bytes cannot apply"),
        ({"seed": -1}, ValueError, "seed must be from 0"),
        ({"boards": 2**64}, ValueError, "boards must be from 0"),
    ],
)
def test_bad_options_are_refused_by_the_call(options, error, words):
    with pytest.raises(error, match=words):
        minlink.generate(**options)


def test_a_scenario_has_its_maps_rows_and_columns(tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 2\nwidth 3\nmap\n..@\n@..\n")
    grid = [[False, False, True], [True, False, False]]
    assert as_lists(minlink.read(tmp_path / "a.map")) == [(grid, [])]
    for name, given in (("a.map", None), ("other.map", tmp_path / "a.map")):
        (tmp_path / "a.scen").write_text(f"version 1\n0 {name} 3 2 1 0 2 1 2\n")
        assert as_lists(minlink.read(str(tmp_path / "a.scen"), map=given)) == [(grid, [[0, 1, 1, 2]])]


def test_warnings_come_with_the_last_board_unless_they_are_refusals(tmp_path):
    (tmp_path / "in").write_text("Sample Input\n" + ONE_BOARD)
    with pytest.warns(minlink.InputWarning) as warned:
        next(minlink.read(tmp_path / "in"))
    assert [str(warning.message).split(": ")[0] for warning in warned] == [f"{tmp_path}/in:{line}" for line in (1, 5)]
    assert warned[0].filename == __file__
    with pytest.raises(ValueError, match="in:1: text stands above"):
        list(minlink.read(tmp_path / "in", strict=True))


def test_a_fault_comes_after_the_whole_boards_above_it(tmp_path):
    (tmp_path / "in").write_text(ONE_BOARD + "2 1\nXX\n1 1 2 1\n1 1 3 1\n")
    boards = minlink.read(tmp_path / "in")
    assert next(boards)[1].tolist() == [[0, 0, 0, 1]]
    with pytest.raises(ValueError, match="in:8: the pair is off the board"):
        next(boards)
    assert list(boards) == []


def test_a_file_that_cannot_be_read_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError, match="missing.in"):
        minlink.read(tmp_path / "missing.in")
    with pytest.raises(IsADirectoryError):
        minlink.read(tmp_path)
    (tmp_path / "in.gz").write_bytes(gzip.compress(ONE_BOARD.encode() * 20_000)[:-20])
    with pytest.raises(OSError, match="cut short"):
        list(minlink.read(tmp_path / "in.gz"))


CUT_SHORT = """
import faulthandler, os, minlink
{handler}
boards = minlink.read("in")
next(boards)
os.truncate("in", {size})
try:
    print(sum(1 for _ in boards), "boards")
except OSError as error:
    print(error)
"""


# The last size leaves whole boards, so nothing in the text shows the cut.
@pytest.mark.parametrize("size", [0, 5_000_003, 200_000 * len(ONE_BOARD)])
@pytest.mark.parametrize("handler", ["", "faulthandler.enable()"])
def test_a_file_that_is_cut_short_while_it_is_read_raises(handler, size, tmp_path):
    (tmp_path / "in").write_text(ONE_BOARD * 1_000_000 + "0 0\n")
    printed = printed_by(CUT_SHORT.format(handler=handler, size=size), tmp_path)
    assert re.search(r"\bin\b.*cut short", printed)
