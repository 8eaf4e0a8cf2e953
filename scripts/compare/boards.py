"""Inputs drawn at random, of the kinds that mislead a planner."""

import math
import random
from pathlib import Path
from typing import NamedTuple

import kit

FAMILIES = ["random", "random", "random", "maze", "staircase", "spiral", "rooms", "sparse", "caves", "streets"]
MOST_CELLS = 4_000_000
MOST_SIDE = 60_000
MOST_PAIRS = 200_000
# Bounds cells times pairs, so that a board that no index takes is still answered in seconds.
MOST_EFFORT = 2e10
# A small board is repeated up to this many cells and pairs, so that its time can be measured.
FILE_CELLS, FILE_PAIRS = 3_000_000, 150_000

Cell = tuple[int, int]


class Case(NamedTuple):
    description: str
    rows: list[str]
    pairs: list[tuple[Cell, Cell]]

    def write(self, path: Path) -> None:
        cells = len(self.rows) * len(self.rows[0])
        lines = [f"{len(self.rows[0])} {len(self.rows)}", *self.rows]
        lines += (f"{x1} {y1} {x2} {y2}" for (x1, y1), (x2, y2) in self.pairs)
        copies = max(1, min(FILE_CELLS // cells, FILE_PAIRS // len(self.pairs)))
        path.write_text(("\n".join(lines) + "\n0 0 0 0\n") * copies + "0 0\n")


def spread(rng: random.Random, least: float, most: float) -> int:
    """Every order of magnitude is as likely as any other."""
    return int(math.exp(rng.uniform(math.log(least), math.log(most + 1))))


def generate(minlink: Path, rng: random.Random, width: int, height: int) -> tuple[str, list[str]]:
    family = rng.choice(FAMILIES)
    options = ["--family", family, "--size", f"{width}x{height}", "--seed", str(rng.getrandbits(32))]
    if family == "random":
        family = rng.choice(["1%", "5%", "10%", "20%", "25%", "30%", "35%", "40%", "50%", "70%"])
        options += ["--density", family]
    return family, kit.generated_rows(minlink, *options)


def draw_size(rng: random.Random) -> tuple[int, int]:
    cells = spread(rng, 30, MOST_CELLS)
    short = math.isqrt(cells) if rng.random() < 0.6 else spread(rng, 1, math.isqrt(cells))
    long = min(cells // short, MOST_SIDE)
    return (long, short) if rng.random() < 0.7 else (short, long)


def draw_pairs(rng: random.Random, rows: list[str]) -> tuple[str, list[tuple[Cell, Cell]]]:
    width, height = len(rows[0]), len(rows)
    count = spread(rng, 1, min(MOST_PAIRS, MOST_EFFORT / (width * height)))
    on_empty_cells = rng.choice([0, 0, 0.001, 0.5, 1, 1])
    cells = "".join(rows)

    def end(near: int) -> Cell:
        """The next cell of the wanted kind, if the board has one."""
        kind = " " if rng.random() < on_empty_cells else "X"
        at = cells.find(kind, near, near + 4096)
        y, x = divmod(near if at < 0 else at, width)
        return x + 1, y + 1

    def pair(is_easy: bool) -> tuple[Cell, Cell]:
        while True:
            start = rng.randrange(len(cells))
            other = (start + rng.randrange(1, 6)) % len(cells) if is_easy else rng.randrange(len(cells))
            ends = end(start), end(other)
            if ends[0] != ends[1]:
                return ends
            is_easy = False

    order, easy_share = rng.choice(["", "", "first", "last"]), rng.choice([0.1, 0.5, 0.95])
    easy = int(easy_share * count) if order else 0
    pairs = [pair(index < easy) for index in range(count)]
    description = f"{count} pairs, {on_empty_cells:.1%} of ends empty" + f", {easy} easy {order}" * bool(easy)
    return description, pairs[::-1] if order == "last" else pairs


def draw(minlink: Path, seed: int, number: int) -> Case:
    rng = random.Random(f"{seed} {number}")
    width, height = draw_size(rng)
    left = rng.randrange(1, width) if width > 1 and rng.random() < 0.4 else width
    family, rows = generate(minlink, rng, left, height)
    if left < width:
        other, right = generate(minlink, rng, width - left, height)
        family, rows = f"{family} beside {other}", [one + two for one, two in zip(rows, right, strict=True)]
    # Two pieces and two empty cells far apart, so that every kind of pair can be drawn.
    cells = "X " + "".join(rows)[2:-2] + "X "
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    description, pairs = draw_pairs(rng, rows)
    return Case(f"{width}x{height} {family}, {description}", rows, pairs)
