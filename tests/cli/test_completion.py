# SPDX-License-Identifier: GPL-3.0-or-later
"""The Bash completion offers what --help lists."""

import json
import os
import pty
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from programs import CLI, ROOT, WINDOW, read_commands, read_options

SCRIPT = ROOT / "data/completion.sh"
PROGRAMS = [program for program in (CLI, WINDOW) if program]
FILES = ["<files>"]
# compopt works only while the shell itself is completing.
DRIVER = """
source "$1"
compopt() { [[ $* == '-o default' ]] && echo '<files>'; }
COMP_LINE=$2 COMP_POINT=$3
_plateau "${2%% *}"
for reply in "${COMPREPLY[@]}"; do echo "$reply"; done
"""


class Completion(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copy(ROOT / "data/example.json.gz", self.folder / "my run.gz")
        path = os.pathsep.join([*(str(program.parent) for program in PROGRAMS), os.environ["PATH"]])
        self.where = {"cwd": self.folder, "env": {**os.environ, "PATH": path, "TERM": "dumb",
                                                  "HOME": str(self.folder), "INPUTRC": os.devnull}}

    def offers(self, before, after=""):
        done = subprocess.run(["bash", "-c", DRIVER, "-", SCRIPT, before + after, str(len(before))],
                              capture_output=True, text=True, **self.where)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout.splitlines()

    def test_commands(self):
        self.assertEqual(self.offers("plateau-cli "), read_commands())
        self.assertEqual(self.offers("plateau-cli ex"), ["export"])
        self.assertEqual(self.offers("plateau-cli --"), ["--help", "--version"])
        self.assertEqual(self.offers("plateau-cli dance --"), [])

    def test_options_and_their_choices(self):
        commands = [[CLI, command] for command in read_commands()]
        for words in [[program] for program in PROGRAMS] + commands:
            line = " ".join([words[0].name, *words[1:]])
            options = read_options(*words)
            self.assertEqual(self.offers(f"{line} --"), list(options))
            for option, argument in options.items():
                if "|" in argument and argument.islower():
                    self.assertEqual(self.offers(f"{line} {option} "), argument.split("|"))
        self.assertEqual(self.offers("plateau-cli export x --view=c"), ["chart", "callers"])

    @unittest.skipUnless(WINDOW, "needs the window")
    def test_arguments_of_the_window(self):
        self.assertEqual(self.offers("plateau --unit b"), ["bytes"])
        for line in ("plateau ", "plateau --merge a", "plateau --baseline "):
            self.assertEqual(self.offers(line), FILES, line)

    def test_files_only_where_one_fits(self):
        for line in ("plateau-cli top ", "plateau-cli top --json ", "plateau-cli export x -o ",
                     "plateau-cli report x --output ", "plateau-cli export x --baseline=a"):
            self.assertEqual(self.offers(line), FILES, line)
        self.assertEqual(self.offers("plateau-cli top x --limit "), [])
        self.assertEqual(self.offers("plateau-cli top x --hide "), [])

    def test_names_from_the_profile(self):
        self.assertEqual(self.offers(r"plateau-cli top my\ run.gz --metric "), ["samples", "time"])
        self.assertEqual(self.offers("plateau-cli top --track w", r" ~/my\ run.gz"),
                         [r"web\ 1", r"web\ 2"])
        self.assertEqual(self.offers("plateau-cli top --metric "), [])

    def test_names_stay_text(self):
        profiles = [{"type": "sampled", "name": name, "unit": "none", "startValue": 0,
                     "endValue": 1, "samples": [[0]], "weights": [1]}
                    for name in ("$(touch x)", "pool:1")]
        (self.folder / "odd").write_text(json.dumps({
            "$schema": "https://www.speedscope.app/file-format-schema.json",
            "shared": {"frames": [{"name": "main"}]}, "profiles": profiles}))
        self.assertEqual(self.offers("plateau-cli top odd --track "),
                         [r"\$\(touch\ x\)", "pool:1"])
        self.assertEqual(self.offers("plateau-cli top odd --track pool:"), ["1"])
        self.assertFalse((self.folder / "x").exists())

    def test_in_an_interactive_shell(self):
        keyboard, device = pty.openpty()
        keys = "plateau-cli to\tmy\t--tra\tj\t--sort=t\t--js\t>out"
        with subprocess.Popen(["bash", "--rcfile", SCRIPT, "-i"], stdin=device, stdout=device,
                              stderr=device, start_new_session=True, **self.where):
            os.close(device)
            os.write(keyboard, f"{keys}\nexit\n".encode())
            try:
                while os.read(keyboard, 4096):
                    pass
            except OSError:  # The shell has ended.
                pass
        os.close(keyboard)
        typed = subprocess.check_output([CLI, "top", "my run.gz", "--track", "jobs", "--sort=total",
                                         "--json"], **self.where)
        self.assertEqual((self.folder / "out").read_bytes(), typed)


if __name__ == "__main__":
    unittest.main()
