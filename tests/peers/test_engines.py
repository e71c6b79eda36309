"""Each export, loaded by the real reader where there is one, beside Tiled's own export of the same map."""

import csv
import functools
import importlib.util
import json
import os
import shutil
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.sax.saxutils import quoteattr

import numpy
from engine_files import (
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    READERS,
    TILE_NUMBER,
    gids_of,
    layers_of,
    look_of,
    looks_of,
    node,
    read_lua,
    read_scene,
    scene_looks,
)
from PIL import Image
from support import OUTSIDE, SAMPLES, Scratch, corpus, gulch, outside, run

os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

_out = tempfile.TemporaryDirectory(prefix="gulch-exports-")
OUT = Path(_out.name)
COLLIDERS = "gulch.colliders"
HOSTILE = 'a"b\'c\\d\n]] ]=] */ ??/ """ %s {0} ,é\t--\r'


@functools.cache
def maps():
    """The samples, and one real map for each set of features. Python has no zstd."""
    real = {
        entry.features: entry.path
        for entry in (corpus() if OUTSIDE else [])
        if entry.tiled_is_reference and "zstd" not in entry.features
    }
    return sorted(SAMPLES.glob("*/*.tmx")) + list(real.values())


def for_all(work, sources=None):
    with ThreadPoolExecutor() as pool:
        sources = maps() if sources is None else sources
        return list(zip(sources, pool.map(work, sources), strict=True))


def place(source, maker, extension):
    folder = OUT / f"{maps().index(source)}-{maker}-{extension}"
    folder.mkdir(exist_ok=True)
    return folder / f"level{maps().index(source)}.{extension}"


@functools.cache
def exported(source, extension, *options):
    gulch("export", source, place(source, "gulch", extension), *options)
    return place(source, "gulch", extension)


def by_tiled(source, extension):
    options = ["--embed-tilesets", "--detach-templates"] if extension == "lua" else []
    run("tiled", "--export-map", extension, *options, source, place(source, "tiled", extension))
    return place(source, "tiled", extension)


@functools.cache
def reference(source):
    return read_lua(by_tiled(source, "lua"))


def objects_of(level):
    return [item for layer in layers_of(level, "objectgroup") for item in layer["objects"]]


def without_colliders(level):
    return {**level, "layers": [layer for layer in level["layers"] if layer["name"] != COLLIDERS]}


def named_as_copies(looks):
    """An image that had to be copied is named after the export and itself."""
    return [{cell: look._replace(image=look.image.split(".")[-1]) for cell, look in layer.items()} for layer in looks]


def without_turns(level):
    """What is left of the flags in an engine that cannot turn hexagons."""
    kept = FLIP_X | FLIP_Y | (0 if level["orientation"] == "hexagonal" else FLIP_DIAGONAL)
    return [{cell: look._replace(flags=look.flags & kept) for cell, look in cells.items()} for cells in looks_of(level)]


def import_level(file):
    spec = importlib.util.spec_from_file_location(file.stem, file)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def compile_and_print(headers, compiler, folder):
    includes = "".join(f'#include "{file}"\n' for file in [*headers, READERS / "print_level.h"])
    calls = "".join(f"print_level(&{file.stem}_map);\n" for file in headers)
    (folder / "main.c").write_text(f"{includes}int main(void) {{\n{calls}return 0;\n}}\n")
    run(*compiler, "-Wall", "-Wextra", "-pedantic", "-Werror", folder / "main.c", "-o", folder / "main")
    return [json.loads(line) for line in run(folder / "main").stdout.splitlines()]


COMPILERS = (["gcc", "-std=c99", "-xc"], ["g++", "-std=c++11", "-xc++"])


class Exports(Scratch):
    def assert_same_cells(self, ours, theirs):
        """As assertEqual, which takes minutes to describe large dictionaries."""
        self.assertEqual(len(ours), len(theirs))
        for index, (mine, other) in enumerate(zip(ours, theirs, strict=True)):
            self.assertEqual(sorted(mine.items() ^ other.items())[:4], [], f"tile layer {index}")

    def assert_holds(self, ours, theirs, path=""):
        """Ours has all that Tiled's has. Tiled keeps six digits."""
        if isinstance(theirs, dict):
            for key, value in theirs.items():
                self.assertIn(key, ours, path)
                self.assert_holds(ours[key], value, f"{path}.{key}")
        elif isinstance(theirs, list) and theirs:
            self.assertEqual(len(ours), len(theirs), path)
            for index, value in enumerate(theirs):
                self.assert_holds(ours[index], value, f"{path}[{index}]")
        elif isinstance(theirs, float):
            self.assertAlmostEqual(ours, theirs, delta=abs(theirs) * 1e-5, msg=path)
        elif theirs != [] and (ours, theirs) != ([], ""):  # Tiled 1.8 takes a class with no members for text.
            self.assertEqual(ours, theirs, path)

    def test_csv_equals_tileds(self):
        def files(file):
            return {path.name: path.read_bytes() for path in file.parent.iterdir()}

        def tiled_keeps_all(level):
            """It writes layers of one name to one file."""
            names = [layer["name"].lower() for layer in layers_of(level, "tilelayer")]
            return 0 < len(names) == len(set(names))

        with_tiles = [source for source, level in for_all(reference) if tiled_keeps_all(level)]
        for source, (ours, theirs) in for_all(lambda it: (exported(it, "csv"), by_tiled(it, "csv")), with_tiles):
            with self.subTest(source):
                self.assertEqual(files(ours).keys(), files(theirs).keys())
                self.assertTrue(files(ours) == files(theirs))

    def test_lua_has_tileds_tiles_and_objects(self):
        def tileset(entry):
            # Tiled makes up colours for old terrains, and an animation from one old game's properties.
            tiles = [tile for tile in entry["tiles"] if "animation-frame0" not in tile.get("properties", {})]
            terrains = [terrain["wangtiles"] for terrain in entry["wangsets"]]
            return {**entry, "tiles": tiles, "wangsets": terrains, "firstgid": None, "grid": None}

        def comparable(level):
            def look(item):
                return {**item, "gid": list(look_of(level, item["gid"]))} if "gid" in item else item

            # Tiled 1.8 forgets an image's repeats when it embeds tilesets.
            apart = ("layers", "objects", "data", "chunks", "encoding", "compression", "repeatx", "repeaty")
            apart += ("width", "height")
            kinds = ("tilelayer", "objectgroup", "imagelayer", "group")
            layers = [layer for kind in kinds for layer in layers_of(level, kind)]
            return {
                "layers": [{key: layer[key] for key in layer if key not in apart} for layer in layers],
                "objects": [look(item) for item in objects_of(level)],
                "tilesets": {entry["name"]: tileset(entry) for entry in level["tilesets"]},
                **{key: level[key] for key in ("orientation", "width", "height", "tilewidth", "properties")},
            }

        for source, (ours, theirs) in for_all(lambda it: (read_lua(exported(it, "lua")), reference(it))):
            with self.subTest(source):
                self.assert_same_cells(looks_of(ours), looks_of(theirs))
                self.assert_holds(comparable(without_colliders(ours)), comparable(theirs))

    def test_lua_numbers_sheets_as_sti_counts_them(self):
        for source, level in for_all(lambda it: read_lua(exported(it, "lua"))):
            counted = 1
            for tileset in level["tilesets"]:
                if "image" in tileset:
                    self.assertEqual(tileset["firstgid"], counted, source)
                counted += tileset["tilecount"]

    def test_phaser_reads_every_cell(self):
        flags = {
            (0, False): 0,
            (0, True): FLIP_X,
            (2, True): FLIP_Y,
            (2, False): FLIP_X | FLIP_Y,
            (3, True): FLIP_DIAGONAL,
            (1, False): FLIP_DIAGONAL | FLIP_X,
            (3, False): FLIP_DIAGONAL | FLIP_Y,
            (1, True): FLIP_DIAGONAL | FLIP_X | FLIP_Y,
        }
        files = for_all(lambda it: exported(it, "json", "--format", "phaser"))
        lines = node("phaser.js", *(file for _, file in files)).splitlines()
        for (source, file), line in zip(files, lines, strict=True):
            with self.subTest(source):
                parsed, written = json.loads(line), json.loads(file.read_text())
                look = functools.cache(functools.partial(look_of, written))
                cells = [
                    {
                        (x + stored.get("startx", 0), y + stored.get("starty", 0)): look(gid | flags[turns, flipped])
                        for x, y, gid, turns, flipped in layer["cells"]
                    }
                    for layer, stored in zip(parsed["layers"], layers_of(written, "tilelayer"), strict=True)
                    if layer["name"] != COLLIDERS
                ]
                self.assertEqual([text for text in parsed["warnings"] if "not tile size multiple" not in text], [])
                self.assert_same_cells(named_as_copies(cells), named_as_copies(without_turns(reference(source))))
                boxes = [layer["objects"] for layer in written["layers"] if layer["name"] == "gulch.shapes"]
                expected = objects_of(reference(source)) + (boxes[0] if boxes else [])
                self.assertEqual(
                    [(item["name"], item["type"], "gid" in item) for item in parsed["objects"]],
                    [(item["name"], item["type"], "gid" in item) for item in expected],
                )

    def test_phaser_collides_with_the_solids_of_the_check(self):
        for source in SAMPLES / "canyon/canyon.tmx", SAMPLES / "platformer/mine.tmx":
            with self.subTest(source):
                game = read_lua(exported(source, "lua"))["gulch"]
                solids = [
                    [index % game["width"], index // game["width"]]
                    for index, kinds in enumerate(game["kinds"])
                    if kinds & game["bits"]["solid"]
                ]
                layer = json.loads(node("phaser.js", exported(source, "json", "--format", "phaser")))["layers"][-1]
                self.assertEqual(layer["name"], COLLIDERS)
                self.assertTrue(solids and layer["solids"] == solids)

    def test_header_compiles_as_c_and_cpp(self):
        headers = for_all(lambda it: exported(it, "h"))
        for compiler in COMPILERS:
            printed = compile_and_print([file for _, file in headers], compiler, self.folder)
            for (source, _), layers in zip(headers, printed, strict=True):
                with self.subTest(source, compiler=compiler[0]):
                    kept = json.loads(exported(source, "tmj", "--encoding", "csv").read_text())
                    self.assert_same_cells(
                        [gids_of(layer) for layer in layers if layer["type"] == "tilelayer"],
                        [gids_of(layer) for layer in layers_of(kept, "tilelayer")],
                    )
                    self.assertEqual(sum(layer["objects"] for layer in layers), len(objects_of(reference(source))))

    def test_godot_scene_has_every_cell_and_object(self):
        for source, file in for_all(lambda it: exported(it, "tscn")):
            with self.subTest(source):
                scene, level = read_scene(file), reference(source)
                self.assert_same_cells(named_as_copies(scene_looks(scene)), named_as_copies(without_turns(level)))
                self.assertEqual(sum("metadata/tiled_id" in part.values for part in scene), len(objects_of(level)))
                paths = {"."}
                for heading in [part.heading for part in scene if part.kind == "node"][1:]:
                    self.assertIn(heading["parent"], paths)
                    path = f"{heading['parent']}/{heading['name']}".removeprefix("./")
                    self.assertNotIn(path, paths)
                    paths.add(path)
                for part in scene:
                    if part.kind == "ext_resource":
                        self.assertTrue((file.parent / part.heading["path"]).exists())

    def test_ldtk_fits_its_schema_and_has_every_cell(self):
        schema = outside("corpus/ldtk/JSON_SCHEMA.json")
        square = [
            source
            for source, level in for_all(reference)
            if level["orientation"] == "orthogonal" and level["tilewidth"] == level["tileheight"]
        ]
        files = for_all(lambda it: exported(it, "ldtk"), square)
        self.assertEqual(node("schema.js", schema, *(file for _, file in files)), "")
        for source, file in files:
            with self.subTest(source):
                level, theirs = json.loads(file.read_text())["levels"][0], reference(source)
                grid, found = theirs["tilewidth"], set()
                for layer in level["layerInstances"]:
                    for tile in layer["gridTiles"]:
                        y, x = divmod(tile["d"][0], layer["__cWid"])
                        self.assertEqual(tile["px"], [x * grid, y * grid])
                        cell = x + level["worldX"] // grid, y + level["worldY"] // grid
                        found.add((cell, Path(layer["__tilesetRelPath"]).stem.split(".")[-1], *tile["src"], tile["f"]))
                # The others are cut into several squares.
                sheets = [entry for entry in theirs["tilesets"] if "image" in entry]
                plain = {Path(entry["image"]).stem for entry in sheets}
                plain -= {Path(entry["image"]).stem for entry in sheets if entry["tilewidth"] != entry["tileheight"]}
                wanted = {
                    (cell, image, x, y, bool(flags & FLIP_X) + 2 * bool(flags & FLIP_Y))
                    for cells in looks_of(theirs)
                    for cell, (image, x, y, flags) in cells.items()
                    if image in plain
                }
                self.assertEqual(sorted(wanted - found)[:4], [])
                entities = sum(len(layer["entityInstances"]) for layer in level["layerInstances"])
                self.assertEqual(entities, len(objects_of(theirs)))

    def test_pygame_draws_the_picture_of_gulch_render(self):
        import pygame

        def both(source):
            # The module draws no outlines, and pygame samples a turned or scaled tile in its own way.
            level = json.loads(exported(source, "json", "--format", "phaser").read_text())
            for layer in layers_of(level, "objectgroup"):
                layer["objects"] = [item for item in layer["objects"] if is_plain_tile(level, item)]
            plain = place(source, "gulch", "json").with_name("plain.tmj")
            plain.write_text(json.dumps(level))
            gulch("export", plain, place(source, "gulch", "py"))
            gulch("render", plain, place(source, "gulch", "png"))
            return place(source, "gulch", "py"), place(source, "gulch", "png")

        def is_plain_tile(level, item):
            if "gid" not in item or item["rotation"] or item["x"] % 1 or item["y"] % 1:
                return False
            tileset = [entry for entry in level["tilesets"] if entry["firstgid"] <= item["gid"] & TILE_NUMBER][-1]
            tile_id = (item["gid"] & TILE_NUMBER) - tileset["firstgid"]
            tile = next((tile for tile in tileset.get("tiles", []) if tile["id"] == tile_id), {})
            size = tile.get("imagewidth", tileset["tilewidth"]), tile.get("imageheight", tileset["tileheight"])
            return size == (item["width"], item["height"])

        small = [
            source
            for source, level in for_all(reference)
            if level["width"] * level["tilewidth"] * level["height"] * level["tileheight"] < 8_000_000
        ]
        for source, (module, png) in for_all(both, small):
            with self.subTest(source):
                drawn = import_level(module).picture("#406080")
                ours = numpy.asarray(Image.frombytes("RGB", drawn.get_size(), pygame.image.tostring(drawn, "RGB")))
                with Image.open(png) as rendered:
                    theirs = Image.alpha_composite(
                        Image.new("RGBA", rendered.size, "#406080"), rendered.convert("RGBA")
                    )
                self.assertEqual(drawn.get_size(), theirs.size)
                self.assertLessEqual(numpy.abs(ours - numpy.asarray(theirs.convert("RGB"), dtype=numpy.int16)).max(), 4)


class HostileNames(Scratch):
    """A name with quotes, newlines and comment ends comes back from each real reader as it was."""

    def export(self, name, *options):
        shutil.copy(SAMPLES / "canyon/desert.png", self.folder)
        text = quoteattr(HOSTILE)
        properties = (
            f'<properties><property name={text} value={text}/><property name="name" value={text}/></properties>'
        )
        (self.folder / "map.tmx").write_text(f"""
            <map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">{properties}
             <tileset firstgid="1" name={text} tilewidth="16" tileheight="16">
              <image source="desert.png"/><tile id="0">{properties}</tile>
             </tileset>
             <layer name={text} width="2" height="1"><data encoding="csv">1,2</data></layer>
             <objectgroup name={text}><object name={text} type={text}>{properties}</object></objectgroup>
            </map>""")
        gulch("export", self.folder / "map.tmx", self.folder / name, *options)
        return self.folder / name

    def test_lua_and_python(self):
        for level in read_lua(self.export("level.lua")), import_level(self.export("level.py")).MAP:
            self.assertEqual(level["properties"][HOSTILE], HOSTILE)
            self.assertEqual([level["tilesets"][0]["name"], objects_of(level)[0]["type"]], [HOSTILE] * 2)

    def test_header(self):
        for compiler in COMPILERS:
            layers = compile_and_print([self.export("level.h")], compiler, self.folder)[0]
            self.assertEqual(bytes.fromhex(layers[0]["name"]).decode(), HOSTILE)

    def test_csv(self):
        with self.export("level.csv").open(newline="") as file:
            self.assertEqual(list(csv.reader(file)), [[HOSTILE, "1"]])

    def test_phaser(self):
        parsed = json.loads(node("phaser.js", self.export("level.json", "--format", "phaser")))
        self.assertEqual([parsed["layers"][0]["name"], parsed["objects"][0]["type"]], [HOSTILE] * 2)

    def test_godot(self):
        nodes = [part for part in read_scene(self.export("level.tscn")) if part.kind == "node"]
        self.assertEqual([json.loads(part.values["metadata/tiled_name"]) for part in nodes[1:]], [HOSTILE] * 3)
        self.assertFalse(set('.:@/"%\n') & set("".join(part.heading["name"] for part in nodes)))

    def test_ldtk(self):
        project = json.loads(self.export("level.ldtk").read_text())
        self.assertEqual(project["levels"][0]["fieldInstances"][0]["__value"], HOSTILE)
        self.assertTrue(all(layer["identifier"].isidentifier() for layer in project["defs"]["layers"]))


if __name__ == "__main__":
    unittest.main()
