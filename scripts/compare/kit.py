"""Building the contenders, making samples, and timing whole processes."""

import os
import select
import subprocess
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent
SCRATCH = PROJECT / "target" / "compare"

Command = list[str | Path]


def build_minlink() -> Path:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=PROJECT, check=True)
    return PROJECT / "target" / "release" / "minlink"


def build_cpp(name: str) -> Path:
    """The baseline gets every advantage, including code for this very processor."""
    source, binary = HERE / f"{name}.cpp", SCRATCH / name
    if not binary.exists() or binary.stat().st_mtime < source.stat().st_mtime:
        SCRATCH.mkdir(parents=True, exist_ok=True)
        subprocess.run(["g++", "-O3", "-march=native", "-std=c++17", "-o", binary, source], check=True)
    return binary


def fast_solvers(minlink: Path) -> list[str]:
    """Those that `auto` chooses among."""
    listing = subprocess.run([minlink, "solvers"], capture_output=True, text=True, check=True).stdout
    return [name for name, *_ in map(str.split, listing.splitlines()) if name not in ("auto", "reference", "memo")]


def seconds(
    command: Command, stdin: Path | str = os.devnull, stdout: Path | str = os.devnull, limit: float | None = None
) -> float:
    """The wall time. With a limit, a command that fails or passes it took infinitely long."""
    with open(stdin, "rb") as source, open(stdout, "wb") as sink:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdin=source, stdout=sink, stderr=subprocess.DEVNULL if limit else None)
        # Popen.wait polls when it has a timeout, which would round the time up.
        handle = os.pidfd_open(child.pid)
        select.select([handle], [], [], limit)
        elapsed = time.perf_counter() - start
        os.close(handle)
    child.kill()
    if child.wait() == 0:
        return elapsed
    if limit is None:
        raise SystemExit(f"{' '.join(map(str, command))} exited with {child.returncode}")
    return float("inf")


def generated_rows(minlink: Path, *options: str) -> list[str]:
    """The rows of one board from `minlink gen`."""
    command: Command = [minlink, "gen", *options, "--boards", "1", "--pairs", "0"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split("\n")[1:-3]


def peak_mib(command: Command) -> float:
    said = subprocess.run(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(said.stderr.split()[-1]) / 1024


def write_sample(whole: Path, boards: int, pairs: int, sample: Path) -> None:
    """Keeps the first pairs of the first boards."""
    with whole.open("rb") as lines, sample.open("wb") as out:
        for _ in range(boards):
            header = next(lines)
            out.write(header)
            out.writelines(next(lines) for _ in range(int(header.split()[1])))
            out.writelines(line for index, line in enumerate(iter(lines.__next__, b"0 0 0 0\n")) if index < pairs)
            out.write(b"0 0 0 0\n")
        out.write(b"0 0\n")


def count_pairs(answers: Path) -> int:
    with answers.open("rb") as file:
        return sum(block.count(b"P") for block in iter(lambda: file.read(1 << 20), b""))


def require_agreement(ours: Path, rivals: Path, pairs: int) -> None:
    """Holds our answers to a whole file against the rival's to a sample with that many pairs a board."""
    with ours.open("rb") as lines, rivals.open("rb") as expected:
        sampled = (line for line in lines if not line.startswith(b"Pair") or int(line[5 : line.index(b":")]) <= pairs)
        for line in expected:
            if line != next(sampled, None):
                raise SystemExit(f"the answers differ from the rival's at {line!r}")
