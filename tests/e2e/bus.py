# SPDX-License-Identifier: GPL-3.0-or-later
"""Checks that tests neither reach the user's session bus nor start the desktop's services."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import session

DECOY = "app.plateau.Decoy"
CALL = ["gdbus", "call", "--session", "--dest"]


def run(*command, **variables):
    return subprocess.run(command, env=dict(os.environ, **variables), capture_output=True,
                          text=True, timeout=100)


class Bus(unittest.TestCase):
    def test_other_tests_have_no_bus(self):
        self.assertEqual(os.environ.get("DBUS_SESSION_BUS_ADDRESS"), "disabled:")

    def test_an_installed_service_does_not_start(self):
        with tempfile.TemporaryDirectory() as folder:
            trace = Path(folder, "started")
            service = Path(folder, f"dbus-1/services/{DECOY}.service")
            service.parent.mkdir(parents=True)
            # It fails, so that the bus does not wait for it to take its name.
            service.write_text(f"[D-BUS Service]\nName={DECOY}\n"
                               f"Exec=/bin/sh -c 'touch \"{trace}\"; false'\n")
            ping = [*CALL, DECOY, "-o", "/", "-m", "org.freedesktop.DBus.Peer.Ping"]

            refusal = run(*session.prepare_bus(f"{folder}/bus"), *ping, XDG_DATA_DIRS=folder)
            self.assertIn("ServiceUnknown", refusal.stderr)
            self.assertFalse(trace.exists())
            run("dbus-run-session", "--", *ping, XDG_DATA_DIRS=folder)
            self.assertTrue(trace.exists(), "A usual bus would not start the decoy either")

    def test_the_desktop_offers_only_accessibility(self):
        names = run(sys.executable, session.__file__, *CALL, "org.freedesktop.DBus", "-o", "/",
                    "-m", "org.freedesktop.DBus.ListActivatableNames").stdout
        self.assertCountEqual(re.findall("'(.*?)'", names),
                              ["org.freedesktop.DBus", "org.a11y.Bus"])


if __name__ == "__main__":
    unittest.main()
