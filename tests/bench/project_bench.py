"""Checking all the maps of a project, beside Tiled merely opening and saving each. Usage: project_bench.py [MAPS]"""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "peers"))
import support
from timing import heading, measure, print_threads

SIDE = 150
STOREY = 10  # Rows from one floor to the next.
SPIKES = 256
KINDS = "layer:Collision=solid\nclass:spikes=hazard\nclass:player=start\nclass:goal=exit"


def write_shared_files(folder: Path) -> Path:
    random = np.random.default_rng(1)
    Image.fromarray(random.integers(0, 256, (256, 256, 3), dtype=np.uint8)).save(folder / "sheet.png")
    (folder / "sheet.tsx").write_text(
        '<tileset name="sheet" tilewidth="16" tileheight="16" tilecount="256" columns="16">\n'
        f' <image source="sheet.png" width="256" height="256"/>\n <tile id="{SPIKES - 1}" type="spikes"/>\n</tileset>\n'
    )
    settings = {"gulch.mode": "platformer", "gulch.kinds": KINDS}
    properties = [{"name": name, "type": "string", "value": value} for name, value in settings.items()]
    path = folder / "game.tiled-project"
    path.write_text(json.dumps({"folders": ["."], "properties": properties}))
    return path


def write_level(path: Path, seed: int) -> None:
    """Storeys with crates and spikes, joined by holes at alternate ends, so that the route runs through all of it."""
    random = np.random.default_rng(seed)
    walls = np.zeros((SIDE, SIDE), dtype=np.uint32)
    for storey, row in enumerate(range(STOREY - 1, SIDE, STOREY)):
        walls[row] = 1
        walls[row - 1, 10 : SIDE - 10 : 10] = random.choice([0, 1, 1, SPIKES], 13)
        if row < SIDE - 1:
            walls[row, slice(0, 3) if storey % 2 else slice(SIDE - 3, SIDE)] = 0
    art = random.integers(2, 200, (SIDE, SIDE), dtype=np.uint32)
    layers = ""
    for name, gids in (("Background", art), ("Art", art * (walls > 0)), ("Collision", walls)):
        rows = ",\n".join(",".join(map(str, row)) for row in gids.tolist())
        layers += f' <layer name="{name}" width="{SIDE}" height="{SIDE}">\n'
        layers += f'  <data encoding="csv">\n{rows}\n</data>\n </layer>\n'
    path.write_text(
        f'<map version="1.8" orientation="orthogonal" width="{SIDE}" height="{SIDE}" tilewidth="16" tileheight="16">\n'
        f' <tileset firstgid="1" source="sheet.tsx"/>\n{layers} <objectgroup name="Things">\n'
        f'  <object id="1" type="player" x="16" y="{(STOREY - 2) * 16}" width="16" height="16"/>\n'
        f'  <object id="2" type="goal" x="{(SIDE - 2) * 16}" y="{(SIDE - 2) * 16}" width="16" height="16"/>\n'
        " </objectgroup>\n</map>\n"
    )


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        project = write_shared_files(folder)
        for number in range(count):
            write_level(folder / f"level-{number}.tmx", number)
        each_in_tiled = 'for map in "$0"/*.tmx; do tiled --export-map tmx "$map" "$0/.saved" || exit; done'
        gulch, tiled = measure([support.GULCH, "check", project], ["sh", "-c", each_in_tiled, folder])
    print_threads("Tiled, which is started for each map,")
    print(f"{'':32}{heading('Gulch')}{heading('Tiled')}")
    print(f"{f'{count} maps of {SIDE} x {SIDE} cells':32}{gulch}{tiled}{tiled.seconds / gulch.seconds:7.1f}x")


if __name__ == "__main__":
    main()
