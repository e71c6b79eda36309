"""The real window under Weston, as the compositor shows it."""

import os
import subprocess
from contextlib import contextmanager

import numpy as np
from desktop import display, share_that_differs, wait_until
from PIL import Image
from support import EDITOR, SAMPLES, Scratch, run

MAP = SAMPLES / "canyon/broken-canyon.tmx"
# Before the scale. The screen is smaller than the window would like to be, and has Weston's panel at its top.
WIDTH, HEIGHT, PANEL = 1280, 800, 32


@contextmanager
def running(words, environment):
    with subprocess.Popen(words, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


class Wayland(Scratch):
    def under_x11(self):
        with display(f"{WIDTH}x{HEIGHT - PANEL}") as screen:
            words = [f"DISPLAY={screen}", f"XDG_CONFIG_HOME={self.folder}", EDITOR, MAP]
            run("env", "-u", "WAYLAND_DISPLAY", *words, "--screenshot", self.folder / "x11.png")
        return Image.open(self.folder / "x11.png").convert("RGB")

    def window_once_it_looks_as_under_x11(self, scale):
        expected = self.under_x11()
        # With no plug-ins, libdecor draws no title bar.
        own = dict.fromkeys(("XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "LIBDECOR_PLUGIN_DIR"), str(self.folder))
        environment = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")} | own
        weston = ["weston", "--backend=headless-backend.so", "--use-gl", "--no-config", "--debug", "--socket=screen"]
        self.enterContext(running([*weston, f"--width={WIDTH}", f"--height={HEIGHT}", f"--scale={scale}"], environment))
        wait_until((self.folder / "screen").exists, "Weston has started")
        environment["WAYLAND_DISPLAY"] = str(self.folder / "screen")

        def screen():
            subprocess.run(["weston-screenshooter"], env=environment, cwd=self.folder, timeout=60, check=True)
            shot = next(self.folder.glob("wayland-screenshot*.png")).rename(self.folder / "wayland.png")
            return Image.open(shot).convert("RGB")

        wait_until(lambda: screen().getbbox(), "Weston shows its desktop")
        editor = self.enterContext(running([EDITOR, MAP], environment))
        window = None

        def looks_right():
            nonlocal window
            self.assertIsNone(editor.poll())
            window = screen().crop((0, PANEL * scale, WIDTH * scale, HEIGHT * scale))
            return share_that_differs(window.reduce(scale), expected) < 0.02

        wait_until(looks_right, "the window looks as it does under X11")
        return window

    def test_scale_1(self):
        self.window_once_it_looks_as_under_x11(1)

    def test_scale_2_has_the_same_layout_and_sharper_text(self):
        menus = np.asarray(self.window_once_it_looks_as_under_x11(2).convert("L"), int)[:60, :800]
        # A picture that was merely enlarged has no such step within a pair of pixels.
        self.assertGreater((np.abs(menus[:, 0::2] - menus[:, 1::2]) > 128).sum(), 100)
