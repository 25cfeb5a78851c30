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
STACKPROF = b"\x04\x08{\x10:\x0cversionf\x081.2:\x09mode:\x08cpu:\x0dintervali\x02\xe8\x03"
STACKPROF_JSON = b'{"version":1.2,"mode":"cpu","samples":9,"gc_samples":0,"missed_samples":0}'
D3 = b'{"name":"root","value":3,"children":[]}'
CPU_PROFILE = b'{"nodes":[{"id":1,"callFrame":{"functionName":"(root)"}}]}'
HEAP_PROFILE = b'{"head":{"callFrame":{"functionName":"(root)"},"selfSize":0}}'
EVENTS = b'[{"name":"a","ph":"X","pid":1,"ts":0,"dur":1}]'
PERF_SCRIPT = b"a 1 2.000000: 1 cycles:\n\t10 main (/bin/a)\n"
CALLGRIND = b"version: 1\ncreator: xdebug 3\ncmd: a.php\n\nevents: Time\n"
SVG = b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>'
GZIP = gzip.compress(b"\x0a\x00")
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
    ("a.jslb", b"\xdc\xdfJSLB\x01\x00", "application/x-firefox-profile-jslb"),
    ("slabs", b"\xdc\xdfJSLB\x01\x00", "application/x-firefox-profile-jslb"),
    ("a.jslb.gz", GZIP, "application/x-profile+gzip"),
    ("cpu.dump", STACKPROF, "application/x-stackprof"),
    ("stackprof-cpu-1.dump", STACKPROF, "application/x-stackprof"),
    ("cpu.json", STACKPROF_JSON, "application/x-stackprof+json"),
    ("stacks.json", D3, "application/x-d3-flame-graph+json"),
    ("a.flamegraph.svg", SVG, "application/x-flame-graph+xml"),
    ("cpu.pprof", GZIP, "application/x-pprof"),
    ("cpu.prof", GZIP, "application/x-pprof"),
    ("shop-cpu.pb.gz", GZIP, "application/x-profile+gzip"),
    ("a.cpuprofile", CPU_PROFILE, "application/x-v8-cpuprofile+json"),
    ("node.json", CPU_PROFILE, "application/x-v8-cpuprofile+json"),
    ("a.heapprofile", HEAP_PROFILE, "application/x-v8-heapprofile+json"),
    ("heap.json", HEAP_PROFILE, "application/x-v8-heapprofile+json"),
    ("events.json", EVENTS, "application/x-trace-event+json"),
    ("trace.json", b'{"traceEvents":' + EVENTS + b"}", "application/x-trace-event+json"),
    ("out.perf", PERF_SCRIPT, "text/x-perf-script"),
    ("a.perf.txt", PERF_SCRIPT, "text/x-perf-script"),
    ("script", b"# ========\n# captured on: Mon\n" + PERF_SCRIPT, "text/x-perf-script"),
    ("perf.data", b"PERFILE2h\0", "application/x-perf-data"),
    ("recording", b"PERFILE2h\0", "application/x-perf-data"),
    ("callgrind.out.4711", b"events: Ir\n", "application/x-kcachegrind"),
    ("xdebug", CALLGRIND, "application/x-kcachegrind"),
    ("a.analysis", b"%% Analysis results:\n{ analysis_options,", "text/x-fprof-analysis"),
]

OTHER_FILES = [
    ("package.json", b'{"name": "a", "version": "1.0.0"}'),
    ("profile.json", b'{"user": "a"}'),
    ("notes.txt", b"Some notes\n"),
    ("README", b'A profile has "stackwalk" or speedscope.app/file-format-schema in it.\n'),
    ("build.out", b"done\n"),
    ("backup.json.gz", gzip.compress(b"{}")),
    ("backup.json.zst", EMPTY_ZSTD),
    ("database.dump", b"PGDMP\x01\x0e\x00"),
    ("cache.dump", b"\x04\x08{\x06:\x0cversioni\x06"),
    ("model.pb.gz", GZIP),
    ("drawing.svg", SVG),
    ("index.html", b"<!DOCTYPE html><html></html>"),
    ("tree.json", b'{"name":"a","value":1,"children":[]}'),
    ("graph.json", b'{"nodes":[{"id":1}],"head":1}'),
    ("water.json", b'[{"ph":7.1}]'),
    ("table.data", b"1 2 3\n"),
    ("config", b"version: 1\ncreator: me\n"),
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
