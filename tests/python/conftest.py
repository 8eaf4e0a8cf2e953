"""These tests run against the installed package, and the command that came with it."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np
import pytest

PROJECT = Path(__file__).resolve().parents[2]
COMMAND = Path(sysconfig.get_path("scripts")) / "minlink"


def command(*arguments):
    """What the command prints."""
    return subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True, check=True).stdout


def printed_by(program, folder, **environment):
    """What a Python program prints in a process of its own. It must succeed, without a message."""
    script = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", program]
    environment = {**os.environ, **environment}
    ran = subprocess.run(script, cwd=folder, env=environment, capture_output=True, text=True, timeout=200, check=False)
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout


def random_board(shape, density, count):
    """A grid, and pairs that end on any of its cells."""
    random = np.random.default_rng([*shape, count])
    return random.random(shape) < density, random.integers(shape * 2, size=(count, 4))


def split(points, offsets):
    """Each path as a list."""
    return [path.tolist() for path in np.split(points, offsets[1:-1])]


@pytest.fixture(params=[False, True], ids=["judge", "inside"])
def inside(request):
    return request.param
