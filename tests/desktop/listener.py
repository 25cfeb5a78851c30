# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs Orca without sound, on the desktop that session.py sets up, and reads what it says."""

import contextlib
import json
import os
import re
import signal
import subprocess
from pathlib import Path

from driver import running, wait_for

SETTINGS = {"general": {"enableKeyEcho": False}, "pronunciations": {}, "keybindings": {},
            "profiles": {"default": {"profile": ["Default", "default"]}}}
FILES = {
    ".local/share/orca/user-settings.conf": json.dumps(SETTINGS),
    ".local/share/orca/orca-customizations.py":
        "import orca.debug\norca.debug.debugFile.reconfigure(line_buffering=True)\n",
    ".config/speech-dispatcher/speechd.conf": 'AudioOutputMethod "libao"\n',
    ".libao": "default_driver=null\n",
}
UTTERANCE = re.compile(rb"SPEECH OUTPUT: '(.*?)' ?(?:voice=\w+ ?)?(?:\{|None|\[)", re.DOTALL)
# Orca reads out a window before the first control in it, and that is no move.
MOVE = re.compile(rb"Changing locusOfFocus from .* to \[(?!frame )")
END_OF_EVENT = b"^^^^^ PROCESS OBJECT EVENT"


class Listener:
    def __init__(self, log):
        self.log = log
        log.touch()
        self.offset = 0  # in the log, of what is still unread
        self.said = []
        self.start = 0
        self.n_moves = 0  # of the focus, that Orca has read out in full

    def all(self):
        """Every utterance of the events that Orca has finished with, each on one line."""
        with open(self.log, "rb") as log:
            log.seek(self.offset)
            text = log.read()
        for event in text.split(END_OF_EVENT)[:-1]:
            self.said += [re.sub(r"\s*\n\s*", "; ", words.decode().strip())
                          for words in UTTERANCE.findall(event)]
            self.n_moves += bool(MOVE.search(event) and UTTERANCE.search(event))
            self.offset += len(event) + len(END_OF_EVENT)
        return self.said

    def has_logged(self, text):
        return text.encode() in self.log.read_bytes()

    def recent(self):
        return self.all()[self.start:]

    def forget(self):
        self.start = len(self.all())

    def hear(self, *phrases):
        """Waits until all have been said since forget(), and returns what was said."""
        def probe():
            said = self.recent()
            return all(phrase in " ".join(said) for phrase in phrases) and said

        try:
            return wait_for(phrases, probe)
        except TimeoutError as error:
            raise AssertionError(f"Orca did not say {phrases}, but {self.recent()}") from error


@contextlib.contextmanager
def listening():
    for name, text in FILES.items():
        path = Path.home() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    listener = Listener(Path.home() / "orca.log")
    try:
        with running("orca", "--debug-file", listener.log, stdout=subprocess.DEVNULL) as orca:
            wait_for("Orca",
                     lambda: orca.poll() is not None or listener.has_logged("Starting registry"))
            assert orca.poll() is None, "Orca did not start. A user can run only one."
            yield listener
    finally:
        # Orca starts the speech server as a daemon.
        server = Path(os.environ["XDG_RUNTIME_DIR"], "speech-dispatcher/pid/speech-dispatcher.pid")
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            os.kill(int(server.read_text()), signal.SIGTERM)
