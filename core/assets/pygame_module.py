"""A level exported by Gulch. MAP is its data; draw() and picture() show it with pygame."""

from __future__ import annotations

import base64
import functools
import math
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from pygame import Surface

FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
TILE_NUMBER = TURN_120 - 1

Table = dict[str, Any]
Pair = tuple[float, float]
Colour = tuple[float, ...]


def draw(surface: Surface, camera: Pair = (0, 0), time_ms: int = 0, parallax: bool = True) -> None:
    """Draws the visible layers, with the map pixel `camera` at the top left of `surface`."""
    origin = MAP.get("parallaxorigin", {"x": 0, "y": 0})
    centre_x = camera[0] + surface.get_width() / 2 - origin["x"] if parallax else 0
    centre_y = camera[1] + surface.get_height() / 2 - origin["y"] if parallax else 0
    painters = {"tilelayer": _draw_tiles, "objectgroup": _draw_objects, "imagelayer": _draw_image}
    for layer, style in _visible_layers(MAP, _Style()):
        x = style.x + (1 - style.parallax_x) * centre_x - camera[0]
        y = style.y + (1 - style.parallax_y) * centre_y - camera[1]
        painters[layer["type"]](surface, layer, style._replace(x=x, y=y), time_ms)


def picture(background: str = "#00000000") -> Surface:
    """The whole map, as `gulch render` draws its tiles and images. pygame blends exactly only over an opaque colour."""
    import pygame

    x, y, width, height = MAP["placement"]["picture"]
    surface = pygame.Surface((width, height), pygame.SRCALPHA)
    surface.fill(background)
    draw(surface, (x, y), parallax=False)
    return surface


def foot_of(x: int, y: int) -> Pair:
    """The map pixel at the bottom left of a cell's box, where its tile stands."""
    grid = MAP["placement"]
    first, across, down = grid["feet"][y % 2 * 2 + x % 2], grid["two_across"], grid["two_down"]
    return first[0] + x // 2 * across[0] + y // 2 * down[0], first[1] + x // 2 * across[1] + y // 2 * down[1]


@functools.cache
def tileset_of(gid: int) -> Table:
    tileset: Table = [entry for entry in MAP["tilesets"] if entry["firstgid"] <= gid & TILE_NUMBER][-1]
    return tileset


@functools.cache
def tile_of(gid: int) -> Table:
    """What its tileset says about a tile: properties, animation, collision shapes."""
    tileset = tileset_of(gid)
    tile_id = (gid & TILE_NUMBER) - tileset["firstgid"]
    return next((tile for tile in tileset["tiles"] if tile["id"] == tile_id), {"id": tile_id})


@functools.cache
def tile_image(gid: int) -> Surface:
    """A tile's pixels, flipped as its gid says."""
    import pygame

    tileset, tile = tileset_of(gid), tile_of(gid)
    if "image" in tile:
        image = _load(tile["image"]).subsurface(tile.get("x", 0), tile.get("y", 0), tile["width"], tile["height"])
    else:
        row, column = divmod(tile["id"], tileset["columns"])
        width, height, margin, spacing = (tileset[key] for key in ("tilewidth", "tileheight", "margin", "spacing"))
        corner = margin + column * (width + spacing), margin + row * (height + spacing)
        image = _load(tileset["image"]).subsurface(corner, (width, height))
    if gid & FLIP_DIAGONAL and MAP["orientation"] != "hexagonal":
        image = pygame.transform.flip(pygame.transform.rotate(image, 90), False, True)
    return pygame.transform.flip(image, bool(gid & FLIP_X), bool(gid & FLIP_Y))


class _Style(NamedTuple):
    """What a layer has of its own and from its groups."""

    x: float = 0
    y: float = 0
    parallax_x: float = 1
    parallax_y: float = 1
    colour: Colour = (255, 255, 255, 255)


def _visible_layers(group: Table, outer: _Style) -> Iterator[tuple[Table, _Style]]:
    for layer in group["layers"]:
        if not layer["visible"]:
            continue
        red, green, blue, alpha = (*layer.get("tintcolor", (255, 255, 255)), 255)[:4]
        tint = red, green, blue, alpha * layer["opacity"]
        style = _Style(
            outer.x + layer["offsetx"],
            outer.y + layer["offsety"],
            outer.parallax_x * layer["parallaxx"],
            outer.parallax_y * layer["parallaxy"],
            tuple(outer.colour[channel] * tint[channel] / 255 for channel in range(4)),
        )
        yield from _visible_layers(layer, style) if layer["type"] == "group" else [(layer, style)]


def _draw_tiles(surface: Surface, layer: Table, style: _Style, time_ms: int) -> None:
    left, top, right, bottom = _cells_near(-style.x, -style.y, *surface.get_size())
    cells = [
        (x, y, gid)
        for block in layer.get("chunks", [layer])
        for y in range(max(top, block["y"]), min(bottom, block["y"] + block["height"]))
        for x in range(max(left, block["x"]), min(right, block["x"] + block["width"]))
        if (gid := block["data"][(y - block["y"]) * block["width"] + x - block["x"]])
    ]
    if MAP["orientation"] in ("orthogonal", "oblique"):
        step_x, step_y = -1 if "left" in MAP["renderorder"] else 1, -1 if "up" in MAP["renderorder"] else 1
        cells.sort(key=lambda cell: (cell[1] * step_y, cell[0] * step_x))
    else:
        cells.sort(key=lambda cell: foot_of(cell[0], cell[1])[::-1])
    for x, y, gid in cells:
        image, corner_x, corner_y = _cell_sprite(_shown(gid, time_ms), style.colour)
        foot_x, foot_y = foot_of(x, y)
        surface.blit(image, (_nearest(style.x + foot_x + corner_x), _nearest(style.y + foot_y + corner_y)))


def _cells_near(x: float, y: float, width: int, height: int) -> tuple[int, int, int, int]:
    """The edges of a block of cells that holds each one whose tile may show in these pixels."""
    grid, reach = MAP["placement"], _reach()
    (first_x, first_y), (across_x, across_y), (down_x, down_y) = grid["feet"][0], grid["two_across"], grid["two_down"]
    scale = 2 / (across_x * down_y - across_y * down_x)
    corners = [
        (x + dx - first_x, y + dy - first_y) for dx in (-reach, width + reach) for dy in (-reach, height + reach)
    ]
    columns = [int((dx * down_y - dy * down_x) * scale) for dx, dy in corners]
    rows = [int((dy * across_x - dx * across_y) * scale) for dx, dy in corners]
    return min(columns) - 1, min(rows) - 1, max(columns) + 2, max(rows) + 2


@functools.cache
def _reach() -> int:
    """How far from its foot a tile can show."""
    reach: int = max(MAP["tilewidth"], MAP["tileheight"])
    for tileset in MAP["tilesets"]:
        sides = [tileset["tilewidth"], tileset["tileheight"]]
        sides += [tile.get(side, 0) for tile in tileset["tiles"] for side in ("width", "height")]
        reach = max(reach, max(sides) + max(map(abs, tileset["tileoffset"].values())))
    return reach


def _shown(gid: int, time_ms: int) -> int:
    """The gid that an animation shows at this time."""
    tile = tile_of(gid)
    frames = tile.get("animation", ())
    if frames and all(frame["duration"] > 0 for frame in frames):
        time_ms %= sum(frame["duration"] for frame in frames)
    for frame in frames:
        time_ms -= frame["duration"]
        if time_ms < 0 or frame["duration"] <= 0:
            return int(gid - tile["id"] + frame["tileid"])
    return gid


@functools.cache
def _cell_sprite(gid: int, colour: Colour) -> tuple[Surface, float, float]:
    """A tile as a cell shows it, and its top left corner from the cell's foot."""
    tileset, natural = tileset_of(gid), tile_image(gid).get_size()
    width, height = (MAP["tilewidth"], MAP["tileheight"]) if tileset["tilerendersize"] == "grid" else natural
    turn = 60 * bool(gid & FLIP_DIAGONAL) + 120 * bool(gid & TURN_120) if MAP["orientation"] == "hexagonal" else 0
    image = _sprite(gid, width, height, turn, colour)
    x = tileset["tileoffset"]["x"] * width / natural[0] + (width - image.get_width()) / 2
    y = tileset["tileoffset"]["y"] * height / natural[1] - (height + image.get_height()) / 2
    return image, x, y


@functools.cache
def _sprite(gid: int, width: float, height: float, degrees: float, colour: Colour) -> Surface:
    import pygame

    image = tile_image(gid)
    if tileset_of(gid)["fillmode"] == "preserve-aspect-fit":
        scale = min(width / image.get_width(), height / image.get_height())
        width, height = image.get_width() * scale, image.get_height() * scale
    image = pygame.transform.scale(image, (_nearest(abs(width)), _nearest(abs(height))))
    return _tinted(pygame.transform.rotate(image, -degrees), colour)


def _draw_objects(surface: Surface, layer: Table, style: _Style, time_ms: int) -> None:
    objects = [item for item in layer["objects"] if item["visible"] and "gid" in item]
    if layer["draworder"] == "topdown":
        objects.sort(key=lambda item: item["y"])
    for item in objects:
        colour = (*style.colour[:3], style.colour[3] * item.get("opacity", 1))
        image = _sprite(_shown(item["gid"], time_ms), item["width"], item["height"], item["rotation"], colour)
        x, y = item["centre"][0] - image.get_width() / 2, item["centre"][1] - image.get_height() / 2
        surface.blit(image, (_nearest(style.x + x), _nearest(style.y + y)))


def _draw_image(surface: Surface, layer: Table, style: _Style, _time_ms: int) -> None:
    if not layer["image"]:
        return
    image = _tinted(_load(layer["image"]), style.colour)
    x, y, (width, height) = _nearest(style.x), _nearest(style.y), image.get_size()
    for top in range(y % -height, surface.get_height(), height) if layer["repeaty"] else [y]:
        for left in range(x % -width, surface.get_width(), width) if layer["repeatx"] else [x]:
            surface.blit(image, (left, top))


@functools.cache
def _load(name: str) -> Surface:
    import pygame

    image = pygame.image.load(Path(__file__).parent / name)
    # Unlike convert_alpha(), this needs no window.
    converted = pygame.Surface(image.get_size(), pygame.SRCALPHA)
    converted.blit(image, (0, 0))
    return converted


@functools.cache
def _tinted(image: Surface, colour: Colour) -> Surface:
    import pygame

    tinted = image.copy()
    tinted.fill([min(255, max(0, round(channel))) for channel in colour], special_flags=pygame.BLEND_RGBA_MULT)
    return tinted


def _nearest(value: float) -> int:
    return math.floor(value + 0.5)


def _unpack(text: str) -> list[int]:
    packed = zlib.decompress(base64.b64decode(text))
    return list(struct.unpack(f"<{len(packed) // 4}I", packed))


MAP: Table = {}
