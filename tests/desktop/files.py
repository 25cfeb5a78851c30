# SPDX-License-Identifier: GPL-3.0-or-later
"""Opens profiles in GNOME Shell under Wayland.

Usage: files.py PREFIX
"""

import sys

import gnome
from driver import Picture


def the_window_opens_and_takes_keys(shell):
    profile = shell.home / "run.folded"
    profile.write_text("main;parse 3\nmain;draw 1\n")
    shell.start("plateau", profile)
    shell.place(shell.wait_for_focus("run.folded – Plateau"), gnome.Box(600, 40, 1200, 800))
    assert Picture.load(shell.screenshot(shell.home / "screen.png")).width == gnome.WIDTH
    shell.press("Control_L+w")
    shell.wait_for_focus("Plateau")


if __name__ == "__main__":
    with gnome.session(sys.argv[1]) as shell:
        gnome.run_checks([the_window_opens_and_takes_keys], shell)
