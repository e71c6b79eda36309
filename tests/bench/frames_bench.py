"""Game frames at 1024x768: `gulch bench` beside pygame at its best, and beside one plain copy of the frame."""

import ctypes
import json
import os
import tempfile
import time
import xml.etree.ElementTree as ET
from collections.abc import Callable
from pathlib import Path

import pygame
import support

WIDTH, HEIGHT = SCREEN = 1024, 768
FRAMES = 4000
ROUNDS = 3
Draw = Callable[[int, int], object]


class Level:
    """A map with one embedded tileset and CSV layers."""

    def __init__(self, path: Path) -> None:
        self.root = ET.parse(path).getroot()
        for layer in self.root.findall("imagelayer"):
            self.root.remove(layer)
        image = next(self.root.iter("image"))
        image.set("source", str(path.parent / image.attrib["source"]))
        sheet = pygame.image.load(image.attrib["source"]).convert_alpha()
        self.side = side = int(self.root.attrib["tilewidth"])
        self.sky = pygame.Color(self.root.attrib["backgroundcolor"])
        corners = [(x, y) for y in range(0, sheet.get_height(), side) for x in range(0, sheet.get_width(), side)]
        tiles = [fastest_form(sheet.subsurface(corner, (side, side))) for corner in corners]
        width = int(self.root.attrib["width"])
        self.cells: dict[tuple[int, int], list[pygame.Surface]] = {}
        for data in self.root.iter("data"):
            for index, gid in enumerate(map(int, (data.text or "").split(","))):
                if gid:
                    self.cells.setdefault((index % width, index // width), []).append(tiles[(gid & 0xFFFFFFF) - 1])

    def camera_path(self) -> list[tuple[int, int]]:
        """The path that `gulch bench` takes."""

        def bounced(axis: int, speed: int) -> list[int]:
            places = [cell[axis] * self.side for cell in self.cells]
            start = min(places)
            room = max(places) + self.side - start - SCREEN[axis]
            return [start + abs((speed * frame + room * 3 // 2) % (2 * room) - room) for frame in range(FRAMES)]

        return list(zip(bounced(0, 6), bounced(1, 3), strict=True))

    def draw(self, target: pygame.Surface, x: int, y: int, part: pygame.Rect) -> None:
        side, cells = self.side, self.cells
        columns = range((x + part.left) // side, (x + part.right - 1) // side + 1)
        rows = range((y + part.top) // side, (y + part.bottom - 1) // side + 1)
        places = [(tile, (c * side - x, r * side - y)) for r in rows for c in columns for tile in cells.get((c, r), ())]
        target.blits(places, doreturn=False)

    def save(self, path: Path, backdrop: Path | None) -> Path:
        root = ET.fromstring(ET.tostring(self.root))
        if backdrop:
            layer = ET.Element("imagelayer", parallaxx="0.5", parallaxy="0.5", repeatx="1", repeaty="1")
            ET.SubElement(layer, "image", source=str(backdrop))
            root.insert(list(root).index(next(root.iter("layer"))), layer)
        ET.ElementTree(root).write(path)
        return path


def fastest_form(tile: pygame.Surface) -> pygame.Surface:
    if pygame.surfarray.array_alpha(tile).min() == 255:
        return tile.convert()
    tile = tile.copy()
    tile.set_alpha(255, pygame.RLEACCEL)
    return tile


def scrolled_opaque_buffer(level: Level, screen: pygame.Surface) -> Draw:
    buffer, last = screen.copy(), [-(10**6), 0]

    def draw(x: int, y: int) -> None:
        dx, dy = x - last[0], y - last[1]
        last[:] = x, y
        buffer.scroll(-dx, -dy)
        across = pygame.Rect(WIDTH - dx if dx > 0 else 0, 0, abs(dx), HEIGHT)
        down = pygame.Rect(0, HEIGHT - dy if dy > 0 else 0, WIDTH, abs(dy))
        for gap in across, down:
            buffer.set_clip(gap)
            buffer.fill(level.sky)
            level.draw(buffer, x, y, buffer.get_clip())
        buffer.set_clip(None)
        screen.blit(buffer, (0, 0))

    return draw


def redrawn_tiles(level: Level, screen: pygame.Surface, backdrop: pygame.Surface | None) -> Draw:
    def draw(x: int, y: int) -> None:
        if backdrop:
            left, top = -(x // 2 % WIDTH), -(y // 2 % HEIGHT)
            screen.blits([(backdrop, (left + dx, top + dy)) for dy in (0, HEIGHT) for dx in (0, WIDTH)], doreturn=False)
        else:
            screen.fill(level.sky)
        level.draw(screen, x, y, screen.get_rect())

    return draw


def microseconds(draw: Draw, path: list[tuple[int, int]]) -> float:
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        for x, y in path:
            draw(x, y)
        times.append((time.perf_counter() - start) / len(path) * 1e6)
    return min(times)


def ours(level: Path) -> tuple[float, float, float]:
    """The whole frame with ring, and the tile update with ring and with full."""
    runs = [json.loads(support.gulch("bench", level, "--json").stdout) for _ in range(ROUNDS)]

    def best(strategy: str, figure: str) -> float:
        return float(min(run[strategy][figure] for run in runs))

    return best("ring", "frame_us"), best("ring", "tiles_us"), best("full", "tiles_us")


def main(folder: Path) -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    screen = pygame.display.set_mode(SCREEN, depth=32)
    real = support.OUTSIDE and support.OUTSIDE / "levels/super-sam-world/level.tmx"
    file = real or support.SAMPLES / "platformer/tower.tmx"
    level = Level(file)
    path = level.camera_path()
    corners = pygame.image.frombuffer(bytes(range(0, 240, 20)), (2, 2), "RGB")
    backdrop = pygame.transform.smoothscale(corners, SCREEN).convert()
    pygame.image.save(backdrop, folder / "backdrop.png")

    source, target = (ctypes.create_string_buffer(bytes([fill]) * (4 * WIDTH * HEIGHT)) for fill in (1, 2))
    copy = microseconds(lambda _x, _y: ctypes.memmove(target, source, len(source)), path)
    flat, ring_tiles, full_tiles = ours(level.save(folder / "flat.tmx", None))
    parallax, _, _ = ours(level.save(folder / "parallax.tmx", folder / "backdrop.png"))
    print("Threads: 1 on each side.")
    print(f"{file.parent.name}/{file.name}, in microseconds a frame")
    print(f"{'':<44}{'ring':>8}{'other':>8}{'other/ring':>12}")
    for name, ring, other in [
        ("flat sky; a plain copy", flat, copy),
        ("flat sky; pygame, scrolled opaque buffer", flat, microseconds(scrolled_opaque_buffer(level, screen), path)),
        ("flat sky; pygame, RLEACCEL tiles", flat, microseconds(redrawn_tiles(level, screen, None), path)),
        ("parallax; a plain copy", parallax, copy),
        ("parallax; pygame, RLEACCEL tiles", parallax, microseconds(redrawn_tiles(level, screen, backdrop), path)),
        ("tile update; full", ring_tiles, full_tiles),
    ]:
        print(f"{name:<44}{ring:>8.1f}{other:>8.1f}{other / ring:>11.2f}x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
