# SPDX-License-Identifier: GPL-3.0-or-later
"""The picture that plateau-cli draws for a file manager, and when it gives up."""

import os
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

from programs import CLI

WHITE = b"\xff\xff\xff"


def read_png(path):
    """The rows of an 8-bit RGB image, as lists of pixels."""
    data = path.read_bytes()
    width, height = struct.unpack_from(">II", data, 16)
    packed, at = b"", 8
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        packed += data[at + 8:at + 8 + length] if kind == b"IDAT" else b""
        at += length + 12
    raw, stride = zlib.decompress(packed), 3 * width + 1
    rows, above = [], bytes(stride + 2)
    for start in range(0, height * stride, stride):
        row = bytearray(3) + raw[start + 1:start + stride]
        for i in range(3, len(row)):
            a, b, c = row[i - 3], above[i], above[i - 3]
            paeth = min((a, b, c), key=lambda near: abs(a + b - c - near))
            row[i] = (row[i] + (0, a, b, (a + b) // 2, paeth)[raw[start]]) % 256
        rows.append([bytes(row[i:i + 3]) for i in range(3, len(row), 3)])
        above = row
    return rows


class Thumbnail(unittest.TestCase):
    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.profile = Path(directory.name, "a.folded")
        self.image = Path(directory.name, "out")

    def run_cli(self, *options):
        return subprocess.run([CLI, "thumbnail", self.profile, "-o", self.image, *options],
                              capture_output=True, encoding="utf-8")

    def measure(self, stacks):
        """How much of the graph's width is filled in each row of pixels, from the bottom."""
        self.profile.write_text(stacks)
        self.assertEqual(self.run_cli("--size", "128").returncode, 0)
        rows = read_png(self.image)
        self.assertEqual((len(rows[0]), len(rows)), (128, 96))
        return [round(sum(pixel != WHITE for pixel in row) / 120, 1) for row in reversed(rows)]

    def assert_refuses(self, status, words, *options):
        done = self.run_cli(*options)
        self.assertEqual(done.returncode, status)
        self.assertIn(words, done.stderr)
        self.assertFalse(self.image.exists())

    def test_boxes_are_as_wide_as_their_weight(self):
        widths = self.measure("a 4\nb 3\nb;c 1\nb;c;d 2\n")
        self.assertEqual(list(dict.fromkeys(filter(None, widths))), [1, 0.3, 0.2])

    def test_a_deep_graph_fits(self):
        widths = self.measure("a 1\n" + ";".join(f"f{i}" for i in range(500)) + " 1\n")
        self.assertEqual((widths[3], widths[10], widths[91], widths[92]), (0, 0.5, 0.5, 0))

    def test_a_needle_does_not_flatten_the_rest(self):
        needle = "b;" + ";".join(f"f{i}" for i in range(500))
        self.assertEqual(self.measure(f"a 500\nb 499\n{needle} 1\n"),
                         self.measure("a 500\nb 500\n"))

    def test_refuses_a_large_file(self):
        self.profile.touch()
        os.truncate(self.profile, 100_000_001)
        self.assert_refuses(1, "larger than the 100 MB")

    def test_gives_up_on_a_read_that_never_ends(self):
        os.mkfifo(self.profile)
        self.assert_refuses(1, "takes too long")

    def test_refuses_what_is_no_profile(self):
        self.profile.write_text("Some notes\n")
        self.assert_refuses(1, "a.folded")

    def test_wrong_usage(self):
        self.assert_refuses(2, "--size", "--size", "0")
        self.assert_refuses(2, "one file", "b.folded")


if __name__ == "__main__":
    unittest.main()
