"""The build backend: maturin's, whose wheel also gets the native `minlink` command.

Maturin builds either a module or a command, and packs whatever else lies in a data folder. A Python entry point
would start slowly, and would be the wrong executable for the commands that start their own again.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import maturin
from maturin import build_sdist, prepare_metadata_for_build_editable, prepare_metadata_for_build_wheel

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

# The data folder, where maturin looks for it. The project's root is the working folder.
DATA = Path("minlink._native.data")

Settings = Mapping[str, str] | None

# Maturin would fetch a Rust that only it can find, and warn that it is not the backend.
os.environ.update(MATURIN_NO_INSTALL_RUST="1", MATURIN_NO_MISSING_BUILD_BACKEND_WARNING="1")


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    with command_in_data_folder(config_settings):
        return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with command_in_data_folder(config_settings):
        return maturin.build_editable(wheel_directory, config_settings, metadata_directory)


@contextmanager
def command_in_data_folder(settings: Settings) -> Iterator[None]:
    command = build_command(settings)
    scripts = DATA / "scripts"
    scripts.mkdir(parents=True, exist_ok=True)
    try:
        shutil.copy(command, scripts)
        yield
    finally:
        shutil.rmtree(DATA)


def build_command(settings: Settings) -> Path:
    """Builds the command as maturin is told to build the module, and returns its path."""
    if not shutil.which("cargo"):
        raise SystemExit("Building minlink needs Rust: see https://rustup.rs. A wheel installs without it.")
    cargo = [*cargo_build(settings), "--locked", "--bin", "minlink", "--message-format", "json-render-diagnostics"]
    for line in subprocess.run(cargo, stdout=subprocess.PIPE, check=True).stdout.splitlines():
        if executable := json.loads(line).get("executable"):
            return Path(executable)
    raise SystemExit("cargo built no command")


def cargo_build(settings: Settings) -> list[str]:
    """The start of a command that builds with maturin's profile, for its target, and with its linker."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--profile", default="release")
    parser.add_argument("--target")
    parser.add_argument("--zig", action="store_true")
    parser.add_argument("--compatibility", default="")
    given, _ = parser.parse_known_args(maturin.get_maturin_pep517_args(settings))
    if not given.zig:
        target = ["--target", given.target] if given.target else []
        return ["cargo", "build", "--profile", given.profile, *target]
    policy = re.fullmatch(r"manylinux_(\d+)_(\d+)", given.compatibility)
    if not (policy and given.target):
        raise SystemExit("--zig needs --target, and a --compatibility such as manylinux_2_28")
    # The version of the C library follows the target's name.
    return ["cargo", "zigbuild", "--profile", given.profile, "--target", f"{given.target}.{policy[1]}.{policy[2]}"]
