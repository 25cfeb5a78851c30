# SPDX-License-Identifier: GPL-3.0-or-later
"""What plateau-cli does on a terminal, and when its reader leaves."""

import os
import pty
import re
import signal
import subprocess
import tempfile
import tty
import unittest

from programs import CLI, ROOT

PROFILE = str(ROOT / "tests/data/vernier/before.json.gz")
CHANGES = b"main;grew 100 900\nmain;shrank 900 300\nmain;noisy 100 101\n"
STYLE = re.compile("\033\\[[0-9;]*m")


def environment(**changes):
    kept = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    return {**kept, "TERM": "xterm", **changes}


def on_terminal(*arguments, stream="stdout", stacks=CHANGES, **variables):
    """What a terminal on that stream gets, and what a file on the other gets."""
    screen, device = pty.openpty()
    tty.setraw(device)
    shown = b""
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as other:
        source.write(stacks)
        source.seek(0)
        with subprocess.Popen([CLI, *arguments], stdin=source, env=environment(**variables),
                              **{"stdout": other, "stderr": other, stream: device}):
            os.close(device)
            try:
                while chunk := os.read(screen, 65536):
                    shown += chunk
            except OSError:  # The end of a terminal's output.
                pass
        os.close(screen)
        other.seek(0)
        return shown.decode(), other.read().decode()


class Color(unittest.TestCase):
    def test_marks_titles_and_significant_changes(self):
        shown, _ = on_terminal("diff", "-")
        self.assertRegex(shown, "\n\033\\[1mSelf Before.*\033\\[0m\n")
        self.assertRegex(shown, "\n\033\\[31m.* grew\033\\[0m\n")
        self.assertRegex(shown, "\n\033\\[36m.* shrank\033\\[0m\n")
        self.assertRegex(shown, "\n[^\033\n]* noisy\n")

    def test_changes_no_text(self):
        for arguments in (["diff", "-"], ["info", PROFILE], ["top", PROFILE], ["markers", PROFILE],
                          ["callers", "-", "--function", "main"]):
            with self.subTest(arguments[0]):
                shown, _ = on_terminal(*arguments)
                piped = subprocess.run([CLI, *arguments], input=CHANGES, capture_output=True,
                                       env=environment(), check=True).stdout.decode()
                self.assertIn("\033", shown)
                self.assertEqual(STYLE.sub("", shown), piped)

    def test_is_decided_for_each_stream(self):
        shown, messages = on_terminal("top", "-", "--hide", "absent")
        self.assertIn("\033[1m", shown)
        self.assertIn("plateau-cli: warning: No function matches", messages)
        shown, table = on_terminal("top", "-", "--hide", "absent", stream="stderr")
        self.assertIn("\033[1;33mplateau-cli: warning: \033[0mNo function matches", shown)
        self.assertRegex(table, "^[^\033]*grew[^\033]*$")

    def test_can_be_refused(self):
        for variables in ({"NO_COLOR": "1"}, {"TERM": "dumb"}):
            with self.subTest(variables):
                self.assertRegex(on_terminal("diff", "-", **variables)[0], "^[^\033]+$")
                self.assertRegex(on_terminal("dance", stream="stderr", **variables)[0],
                                 "^[^\033]+$")
        self.assertIn("\033", on_terminal("diff", "-", NO_COLOR="")[0])

    def test_stays_out_of_json_and_markdown(self):
        for option in ("--json", "--markdown"):
            self.assertRegex(on_terminal("diff", "-", option)[0], "^[^\033]*grew[^\033]*$")

    def test_never_comes_from_a_name(self):
        shown, _ = on_terminal("diff", "-", stacks=b"a\033[5mb 100 900\n")
        self.assertIn("a␛[5mb", shown)
        self.assertNotIn("\033[5m", shown)


class ClosedPipe(unittest.TestCase):
    def run_unread(self, arguments, disposition):
        reading, writing = os.pipe()
        os.close(reading)
        try:
            return subprocess.run([CLI, *arguments], input=CHANGES, stdout=writing,
                                  stderr=subprocess.PIPE,
                                  preexec_fn=lambda: signal.signal(signal.SIGPIPE, disposition))
        finally:
            os.close(writing)

    def test_is_quiet(self):
        lists = [["info", PROFILE], ["top", PROFILE, "--limit", "0"], ["diff", "-"],
                 ["markers", PROFILE, "--limit", "0"],
                 ["callers", PROFILE, "--function", "IO#wait_readable"]]
        others = [["--help"], ["--version"], ["export", "--help"], ["report", "--help"],
                  ["diff", "-", "--markdown"], ["summary", PROFILE],
                  ["export", PROFILE, "-o", "-", "--format", "svg"]]
        for disposition in (signal.SIG_DFL, signal.SIG_IGN):
            for arguments in lists + [words + ["--json"] for words in lists] + others:
                with self.subTest(arguments, disposition=disposition):
                    done = self.run_unread(arguments, disposition)
                    self.assertEqual((done.returncode, done.stderr), (0, b""))

    def test_does_not_hide_a_regression(self):
        for disposition in (signal.SIG_DFL, signal.SIG_IGN):
            done = self.run_unread(["diff", "-", "--fail-above", "5%"], disposition)
            self.assertEqual(done.returncode, 3)
            self.assertIn(b"grew", done.stderr)

    def test_a_full_disk_is_still_an_error(self):
        with open("/dev/full", "wb") as full:
            done = subprocess.run([CLI, "top", "-"], input=CHANGES, stdout=full,
                                  stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"No space left", done.stderr)


class ExportToStandardOutput(unittest.TestCase):
    def test_gives_the_bytes_of_a_file(self):
        with tempfile.TemporaryDirectory() as folder:
            for name in ("png", "svg", "html", "folded", "speedscope", "pprof"):
                with self.subTest(name):
                    command = [CLI, "export", "-", "--format", name, "-o"]
                    piped, saved = (subprocess.run([*command, out], input=b"a;b\xc3\xa9 3\n",
                                                   cwd=folder, capture_output=True, check=True)
                                    for out in ("-", "./-"))
                    self.assertEqual(saved.stdout, b"")
                    with open(os.path.join(folder, "-"), "rb") as file:
                        self.assertEqual(piped.stdout, file.read())

    def test_binary_formats_refuse_a_terminal(self):
        for name in ("png", "pprof"):
            shown, messages = on_terminal("export", "-", "-o", "-", "--format", name)
            self.assertEqual(shown, "")
            self.assertIn("standard output is a terminal", messages)

    def test_a_name_cannot_control_the_terminal(self):
        shown, _ = on_terminal("export", "-", "-o", "-", "--format", "folded",
                               stacks="a\033[5m\x9b5mb 1\nc 2\n".encode())
        self.assertRegex(shown, "^[^\033\x9b]*b 1\nc 2\n$")

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "wb") as full:
            done = subprocess.run([CLI, "export", PROFILE, "-o", "-", "--format", "folded"],
                                  stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"No space left", done.stderr)


class RedirectedInput(unittest.TestCase):
    def test_is_not_overwritten(self):
        with tempfile.NamedTemporaryFile(suffix=".folded") as source:
            source.write(b"main;b 1\nmain;b 2\n")
            source.seek(0)
            done = subprocess.run([CLI, "export", "-", "-o", source.name], stdin=source,
                                  capture_output=True)
            self.assertEqual(done.returncode, 2)
            self.assertIn(b"the profile itself", done.stderr)
            with open(source.name, "rb") as kept:
                self.assertEqual(kept.read(), b"main;b 1\nmain;b 2\n")


if __name__ == "__main__":
    unittest.main()
