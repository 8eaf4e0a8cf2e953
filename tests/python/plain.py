"""The problem in plain Python, which shares nothing with the package."""

from collections import deque
from heapq import heappop, heappush
from itertools import combinations, pairwise

HEADINGS = [(0, 1), (0, -1), (1, 0), (-1, 0)]


def is_free(grid, cell, inside):
    (row, column), rows, columns = cell, len(grid), len(grid[0])
    if 0 <= row < rows and 0 <= column < columns:
        return not grid[row][column]
    return not inside and -1 <= row <= rows and -1 <= column <= columns


def distances(grid, start, inside):
    """A 0-1 search over (cell, heading)."""
    start = tuple(start)
    found, expanded = {start: 0}, set()
    queue = deque((start, heading, 1) for heading in HEADINGS)
    while queue:
        cell, heading, segments = queue.popleft()
        if (cell, heading) in expanded:
            continue
        expanded.add((cell, heading))
        ahead = (cell[0] + heading[0], cell[1] + heading[1])
        found.setdefault(ahead, segments)
        if is_free(grid, ahead, inside):
            queue.appendleft((ahead, heading, segments))
            queue.extend((ahead, other, segments + 1) for other in HEADINGS if other != heading)
    return [[found.get((row, column), -1) for column in range(len(grid[0]))] for row in range(len(grid))]


def solve(grid, pairs, inside):
    return [distances(grid, pair[:2], inside)[pair[2]][pair[3]] for pair in pairs]


def nearest(grid, starts, inside):
    """The distances from the nearest of several starts."""
    fields = [distances(grid, start, inside) for start in starts]

    def least(row, column):
        return min((field[row][column] for field in fields if field[row][column] >= 0), default=-1)

    return [[least(row, column) for column in range(len(grid[0]))] for row in range(len(grid))]


def least_length(grid, pair, inside):
    """The fewest steps among the paths of fewest segments, by Dijkstra's algorithm. None if there is no path."""
    start, goal = tuple(pair[:2]), tuple(pair[2:])
    queue, expanded = [(0, 0, start, (0, 0))], set()
    while queue:
        segments, steps, cell, heading = heappop(queue)
        if cell == goal:
            return steps
        if (cell, heading) not in expanded and (steps == 0 or is_free(grid, cell, inside)):
            expanded.add((cell, heading))
            for other in HEADINGS:
                ahead = (cell[0] + other[0], cell[1] + other[1])
                heappush(queue, (segments + (other != heading), steps + 1, ahead, other))
    return None


def length(points):
    return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise(points))


def matches(tiles, max_segments, inside):
    cells = [(row, column) for row, kinds in enumerate(tiles) for column, kind in enumerate(kinds) if kind]
    fields = {cell: distances(tiles, cell, inside) for cell in cells}
    twins = [(a, b) for a, b in combinations(cells, 2) if tiles[a[0]][a[1]] == tiles[b[0]][b[1]]]
    return [[*a, *b] for a, b in twins if 0 <= fields[a][b[0]][b[1]] <= max_segments]


def is_path(grid, pair, points, inside):
    """Whether straight segments through `points` join the pair, over free cells alone."""
    cells = []
    for (row, column), (next_row, next_column) in pairwise(points):
        if (row == next_row) == (column == next_column):
            return False
        steps = abs(next_row - row) + abs(next_column - column)
        down, across = (next_row - row) // steps, (next_column - column) // steps
        cells += [(row + step * down, column + step * across) for step in range(1, steps + 1)]
    return points[0] + points[-1] == pair and all(is_free(grid, cell, inside) for cell in cells[:-1])


def parse(text):
    """The boards of judge text in its exact format, as lists."""
    lines, boards = iter(text.splitlines()), []
    for header in iter(lines.__next__, "0 0"):
        grid = [[cell == "X" for cell in next(lines)] for _ in range(int(header.split()[1]))]
        numbers = [map(int, line.split()) for line in iter(lines.__next__, "0 0 0 0")]
        boards.append((grid, [[y1 - 1, x1 - 1, y2 - 1, x2 - 1] for x1, y1, x2, y2 in numbers]))
    return boards


def text(boards):
    """The inverse of `parse`."""
    lines = []
    for grid, pairs in boards:
        lines.append(f"{len(grid[0])} {len(grid)}")
        lines += ["".join("X" if cell else " " for cell in row) for row in grid]
        lines += [f"{x1 + 1} {y1 + 1} {x2 + 1} {y2 + 1}" for y1, x1, y2, x2 in pairs]
        lines.append("0 0 0 0")
    return "\n".join([*lines, "0 0\n"])
