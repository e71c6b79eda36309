"""The editor in a real window under Xvfb, worked with xdotool."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab
from support import EDITOR, Word


def wait_until(condition: Callable[[], object], what: str, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting until {what}")
        time.sleep(0.02)


def share_that_differs(a: Image.Image, b: Image.Image) -> float:
    return float((np.abs(np.asarray(a, int) - np.asarray(b, int)).max(axis=2) > 48).mean())


@contextmanager
def display(size: str = "1440x900") -> Iterator[str]:
    """A new X server, by its name."""
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    with server:
        try:
            assert server.stdout
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Window:
    """A running editor. Leaving its `with` block kills it."""

    def __init__(self, screen: str, home: Path, *files: Word) -> None:
        self.screen = screen
        self.environment = os.environ | {
            "DISPLAY": screen,
            "XDG_CONFIG_HOME": str(home / "config"),
            "XDG_STATE_HOME": str(home / "state"),
        }
        self.process = subprocess.Popen([EDITOR, *files], env=self.environment)
        self.id = ""
        wait_until(self._find, "the window opens")
        self.xdotool("windowfocus", "--sync", self.id)

    def __enter__(self) -> "Window":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def _find(self) -> str:
        self.id = self.xdotool("search", "--onlyvisible", "--pid", self.process.pid, "--name", "Gulch")
        return self.id

    def xdotool(self, *words: object) -> str:
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, check=False).stdout.strip()

    def title(self) -> str:
        return self.xdotool("getwindowname", self.id)

    def wait_for_title(self, title: str) -> None:
        wait_until(lambda: self.title() == title, f"the title is {title}")

    def key(self, *keys: str) -> None:
        self.xdotool("key", "--delay", 80, *keys)

    def type(self, text: str) -> None:
        self.xdotool("type", "--", text)

    def move(self, x: int, y: int) -> None:
        self.xdotool("mousemove", x, y, "sleep", 0.1)

    def click(self, x: int, y: int, button: int = 1) -> None:
        self.move(x, y)
        self.xdotool("click", button, "sleep", 0.35)

    def drag(self, start: tuple[int, int], end: tuple[int, int], button: int = 1) -> None:
        self.move(*start)
        self.xdotool("mousedown", button, "sleep", 0.1)
        self.move(*end)
        self.xdotool("mouseup", button, "sleep", 0.35)

    def picture(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self.screen)

    def processor_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
