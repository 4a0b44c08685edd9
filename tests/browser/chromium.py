"""A headless Chromium, driven over its DevTools pipe with the standard library alone."""

import base64
import fcntl
import json
import os
import select
import shutil
import subprocess

from browser import PATIENCE_SECONDS, Browser

FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36,
             "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
CONTROL = 2


class Chromium(Browser):
    """One tab. It gathers the `problems` and the `requests` of its pages."""

    program = shutil.which("chromium") or shutil.which("chromium-browser")

    def __init__(self, profile):
        their_input, commands = os.pipe()
        self.replies, their_output = os.pipe()

        def place_pipes():
            # Chromium reads descriptor 3 and writes 4, where the pipes themselves may lie now.
            copies = [fcntl.fcntl(end, fcntl.F_DUPFD, 5) for end in (their_input, their_output)]
            os.dup2(copies[0], 3)
            os.dup2(copies[1], 4)

        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            [self.program, *FLAGS, *sandbox, f"--user-data-dir={profile}", "about:blank"],
            preexec_fn=place_pipes,
            close_fds=False,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        os.close(their_input)
        os.close(their_output)
        self.commands = os.fdopen(commands, "wb")
        self.unread, self.last_id, self.session = b"", 0, {}
        self.problems, self.requests = [], []

        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def close(self):
        self.commands.close()  # Chromium leaves when its pipe does
        try:
            self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()
            os.close(self.replies)

    def take_problems(self):
        self.evaluate("0")  # brings in the events that are on their way
        problems, self.problems = self.problems, []
        return problems

    def receive(self):
        while b"\0" not in self.unread:
            ready, _, _ = select.select([self.replies], [], [], PATIENCE_SECONDS)
            chunk = os.read(self.replies, 1 << 20) if ready else b""
            if not chunk:
                raise RuntimeError("Chromium does not answer")
            self.unread += chunk
        text, _, self.unread = self.unread.partition(b"\0")
        message = json.loads(text)
        event = message.get("method")
        if event in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"):
            self.problems.append(message["params"])
        elif event == "Network.requestWillBeSent":
            self.requests.append(message["params"]["request"]["url"])
        return message

    def call(self, method, **parameters):
        self.last_id += 1
        command = {"id": self.last_id, "method": method, "params": parameters, **self.session}
        self.commands.write(json.dumps(command).encode() + b"\0")
        self.commands.flush()
        while (reply := self.receive()).get("id") != self.last_id:
            pass
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}")
        return reply["result"]

    def display(self, width=1280, height=900, scheme="light"):
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width, height=height, deviceScaleFactor=1, mobile=False,
        )
        self.call(
            "Emulation.setEmulatedMedia",
            features=[{"name": "prefers-color-scheme", "value": scheme}],
        )

    def load_by(self, method, **parameters):
        """Waits for the new document that a call brings."""
        self.evaluate("window.isStale = true")
        self.call(method, **parameters)
        self.until("!window.isStale && document.readyState === 'complete'")

    def open(self, url):
        self.load_by("Page.navigate", url=url)

    def reload(self):
        self.load_by("Page.reload")

    def evaluate_once(self, expression):
        reply = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{expression}: {reply['result'].get('description')}")
        return reply["result"].get("value")

    def click_at(self, x, y, times):
        for count in range(1, times + 1):
            for kind in "mousePressed", "mouseReleased":
                self.call("Input.dispatchMouseEvent",
                          type=kind, x=x, y=y, button="left", clickCount=count)

    def press(self, key, modifiers=0):
        code = KEY_CODES.get(key) or ord(key.upper())
        event = {"key": key, "windowsVirtualKeyCode": code, "modifiers": modifiers}
        text = "\r" if key == "Enter" else key if len(key) == 1 and not modifiers else ""
        self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
        self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def type(self, text):
        self.call("Input.insertText", text=text)

    def screenshot(self):
        """As PNG."""
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def print(self):
        """As PDF."""
        return base64.b64decode(self.call("Page.printToPDF")["data"])
