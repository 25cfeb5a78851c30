# SPDX-License-Identifier: GPL-3.0-or-later
"""Passes data between Plateau and other processes, by pipe and by clipboard. Prints TAP.

Usage: session.py python3 transfers.py PLATEAU
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

from accessible import Role
from driver import TIMEOUT, Picture, press, run, wait_for
from visit import quit_cleanly, visit, write_profile

(PLATEAU,) = sys.argv[1:]
HOME = Path.home()
# X11 hands over more than this in several transfers.
ONE_TRANSFER = 256 * 1024


def shell(command):
    run("bash", "-c", f"cd; {command}", os.path.abspath(PLATEAU))


def pasted(target):
    return run("xclip", "-selection", "clipboard", "-target", target, "-out")


def pasted_as_latin_1(target):
    # GTK ends these with a NUL.
    return pasted(target).rstrip(b"\0").decode("latin-1")


def descriptors_open_in_the_first_window(window):
    write_profile("four.folded", "a 44\n")
    os.symlink("/dev/stdin", HOME / "link")
    for command, tab, total in (
            ("\"$0\" <(echo 'a 11')", "63", 11),
            ("echo 'a 22' | \"$0\" /dev/stdin", "stdin", 22),
            ("\"$0\" /proc/self/fd/7 7<<<'a 33'", "7", 33),
            ("\"$0\" link <four.folded", "link", 44),
            ("mkfifo fifo; \"$0\" fifo; exec 7>fifo; rm fifo; echo 'a 55' >&7", "fifo", 55),
            ("echo 'a 1' | \"$0\" --merge - <(echo 'a 20') four.folded <(echo 'a 300')",
             "Standard input and 3 more files", 365)):
        shell(command)
        window.wait_for_profile(tab)
        summed = ", summed over 4 runs" if "--merge" in command else ""
        window.wait_for_label(f"{total} samples{summed}")


def two_pipes_are_compared(window):
    shell("\"$0\" --baseline <(echo 'a 100') <(echo 'a 150')")
    window.wait_for_profile("63 → 62")
    wait_for("the change", lambda: any("+50" in label for label in window.root.labels()))


def a_closed_descriptor_is_refused(window):
    done = subprocess.run([PLATEAU, "/dev/fd/99"], capture_output=True, text=True, timeout=TIMEOUT)
    assert (done.returncode, done.stderr) == (1, "/dev/fd/99: No such file or directory\n"), done


def copy_stack(window, n_frames):
    """Opens a profile of one stack, and copies that. Returns the text to expect."""
    names = [f"é{i}" + "w" * 1000 for i in range(n_frames)]
    path = write_profile(f"{n_frames}.folded", ";".join(names) + ";leaf 1\n")
    run(PLATEAU, path)
    window.wait_for_profile(path.name)
    window.activate("search")
    window.focus(window.find(Role.ENTRY, "Search"))
    press(*"leaf", "Return")
    window.activate("copy-stack")
    press("ctrl+w")
    window.wait_for_tab("63 → 62")
    return "".join(f"{name}\n" for name in ["leaf", *reversed(names)])


def long_text_is_pasted_as_every_target(window):
    text = copy_stack(window, 1000)
    assert len(text) > 3 * ONE_TRANSFER
    for target in ("UTF8_STRING", "text/plain;charset=utf-8", "text/plain"):
        assert pasted(target).decode() == text, target
    for target in ("STRING", "TEXT", "COMPOUND_TEXT"):
        assert pasted_as_latin_1(target) == text, target


def text_beyond_the_largest_request_is_pasted(window):
    text = copy_stack(window, 17000)
    assert len(text) > 16 * 1024 * 1024
    assert pasted("UTF8_STRING").decode() == text
    assert pasted_as_latin_1("STRING") == text


def large_image_is_pasted(window):
    names = [hashlib.sha256(bytes([i // 12, i % 12])).hexdigest() for i in range(12 * 100)]
    run(PLATEAU, write_profile("noise.folded",
                               "".join(";".join(names[i::12]) + " 1\n" for i in range(12))))
    window.wait_for_profile("noise.folded")
    window.activate("copy-image")
    wait_for("an image on offer", lambda: b"image/png" in pasted("TARGETS"))
    path = HOME / "copied.png"
    path.write_bytes(pasted("image/png"))
    assert path.stat().st_size > ONE_TRANSFER, path.stat().st_size
    assert path.read_bytes().endswith(b"IEND\xaeB`\x82")
    assert Picture.load(path).width > 500


SCENARIOS = [
    descriptors_open_in_the_first_window,
    two_pipes_are_compared,
    a_closed_descriptor_is_refused,
    long_text_is_pasted_as_every_target,
    text_beyond_the_largest_request_is_pasted,
    large_image_is_pasted,
    quit_cleanly,
]


if __name__ == "__main__":
    sys.exit(visit(PLATEAU, SCENARIOS))
