# SPDX-License-Identifier: GPL-3.0-or-later
"""Times the viewers that people use today, where they are installed. Installs nothing."""

import contextlib
import ctypes
import os
import re
import shutil
import signal
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from programs import Build, Failure, run

PR_SET_CHILD_SUBREAPER = 36
DEBIAN_FLAMEGRAPH = Path("/usr/share/perl5/Devel/NYTProf/flamegraph.pl")


class NotInstalled(Exception):
    pass


def need_program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise NotInstalled(name)
    return path


def need_file(path: Path) -> Path:
    if not path.exists():
        raise NotInstalled(path.name)
    return path


def list_children() -> dict[int, float]:
    """This process's children, with the peak memory of each in MB."""
    children = {}
    for path in Path("/proc").glob("[0-9]*/status"):
        with contextlib.suppress(OSError):
            status = path.read_text(errors="replace")
            if f"\nPPid:\t{os.getpid()}\n" in status:
                peak = re.search(r"^VmHWM:\s*(\d+)", status, re.MULTILINE)
                children[int(path.parent.name)] = int(peak[1]) * 1024 / 1e6 if peak else 0
    return children


def time_speedscope(_build: Build, modules: Path, file: Path) -> str:
    return run(need_program("node"), Path(__file__).with_name("time-speedscope.js"),
               need_file(modules / "playwright-core"),
               need_program(os.environ.get("CHROMIUM", "chromium")),
               need_file(modules / "speedscope/dist/release/index.html"), file)


def time_flamegraph(build: Build, _modules: Path, file: Path) -> str:
    script = shutil.which("flamegraph.pl") or need_file(DEBIAN_FLAMEGRAPH)
    return run(build.measure, need_program("perl"), script, file)


def time_pprof(build: Build, _modules: Path, file: Path) -> str:
    return run(build.measure, need_program("go"), "tool", "pprof", "-top", "-symbolize=none", file)


def time_firefox(_build: Build, modules: Path, file: Path) -> str:
    """Its work is done by a daemon, which it abandons if that takes over 500 ms to start.

    Adopting the daemon makes it a child, which can be measured and stopped in either case.
    """
    cli = (need_program("node"),
           need_file(modules / "@firefox-devtools/profiler-cli/dist/profiler-cli.js"))
    prctl = ctypes.CDLL(None).prctl
    earlier = list_children().keys()
    with tempfile.TemporaryDirectory(prefix="plateau-peer-") as state:
        env = dict(os.environ, PROFILER_CLI_SESSION_DIR=state, PROFILER_CLI_NO_SYMBOLICATE="1")
        prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        try:
            start = time.monotonic()
            run(*cli, "load", file, env=env)
            run(*cli, "thread", "functions", env=env)
            elapsed = time.monotonic() - start
            peaks = [peak for pid, peak in list_children().items() if pid not in earlier]
            if not peaks:
                raise Failure("its daemon is gone")
            return f"time {elapsed * 1e3} ms\nmemory {max(peaks)} MB\n"
        except Failure as error:
            if re.search(r"500 ?ms", str(error)):
                raise Failure("did not start within its own limit of 500 ms") from error
            raise
        finally:
            for pid in list_children().keys() - earlier:
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)
            prctl(PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)


@dataclass(frozen=True)
class Peer:
    title: str
    time: Callable[[Build, Path, Path], str]


# By the profile that each reads.
PEERS = {
    "speedscope": Peer("speedscope in Chromium", time_speedscope),
    "folded": Peer("flamegraph.pl", time_flamegraph),
    "firefox": Peer("Firefox Profiler's CLI", time_firefox),
    "pprof": Peer("go tool pprof", time_pprof),
}
