"""Carts that Gulch writes, read by independent code and run in Lua against a stand-in for PICO-8."""

import hashlib
import json
import random
import shutil
import unittest
import xml.etree.ElementTree as ET
from collections import Counter
from pathlib import Path

from PIL import Image
from support import SAMPLES, Scratch, gulch, outside, run

STAND_IN = Path(__file__).parent / "readers/pico8.lua"
CRISIS = ("--group", "2x2", "--regions", "4x16", "--floor", "15", "--kinds", "32=solid,34=breakable")


def memory_of(picture):
    data = Image.open(picture).convert("RGBA").tobytes()
    pixels = zip(data[0::4], data[1::4], data[2::4], data[3::4], strict=True)
    return bytes((a & 3) << 6 | (r & 3) << 4 | (g & 3) << 2 | b & 3 for r, g, b, a in pixels)


def write_canyon(file, regions, weights):
    """Regions of 4 x 16, side by side: 1 is solid and 2 breakable."""
    Image.new("RGBA", (32, 16), "#ab5236").save(file.with_name("tiles.png"))

    def kind(name, more=""):
        return f'<properties><property name="gulch.kind" value="{name}"/>{more}</properties>'

    cells = ",".join(str(cell) for y in range(16) for region in regions for cell in region[y])
    objects = "".join(
        f'<object x="{64 * n}" y="0" width="64" height="256">'
        + kind("region", f'<property name="gulch.weight" value="{weight}"/>')
        + "</object>"
        for n, weight in enumerate(weights)
    )
    size = f'width="{4 * len(regions)}" height="16"'
    file.write_text(
        f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">'
        '<properties><property name="gulch.mode" value="canyon"/><property name="gulch.ammo" value="-1"/></properties>'
        '<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="tiles.png"/>'
        f'<tile id="0">{kind("solid")}</tile><tile id="1">{kind("breakable")}</tile></tileset>'
        f'<layer {size}><data encoding="csv">{cells}</data></layer><objectgroup>{objects}</objectgroup></map>'
    )


class NewCarts(Scratch):
    def play(self, level, keys, seed=1):
        cart = self.folder / "new.p8.png"
        cart.unlink(missing_ok=True)
        gulch("export", level, cart)
        memory = memory_of(cart)
        self.assertEqual(memory[0x8006:0x801A], hashlib.sha1(memory[:0x8000]).digest())
        (self.folder / "memory").write_bytes(memory)
        (self.folder / "code.lua").write_bytes(memory[0x4300:0x8000].rstrip(b"\0"))
        done = run("lua5.4", STAND_IN, self.folder / "code.lua", self.folder / "memory", str(seed), keys)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def test_the_loader_follows_the_rules(self):
        for seed in range(4):
            dice = random.Random(seed)
            regions = [[dice.choices([0, 1, 2], [90, 2, 8], k=4) for _ in range(16)] for _ in range(16)]
            write_canyon(self.folder / "level.tmx", regions, [1] * 16)
            keys = "." + "".join(dice.choices("LRFS", [2, 2, 3, 1], k=600))
            frames = self.play(self.folder / "level.tmx", keys, seed)
            bands, shot, x, row = list(frames[0]["bands"]), set(), 6, 0

            def at(x, row, regions=regions, bands=bands, shot=shot):
                if not 0 <= x < 12:
                    return 1
                if row == 0 or (x, row) in shot:
                    return 0
                return regions[bands[(row - 1) // 16][x // 4]][15 - (row - 1) % 16][x % 4]

            for key, frame in zip(keys, frames, strict=True):
                dx, drow = {"L": (-1, 0), "R": (1, 0), "F": (0, 1)}.get(key, (0, 0))
                if not at(x + dx, row + drow):
                    x, row = x + dx, row + drow
                    if drow and row > 16 and row % 16 == 2:
                        bands.append(frame["bands"][1])
                hits = [ahead for ahead in range(row + 1, row + 4) if at(x, ahead)]
                if key == "S" and hits and at(x, hits[0]) == 2:
                    shot.add((x, hits[0]))
                self.assertEqual((frame["x"], frame["distance"]), (x, row))
                self.assertEqual([len(band) for band in frame["bands"]], [3, 3])
            self.assertGreater(row, 32)

    def test_weights_decide_and_numbers_stay_small_on_a_long_walk(self):
        write_canyon(self.folder / "level.tmx", [[[0] * 4] * 16] * 3, [3e9, 0, 1e9])
        frames = self.play(self.folder / "level.tmx", "F" * 2500)
        slots = Counter(slot for frame in frames[::16] for slot in frame["bands"][1])
        self.assertEqual(frames[-1]["distance"], 2500)
        self.assertEqual(slots[1], 0)
        self.assertAlmostEqual(slots[0] / slots.total(), 0.75, delta=0.08)

    def test_the_floor_comes_first_then_far_to_near_with_the_player_in_view(self):
        for frame in self.play(SAMPLES / "canyon/canyon.tmx", "FFFLLLLLLFFRRRRRRRRRRRRFFFF"):
            drawn = frame["drawn"]
            floor = [call for call in drawn if len(call) == 5 and call[0] == 120 and call[4] == 8]
            self.assertEqual(drawn[: len(floor)], floor)
            self.assertLessEqual(min(call[3] for call in floor), 0)
            self.assertGreaterEqual(max(call[3] for call in floor) + 16, 128)
            heights = [call[3] if len(call) == 5 else call[1] for call in drawn[len(floor) :]]
            self.assertEqual(heights, sorted(heights))
            (player,) = [call for call in drawn if len(call) == 2]
            self.assertTrue(all(0 <= place < 128 for place in player), player)

    def test_another_map_gets_a_viewer(self):
        frames = self.play(SAMPLES / "platformer/pit.tmx", "RRR")
        self.assertEqual(frames[-1]["drawn"][0][:4], [0, 0, -6, 0])


class RealCarts(Scratch):
    def copy(self, relative):
        return Path(shutil.copyfile(outside(relative), self.folder / Path(relative).name))

    def test_canyon_crisis_is_imported_fixed_and_written_back(self):
        cart = self.copy("levels/canyon-crisis/regions.p8")
        before, level = cart.read_text().splitlines(), self.folder / "level.tmx"
        self.assertIn("519 of 3,375", gulch("import", cart, level, *CRISIS).stdout)
        report = json.loads(gulch("check", cart, "--json", *CRISIS, status=1).stdout)
        self.assertEqual((report["bands"], report["bands_with_ammo_trap"]), (3375, 519))

        gulch("fix", level, "-o", level)
        self.assertIn("is safe", gulch("export", level, cart).stdout)
        gulch("check", cart, *CRISIS)
        after = cart.read_text().splitlines()
        start = before.index("__map__")
        self.assertEqual(after[:start], before[:start])
        self.assertEqual([line[240:] for line in after], [line[240:] for line in before])

    def test_an_edit_of_a_picture_cart_changes_one_byte_and_the_checksum(self):
        cart, level = self.copy("corpus/pico8/aquova/rally8.p8.png"), self.folder / "level.tmx"
        before, picture = memory_of(cart), Image.open(cart).convert("RGBA").tobytes()
        gulch("import", cart, level)
        tree = ET.parse(level)
        data = tree.find("layer/data")
        data.text = "201," + data.text.split(",", 1)[1]
        tree.write(level)
        gulch("export", level, cart)

        expected = bytearray(before)
        expected[0x2000] = 200
        expected[0x8006:0x801A] = hashlib.sha1(expected[:0x8000]).digest()
        self.assertEqual(memory_of(cart), expected)
        self.assertEqual([b >> 2 for b in Image.open(cart).tobytes()], [b >> 2 for b in picture])

    def test_tiled_draws_an_imported_map_as_gulch_does(self):
        level = self.folder / "level.tmx"
        gulch("import", self.copy("corpus/pico8/aquova/starmoovalley.p8"), level, "--group", "2x2")
        gulch("render", level, self.folder / "ours.png")
        run("tmxrasterizer", level, self.folder / "theirs.png")
        ours, theirs = (Image.open(self.folder / name).convert("RGBA") for name in ("ours.png", "theirs.png"))
        self.assertEqual(ours.tobytes(), theirs.tobytes())


if __name__ == "__main__":
    unittest.main()
