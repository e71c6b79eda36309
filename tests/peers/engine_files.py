"""Reads exported levels into one shape, so that each format can be held to Tiled's own export."""

import base64
import functools
import json
import os
import re
import shutil
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from support import SOURCE, Word, run

READERS = Path(__file__).with_name("readers")
FLIP_X, FLIP_Y, FLIP_DIAGONAL, TILE_NUMBER = 1 << 31, 1 << 30, 1 << 29, (1 << 28) - 1

Table = dict[str, Any]
Cell = tuple[int, int]


class Look(NamedTuple):
    """What a cell shows, however its tiles are numbered."""

    image: str
    x: int
    y: int
    flags: int


def read_lua(file: Path) -> Table:
    table: Table = json.loads(run("lua5.4", READERS / "dump.lua", file).stdout)
    return table


@functools.cache
def node_modules() -> Path:
    folder = SOURCE / "build/peers"
    wanted = Path(__file__).with_name("package.json")
    installed = folder / "node_modules/gulch-peers.json"
    if not installed.exists() or installed.read_bytes() != wanted.read_bytes():
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(wanted, folder / wanted.name)
        run("npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", cwd=folder)
        shutil.copyfile(wanted, installed)
    return installed.parent


def node(script: str, *words: Word) -> str:
    os.environ["NODE_PATH"] = str(node_modules())
    return run("node", READERS / script, *words).stdout


def layers_of(group: Table, kind: str) -> Iterator[Table]:
    for layer in group["layers"]:
        if layer["type"] == kind:
            yield layer
        if layer["type"] == "group":
            yield from layers_of(layer, kind)


def gids_of(layer: Table) -> dict[Cell, int]:
    """The cells that are not empty, of a layer in Tiled's Lua or JSON layout."""
    cells = {}
    for block in layer.get("chunks", [layer]):
        data = block["data"]
        if isinstance(data, str):
            packed = base64.b64decode(data)
            packed = zlib.decompress(packed, 47) if layer.get("compression") else packed
            data = struct.unpack(f"<{len(packed) // 4}I", packed)
        for index, gid in enumerate(data):
            if gid:
                cells[block["x"] + index % block["width"], block["y"] + index // block["width"]] = gid
    return cells


def look_of(level: Table, gid: int) -> Look:
    tileset = [entry for entry in level["tilesets"] if entry["firstgid"] <= gid & TILE_NUMBER][-1]
    tile_id, flags = (gid & TILE_NUMBER) - tileset["firstgid"], gid & ~TILE_NUMBER
    if "image" not in tileset:
        return Look(next(Path(tile["image"]).stem for tile in tileset["tiles"] if tile["id"] == tile_id), 0, 0, flags)
    row, column = divmod(tile_id, tileset["columns"])
    x = tileset["margin"] + column * (tileset["tilewidth"] + tileset["spacing"])
    y = tileset["margin"] + row * (tileset["tileheight"] + tileset["spacing"])
    return Look(Path(tileset["image"]).stem, x, y, flags)


def looks_of(level: Table) -> list[dict[Cell, Look]]:
    look = functools.cache(functools.partial(look_of, level))
    return [{cell: look(gid) for cell, gid in gids_of(layer).items()} for layer in layers_of(level, "tilelayer")]


class Section(NamedTuple):
    """A bracketed heading of a Godot scene, and the values under it as they are spelled."""

    kind: str
    heading: dict[str, str]
    values: dict[str, str]


def read_scene(file: Path) -> list[Section]:
    sections = []
    for kind, heading, body in re.findall(r"^\[(\w+) (.*)\]$((?:\n(?!\[).*)*)", file.read_text(), re.MULTILINE):
        attributes = {key: json.loads(text) for key, text in re.findall(r'(\w+)=("(?:\\.|[^"\\])*"|\d+)', heading)}
        parts = re.split(r"^([\w:/]+) = ", body, flags=re.MULTILINE)
        sections.append(Section(kind, attributes, dict(zip(parts[1::2], map(str.strip, parts[2::2]), strict=True))))
    return sections


def scene_looks(sections: list[Section]) -> list[dict[Cell, Look]]:
    """Decodes each tile_map_data. A tile that its source does not declare is an error."""
    by_id = {section.heading["id"]: section for section in sections if "id" in section.heading}

    def follow(reference: str) -> Section:
        return by_id[reference.split('"')[1]]

    @functools.cache
    def look(tile_set: str, source_id: int, column: int, row: int, alternative: int) -> Look:
        source = follow(follow(tile_set).values[f"sources/{source_id}"]).values
        assert f"{column}:{row}/{alternative & 0xFFF}" in source
        margin, gap, size = (
            [int(number) for number in source[key].removeprefix("Vector2i(").removesuffix(")").split(",")]
            for key in ("margins", "separation", "texture_region_size")
        )
        flips = ((0x1000, FLIP_X), (0x2000, FLIP_Y), (0x4000, FLIP_DIAGONAL))
        image = Path(follow(source["texture"]).heading["path"]).stem
        x, y = margin[0] + column * (size[0] + gap[0]), margin[1] + row * (size[1] + gap[1])
        return Look(image, x, y, sum(flag for bit, flag in flips if alternative & bit))

    layers = []
    for section in sections:
        if section.heading.get("type") == "TileMapLayer":
            data = base64.b64decode(section.values.get("tile_map_data", '"AAA="').split('"')[1])
            assert data[:2] == b"\0\0"
            cells = struct.iter_unpack("<hhHHHH", data[2:])
            layers.append({(x, y): look(section.values["tile_set"], *tile) for x, y, *tile in cells})
    return layers
