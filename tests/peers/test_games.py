"""The sample games, played on fresh exports to the ends that Gulch recorded."""

import json
import os
import shutil
import sys
import unittest

from desktop import display
from support import SAMPLES, Scratch, gulch, run

os.environ.update(SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1", PYTHONDONTWRITEBYTECODE="1")


class Games(Scratch):
    def prepare(self, game, level, export):
        folder = shutil.copytree(SAMPLES / "games" / game, self.folder / game, ignore=shutil.ignore_patterns("level.*"))
        gulch("export", level, folder / export)
        return folder

    def play_pygame(self, folder, replay):
        return json.loads(
            run("env", "SDL_VIDEODRIVER=dummy", sys.executable, folder / "main.py", replay, "--fast").stdout
        )

    def test_love_replays_the_canyon(self):
        folder = self.prepare("love", SAMPLES / "canyon/canyon.tmx", "level.lua")
        replay = SAMPLES / "canyon/canyon.replay.json"
        # After an error LÖVE shows it and waits.
        with display("800x800") as screen:
            settings = [f"DISPLAY={screen}", "SDL_VIDEODRIVER=x11", f"XDG_DATA_HOME={self.folder}"]
            ending = json.loads(run("env", *settings, "timeout", "40", "love", folder, replay, "--fast").stdout)
        recorded = json.loads(replay.read_text())["end"]
        self.assertEqual(ending, {key: recorded[key] for key in ("tick", "position", "score", "bullets")})

    def test_pygame_replays_the_platformer(self):
        folder = self.prepare("pygame", SAMPLES / "platformer/mine.tmx", "level.py")
        replay = SAMPLES / "platformer/mine.replay.json"
        recorded = json.loads(replay.read_text())["end"]
        self.assertEqual(
            self.play_pygame(folder, replay), {key: recorded[key] for key in ("tick", "status", "position")}
        )

    def test_the_route_of_a_proof_wins_in_pygame(self):
        level = SAMPLES / "platformer/tower.tmx"
        route = json.loads(gulch("check", level, "--json").stdout)["route"]
        (self.folder / "route.json").write_text(json.dumps({"keys": route}))
        ending = self.play_pygame(self.prepare("pygame", level, "level.py"), self.folder / "route.json")
        self.assertEqual((ending["status"], ending["tick"]), ("won", sum(ticks for _, ticks in route)))


if __name__ == "__main__":
    unittest.main()
