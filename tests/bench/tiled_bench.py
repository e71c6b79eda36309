"""Opening and saving Tiled maps, beside Tiled itself. Usage: tiled_bench.py [SIDE_IN_CELLS]"""

import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "peers"))
import support

LAYERS = 4


def write_csv_map(folder: Path, side: int) -> Path:
    """A full ground of varied tiles under ever sparser layers, a few of their tiles flipped."""
    random = np.random.default_rng(1)
    Image.fromarray(random.integers(0, 256, (256, 256, 3), dtype=np.uint8)).save(folder / "sheet.png")
    path = folder / "large.tmx"
    with path.open("w") as file:
        file.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n'
            f'<map version="1.8" orientation="orthogonal" width="{side}" height="{side}" '
            'tilewidth="16" tileheight="16">\n'
            ' <tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" tilecount="256" columns="16">\n'
            '  <image source="sheet.png" width="256" height="256"/>\n </tileset>\n'
        )
        for layer in range(LAYERS):
            gids = random.integers(1, 257, (side, side), dtype=np.uint32)
            gids[random.random((side, side)) < 0.01] |= 0x80000000
            gids[random.random((side, side)) >= 0.5**layer] = 0
            rows = ",\n".join(",".join(map(str, row)) for row in gids.tolist())
            file.write(f' <layer id="{layer + 1}" name="Layer {layer}" width="{side}" height="{side}">\n')
            file.write(f'  <data encoding="csv">\n{rows}\n</data>\n </layer>\n')
        file.write("</map>\n")
    return path


def ask_tiled_for_zlib(csv: Path) -> Path:
    """Tiled has no option for the encoding. It saves every layer in that of the last one it read."""
    last = '<layer width="1" height="1"><data encoding="base64" compression="zlib">eJxjYGBgAAAABAAB</data></layer>'
    path = csv.with_stem("mixed")
    path.write_text(csv.read_text().replace("</map>", last + "</map>"))
    return path


def write_object_map(folder: Path, count: int) -> Path:
    objects = "".join(
        f'  <object id="{n}" name="thing {n}" x="{n * 7 % 4000}.5" y="{n * 13 % 4000}" width="16" height="24">\n'
        f'   <properties>\n    <property name="health" type="int" value="{n % 100}"/>\n   </properties>\n  </object>\n'
        for n in range(1, count + 1)
    )
    path = folder / "objects.tmx"
    path.write_text(
        '<map version="1.8" orientation="orthogonal" width="256" height="256" tilewidth="16" tileheight="16">\n'
        f' <objectgroup id="1" name="Things">\n{objects} </objectgroup>\n</map>\n'
    )
    return path


def tiled_export(source: Path, target: Path) -> list[support.Word]:
    return ["tiled", "--export-map", "json" if target.suffix == ".tmj" else "tmx", source, target]


def compare(title: str, ours: Sequence[support.Word], theirs: Sequence[support.Word]) -> None:
    gulch, tiled = support.measure([support.GULCH, "export", *ours], 3), support.measure(theirs, 1)
    print(
        f"{title:<24}{gulch.seconds:7.3f} s {gulch.megabytes:5.0f} MB{tiled.seconds:9.3f} s {tiled.megabytes:5.0f} MB"
        f"{tiled.seconds / gulch.seconds:8.1f}x{gulch.megabytes / tiled.megabytes:9.0%}",
        flush=True,
    )


def time_corpus(command: Callable[[Path], Sequence[support.Word]]) -> float:
    maps = [entry.path for entry in support.corpus() if entry.tiled_is_reference]
    start = time.perf_counter()
    for path in maps:
        support.run(*command(path))
    return time.perf_counter() - start


def main() -> None:
    side = int(sys.argv[1]) if len(sys.argv) > 1 else 2048
    with tempfile.TemporaryDirectory(prefix="gulch-bench-") as name:
        folder = Path(name)
        csv, objects = write_csv_map(folder, side), write_object_map(folder, 50_000)
        zlib, json = folder / "zlib.tmx", folder / "large.tmj"
        out, theirs = folder / "out.tmx", folder / "theirs.tmx"
        print(f"{side}x{side} cells, {LAYERS} layers, {csv.stat().st_size / 2**20:.0f} MB as CSV")
        print(f"{'Open and save':<24}{'Gulch':>18}{'Tiled':>20}{'speed':>9}{'memory':>9}")
        compare("CSV", [csv, out], tiled_export(csv, theirs))
        compare("CSV to zlib", [csv, zlib, "--encoding", "zlib"], tiled_export(ask_tiled_for_zlib(csv), theirs))
        print(f"  files: {zlib.stat().st_size / 2**20:.1f} MB and {theirs.stat().st_size / 2**20:.1f} MB")
        compare("zlib", [zlib, out], tiled_export(zlib, theirs))
        compare("CSV to TMJ", [csv, json], tiled_export(csv, folder / "theirs.tmj"))
        compare("50,000 objects", [objects, out], tiled_export(objects, theirs))
        if support.OUTSIDE:
            gulch = time_corpus(lambda path: [support.GULCH, "export", path, out])
            tiled = time_corpus(lambda path: tiled_export(path, theirs))
            print(f"{'The corpus':<24}{gulch:7.3f} s{tiled:18.3f} s{tiled / gulch:17.1f}x")


if __name__ == "__main__":
    main()
