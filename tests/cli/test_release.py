# SPDX-License-Identifier: GPL-3.0-or-later
"""Files that version 0.1 exported still open whole, and its JSON keeps its keys and figures.

The files in tests/data/release-0.1, and the answers beside them, were written by that version.
They must never be made again with a later one.
"""

import gzip
import json
import subprocess
import unittest

from programs import CLI, ROOT

FOLDER = ROOT / "tests/data/release-0.1"


def list_arguments(answer):
    """That version took the example's framework for the user's own code."""
    mine = ["--mine", "^(app|bin|config|lib/trellis)$"]
    return answer["arguments"] + (mine if "IO#wait_readable" in answer["arguments"] else [])


def identify(row):
    return [str(row.get(key)) for key in ("id", "name", "label", "file", "line", "module")]


class Release(unittest.TestCase):
    def assert_includes(self, new, old, place):
        """Objects may have gained keys, and rows of equal weight may have changed places."""
        if isinstance(old, dict):
            for key, value in old.items():
                self.assertIn(key, new, place)
                self.assert_includes(new[key], value, f"{place}.{key}")
        elif isinstance(old, list):
            self.assertEqual(len(new), len(old), place)
            if old and isinstance(old[0], dict):
                new = [{key: row.get(key) for key in old[0]} for row in new]
                new, old = sorted(new, key=identify), sorted(old, key=identify)
            for index, pair in enumerate(zip(new, old)):
                self.assert_includes(*pair, f"{place}[{index}]")
        elif place.endswith(".module") and old == "":
            # That version could not place these, and so took them for the user's code.
            self.assertIn(new, ("", "kernel", "libc", "plt", "system", "unknown"), place)
        else:
            self.assertEqual(new, old, place)

    def test_answers_are_the_same(self):
        answers = json.loads(gzip.decompress((FOLDER / "answers.json.gz").read_bytes()))
        self.assertGreater(len(answers), 30)
        for answer in answers:
            with self.subTest(answer["arguments"]):
                done = subprocess.run([CLI, *list_arguments(answer)], cwd=FOLDER,
                                      capture_output=True)
                self.assertEqual(done.returncode, 0, done.stderr)
                self.assert_includes(json.loads(done.stdout), answer["output"], "")


if __name__ == "__main__":
    unittest.main()
