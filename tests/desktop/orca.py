# SPDX-License-Identifier: GPL-3.0-or-later
"""Uses the window by keyboard, and checks what Orca says. Prints TAP.

Usage: orca.py PREFIX
"""

import os
import re
import sys
from pathlib import Path

import session
from driver import press, run, running, wait_for, wait_for_window, window_manager, xdotool
from gnome import run_checks
from listener import listening
from visit import write_profile

PREFIX = Path(sys.argv[1])
PLATEAU = PREFIX / "bin/plateau"
RECORDING = Path(__file__).parent.parent / "data/vernier/before.json.gz"
# More rows than a list has widgets for.
STACKS = "main;load;parse 500\nmain;load 100\nmain;save 300\n" + "".join(
    f"main;step{number:03} 1\n" for number in range(100))
TYPE_NAME = re.compile(r"\b(?:Gtk|Adw|Plateau)[A-Z]\w+")
MAX_TAB_STOPS = 80


def after(orca, keys, *phrases):
    orca.forget()
    press(*keys.split())
    return orca.hear(*phrases)


def tab_to(orca, phrase, key="Tab"):
    orca.forget()
    for _ in range(MAX_TAB_STOPS):
        n_moves = orca.n_moves
        press(key)
        wait_for(f"the stop after {orca.recent()[-3:]} to be read",
                 lambda: orca.all() and orca.n_moves > n_moves)
        if any(phrase in words for words in orca.recent()):
            return
    raise AssertionError(f"{key} never led to “{phrase}”: {orca.recent()}")


def open_file(orca, path, *phrases):
    orca.forget()
    run(PLATEAU, path)
    orca.hear(*phrases)


def opening_reads_the_summary(orca):
    open_file(orca, write_profile("small.folded", STACKS), "1,000 samples", "parse, 500")


def the_flame_graph_reads_its_boxes(orca):
    after(orca, "Up Up Up Up Up", "parse", "50.0%")
    after(orca, "Down", "load", "60.0%")


def zooming_and_going_back_are_announced(orca):
    after(orca, "Return", "Zoomed to 60.0% of the graph")
    after(orca, "alt+Left", "Back; Zoomed out fully")


def transforms_are_announced(orca):
    after(orca, "x", "Drop: load", "400 samples")
    after(orca, "alt+Left", "Back; No filters", "1,000 samples")


def the_same_toast_is_announced_again(orca):
    for _ in range(2):
        after(orca, "ctrl+shift+m", "Summary copied")


def a_search_tells_its_matches(orca):
    after(orca, "ctrl+f", "Search")
    orca.forget()
    xdotool("type", "--delay", 0, "step01")
    said = orca.hear("10 functions", "1.0% of the total")
    assert not any("100 functions" in words for words in said), said
    after(orca, "Return", "Match 1 of 10: step010")
    after(orca, "Return", "Match 2 of 10: step011")
    # The entry still has the focus.
    after(orca, "x", "No Matches")
    after(orca, "Escape", "Flame Graph")


def rows_tell_their_columns_and_place(orca):
    after(orca, "3", "Call Tree", "Function: step011")
    said = after(orca, "Home", "Function: main, Total: 1,000, 100%, Self: 0, 0%", "row 1 of 10",
                 "expanded")
    assert not any("List with" in words for words in said), said
    after(orca, "Down", "Function: load, Total: 600, 60.0%, Self: 100, 10.0%", "row 2 of")
    after(orca, "x", "Drop: load", "Function: save, Total: 300, 75.0%", "row 2 of 102")
    after(orca, "End", "row 102 of 102")


def the_error_page_gives_the_reason(orca):
    open_file(orca, write_profile("notes.txt", "Remember the milk.\n"), "Cannot Open This File",
              "notes.txt: This is not a profile")


def the_timeline_tells_its_range(orca):
    open_file(orca, RECORDING, "Your costliest code")
    after(orca, "1", "Flame Graph")
    tab_to(orca, "No range", "shift+Tab")
    after(orca, "Right", "Range from")
    after(orca, "Escape", "No range")


def buttons_tell_their_choice_and_state(orca):
    after(orca, "Tab", "Sum the Threads in One Row")
    tab_to(orca, "Tracks: All Tracks")
    after(orca, "Tab", "Metric: ")
    tab_to(orca, "My Code")
    assert "not pressed" in " ".join(orca.recent()).rpartition("My Code")[2], orca.recent()
    said = after(orca, "space", "pressed", "Only My Code")
    assert not any("not pressed" in words for words in said), said
    after(orca, "alt+Left", "not pressed", "Back")


def every_view_speaks(orca):
    for key, name in (("2", "Stack Chart"), ("4", "Marker Chart"), ("5", "Callers and Callees"),
                      ("1", "Flame Graph")):
        after(orca, key, name)
        after(orca, "Up", "ms")


def every_panel_speaks(orca):
    tab_to(orca, "Your costliest code")
    for page, stops in (("Functions", ["Group by: Function", "Function: "]),
                        ("Marker List", ["Marker: "])):
        after(orca, "ctrl+f", "Search")
        tab_to(orca, f"{page} page tab", "shift+Tab")
        press("space")
        for words in stops:
            tab_to(orca, words)


def tab_passes_between_the_timeline_and_the_header(orca):
    after(orca, "1", "Flame Graph")
    tab_to(orca, "Main Menu", "shift+Tab")
    tab_to(orca, "Timeline")


def no_type_name_was_heard(orca):
    assert not TYPE_NAME.findall(" ".join(orca.all())), [
        words for words in orca.all() if TYPE_NAME.search(words)]


CHECKS = [
    opening_reads_the_summary,
    the_flame_graph_reads_its_boxes,
    zooming_and_going_back_are_announced,
    transforms_are_announced,
    the_same_toast_is_announced_again,
    a_search_tells_its_matches,
    rows_tell_their_columns_and_place,
    the_error_page_gives_the_reason,
    the_timeline_tells_its_range,
    buttons_tell_their_choice_and_state,
    every_view_speaks,
    every_panel_speaks,
    tab_passes_between_the_timeline_and_the_header,
    no_type_name_was_heard,
]


def main():
    if sys.argv[2:] != ["--in-session"]:
        os.execv(sys.executable, [sys.executable, session.__file__, sys.executable, *sys.argv,
                                  "--in-session"])

    os.environ["XDG_DATA_DIRS"] = f"{PREFIX}/share:/usr/share"
    # Orca asks for screen coordinates, and GTK 4.8 warns each time.
    with window_manager(), listening() as orca, open(Path.home() / "plateau.log", "w") as log, \
            running(PLATEAU, stderr=log):
        wait_for_window("Plateau")
        # The window is up before GTK has joined the accessibility bus, and Orca drops its events.
        wait_for("Orca to see the program", lambda: orca.has_logged(", [application | plateau])"))
        tab_to(orca, "Open File")
        run_checks(CHECKS, orca)


if __name__ == "__main__":
    main()
