"""Times every export of a 2048x2048 map of four layers, beside Tiled where it has the same one."""

import argparse
import shutil
import tempfile
from pathlib import Path

import numpy
from support import GULCH, SAMPLES, Word
from timing import heading, measure, print_threads

# Ours, its extension, and Tiled's.
FORMATS = [
    ("csv", "csv", ["csv"]),
    ("lua", "lua", ["lua", "--embed-tilesets"]),
    ("phaser", "json", ["json", "--embed-tilesets", "--detach-templates"]),
    ("py", "py", None),
    ("h", "h", None),
    ("tscn", "tscn", None),
    ("ldtk", "ldtk", None),
]


def make_map(folder: Path, side: int) -> Path:
    """A full ground layer under three that are sparser and sparser. One tile in fifty is flipped."""
    random = numpy.random.default_rng(side)
    layers = ""
    for index, share in enumerate((1, 0.25, 0.1, 0.02)):
        gids = random.integers(1, 33, (side, side)) | (random.random((side, side)) < 0.02) << 31
        rows = (gids * (random.random((side, side)) < share)).tolist()
        text = ",\n".join(",".join(map(str, row)) for row in rows)
        layers += (
            f'<layer name="{index}" width="{side}" height="{side}"><data encoding="csv">\n{text}\n</data></layer>\n'
        )
    shutil.copy(SAMPLES / "canyon/desert.png", folder)
    file = folder / f"map{side}.tmx"
    file.write_text(
        f'<map version="1.8" orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">\n'
        '<tileset firstgid="1" name="desert" tilewidth="16" tileheight="16"><image source="desert.png"/></tileset>\n'
        f"{layers}</map>\n"
    )
    return file


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=2048, help="of the map, in cells")
    parser.add_argument("--only", nargs="+", metavar="FORMAT")
    arguments = parser.parse_args()

    print_threads("Tiled")
    print(f"{'format':8}{'1/4 area':>10}{heading('Gulch')}{heading('Tiled')}{'speed':>8}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small, large = make_map(folder, arguments.side // 2), make_map(folder, arguments.side)
        for ours, extension, theirs in FORMATS:
            if arguments.only and ours not in arguments.only:
                continue
            commands: list[list[Word]] = [
                [GULCH, "export", source, folder / f"{source.stem}.{extension}", "--format", ours]
                for source in (small, large)
            ]
            if theirs:
                commands.append(["tiled", "--export-map", *theirs, large, folder / f"tiled.{extension}"])
            quarter, cost, *peers = measure(*commands)
            line = f"{ours:8}{quarter.seconds:8.3f} s{cost}"
            line += "".join(f"{peer}{peer.seconds / cost.seconds:7.1f}x" for peer in peers)
            print(line, flush=True)


if __name__ == "__main__":
    main()
