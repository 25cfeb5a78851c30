# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs the programs that measure, and reads their "name value unit" lines."""

import statistics
import subprocess
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

TIME_LIMIT = 600

Figures = dict[str, float]


class Failure(Exception):
    """A program failed or gave a wrong answer, so there is no figure."""


def run(*command: str | Path, env: Mapping[str, str] | None = None) -> str:
    try:
        done = subprocess.run([str(word) for word in command], env=env, capture_output=True,
                              stdin=subprocess.DEVNULL, encoding="utf-8", errors="replace",
                              timeout=TIME_LIMIT)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(str(error)) from error
    if done.returncode != 0:
        said = " ".join(done.stderr.split())[-300:]
        raise Failure(f"{Path(command[0]).name} ended with status {done.returncode}: {said}")
    return done.stdout


def medians(output: str) -> Figures:
    values = defaultdict(list)
    for line in output.splitlines():
        name, value, _unit = line.split()
        values[name].append(float(value))
    return {name: statistics.median(runs) for name, runs in values.items()}


class Build:
    """The programs in a build folder."""

    def __init__(self, folder: Path) -> None:
        here = folder / "tests/benchmarks"
        self.cli = folder / "src/cli/plateau-cli"
        self.schemas = folder / "data"
        self.generate = here / "generator/plateau-generate"
        self.measure = here / "plateau-measure"
        self.steps = here / "plateau-benchmark"
        self.window = here / "plateau-benchmark-window"
