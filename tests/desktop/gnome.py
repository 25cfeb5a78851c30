# SPDX-License-Identifier: GPL-3.0-or-later
"""A GNOME Shell session under Wayland, with no screen, and with buses and a home of its own.

    with gnome.session(prefix) as shell:
        shell.start("plateau", path)
        window = shell.wait_for_focus("run.folded – Plateau")

The session becomes this process's environment, so driver.py and accessible.py work in it, as
far as they do not need X. A process can have one session, since GIO keeps its bus.
"""

import collections
import contextlib
import ctypes
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

import gi
from gi.repository import Gio, GLib

from accessible import Box
from driver import accessible_window, run, wait_for
from session import BUS_CONFIG, FOREIGN

gi.require_version("Gdk", "4.0")

Window = collections.namedtuple("Window", "id title app pid focused maximized box")

WIDTH, HEIGHT = 1920, 1080
LEFT, RIGHT = 0x110, 0x111  # Buttons, as evdev numbers them.
PR_SET_CHILD_SUBREAPER = 36

REMOTE = "org.gnome.Mutter.RemoteDesktop"
WINDOWS = "global.get_window_actors().map(actor => actor.meta_window)"
SERVICES = ("org.a11y.Bus", "ca.desrt.dconf")
SETTINGS = (("desktop.interface", "enable-animations", "false"),
            ("desktop.interface", "enable-hot-corners", "false"),
            ("desktop.session", "idle-delay", "0"),
            ("shell", "welcome-dialog-last-shown-version", "999"),
            ("mutter", "experimental-features", "['scale-monitor-framebuffer']"))


def call(name, method, signature="", *arguments, path=None, interface=None):
    return Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        name, path or "/" + name.replace(".", "/"), interface or name, method,
        GLib.Variant(f"({signature})", arguments), None, Gio.DBusCallFlags.NO_AUTO_START,
        -1).unpack()


class Shell:
    """Starts GNOME Shell, and sends input through Mutter as a real device would."""

    def __init__(self, home, log):
        self.home, self.log = home, log
        # The unsafe mode allows Eval and Screenshot.
        self.start("gnome-shell", "--headless", "--wayland", "--no-x11", "--unsafe-mode",
                   "--virtual-monitor", f"{WIDTH}x{HEIGHT}")
        wait_for("GNOME Shell", lambda: self.evaluate("Main.layoutManager._startingUp === false"),
                 180)
        (self.remote,) = call(REMOTE, "CreateSession")
        self.send("Start")
        # Mutter makes each device at its first event.
        self.press("Shift_L")
        self.move(WIDTH - 1, HEIGHT - 1)
        wait_for("the overview to close",
                 lambda: self.evaluate("Main.overview.hide(); !Main.overview.visible"))

    def start(self, *command, **options):
        """Starts a program, which ends with the session at the latest."""
        return subprocess.Popen([str(word) for word in command], **{
            "stdin": subprocess.DEVNULL, "stdout": self.log, "stderr": self.log, **options})

    def evaluate(self, script):
        succeeded, value = call("org.gnome.Shell", "Eval", "s", script)
        if not succeeded:
            raise GLib.Error(f"{script}: {value}")
        return json.loads(value or "null")

    def windows(self):
        """From the bottom of the stack to its top. A box leaves out the shadow."""
        rows = self.evaluate(WINDOWS + """.map(w => { const r = w.get_frame_rect();
            return [w.get_id(), w.get_title(), w.get_wm_class(), w.get_pid(), w.has_focus(),
                    w.maximized_horizontally && w.maximized_vertically,
                    [r.x, r.y, r.width, r.height]] })""")
        return [Window(*row[:-1], Box(*row[-1])) for row in rows]

    def window(self, title):
        return next((w for w in self.windows() if w.title == title and w.box.width > 0), None)

    def wait_for_window(self, title):
        return wait_for(f"the window “{title}”", lambda: self.window(title))

    def wait_for_focus(self, title):
        return wait_for(f"the focus on “{title}”",
                        lambda: (window := self.window(title)) and window.focused and window)

    def tell(self, window, method):
        """Calls a method of the window's MetaWindow."""
        self.evaluate(f"{WINDOWS}.find(w => w.get_id() == {window.id}).{method}")

    def activate(self, window):
        self.tell(window, "activate(global.display.get_current_time_roundtrip())")
        return self.wait_for_focus(window.title)

    def place(self, window, box):
        def placed():
            self.tell(window, "move_resize_frame(true, {}, {}, {}, {})".format(*box))
            return self.window(window.title).box == box

        wait_for(f"“{window.title}” at {box}", placed)
        return self.activate(window)

    def middle(self, window, control):
        """Where on the screen a control of accessible.py is."""
        inside, box = accessible_window(window.title).extents(), control.extents()
        return (window.box.x + box.x - inside.x + box.width // 2,
                window.box.y + box.y - inside.y + box.height // 2)

    def send(self, method, signature="", *arguments):
        call(REMOTE, method, signature, *arguments, path=self.remote,
             interface=REMOTE + ".Session")

    def move(self, x, y):
        """Mutter takes absolute places only from a screen cast, so this moves by the difference."""
        def pointer():
            return self.evaluate("global.get_pointer().slice(0, 2)")

        def arrived():
            now = pointer()
            self.send("NotifyPointerMotionRelative", "dd", x - now[0], y - now[1])
            with contextlib.suppress(TimeoutError):
                return wait_for("the pointer", lambda: pointer() == [x, y], 2)

        wait_for(f"the pointer at {x}, {y}", arrived)

    def button(self, down, button=LEFT):
        self.send("NotifyPointerButton", "ib", button, down)

    def click(self, x, y, button=LEFT, count=1):
        self.move(x, y)
        for down in (True, False) * count:
            self.button(down, button)

    def press(self, *chords):
        """Each chord is GDK's names of keys, such as "Control_L+o"."""
        from gi.repository import Gdk  # Not before the environment is the session's.

        for chord in chords:
            keys = [Gdk.keyval_from_name(name) for name in chord.split("+")]
            for key in keys:
                self.send("NotifyKeyboardKeysym", "ub", key, True)
            for key in reversed(keys):
                self.send("NotifyKeyboardKeysym", "ub", key, False)

    def copy(self, text):
        self.evaluate("imports.gi.St.Clipboard.get_default().set_text("
                      f"imports.gi.St.ClipboardType.CLIPBOARD, {json.dumps(str(text))})")

    def screenshot(self, path):
        """Writes a PNG file, which driver.Picture.load() reads."""
        succeeded, _ = call("org.gnome.Shell.Screenshot", "Screenshot", "bbs", False, False,
                            str(path))
        assert succeeded, f"GNOME Shell did not write {path}"
        return path


def start_bus(home, name, service_folders, log):
    config = home / f"{name}.conf"
    config.write_text(BUS_CONFIG.replace("tmpdir=/tmp", f"path={home}/run/{name}").replace(
        "<servicedir>services</servicedir>",
        "".join(f"<servicedir>{folder}</servicedir>" for folder in service_folders)))
    subprocess.Popen(["dbus-daemon", "--nofork", f"--config-file={config}"],
                     stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    wait_for(f"the {name} socket", (home / "run" / name).exists)


def end_descendants():
    """As a subreaper, this process inherits the children of each process that it ends."""
    while children := [int(pid) for task in Path("/proc/self/task").iterdir()
                       for pid in read_children(task)]:
        for pid in children:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        for pid in children:
            with contextlib.suppress(ChildProcessError):
                os.waitpid(pid, 0)


def read_children(task):
    with contextlib.suppress(OSError):  # The thread has ended.
        return (task / "children").read_text().split()
    return []


def unmount_below(folder):
    """The document portal leaves its file system behind when it is killed."""
    for line in Path("/proc/self/mounts").read_text().splitlines():
        if (place := line.split()[1]).startswith(f"{folder}/"):
            run("fusermount3", "-uz", place)


@contextlib.contextmanager
def session(*prefixes, services=(), **variables):
    """Yields a Shell in which what is installed under the prefixes is found.

    Beside theirs, the bus starts only the system's services that match a pattern in `services`,
    such as "org.freedesktop.portal.*". `variables` join the environment.
    """
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Terminated"))
    with contextlib.ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="plateau-")))
        log = stack.enter_context(open(home / "session.log", "a"))
        stack.callback(unmount_below, home)
        stack.callback(end_descendants)

        (home / "run").mkdir(mode=0o700)
        (home / "services").mkdir()
        for pattern in (*SERVICES, *services):
            for service in Path("/usr/share/dbus-1/services").glob(f"{pattern}.service"):
                shutil.copy(service, home / "services")

        for name in [name for name in os.environ if name.startswith((*FOREIGN, "DISPLAY"))]:
            del os.environ[name]
        os.environ.update(
            HOME=str(home), XDG_RUNTIME_DIR=f"{home}/run", LC_ALL="C.UTF-8",
            PATH=":".join([*(f"{prefix}/bin" for prefix in prefixes), os.environ["PATH"]]),
            XDG_DATA_DIRS=":".join(f"{prefix}/share" for prefix in (*prefixes, "/usr")),
            XDG_CURRENT_DESKTOP="GNOME", XDG_SESSION_TYPE="wayland", WAYLAND_DISPLAY="wayland-0",
            DBUS_SESSION_BUS_ADDRESS=f"unix:path={home}/run/bus",
            DBUS_SYSTEM_BUS_ADDRESS=f"unix:path={home}/run/system",
            GSETTINGS_BACKEND="dconf", GSK_RENDERER="cairo", GIO_USE_VFS="local",
            GIO_USE_VOLUME_MONITOR="unix", GVFS_REMOTE_VOLUME_MONITOR_IGNORE="1")
        os.environ.update(variables)

        shell = None
        try:
            start_bus(home, "system", [], log)  # The shell needs one, though it may be empty.
            start_bus(home, "bus", [home / "services", *(f"{prefix}/share/dbus-1/services"
                                                         for prefix in prefixes)], log)
            # Or its end would end this process, before the home is removed.
            bus = Gio.bus_get_sync(Gio.BusType.SESSION)
            bus.set_exit_on_close(False)
            for schema, key, value in SETTINGS:
                run("gsettings", "set", f"org.gnome.{schema}", key, value)
            shell = Shell(home, log)
            yield shell
        except BaseException:
            lines = Path(log.name).read_text(errors="replace").splitlines()
            print("The end of the session's log:", *lines[-40:], sep="\n  ", file=sys.stderr)
            if shell:
                with contextlib.suppress(GLib.Error):
                    print("The windows:", *shell.windows(), sep="\n  ", file=sys.stderr)
                    picture = shell.screenshot(Path(tempfile.mkdtemp(), "failure.png"))
                    print("The screen:", picture, file=sys.stderr)
            raise


def run_checks(checks, *arguments):
    """Prints TAP. Each check goes on from the one before, so the first failure exits."""
    print(f"1..{len(checks)}", flush=True)
    for number, check in enumerate(checks, 1):
        name = check.__name__.replace("_", " ")
        try:
            check(*arguments)
        except Exception:
            traceback.print_exc()
            print(f"not ok {number} - {name}", flush=True)
            sys.exit(1)
        print(f"ok {number} - {name}", flush=True)
