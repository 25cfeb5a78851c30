# SPDX-License-Identifier: GPL-3.0-or-later
"""Drives headless Chromium through the DevTools protocol, over a pair of pipes."""

import json
import os
import select
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Optional

PATIENCE = 90  # seconds; only a failing test waits this long

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --disable-dev-shm-usage --remote-debugging-pipe""".split()

KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27,
             "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}

# Decodes a screenshot in the browser, and counts the pixels that pass a test.
COUNT_PIXELS = """(async (png, test) => {
  const image = await createImageBitmap(
    new Blob([Uint8Array.from(atob(png), c => c.charCodeAt(0))]));
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const data = context.getImageData(0, 0, image.width, image.height).data;
  let count = 0;
  for (let i = 0; i < data.length; i += 4)
    count += test(data[i], data[i + 1], data[i + 2]) ? 1 : 0;
  return count / (data.length / 4);
})"""


def find_chromium() -> Optional[str]:
    names = ["chromium", "chromium-browser"]
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


class Browser:
    """One tab. It keeps what the open page requested and what errors it logged."""

    def __init__(self, program: str) -> None:
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        flags = FLAGS + [f"--user-data-dir={self.folder.name}",
                         "--host-resolver-rules=MAP * ~NOTFOUND"]
        # Chromium refuses to start as root with its sandbox on.
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        self.log = Path(self.folder.name, "stderr")
        with self.log.open("wb") as log:
            # The protocol uses descriptors 3 and 4.
            self.process = subprocess.Popen(
                ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh", program, *flags,
                 "about:blank"],
                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, start_new_session=True)
        self.unread = b""
        self.serial = 0
        self.session: Optional[str] = None
        self.requests: list[str] = []
        self.errors: list[str] = []

    def start(self) -> None:
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target,
                                 flatten=True)["sessionId"]
        for domain in ["Page", "Runtime", "Log", "Network"]:
            self.call(f"{domain}.enable")
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self) -> None:
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()
        self.folder.cleanup()

    def receive(self) -> Any:
        while b"\0" not in self.unread:
            ready = select.select([self.process.stdout], [], [], PATIENCE)[0]
            chunk = os.read(ready[0].fileno(), 1 << 20) if ready else b""
            if not chunk:
                raise RuntimeError(f"Chromium does not answer:\n{self.log.read_text()}")
            self.unread += chunk
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def note(self, event: Optional[str], details: Any) -> None:
        if event == "Network.requestWillBeSent":
            self.requests.append(details["request"]["url"])
        elif (event == "Runtime.exceptionThrown"
              or event == "Runtime.consoleAPICalled" and details["type"] == "error"
              or event == "Log.entryAdded" and details["entry"]["level"] == "error"):
            self.errors.append(json.dumps(details))

    def call(self, method: str, **params: Any) -> Any:
        self.serial += 1
        request = {"id": self.serial, "method": method, "params": params}
        if self.session:
            request["sessionId"] = self.session
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (message := self.receive()).get("id") != self.serial:
            self.note(message.get("method"), message.get("params"))
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def evaluate(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True,
                           awaitPromise=True)
        if "exceptionDetails" in answer:
            raise AssertionError(f"{script[:200]}: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def wait_for(self, condition: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while not self.evaluate(f"Boolean({condition})"):
            if self.errors or time.monotonic() > deadline:
                raise AssertionError(f"Never true: {condition} {self.errors}")
            time.sleep(0.02)

    def settle(self) -> None:
        """Lets the page draw what the last event changed."""
        self.evaluate("new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))")

    def set_dark(self, dark: bool) -> None:
        self.call("Emulation.setEmulatedMedia", features=[
            {"name": "prefers-color-scheme", "value": "dark" if dark else "light"},
            {"name": "prefers-reduced-motion", "value": "reduce"}])

    def open(self, path: Path, width: int = 1000, scale: int = 1, dark: bool = False,
             mobile: bool = False) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=800,
                  deviceScaleFactor=scale, mobile=mobile)
        self.set_dark(dark)
        self.move(0, 0)
        self.requests.clear()
        self.errors.clear()
        self.call("Page.navigate", url=path.as_uri())
        self.wait_for(f"location.href == {json.dumps(path.as_uri())}"
                      " && document.readyState == 'complete'")

    def get(self, selector: str, member: str) -> Any:
        return self.evaluate(f"document.querySelector({json.dumps(selector)}).{member}")

    def get_all(self, selector: str, member: str) -> Any:
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})]"
                             f".map(element => element.{member})")

    def rect(self, selector: str) -> dict[str, float]:
        """Scrolls to the element first."""
        self.get(selector, "scrollIntoView({block: 'nearest'})")
        self.settle()
        return self.get(selector, "getBoundingClientRect().toJSON()")

    def move(self, x: float, y: float) -> None:
        self.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
        self.settle()

    def click(self, x: float, y: float) -> None:
        self.move(x, y)
        for kind in ["mousePressed", "mouseReleased"]:
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
        self.settle()

    def click_on(self, selector: str) -> None:
        rect = self.rect(selector)
        self.click(rect["x"] + rect["width"] / 2, rect["y"] + rect["height"] / 2)

    def press(self, *keys: str) -> None:
        """Each key is a name from KEY_CODES, or a character."""
        for key in keys:
            event = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            text = key if len(key) == 1 else "\r" if key == "Enter" else ""
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
            self.call("Input.dispatchKeyEvent", type="keyUp", **event)
        self.settle()

    def share_of_pixels(self, test: str, selector: Optional[str] = None) -> float:
        """Of those on screen, for which a JavaScript condition on r, g and b holds."""
        options = {}
        if selector:
            rect = self.rect(selector)
            options["clip"] = {"x": rect["x"], "y": rect["y"] + self.evaluate("scrollY"),
                               "width": rect["width"], "height": rect["height"], "scale": 1}
        png = self.call("Page.captureScreenshot", **options)["data"]
        return self.evaluate(f"{COUNT_PIXELS}({json.dumps(png)}, (r, g, b) => {test})")
