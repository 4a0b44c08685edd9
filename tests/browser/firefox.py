"""A headless Firefox, driven over its local Marionette port with the standard library alone."""

import json
import os
import shutil
import socket
import subprocess

from browser import PATIENCE_SECONDS, Browser, wait_for

PREFERENCES = {
    "marionette.port": 0,  # any that is free
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.startup.page": 0,
}
KEYS = {"Enter": "\ue007", "Escape": "\ue00c"}


class Firefox(Browser):
    program = shutil.which("firefox-esr") or shutil.which("firefox")

    def __init__(self, profile):
        profile.mkdir()
        (profile / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()
        ))
        self.process = subprocess.Popen(
            [self.program, "--headless", "--marionette", "--no-remote", "--profile", profile],
            env={**os.environ, "HOME": str(profile)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            self.connect(profile / "MarionetteActivePort")
        except BaseException:
            self.process.kill()
            raise

    def connect(self, port_file):
        port = wait_for(lambda: port_file.exists() and port_file.read_text(), "Firefox to start")
        with socket.create_connection(("127.0.0.1", int(port)), PATIENCE_SECONDS) as connection:
            self.stream = connection.makefile("rwb")
        self.last_id = 0
        self.receive()  # its greeting
        self.call("WebDriver:NewSession")
        self.call("WebDriver:SetTimeouts", script=PATIENCE_SECONDS * 1000)

    def close(self):
        try:
            self.call("Marionette:Quit", flags=["eForceQuit"])
            self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()
            self.stream.close()

    def receive(self):
        """A message is its length, a colon and JSON."""
        length = b""
        while (byte := self.stream.read(1)) != b":":
            if not byte:
                raise RuntimeError("Firefox does not answer")
            length += byte
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **parameters):
        self.last_id += 1
        message = json.dumps([0, self.last_id, command, parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise RuntimeError(f"{command}: {error['message']}")
        return result

    def display(self, width=1280, height=900):
        self.call("WebDriver:SetWindowRect", width=width, height=height)

    def open(self, url):
        self.call("WebDriver:Navigate", url=url)

    def reload(self):
        self.call("WebDriver:Refresh")

    def evaluate_once(self, expression):
        return self.call("WebDriver:ExecuteScript", script=f"return {expression}", args=[])["value"]

    def act(self, kind, actions):
        device = {"type": kind, "id": kind, "actions": actions}
        self.call("WebDriver:PerformActions", actions=[device])
        self.call("WebDriver:ReleaseActions")  # or the next click would count as a double one

    def click_at(self, x, y, times):
        click = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *click * times])

    def press(self, key):
        self.type(KEYS.get(key, key))

    def type(self, text):
        self.act("key", [{"type": kind, "value": character}
                         for character in text for kind in ("keyDown", "keyUp")])
