# SPDX-License-Identifier: GPL-3.0-or-later
"""The desktop file, the AppStream data and the Flatpak manifest are valid and agree."""

import configparser
import json
import os
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
APP_ID = os.environ["PLATEAU_APP_ID"]
DESKTOP_FILE = os.environ["PLATEAU_DESKTOP_FILE"]
METAINFO_FILE = os.environ["PLATEAU_METAINFO_FILE"]


def run(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          env={**os.environ, "LC_ALL": "C.UTF-8"})


class DesktopFile(unittest.TestCase):
    def setUp(self):
        parser = configparser.ConfigParser(interpolation=None)
        parser.read(DESKTOP_FILE, encoding="utf-8")
        self.entry = parser["Desktop Entry"]

    @unittest.skipUnless(shutil.which("desktop-file-validate"), "needs desktop-file-validate")
    def test_is_valid(self):
        done = run("desktop-file-validate", DESKTOP_FILE)
        self.assertEqual((done.returncode, done.stdout), (0, ""))

    def test_starts_the_program_by_absolute_path(self):
        program, *arguments = shlex.split(self.entry["Exec"])
        self.assertRegex(program, "^/.*/plateau$")
        self.assertEqual(arguments, ["%U"])

    def test_icon_is_named_for_the_application(self):
        self.assertEqual(self.entry["Icon"], APP_ID)

    def test_claims_exactly_our_own_types(self):
        package = ElementTree.parse(os.environ["PLATEAU_MIME_PACKAGE"]).getroot()
        self.assertEqual(self.entry["MimeType"].split(";")[:-1], [t.get("type") for t in package])


class Metainfo(unittest.TestCase):
    @unittest.skipUnless(shutil.which("appstreamcli"), "needs appstreamcli")
    def test_is_valid(self):
        done = run("appstreamcli", "validate", "--no-net", "--no-color", METAINFO_FILE)
        faults = [line for line in done.stdout.splitlines() if line.startswith(("E:", "W:"))]
        # Newer validators ask for a web site, and the project has none to name.
        unexpected = [line for line in faults if "url-homepage-missing" not in line]
        self.assertEqual(unexpected, [])
        self.assertTrue(done.returncode == 0 or faults, done.stdout)

    def test_agrees_with_the_build(self):
        component = ElementTree.parse(METAINFO_FILE).getroot()
        self.assertEqual(component.findtext("id"), APP_ID)
        self.assertEqual(component.findtext("launchable"), Path(DESKTOP_FILE).name)
        self.assertEqual(component.find("releases/release").get("version"),
                         os.environ["PLATEAU_VERSION"])


class FlatpakManifest(unittest.TestCase):
    def setUp(self):
        self.manifest = json.loads((ROOT / "flatpak" / f"{APP_ID}.json").read_text())

    def test_names_the_application_and_a_released_runtime(self):
        fields = [self.manifest[key] for key in ("id", "command", "runtime", "sdk")]
        self.assertEqual(fields, [APP_ID, "plateau", "org.gnome.Platform", "org.gnome.Sdk"])
        self.assertRegex(self.manifest["runtime-version"], r"^\d+$")

    def test_asks_only_for_the_display(self):
        self.assertCountEqual(
            self.manifest["finish-args"],
            ["--device=dri", "--share=ipc", "--socket=fallback-x11", "--socket=wayland"])

    def test_builds_this_tree_with_meson(self):
        (module,) = self.manifest["modules"]
        (source,) = module["sources"]
        self.assertEqual((module["buildsystem"], source["type"]), ("meson", "dir"))
        self.assertEqual((ROOT / "flatpak" / source["path"]).resolve(), ROOT)


if __name__ == "__main__":
    unittest.main()
