# SPDX-License-Identifier: GPL-3.0-or-later
"""The desktop file, the AppStream data and the Flatpak manifest are valid and agree."""

import configparser
import json
import os
import re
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


def desktop_entry():
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(DESKTOP_FILE, encoding="utf-8")
    return parser["Desktop Entry"]


class DesktopFile(unittest.TestCase):
    def setUp(self):
        self.entry = desktop_entry()

    @unittest.skipUnless(shutil.which("desktop-file-validate"), "needs desktop-file-validate")
    def test_is_valid(self):
        done = run("desktop-file-validate", DESKTOP_FILE)
        self.assertEqual((done.returncode, done.stdout), (0, ""))

    def test_starts_the_program_by_absolute_path(self):
        program, *arguments = shlex.split(self.entry["Exec"])
        self.assertRegex(program, "^/.*/plateau$")
        self.assertEqual(arguments, ["%U"])

    def test_the_bus_starts_the_same_program(self):
        self.assertEqual(self.entry["DBusActivatable"], "true")
        parser = configparser.ConfigParser(interpolation=None)
        parser.read(Path(DESKTOP_FILE).with_suffix(".service"), encoding="utf-8")
        service = parser["D-BUS Service"]
        self.assertEqual(service["Name"], APP_ID)
        self.assertEqual(shlex.split(service["Exec"]),
                         [shlex.split(self.entry["Exec"])[0], "--gapplication-service"])

    def test_icon_is_named_for_the_application(self):
        self.assertEqual(self.entry["Icon"], APP_ID)

    def test_claims_exactly_our_own_types(self):
        package = ElementTree.parse(os.environ["PLATEAU_MIME_PACKAGE"]).getroot()
        self.assertEqual(self.entry["MimeType"].split(";")[:-1], [t.get("type") for t in package])


class Metainfo(unittest.TestCase):
    def setUp(self):
        self.component = ElementTree.parse(METAINFO_FILE).getroot()

    def texts(self, path):
        """The untranslated texts of the elements at this path."""
        return [element.text for element in self.component.findall(path) if not element.attrib]

    @unittest.skipUnless(shutil.which("appstreamcli"), "needs appstreamcli")
    def test_is_valid(self):
        done = run("appstreamcli", "validate", "--no-net", "--no-color", METAINFO_FILE)
        faults = [line for line in done.stdout.splitlines() if line.startswith(("E:", "W:"))]
        # Newer validators ask for a web site, and the project has none to name.
        unexpected = [line for line in faults if "url-homepage-missing" not in line]
        self.assertEqual(unexpected, [])
        self.assertTrue(done.returncode == 0 or faults, done.stdout)

    def test_agrees_with_the_build(self):
        self.assertEqual(self.component.findtext("id"), APP_ID)
        self.assertEqual(self.component.findtext("launchable"), Path(DESKTOP_FILE).name)
        self.assertEqual(self.component.find("releases/release").get("version"),
                         os.environ["PLATEAU_VERSION"])

    def test_agrees_with_the_desktop_file(self):
        entry = desktop_entry()
        self.assertEqual(self.texts("name") + self.texts("summary"),
                         [entry["Name"], entry["Comment"]])
        self.assertEqual(self.texts("provides/mediatype"), entry["MimeType"].split(";")[:-1])
        self.assertLess(set(self.texts("categories/category")), set(entry["Categories"].split(";")))
        self.assertLess(set(self.texts("keywords/keyword")), set(entry["Keywords"].split(";")))

    def test_has_what_a_software_center_shows(self):
        for path in ("developer/name", "description/p", "categories/category", "keywords/keyword",
                     "branding/color[@scheme_preference='light']",
                     "branding/color[@scheme_preference='dark']", "content_rating",
                     "releases/release/description"):
            with self.subTest(path):
                self.assertIsNotNone(self.component.find(path))


class FlatpakManifest(unittest.TestCase):
    def setUp(self):
        self.manifest = json.loads((ROOT / "flatpak" / f"{APP_ID}.json").read_text())

    def test_names_the_application_and_a_released_runtime(self):
        fields = [self.manifest[key] for key in ("id", "command", "runtime", "sdk")]
        self.assertEqual(fields, [APP_ID, "plateau", "org.gnome.Platform", "org.gnome.Sdk"])
        self.assertRegex(self.manifest["runtime-version"], r"^\d+$")

    def test_asks_only_for_the_display_and_to_read_files(self):
        self.assertCountEqual(
            self.manifest["finish-args"],
            ["--device=dri", "--filesystem=host:ro", "--share=ipc",
             "--socket=fallback-x11", "--socket=wayland"])

    def test_builds_this_tree_with_meson(self):
        module = self.manifest["modules"][-1]
        (source,) = module["sources"]
        self.assertEqual((module["buildsystem"], source["type"]), ("meson", "dir"))
        self.assertEqual((ROOT / "flatpak" / source["path"]).resolve(), ROOT)

    def test_has_no_other_way_to_gain_permissions(self):
        # Such as build-options, which can open the network to the build.
        self.assertCountEqual(self.manifest, ["id", "runtime", "runtime-version", "sdk", "command",
                                              "finish-args", "modules"])
        self.assertCountEqual(self.manifest["modules"][-1],
                              ["name", "buildsystem", "config-opts", "sources"])
        for module in self.manifest["modules"]:
            self.assertNotIn("build-options", module)

    def test_sets_only_options_that_exist(self):
        known = re.findall(r"^option\('(\w+)'", (ROOT / "meson_options.txt").read_text(), re.M)
        for option in self.manifest["modules"][-1]["config-opts"]:
            self.assertRegex(option, f"^(--buildtype=release$|-D({'|'.join(known)})=)")

    def test_copies_no_build_folder(self):
        scripts = [path.read_text() for path in (ROOT / "build-aux").iterdir() if path.is_file()]
        folders = set(re.findall(r"\$root/(_build[\w-]*)", "\n".join(scripts)))
        self.assertIn("_build-test", folders)
        self.assertLessEqual(folders, set(self.manifest["modules"][-1]["sources"][0]["skip"]))


if __name__ == "__main__":
    unittest.main()
