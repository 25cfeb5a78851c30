# SPDX-License-Identifier: GPL-3.0-or-later
"""Follows the guide in the real window, and saves the pictures that the manual shows.

Usage: session.py python3 screenshots.py PLATEAU FOLDER
"""

import sys
import time
from pathlib import Path

from accessible import Role
from driver import (APP_ID, WINDOW_PATH, Window, paste, press, run, running, wait_for,
                    window_manager, xdotool)

PLATEAU, FOLDER = sys.argv[1:]
WIDTH, HEIGHT = 1376, 860
REDMINE = Path(__file__).parent.parent / "data/apps/redmine.vernier.json.gz"
# The names of the timeline's rows come before its axis.
GUTTER = 136


def save(window, name):
    xdotool("mousemove", 1900, 1060)
    # Until tooltips and scroll bars have faded.
    time.sleep(4)
    path = Path(FOLDER, f"{name}.png")
    run("import", "-silent", "-window", window.id, path)
    run("convert", path, "-shave", "5x5", "+repage", "+dither", "-colors", 255, "-strip",
        f"PNG8:{path}")


def click(window, *names, role=Role.PUSH_BUTTON):
    for name in names:
        window.click(window.find(role, name))


def clear_filters(window):
    click(window, "Flame Graph")
    while window.action("back").enabled:
        press("alt+Left")
        time.sleep(0.5)


def summary(window):
    save(window, "window")


def cpu_only(window):
    click(window, "Functions", role=Role.PAGE_TAB)
    click(window, "My Code", "Running")
    save(window, "cpu-only")


def slowest_request(window):
    click(window, "Marker List", role=Role.PAGE_TAB)
    entry = window.find(Role.ENTRY, "Filter Markers")
    window.focus(entry)
    paste(entry, "GET Api::OrdersController#index")
    groups = window.find(Role.LIST, "Marker Groups")
    wait_for("the request's group", lambda: "192 ms" in groups.children()[0].name)
    window.click(groups.children()[0])
    click(window, "Show Samples During")
    window.focus(entry)
    press("ctrl+a", "BackSpace")
    save(window, "slowest-request")


def stack_chart(window):
    click(window, "Stack Chart")
    timeline = next(control for control in window.root.descendants() if control.name == "Timeline")
    box = timeline.extents()
    start, *others = [(GUTTER + int((box.width - GUTTER) * share), 8)
                      for share in (0.345, 0.37, 0.422)]
    window.point_at(timeline, start)
    xdotool("mousedown", 1)
    for point in others:
        window.point_at(timeline, point)
    xdotool("mouseup", 1)
    if not window.action("chart-markers").state:
        run("gdbus", "call", "--session", "-d", APP_ID, "-o", WINDOW_PATH,
            "-m", "org.gtk.Actions.Activate", "chart-markers", "[]", "{}")
    save(window, "stack-chart")


def main():
    with window_manager(), running(PLATEAU) as process:
        window = Window(process)
        xdotool("windowmove", window.id, 0, 0, "windowsize", "--sync", window.id, WIDTH, HEIGHT)
        press("alt+e")
        window.wait_for_profile("example.json.gz")
        for scene in (summary, cpu_only, slowest_request, stack_chart):
            scene(window)
            clear_filters(window)
        click(window, "Summary", role=Role.PAGE_TAB)
        window.activate("close-tab")
        run(PLATEAU, REDMINE)
        window.wait_for_profile(REDMINE.name)
        save(window, "redmine")


if __name__ == "__main__":
    main()
