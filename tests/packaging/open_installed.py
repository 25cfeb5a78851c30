# SPDX-License-Identifier: GPL-3.0-or-later
"""Opens a profile as the file manager does, with the Plateau installed under a prefix.

Usage: session.py python3 open_installed.py PREFIX PROFILE

In the profile, the function “parse” has three quarters of the samples.
"""

import os
import sys
from pathlib import Path

from accessible import Role, State
from driver import Window, press, run, running, wait_for, window_manager, xdotool

PREFIX, PROFILE = map(Path, sys.argv[1:])
MATCH_COLOR = "f04fd8"


def check_graph(window):
    window.wait_for_profile(PROFILE.name)
    canvas = window.find(Role.IMAGE, "Flame Graph")
    press("ctrl+f")
    entry = window.find(Role.ENTRY, "Search")
    wait_for("the focus on the search entry", lambda: entry.has(State.FOCUSED))
    xdotool("type", "parse")

    def match_share():
        return window.picture(canvas).widest_run(MATCH_COLOR).width / canvas.extents().width

    wait_for("a box across three quarters of the graph", lambda: 0.7 < match_share() < 0.76)


def main():
    os.environ["XDG_DATA_DIRS"] = f"{PREFIX}/share:/usr/local/share:/usr/share"
    env = dict(os.environ, G_DEBUG="fatal-warnings")
    with window_manager(), running(PREFIX / "bin" / "plateau", env=env) as process:
        window = Window(process)
        run("gio", "open", PROFILE)
        check_graph(window)


if __name__ == "__main__":
    main()
