"""Threads, interrupts and forks."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import minlink
import numpy as np
import pytest
from conftest import printed_by, random_board

# Each call would take minutes or for ever. The signal comes from a Python thread, which cannot run while the call
# holds the interpreter's lock. The call's own threads must then end.
INTERRUPTED = """
import os, signal, threading, time
import minlink, numpy as np

grid, pairs = next(minlink.generate(family="random", density=0.3, size=3000, pairs=2_000_000, ends="empty"))
signal.signal(signal.SIGINT, signal.default_int_handler)
count_threads = lambda: len(os.listdir("/proc/self/task"))
threads = count_threads()
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print("interrupted", flush=True)
open("pipe", "r+b", buffering=0).close()
while count_threads() > threads:
    time.sleep(0.01)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads in /proc")
@pytest.mark.parametrize(
    "call",
    [
        "minlink.solve(grid, pairs)",
        "minlink.paths(grid, pairs)",
        "while True: minlink.distances(grid, pairs[0, :2])",
        "while True: minlink.distances([grid] * 8, pairs[:8, :2])",
        "minlink.solve([grid] * 2, pairs.reshape(2, -1, 4))",
        "minlink.Board(grid).solve(pairs)",
        "minlink.Board(grid).paths(pairs)",
        "minlink.matches(grid[:1000, :1000] * np.arange(10**6).reshape(1000, 1000) // 3, 300)",
        "sum(1 for _ in minlink.generate(boards=10**15))",
        "minlink.read('pipe')",
    ],
)
def test_a_call_lets_threads_run_and_can_be_interrupted(call, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert printed_by(INTERRUPTED.format(call=call), tmp_path) == "interrupted\n"


INTERRUPTED_BOARD = """
import os, signal, threading
import minlink

grid, pairs = next(minlink.generate(family="random", density=0.3, size=2000, pairs=1_000_000, ends="empty"))
board = minlink.Board(grid)
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    board.paths(pairs)
except KeyboardInterrupt:
    for cell in pairs[:50, :2] // 2:
        board[cell] = grid[tuple(cell)] = True
    print((board.solve(pairs[:5]) == minlink.solve(grid, pairs[:5])).all())
"""


def test_a_board_answers_after_an_interrupt(tmp_path):
    assert printed_by(INTERRUPTED_BOARD, tmp_path) == "True\n"


# No thread can have a stack as large as the test asks for, so any attempt to start one fails.
WITHOUT_THREADS = """
import minlink, numpy as np

grid = np.random.default_rng(1).random((512, 512)) < 0.2
pairs = np.random.default_rng(2).integers(512, size=(10, 4))
board = minlink.Board(grid)
for pair in pairs:
    board.segments(pair[:2], pair[2:]), board.path(pair[:2], pair[2:], shortest=True)
board.solve(pairs), board.paths(pairs), board.distances((0, 0))
minlink.solve(grid, pairs), minlink.paths(grid, pairs), minlink.distances(grid, (0, 0)), minlink.matches(grid[:20, :20])
minlink.Board(np.zeros((4000, 4000), bool)).segments((0, 0), (9, 9))
try:
    minlink.solve(grid, np.tile(pairs, (1000, 1)))
except OSError:
    print("only much work needs a thread")
"""


def test_a_call_with_little_work_starts_no_thread(tmp_path):
    assert printed_by(WITHOUT_THREADS, tmp_path, RUST_MIN_STACK=str(2**60)) == "only much work needs a thread\n"


# The larger board is past the size at which a single question lets go of the interpreter's lock.
@pytest.mark.parametrize("side", [100, 1100])
def test_threads_share_a_board_and_see_their_own_changes(side):
    # Each thread opens and shuts the door of a corridor of its own. A wall parts those from what all ask about.
    grid, pairs = random_board((side, side), 0.1, 400)
    grid[:8] = True
    grid[0:8:2, :3] = False
    pairs[:, ::2] = np.maximum(pairs[:, ::2], 9)
    expected = minlink.solve(grid, pairs, inside=True).tolist()
    board = minlink.Board(grid, inside=True)

    def use(row):
        for turn in range(20):
            board[row, 1] = is_shut = turn % 2 == 0
            assert board.segments((row, 0), (row, 2)) == (None if is_shut else 1)
            assert board.solve(pairs[turn::20]).tolist() == expected[turn::20]
            assert board.solve([(row, 0, row, 2)]).tolist() == [-1 if is_shut else 1]

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(use, range(0, 8, 2)))


FORK = """
import os, signal, threading, time
import minlink

def in_child(check):
    if os.fork() == 0:
        signal.alarm(100)
        print(check(), flush=True)
        os._exit(0)
    assert os.wait()[1] == 0
"""

BUSY_BOARD = """
grid, pairs = next(minlink.generate(family="caves", size=200, pairs=3000, ends="empty"))
expected = minlink.solve(grid, pairs)
board, is_done = minlink.Board(grid), False

def keep_busy():
    corner = board[0, 0]
    while not is_done:
        # The index is dropped, so some forks come while it is being built.
        board[0, 0] = not corner
        board[0, 0] = corner
        assert (board.solve(pairs) == expected).all()

def check():
    board[0, 0] = grid[0, 0]
    one = board.segments(pairs[0, :2], pairs[0, 2:]) or -1
    return one == expected[0] and (board.solve(pairs) == expected).all() and (minlink.solve(grid, pairs) == expected).all()

thread = threading.Thread(target=keep_busy)
thread.start()
for pause in range(10):
    time.sleep(pause / 1000)
    in_child(check)
is_done = True
thread.join()
"""


def test_a_board_works_in_a_child_that_was_forked_while_another_thread_used_it(tmp_path):
    assert printed_by(FORK + BUSY_BOARD, tmp_path) == "True\n" * 10


FORKED_ITERATOR = """
boards = {call}
next(boards)

def check():
    try:
        next(boards)
    except RuntimeError as error:
        return "forked" in str(error), sum(1 for _ in {call})

in_child(check)
print(sum(1 for _ in boards))
"""


@pytest.mark.parametrize("call", ["minlink.generate(boards=100)", "minlink.read('in')"])
def test_an_iterator_raises_in_a_forked_child_and_goes_on_in_the_parent(call, tmp_path):
    (tmp_path / "in").write_text("2 1\nXX\n1 1 2 1\n0 0 0 0\n" * 100 + "0 0\n")
    assert printed_by(FORK + FORKED_ITERATOR.format(call=call), tmp_path) == "(True, 100)\n99\n"
