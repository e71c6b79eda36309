"""However the program is killed while it writes, a file is the old one or the new one, whole."""

import random
import shutil
import subprocess
import time

from support import GULCH, SAMPLES, Scratch, gulch

SIDE = 400
KILLS_EACH = 50


class Kills(Scratch):
    def large_map(self, generator):
        shutil.copy(SAMPLES / "canyon/desert.png", self.folder)
        cells = ",".join(str(generator.randint(1, 32)) for _ in range(SIDE * SIDE))
        path = self.folder / "large.tmx"
        path.write_text(
            f'<map orientation="orthogonal" width="{SIDE}" height="{SIDE}" tilewidth="16" tileheight="16">'
            '<tileset firstgid="1" name="desert" tilewidth="16" tileheight="16"><image source="desert.png"/></tileset>'
            f'<layer name="a" width="{SIDE}" height="{SIDE}"><data encoding="csv">{cells}</data></layer></map>'
        )
        return path

    def test_200_kills_leave_whole_files(self):
        generator = random.Random(1)
        source = self.large_map(generator)
        outcomes = set()
        for extension in ("tmx", "tmj", "lua", "ldtk"):
            target = self.folder / f"out.{extension}"
            start = time.perf_counter()
            gulch("export", source, target)
            seconds = time.perf_counter() - start
            new, old = target.read_bytes(), b"the old file\n" * 1000
            for _ in range(KILLS_EACH):
                target.write_bytes(old)
                words = [GULCH, "export", "--force", source, target]
                with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
                    time.sleep(generator.uniform(0, 1.3 * seconds))
                    process.kill()
                found = target.read_bytes()
                self.assertTrue(found in (old, new), f"{target.name} is damaged")
                outcomes.add(found == new)
        self.assertEqual(outcomes, {False, True}, "the kills must fall on both sides of the write")
