# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs a command on a desktop of its own: X server, session bus and home.

Usage: session.py COMMAND [ARGUMENT...]
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from display import own_display

GTK_SETTINGS = """[Settings]
gtk-font-name=Cantarell 11
gtk-enable-animations=false
gtk-cursor-blink=false
"""

# These would lead to the desktop of the person who runs the test.
FOREIGN = ("XDG_", "GTK_", "GDK_", "ADW_", "AT_SPI_", "DBUS_", "WAYLAND_",
           "NO_AT_BRIDGE", "LANGUAGE", "SESSION_MANAGER")

# With the usual service folders, a program would start the desktop's portals and file services.
BUS_CONFIG = """<busconfig>
  <type>session</type>
  <listen>unix:tmpdir=/tmp</listen>
  <auth>EXTERNAL</auth>
  <servicedir>services</servicedir>
  <policy context="default">
    <allow send_destination="*"/>
    <allow receive_sender="*"/>
    <allow own="*"/>
  </policy>
</busconfig>
"""
ACCESSIBILITY_SERVICE = "/usr/share/dbus-1/services/org.a11y.Bus.service"


def prepare_bus(folder):
    """Returns the words that run a command on a bus that can start only the accessibility bus."""
    services = Path(folder, "services")
    services.mkdir(parents=True)
    if os.path.exists(ACCESSIBILITY_SERVICE):
        shutil.copy(ACCESSIBILITY_SERVICE, services)
    Path(folder, "bus.conf").write_text(BUS_CONFIG)
    return ["dbus-run-session", f"--config-file={folder}/bus.conf", "--"]


def main():
    with tempfile.TemporaryDirectory(prefix="plateau-",
                                     ignore_cleanup_errors=True) as home:
        settings = Path(home, ".config/gtk-4.0/settings.ini")
        settings.parent.mkdir(parents=True)
        settings.write_text(GTK_SETTINGS)
        Path(home, "run").mkdir(mode=0o700)

        env = {name: value for name, value in os.environ.items()
               if not name.startswith(FOREIGN)}
        env.update(HOME=home, XDG_RUNTIME_DIR=f"{home}/run", LC_ALL="C.UTF-8",
                   GDK_BACKEND="x11", GDK_DEBUG="gl-disable", GDK_DISABLE="gl,vulkan",
                   GSK_RENDERER="cairo", GIO_USE_VFS="local",
                   GSETTINGS_BACKEND="memory", ADW_DISABLE_PORTAL="1",
                   PYTHONDONTWRITEBYTECODE="1")
        # The volume monitors of gvfs warn in a file dialog if their services cannot start.
        env.update(GIO_USE_VOLUME_MONITOR="unix", GVFS_REMOTE_VOLUME_MONITOR_IGNORE="1")
        # Daemons write to standard output, which belongs to the command alone.
        os.dup2(sys.stdout.fileno(), 9)
        command = ["sh", "-c", 'exec "$@" >&9 9>&-', "sh", *sys.argv[1:]]
        with own_display("1920x1080x24") as variables:
            return subprocess.call([*prepare_bus(f"{home}/bus"), *command],
                                   env={**env, **variables}, stdout=sys.stderr, pass_fds=[9])


if __name__ == "__main__":
    sys.exit(main())
