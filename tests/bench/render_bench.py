"""`gulch render` beside Tiled's tmxrasterizer: time, and the size of the PNG."""

import random
import tempfile
from pathlib import Path

import support
from PIL import Image
from timing import RUNS, measure, print_threads

SIDE = 4096


def scattered_map(path: Path, sheet: Path, tile: int) -> Path:
    """Four layers of random tiles, the lowest full, for a picture of SIDE pixels square."""
    with Image.open(sheet) as image:
        tiles = (image.width // tile) * (image.height // tile)
    cells, rng = SIDE // tile, random.Random(1)
    size = f'width="{cells}" height="{cells}"'
    layers = ""
    for share in 1, 0.3, 0.1, 0.05:
        gids = ",".join(str(rng.randint(1, tiles) if rng.random() < share else 0) for _ in range(cells * cells))
        layers += f'<layer {size}><data encoding="csv">{gids}</data></layer>'
    grid = f'tilewidth="{tile}" tileheight="{tile}"'
    tileset = f'<tileset firstgid="1" name="art" {grid}><image source="{sheet}"/></tileset>'
    path.write_text(f'<map orientation="orthogonal" {size} {grid}>{tileset}{layers}</map>')
    return path


def painted_sheet(path: Path) -> Path:
    """Smooth colours with grain, which pack far worse than pixel art."""
    rng = random.Random(2)
    blots = Image.frombytes("RGB", (32, 32), rng.randbytes(32 * 32 * 3)).resize((512, 512), Image.Resampling.BICUBIC)
    Image.blend(blots, Image.frombytes("RGB", blots.size, rng.randbytes(512 * 512 * 3)), 0.03).save(path)
    return path


def compare(name: str, maps: list[Path], folder: Path, runs: int = RUNS) -> None:
    ours = theirs = 0.0
    our_bytes = their_bytes = 0
    our_png, their_png = folder / "ours.png", folder / "theirs.png"
    for level in maps:
        gulch, tiled = measure(
            [support.GULCH, "render", level, our_png], ["tmxrasterizer", level, their_png], runs=runs
        )
        ours += gulch.seconds
        theirs += tiled.seconds
        our_bytes += our_png.stat().st_size
        their_bytes += their_png.stat().st_size
    print(f"{name:<36}{ours:>8.3f} s{theirs:>8.3f} s{theirs / ours:>8.1f}x{our_bytes / their_bytes:>10.2f}x")


def main(folder: Path) -> None:
    print_threads("tmxrasterizer")
    print(f"{'':<36}{'Gulch':>10}{'Tiled':>10}{'faster':>9}{'PNG size':>11}")
    for name, sheet, tile in [
        ("16-pixel tiles", support.SAMPLES / "canyon/desert.png", 16),
        ("64-pixel tiles", support.SAMPLES / "platformer/mesa.png", 64),
        ("painted 32-pixel tiles", painted_sheet(folder / "painted.png"), 32),
    ]:
        compare(f"{SIDE}x{SIDE}, {name}", [scattered_map(folder / "map.tmx", sheet, tile)], folder)
    if support.OUTSIDE:
        maps = [entry.path for entry in support.corpus() if entry.tiled_is_reference]
        compare(f"{len(maps)} real maps", maps, folder, runs=1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
