# SPDX-License-Identifier: GPL-3.0-or-later
"""The two programs, and what their --help lists."""

import functools
import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CLI = Path(os.environ["PLATEAU_CLI"])
# None in a build without the window.
WINDOW = Path(os.environ["PLATEAU_WINDOW"]) if "PLATEAU_WINDOW" in os.environ else None


@functools.cache
def read_help(*words):
    return subprocess.check_output([*words, "--help"], encoding="utf-8")


def read_commands():
    commands = re.findall(r"^  ([a-z]+)  ", read_help(CLI), re.MULTILINE)
    assert "top" in commands
    return commands


def read_options(*words):
    """Each long option, and what stands for its argument."""
    options = dict(re.findall(r"^  (?:-., )?(--[a-z-]+)=?(\S*)", read_help(*words), re.MULTILINE))
    assert "--help" in options
    return options
