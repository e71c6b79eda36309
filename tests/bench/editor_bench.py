"""The real window under Xvfb: how soon a large map shows, beside Tiled, and what an idle editor costs."""

import ctypes
import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from desktop import Window, display, wait_until
from PIL import Image
from support import EDITOR, SAMPLES, Word
from tiled_bench import write_csv_map
from timing import print_threads

MAGENTA = (255, 0, 255)
IDLE_SECONDS = 10
WIDTH, HEIGHT = 1440, 900
RUNS = 5


class XImage(ctypes.Structure):
    _fields_ = (("sizes", ctypes.c_int * 4), ("data", ctypes.c_void_p))


def paint_tiles_magenta(folder: Path) -> None:
    """So that the map is easy to tell from the rest of a window."""
    for sheet in folder.glob("*.png"):
        with Image.open(sheet) as image:
            size = image.size
        Image.new("RGB", size, MAGENTA).save(sheet)


class Watcher:
    """Looks at a few rows of a screen. Grabbing all of it would take as long as what is being timed."""

    def __init__(self, screen: str) -> None:
        self.screen = screen
        self.xlib = ctypes.CDLL("libX11.so.6")
        self.xlib.XOpenDisplay.restype = ctypes.POINTER(ctypes.c_char)
        self.xlib.XGetImage.restype = ctypes.POINTER(XImage)
        self.display = self.xlib.XOpenDisplay(screen.encode())
        self.root = ctypes.c_ulong(self.xlib.XDefaultRootWindow(self.display))

    def row(self, y: int) -> bytes:
        all_planes, z_pixmap = ctypes.c_long(-1), 2
        image = self.xlib.XGetImage(self.display, self.root, 0, y, WIDTH, 1, all_planes, z_pixmap)
        pixels = ctypes.string_at(image.contents.data, WIDTH * 4)
        self.xlib.XDestroyImage(image)
        return pixels

    def sees_the_map(self) -> bool:
        rows = b"".join(self.row(y) for y in range(50, HEIGHT, 100))
        blue, green, red, _ = np.frombuffer(rows, np.uint8).reshape(-1, 4).T
        # More than a tileset panel could hold.
        return bool(((red > 180) & (green < 80) & (blue > 180)).mean() > 0.08)


def cost_until_shown(watcher: Watcher, home: Path, *words: Word) -> tuple[float, float]:
    """In seconds: on the clock, and of the processor."""
    wait_until(lambda: not watcher.sees_the_map(), "the last window has gone")
    environment = os.environ | {"DISPLAY": watcher.screen, "QT_QPA_PLATFORM": "xcb", "XDG_CONFIG_HOME": str(home)}
    before, start = os.times(), time.perf_counter()
    with subprocess.Popen(words, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            while not watcher.sees_the_map():
                assert time.perf_counter() < start + 60, "the map does not show"
                time.sleep(0.004)
            seconds = time.perf_counter() - start
        finally:
            process.kill()
    after = os.times()
    return seconds, after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    print_threads("Tiled's own code")
    with tempfile.TemporaryDirectory() as name, display(f"{WIDTH}x{HEIGHT}") as screen:
        folder, watcher = Path(name), Watcher(screen)
        (folder / "mapeditor.org").mkdir()
        (folder / "mapeditor.org/tiled.conf").write_text("[Install]\nCheckForUpdates=false\nDisplayNews=false\n")
        for side in (200, 2048):
            large = write_csv_map(folder, side)
            paint_tiles_magenta(folder)
            programs: dict[str, list[Word]] = {
                "Gulch": ["env", EDITOR, large],
                "Gulch on emulated OpenGL": ["env", "GULCH_OPENGL=1", EDITOR, large],
                "Tiled": ["env", "tiled", "--new-instance", large],
            }
            rounds = [[cost_until_shown(watcher, folder, *words) for words in programs.values()] for _ in range(RUNS)]
            best = [min(costs) for costs in zip(*rounds, strict=True)]
            print(f"{side}x{side}, four layers, shown after:")
            for program, (seconds, cpu) in zip(programs, best, strict=True):
                print(f"  {program:<26}{seconds:.3f} s ({cpu:.2f} s of CPU), {best[-1][0] / seconds:.1f}x")

        with Window(screen, folder, SAMPLES / "canyon/canyon.tmx") as window:
            time.sleep(3)
            before = window.processor_seconds()
            time.sleep(IDLE_SECONDS)
            print(f"Idle for {IDLE_SECONDS} s: {window.processor_seconds() - before:.2f} s of processor time")


if __name__ == "__main__":
    main()
