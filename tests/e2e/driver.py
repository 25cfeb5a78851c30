# SPDX-License-Identifier: GPL-3.0-or-later
"""Drives Plateau with real input, on the desktop that session.py sets up.

Controls are found by accessible role and name, and every outcome is polled
for, so nothing depends on the layout or on the speed of the machine.
"""

import collections
import contextlib
import os
import re
import subprocess
import time
from pathlib import Path

from gi.repository import Gio, GLib

from accessible import Box, Role, State, having, windows

TIMEOUT = 40
APP_ID = "app.plateau.Plateau"
WINDOW_PATH = "/app/plateau/Plateau/window/1"

Action = collections.namedtuple("Action", "enabled state")


def run(*command):
    return subprocess.run([str(word) for word in command], check=True, capture_output=True,
                          timeout=TIMEOUT).stdout


@contextlib.contextmanager
def running(*command, **options):
    process = subprocess.Popen([str(word) for word in command], **options)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def wait_for(what, probe, timeout=TIMEOUT):
    """Returns the first true value of probe()."""
    deadline = time.monotonic() + timeout
    while True:
        failure = None
        try:
            if value := probe():
                return value
        except (GLib.Error, subprocess.CalledProcessError) as error:
            failure = error  # A widget or a window went away while it was being read.
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited in vain for {what}") from failure
        time.sleep(0.05)


@contextlib.contextmanager
def window_manager():
    """Enters once openbox manages windows, which is when it runs its start-up command."""
    ready = Path.home() / "openbox-ready"
    with running("openbox", "--sm-disable", "--startup", f"touch '{ready}'",
                 stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        wait_for("the window manager", ready.exists)
        yield


def xdotool(*words):
    return run("xdotool", *words).decode().strip()


def press(*keys):
    xdotool("key", *keys)


def active_title():
    return xdotool("getactivewindow", "getwindowname")


def wait_for_window(title):
    """Waits until the window with this title has the focus, and returns its X id."""
    wait_for(f"the window “{title}”", lambda: active_title() == title)
    return xdotool("getactivewindow")


def window_size(window):
    return map(int, re.search(r"(\d+)x(\d+)", xdotool("getwindowgeometry", window)).groups())


def accessible_window(title):
    return wait_for(f"“{title}” on the accessibility bus",
                    lambda: next((window for window in windows() if window.name == title), None))


@contextlib.contextmanager
def copied(text, target="UTF8_STRING"):
    """Has another process offer the text on the clipboard."""
    xclip = ("xclip", "-selection", "clipboard", "-target", target)
    with running(*xclip, "-quiet", stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                 stderr=subprocess.DEVNULL) as owner:
        owner.stdin.write(text.encode())
        owner.stdin.close()
        wait_for("the clipboard", lambda: run(*xclip, "-out").decode() == text)
        yield


def paste(entry, text):
    """Replaces the text of the entry, which has the focus."""
    with copied(text):
        press("ctrl+a", "ctrl+v")
        wait_for(f"“{text}” in the entry", lambda: entry.text() == text)


def choose_file(title, path):
    """Answers the file dialog. The path is pasted, since completion garbles a typed one."""
    def focused_entry():
        return next((control for control in dialog.descendants()
                     if control.role in (Role.TEXT, Role.ENTRY) and control.has(State.FOCUSED)),
                    None)

    wait_for_window(title)
    dialog = accessible_window(title)
    if title.startswith("Open"):
        press("ctrl+l")
    entry = wait_for("the dialog's entry", focused_entry)
    paste(entry, str(path))

    # GTK ignores Enter until it has looked at the path, and does not say when that is.
    def accepted():
        press("Return")
        with contextlib.suppress(TimeoutError):
            return wait_for("the dialog", lambda: all(w.name != title for w in windows()), 2)

    wait_for("the dialog to close", accepted)


class Picture:
    """Pixels, read from the bytes of a binary PPM file."""

    def __init__(self, ppm):
        header = re.match(rb"P6\s(\d+)\s(\d+)\s255\s", ppm)
        self.width, self.height = int(header[1]), int(header[2])
        self.data = ppm[header.end():]

    @classmethod
    def load(cls, path):
        return cls(run("convert", path, "-depth", 8, "ppm:-"))

    def widest_run(self, color):
        """The longest horizontal line of this colour; its width is 0 if there is none."""
        pattern = re.compile(b"(?:%s)+" % re.escape(bytes.fromhex(color)))
        stride = 3 * self.width
        runs = (Box(found.start() % stride // 3, y, len(found[0]) // 3, 1)
                for y in range(self.height)
                for found in pattern.finditer(self.data, y * stride, (y + 1) * stride))
        return max(runs, key=lambda box: box.width, default=Box(0, 0, 0, 0))


class Window:
    """The first window of a Plateau that has just been started."""

    def __init__(self, process):
        self.process = process
        self.id = wait_for_window("Plateau")
        self.root = accessible_window("Plateau")

    def action(self, name):
        ((enabled, _, state),) = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
            APP_ID, WINDOW_PATH, "org.gtk.Actions", "Describe", GLib.Variant("(s)", (name,)),
            None, Gio.DBusCallFlags.NO_AUTO_START, -1)
        return Action(enabled, state[0] if state else None)

    def activate(self, name):
        wait_for(f"the action “{name}”", lambda: self.action(name).enabled)
        Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
            APP_ID, WINDOW_PATH, "org.gtk.Actions", "Activate",
            GLib.Variant("(sava{sv})", (name, [], {})), None, Gio.DBusCallFlags.NO_AUTO_START, -1)

    def focused(self):
        """The control that has the focus. Lists are not entered."""
        # A list's rows come and go as it is resized, and may do so in the middle of a reading.
        return wait_for("a whole reading of the window",
                        lambda: having(State.FOCUSED, list(self.root.descendants())) or [None])[0]

    def wait_for_tab(self, name):
        wait_for_window(f"{name} – Plateau")

    def wait_for_profile(self, name):
        self.wait_for_tab(name)
        wait_for(f"a picture of {name}", lambda: self.action("export").enabled)

    def find(self, role, name):
        """Waits for a control that has been laid out."""
        def probe():
            return next((control for control in self.root.descendants()
                         if control.role == role and control.name == name
                         and control.extents().width > 0), None)

        return wait_for(f"the control “{name}”", probe)

    def wait_for_label(self, text):
        self.find(Role.LABEL, text)

    def place(self, control):
        """Where a control is in the X window, which has a border that AT-SPI leaves out."""
        width, height = window_size(self.id)
        inside, box = self.root.extents(), control.extents()
        # Current GTK counts the border as part of the window, and subtracts it from every place.
        return box._replace(x=box.x + (width - inside.width) // 2 - 2 * inside.x,
                            y=box.y + (height - inside.height) // 2 - 2 * inside.y)

    def point_at(self, control, point=None):
        """Moves the pointer to a point in a control, by default its middle."""
        box = self.place(control)
        x, y = point or (box.width // 2, box.height // 2)
        xdotool("mousemove", "--window", self.id, box.x + x, box.y + y)

    def click(self, control, point=None):
        self.point_at(control, point)
        xdotool("click", 1)

    def focus(self, control):
        """Clicks until the control has the focus: it can move while its page is filled."""
        wait_for(f"the focus on {control}",
                 lambda: control.has(State.FOCUSED) or self.click(control))

    def show_page(self, name):
        """Clicks a tab until it is chosen: the panel can move while a profile opens."""
        tab = self.find(Role.PAGE_TAB, name)
        wait_for(f"the page of {tab}", lambda: tab.has(State.SELECTED) or self.click(tab))

    def picture(self, control):
        box = self.place(control)
        return Picture(run("import", "-silent", "-window", self.id, "-crop",
                           f"{box.width}x{box.height}+{box.x}+{box.y}", "-depth", 8, "ppm:-"))

    def drop(self, drag_source, *paths, zone="Drop to Open", tab=None):
        """Drags files here from another process and waits for a tab, by default the last one's."""
        def move_until(title, window):
            width, height = window_size(window)
            for step in (0, 15, 30):
                xdotool("mousemove", "--window", window, width // 2 + step, height // 2 + step)
            return xdotool("getwindowname", source) == title

        def start_drag():
            xdotool("mouseup", 1, "mousemove", "--window", source, 30, 100, "mousedown", 1)
            with contextlib.suppress(TimeoutError):
                return wait_for("a drag", lambda: move_until("Dragging", source), 3)

        with running(drag_source, *paths, env=dict(os.environ, GTK_A11Y="none")):
            source = wait_for_window("Drag Source")
            xdotool("windowmove", "--sync", source, 0, 0)
            wait_for("the drag to start", start_drag)
            wait_for("the drag to be accepted", lambda: move_until("Accepted", self.id))
            label = self.find(Role.LABEL, zone)
            for x in (0, 15, 30):
                self.point_at(label, (x, 0))
            wait_for("the zone to accept", lambda: xdotool("getwindowname", source) == "Accepted")
            xdotool("mouseup", 1)
            wait_for("the drop", lambda: xdotool("getwindowname", self.id)
                     == f"{tab or paths[-1].name} – Plateau")
        xdotool("windowactivate", "--sync", self.id)
