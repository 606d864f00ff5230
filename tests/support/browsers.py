"""Real browsers, worked as a person works them, through their own remote protocols."""

import base64
import json
import os
import socket
import time
from contextlib import contextmanager
from itertools import count

from benchmarks.browser import (
    CHROMIUM_NAMES,
    DRAWING_FLAGS,
    FIREFOX_NAMES,
    FIREFOX_SETTINGS,
    QUIET_FLAGS,
    find,
)
from benchmarks.screen import running
from tests.support.live import require

PATIENCE = 30
MOUSE_BUTTONS = "left", "middle", "right"
FIREFOX_SHIFT = "\ue008"
KEYS = {  # Each has its code for Chromium, and for Firefox.
    "Tab": (9, "\ue004"),
    "Enter": (13, "\ue006"),
    " ": (32, " "),
    "ArrowLeft": (37, "\ue012"),
    "ArrowUp": (38, "\ue013"),
    "ArrowRight": (39, "\ue014"),
    "ArrowDown": (40, "\ue015"),
}


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)
    return found


class Chromium:
    def __init__(self, commands, answers):
        self._commands, self._answers, self._ids, self._session = commands, answers, count(1), {}
        target = self._call("Target.createTarget", url="about:blank")
        self._session = self._call("Target.attachToTarget", flatten=True, **target)

    def _call(self, method, **params):
        message = {"id": next(self._ids), "method": method, "params": params, **self._session}
        self._commands.write(json.dumps(message).encode() + b"\0")
        while True:
            text = bytearray()
            while (byte := self._answers.read(1)) != b"\0":
                assert byte, "Chromium has ended"
                text += byte
            if (answer := json.loads(text)).get("id") == message["id"]:
                assert "error" not in answer, answer
                return answer["result"]

    def open(self, url, width, height, *, touch=False):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": touch}
        self._call("Emulation.setDeviceMetricsOverride", **size)
        self._call("Emulation.setTouchEmulationEnabled", enabled=touch)
        self._call("Page.navigate", url=url)

    def value(self, script):
        found = self._call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in found, found
        return found["result"].get("value")

    def click(self, x, y, button="left"):
        for kind in ("mousePressed", "mouseReleased"):
            self._call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, clickCount=1)

    def touch(self, x, y, seconds=0):
        self._call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
        time.sleep(seconds)
        self._call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def key(self, key, *, shift=False):
        text = {"Enter": "\r"}.get(key, key if len(key) == 1 else "")
        code = KEYS[key][0] if key in KEYS else ord(key.upper())
        event = {"key": key, "text": text, "windowsVirtualKeyCode": code, "modifiers": 8 * shift}
        for kind in ("keyDown", "keyUp"):
            self._call("Input.dispatchKeyEvent", type=kind, **event)

    def screenshot(self):
        return base64.b64decode(self._call("Page.captureScreenshot")["data"])


class Firefox:
    def __init__(self, stream):
        self._stream, self._ids = stream, count(1)
        self._read()
        self._call("NewSession")

    def _read(self):
        length = b"".join(iter(lambda: self._stream.read(1).strip(b":"), b""))
        return json.loads(self._stream.read(int(length)))

    def _call(self, command, **params):
        text = json.dumps([0, next(self._ids), f"WebDriver:{command}", params]).encode()
        self._stream.write(b"%d:%s" % (len(text), text))
        self._stream.flush()
        *_, error, result = self._read()
        assert not error, error
        return result.get("value") if isinstance(result, dict) else result

    def _point(self, kind, x, y, button=0, seconds=0):
        steps = [
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
            {"type": "pointerDown", "button": button},
            {"type": "pause", "duration": round(1000 * seconds)},
            {"type": "pointerUp", "button": button},
        ]
        pointer = {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}}
        self._call("PerformActions", actions=[pointer | {"actions": steps}])

    def open(self, url, width, height, *, touch=False):
        """Its window has a least width of about 450 pixels."""
        self._call("SetWindowRect", width=width, height=height)
        self._call("Navigate", url=url)

    def value(self, script):
        return self._call("ExecuteScript", script=f"return {script}", args=[])

    def click(self, x, y, button="left"):
        self._point("mouse", x, y, MOUSE_BUTTONS.index(button))

    def touch(self, x, y, seconds=0):
        self._point("touch", x, y, seconds=seconds)

    def key(self, key, *, shift=False):
        keys = [FIREFOX_SHIFT] * shift + [KEYS[key][1] if key in KEYS else key]
        steps = [{"type": kind, "value": it} for kind in ("keyDown", "keyUp") for it in keys]
        self._call("PerformActions", actions=[{"type": "key", "id": "keys", "actions": steps}])

    def screenshot(self):
        return base64.b64decode(self._call("TakeScreenshot", full=False))


@contextmanager
def chromium(folder):
    require(program := find(CHROMIUM_NAMES))
    pipes = [folder / "commands", folder / "answers"]
    for pipe in pipes:
        os.mkfifo(pipe)
    flags = "--headless", "--no-sandbox", "--remote-debugging-pipe", f"--user-data-dir={folder}"
    # It takes its commands on descriptor 3, and answers on 4.
    shell = ["sh", "-c", 'exec 3<"$0" 4>"$1"; shift; exec "$@"', *pipes]
    with (
        running([*shell, program, *QUIET_FLAGS, *DRAWING_FLAGS, *flags]),
        pipes[0].open("wb", buffering=0) as commands,
        pipes[1].open("rb") as answers,
    ):
        yield Chromium(commands, answers)


@contextmanager
def firefox(folder):
    require(program := find(FIREFOX_NAMES))
    settings = FIREFOX_SETTINGS | {"marionette.port": 0}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
    (folder / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
    with running(command, environment={"HOME": str(folder)}):
        told = folder / "MarionetteActivePort"
        port = int(wait_for(lambda: told.exists() and told.read_text()))
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as connection:
            yield Firefox(connection.makefile("rwb"))
