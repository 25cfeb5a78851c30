# SPDX-License-Identifier: GPL-3.0-or-later
"""What GIO, and so the file manager, makes of files once our types are installed."""

import gzip
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ("gio", "update-mime-database")

FIREFOX_GZIP = (ROOT / "data" / "example.json.gz").read_bytes()
FIREFOX = gzip.decompress(FIREFOX_GZIP)
GECKO = b'{"meta": {"version": 24, "interval": 1, "stackwalk": 1}, "threads": []}'
SPEEDSCOPE = b'{\n  "$schema": "https://www.speedscope.app/file-format-schema.json"\n}'
FOLDED = b"main;parse 3\n"
EMPTY_ZSTD = bytes.fromhex("28b52ffd2000010000")

PROFILES = [
    ("cpu.folded", FOLDED, "text/x-folded-stacks"),
    ("cpu.collapsed.txt", FOLDED, "text/x-folded-stacks"),
    ("stacks.out", FOLDED, "text/x-folded-stacks"),
    ("a.speedscope.json", SPEEDSCOPE, "application/x-speedscope+json"),
    ("a.json", SPEEDSCOPE, "application/x-speedscope+json"),
    ("no-extension", SPEEDSCOPE, "application/x-speedscope+json"),
    ("processed.json", FIREFOX, "application/x-firefox-profile+json"),
    ("gecko.json", GECKO, "application/x-firefox-profile+json"),
    ("profile.json.gz", FIREFOX_GZIP, "application/x-profile+gzip"),
    ("Firefox 2026-01-02 10.30 profile.json.gz", FIREFOX_GZIP, "application/x-profile+gzip"),
    ("a.vernier.json.gz", FIREFOX_GZIP, "application/x-profile+gzip"),
    ("a.vernier.json.zst", EMPTY_ZSTD, "application/x-profile+zstd"),
]

OTHER_FILES = [
    ("package.json", b'{"name": "a", "version": "1.0.0"}'),
    ("profile.json", b'{"user": "a"}'),
    ("notes.txt", b"Some notes\n"),
    ("README", b'A profile has "stackwalk" or speedscope.app/file-format-schema in it.\n'),
    ("build.out", b"done\n"),
    ("backup.json.gz", gzip.compress(b"{}")),
    ("backup.json.zst", EMPTY_ZSTD),
]


@unittest.skipUnless(all(map(shutil.which, TOOLS)), f"needs {TOOLS}")
class FileTypes(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.directory = Path(directory.name)
        self.share = self.directory / "share"

        packages = self.share / "mime" / "packages"
        packages.mkdir(parents=True)
        shutil.copy(os.environ["PLATEAU_MIME_PACKAGE"], packages)
        subprocess.run(["update-mime-database", packages.parent], check=True, capture_output=True)

    def type_of(self, name, content, data_home):
        path = self.directory / name
        path.write_bytes(content)
        env = {"PATH": os.environ["PATH"], "GIO_USE_VFS": "local",
               "XDG_DATA_HOME": data_home, "XDG_DATA_DIRS": "/usr/share"}
        output = subprocess.check_output(["gio", "info", "-a", "standard::content-type", path],
                                         env=env, text=True)
        return output.split("standard::content-type:")[1].strip()

    def test_profiles_are_recognised(self):
        for name, content, expected in PROFILES:
            with self.subTest(name):
                self.assertEqual(self.type_of(name, content, self.share), expected)

    def test_other_files_keep_their_types(self):
        for name, content in OTHER_FILES:
            with self.subTest(name):
                self.assertEqual(self.type_of(name, content, self.share),
                                 self.type_of(name, content, self.directory / "nothing"))


if __name__ == "__main__":
    unittest.main()
