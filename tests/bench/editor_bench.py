"""The real window under Xvfb: how soon a large map shows, beside Tiled, and what an idle editor costs."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from desktop import Window, display, wait_until
from PIL import Image, ImageGrab
from support import EDITOR, SAMPLES, Word
from tiled_bench import write_csv_map
from timing import print_threads

MAGENTA = (255, 0, 255)
IDLE_SECONDS = 10


def paint_tiles_magenta(folder: Path) -> None:
    """So that the map is easy to tell from the rest of a window."""
    for sheet in folder.glob("*.png"):
        with Image.open(sheet) as image:
            size = image.size
        Image.new("RGB", size, MAGENTA).save(sheet)


def seconds_until_shown(screen: str, home: Path, *words: Word) -> float:
    def shown() -> bool:
        red, green, blue = np.asarray(ImageGrab.grab(xdisplay=screen))[::8, ::8].transpose(2, 0, 1)
        # More than a tileset panel could hold.
        return bool(((red > 180) & (green < 80) & (blue > 180)).mean() > 0.08)

    wait_until(lambda: not shown(), "the last window has gone")
    environment = os.environ | {"DISPLAY": screen, "QT_QPA_PLATFORM": "xcb", "XDG_CONFIG_HOME": str(home)}
    start = time.perf_counter()
    with subprocess.Popen(words, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(shown, "the map shows")
            return time.perf_counter() - start
        finally:
            process.kill()


def main() -> None:
    print_threads("Tiled's own code")
    with tempfile.TemporaryDirectory() as name, display() as screen:
        folder = Path(name)
        (folder / "mapeditor.org").mkdir()
        (folder / "mapeditor.org/tiled.conf").write_text("[Install]\nCheckForUpdates=false\nDisplayNews=false\n")
        for side in (200, 2048):
            large = write_csv_map(folder, side)
            paint_tiles_magenta(folder)
            ours = min(seconds_until_shown(screen, folder, EDITOR, large) for _ in range(3))
            tiled = min(seconds_until_shown(screen, folder, "tiled", "--new-instance", large) for _ in range(3))
            print(
                f"{side}x{side}, four layers, shown after: Gulch {ours:.2f} s, Tiled {tiled:.2f} s, {tiled / ours:.1f}x"
            )

        with Window(screen, folder, SAMPLES / "canyon/canyon.tmx") as window:
            time.sleep(3)
            before = window.processor_seconds()
            time.sleep(IDLE_SECONDS)
            print(f"Idle for {IDLE_SECONDS} s: {window.processor_seconds() - before:.2f} s of processor time")


if __name__ == "__main__":
    main()
