"""The real window, with a real mouse and keyboard."""

import os
import shutil
import subprocess
import time
from pathlib import Path
from unittest import mock

import numpy as np
from desktop import Window, display, share_that_differs, wait_until
from PIL import Image
from support import EDITOR, GULCH, SAMPLES, Scratch, gulch, run

SAND = (0xFF, 0xCC, 0xAA)
REGION_ROWS = 16


def sand_in(picture):
    """Where the left half of the window, which holds the canvas, shows the regions' floor."""
    pixels = np.asarray(picture.convert("RGB"))
    return np.argwhere((pixels[:, : pixels.shape[1] // 2] == SAND).all(axis=2))


class RealWindow(Scratch):
    def setUp(self):
        super().setUp()
        shutil.copytree(SAMPLES / "canyon", self.folder, dirs_exist_ok=True)
        self.map = self.folder / "broken-canyon.tmx"
        self.screen = self.enterContext(display())

    def click_cells(self, window, *cells):
        wait_until(lambda: len(sand_in(window.picture())) > 10_000, "the map is drawn")
        # The first region begins at cell [1, 1].
        sand = sand_in(window.picture())
        top, left = sand.min(axis=0)
        side = round((sand[:, 0].max() - top) / REGION_ROWS)
        for x, y in cells:
            window.click(left + (x - 1) * side + side // 2, top + (y - 1) * side + side // 2)

    def test_paint_get_killed_recover_save_and_open_in_tiled(self):
        gulch("check", self.map, status=1)
        with Window(self.screen, self.folder, self.map) as window:
            window.wait_for_title("broken-canyon.tmx - Gulch")
            window.key("e")
            self.click_cells(window, (6, 7), (14, 6))
            window.wait_for_title("broken-canyon.tmx* - Gulch")

            def kept_both():
                kept = list(self.folder.glob("state/gulch/unsaved/*/map.tmx"))
                return kept and subprocess.run([GULCH, "check", *kept], capture_output=True).returncode == 0

            wait_until(kept_both, "both edits are kept")
        gulch("check", self.map, status=1)

        with Window(self.screen, self.folder) as window:
            wait_until(lambda: window.key("Return") or "*" in window.title(), "the edits are back")
            window.key("ctrl+q")
            wait_until(lambda: window.key("Return") or window.process.poll() is not None, "it saves and quits")
            self.assertEqual(window.process.returncode, 0)
        gulch("check", self.map)
        self.assertFalse(list(self.folder.glob("state/gulch/unsaved/*")))
        run("tiled", "--export-map", "json", self.map, self.folder / "by-tiled.tmj")
        gulch("check", self.folder / "by-tiled.tmj")

    def test_screenshot(self):
        shot = self.folder / "shot.png"
        run("env", f"DISPLAY={self.screen}", EDITOR, self.map, "--screenshot", shot)
        with Image.open(shot) as picture:
            self.assertGreater(len(sand_in(picture)), 10_000)
        missing = run("env", f"DISPLAY={self.screen}", EDITOR, "none.tmx", "--screenshot", shot, status=2)
        self.assertIn("none.tmx: there is no such file", missing.stderr)

    def test_it_looks_the_same_with_and_without_opengl(self):
        pictures = []
        for opengl in ("1", ""):
            with (
                mock.patch.dict(os.environ, GULCH_OPENGL=opengl),
                Window(self.screen, self.folder / opengl, self.map) as window,
            ):
                window.key("e")
                self.click_cells(window, (6, 7), (14, 6))
                window.wait_for_title("broken-canyon.tmx* - Gulch")
                loaded = Path(f"/proc/{window.process.pid}/maps").read_text()
                self.assertEqual("libGLX_mesa" in loaded, bool(opengl))
                time.sleep(1)
                pictures.append(window.picture())
        self.assertLess(share_that_differs(*pictures), 0.005)

    def test_it_draws_itself_again_once_uncovered_or_resized(self):
        with Window(self.screen, self.folder, self.map) as window:
            wait_until(lambda: len(sand_in(window.picture())) > 10_000, "the map is drawn")
            window.xdotool("windowunmap", "--sync", window.id)
            wait_until(lambda: not len(sand_in(window.picture())), "the window is hidden")
            window.xdotool("windowmap", "--sync", window.id)
            wait_until(lambda: len(sand_in(window.picture())) > 10_000, "the map is back")
            window.xdotool("windowsize", "--sync", window.id, 1001, 603)
            wait_until(lambda: window.picture().getbbox() == (0, 0, 1001, 603), "it fills its new size")

    def test_without_opengl_it_draws_for_itself_even_if_asked_for_it(self):
        shot = self.folder / "shot.png"
        too_old = ["GULCH_OPENGL=1", "MESA_GL_VERSION_OVERRIDE=2.1", f"DISPLAY={self.screen}"]
        for surroundings in (too_old, ["-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"]):
            run("env", *surroundings, f"XDG_CONFIG_HOME={self.folder}", EDITOR, self.map, "--screenshot", shot)
            with Image.open(shot) as picture:
                self.assertEqual(picture.size, (1440, 900))
                self.assertGreater(len(sand_in(picture)), 10_000)
            shot.unlink()

    def test_without_a_display_it_points_to_the_commands(self):
        bare = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
        done = subprocess.run([GULCH], env=bare, capture_output=True, text=True)
        self.assertEqual(done.returncode, 2)
        self.assertIn("no display", done.stderr)
        self.assertIn("gulch check", done.stderr)
