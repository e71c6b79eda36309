"""`gulch render` beside Tiled's tmxrasterizer."""

import itertools
import os
import random
import xml.etree.ElementTree as ET
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import numpy as np
import support
from PIL import Image

FLIPS = [flags << 29 for flags in range(8)]


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


def differences(ours, theirs):
    """For each pixel that differs, by how much, with colours weighed by their alpha."""
    a, b = pixels(ours), pixels(theirs)
    assert a.shape == b.shape, f"ours is {a.shape[1::-1]} and Tiled's {b.shape[1::-1]}"
    differing = a.view("u4")[..., 0] != b.view("u4")[..., 0]
    a, b = a[differing].astype("i4"), b[differing].astype("i4")
    for colours in a, b:
        colours[:, :3] = (colours[:, :3] * colours[:, 3:] + 127) // 255
    return np.abs(a - b).max(axis=1, initial=0)


class Pictures(support.Scratch):
    def render_both(self, level, reference=None, name="picture", options=()):
        ours, theirs = self.folder / f"{name}-ours.png", self.folder / f"{name}-theirs.png"
        support.gulch("render", level, ours, *options)
        support.run("tmxrasterizer", reference or level, theirs)
        return ours, theirs


class Corpus(Pictures):
    def tiles_only(self, level, name):
        """Tiled's copy of a map, less its shapes, and with templates applied, since tmxrasterizer skips them."""
        copy = self.folder / f"{name}.tmx"
        support.run("tiled", "--export-map", "tmx", "--detach-templates", level, copy)
        tree = ET.parse(copy)
        for group in tree.iter("objectgroup"):
            group[:] = [child for child in group if "gid" in child.attrib]
        tree.write(copy)
        return copy

    def compare(self, index, entry):
        reference = self.tiles_only(entry.path, index) if "object-layer" in entry.features else None
        ours, theirs = self.render_both(entry.path, reference, index, ["--no-shapes"])
        wrong = np.count_nonzero(differences(ours, theirs) > 2)
        # The edge of a slanted tile may fall on either side of a pixel.
        allowed = 500 if entry.features & {"object-rotation", "hex-rotation"} else 0
        assert wrong <= allowed, f"{wrong} pixels differ"
        self.assertLessEqual(ours.stat().st_size, 1.25 * theirs.stat().st_size)

    def test_every_map_looks_as_in_tiled(self):
        entries = [entry for entry in support.corpus() if entry.tiled_is_reference]
        with ThreadPoolExecutor(2) as pool:
            results = [pool.submit(self.compare, index, entry) for index, entry in enumerate(entries)]
        for entry, result in zip(entries, results, strict=True):
            with self.subTest(entry.path):
                result.result()


class Generated(Pictures):
    def setUp(self):
        super().setUp()
        self.random = random.Random(1)

    def sheet(self, name, width, height, alphas=(0, 255, 255)):
        noise = np.random.default_rng(self.random.randrange(1000))
        colours = noise.integers(0, 256, (height, width, 4), "u1")
        colours[..., 3] = noise.choice(alphas, (height, width))
        Image.fromarray(colours).save(self.folder / name)

    def tileset(self, width, height, attributes="", children="", **art):
        self.sheet("tiles.png", width * 3, height, **art)
        return (
            f'<tileset firstgid="1" name="t" tilewidth="{width}" tileheight="{height}" {attributes}>'
            f'<image source="tiles.png"/>{children}</tileset>'
        )

    def layer(self, attributes="", flips=FLIPS):
        cells = ",".join(str(self.random.randrange(1, 4) | self.random.choice(flips)) for _ in range(7 * 6))
        return f'<layer width="7" height="6" {attributes}><data encoding="csv">{cells}</data></layer>'

    def level(self, content, attributes='orientation="orthogonal"', tile=(16, 12)):
        level = self.folder / "level.tmx"
        size = f'width="7" height="6" tilewidth="{tile[0]}" tileheight="{tile[1]}"'
        level.write_text(f'<map version="1.8" {size} {attributes}>{content}</map>')
        return level

    def check(self, content, *grid, tolerance=0):
        found = differences(*self.render_both(self.level(content, *grid)))
        self.assertLessEqual(found.max(initial=0), tolerance, f"{np.count_nonzero(found > tolerance)} pixels differ")

    def test_every_grid_with_overlapping_flipped_tiles(self):
        grids = [f'orientation="orthogonal" renderorder="{o}"' for o in ("right-up", "left-down", "left-up")]
        grids.append('orientation="isometric"')
        for kind, axis, index in itertools.product(("staggered", "hexagonal"), "xy", ("odd", "even")):
            grids.append(f'orientation="{kind}" staggeraxis="{axis}" staggerindex="{index}" hexsidelength="6"')
        for grid, tile in itertools.product(grids, ((16, 12), (17, 13))):
            with self.subTest(grid, tile=tile):
                between_pixels = int("isometric" in grid and tile == (17, 13))
                flips = FLIPS[::2] if "hexagonal" in grid else FLIPS
                tileset = self.tileset(21, 26, children='<tileoffset x="-3" y="2"/>')
                self.check(tileset + self.layer(flips=flips), grid, tile, tolerance=between_pixels)

    def test_hexagons_with_an_odd_side(self):
        # Only in rows: in columns, Tiled 1.8 draws them further and further off its own grid.
        grid = 'orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="7"'
        self.check(self.tileset(16, 12) + self.layer(flips=[0]), grid)

    def test_opacity_tint_and_offsets_through_groups(self):
        for attributes in (
            'opacity="0.37"',
            'tintcolor="#ff8040"',
            'tintcolor="#804080ff"',
            'offsetx="-4.5" offsety="7.3"',
        ):
            with self.subTest(attributes):
                group = f"<group {attributes}>{self.layer(attributes)}</group>"
                self.check(self.tileset(16, 12, alphas=(0, 90, 200, 255)) + self.layer() + group, tolerance=2)

    def test_stretched_and_flipped_tile_objects(self):
        sizes = [(16, 12), (40, 31), (9.5, 7), (5, 30), (96, 60)]
        for orientation, (width, height) in itertools.product(("orthogonal", "isometric"), sizes):
            with self.subTest(orientation, width=width, height=height):
                objects = "".join(
                    f'<object gid="{2 | flip}" x="{self.random.uniform(0, 80):.2f}" '
                    f'y="{self.random.uniform(10, 70):.2f}" width="{width}" height="{height}"/>'
                    for flip in FLIPS
                )
                tileset = self.tileset(16, 12, 'objectalignment="center"', '<tileoffset x="2" y="-1"/>')
                # Eight blurred tiles lie on each other here, and their roundings add up.
                layer = f"<objectgroup>{objects}</objectgroup>"
                self.check(tileset + layer, f'orientation="{orientation}"', tolerance=3)

    def test_an_animation_shows_its_first_frame(self):
        frames = '<frame tileid="2" duration="9"/><frame tileid="1" duration="9"/>'
        tile = f'<tile id="0"><animation>{frames}</animation></tile>'
        self.check(self.tileset(16, 12, children=tile) + self.layer())

    def test_image_layers(self):
        self.sheet("sky.png", 150, 31)
        for attributes in "", 'offsetx="-20.4" offsety="60"', 'repeatx="1" offsetx="5"', 'repeatx="1" repeaty="1"':
            with self.subTest(attributes):
                self.check(f'<imagelayer {attributes}><image source="sky.png"/></imagelayer>')

    def test_every_kind_of_image_file(self):
        self.sheet("art.png", 40, 30, alphas=(255,))
        art = Image.open(self.folder / "art.png").convert("RGB")
        for name, mode, options in [
            ("palette.png", "P", {"transparency": 3}),
            ("bits.png", "1", {}),
            ("grey.png", "LA", {}),
            ("photo.jpg", "RGB", {}),
            ("progressive.jpg", "RGB", {"progressive": True}),
            ("grey.jpg", "L", {}),
            ("true.bmp", "RGB", {}),
            ("palette.bmp", "P", {}),
            ("bits.bmp", "1", {}),
            ("clear.gif", "P", {"transparency": 3, "interlace": False}),
            ("interlaced.gif", "P", {"interlace": True}),
        ]:
            with self.subTest(name):
                art.convert(mode).save(self.folder / name, **options)
                self.check(f'<imagelayer><image source="{name}"/></imagelayer>')

    def test_image_files_that_tiled_needs_a_plugin_for(self):
        self.sheet("art.png", 112, 72, alphas=(0, 128, 255))
        art = Image.open(self.folder / "art.png")
        for name, mode, options in [
            ("plain.tga", "RGBA", {}),
            ("packed.tga", "RGB", {"compression": "tga_rle", "orientation": 1}),
            ("palette.tga", "P", {}),
            ("grey.tga", "L", {}),
            ("exact.webp", "RGBA", {"lossless": True}),
            ("lossy.webp", "RGBA", {}),
            ("print.jpg", "CMYK", {}),
        ]:
            with self.subTest(name):
                (art if mode == "RGBA" else art.convert("RGB").convert(mode)).save(self.folder / name, **options)
                level = self.level(f'<imagelayer><image source="{name}"/></imagelayer>')
                support.gulch("render", level, self.folder / f"{name}.png")
                self.assertLessEqual(differences(self.folder / f"{name}.png", self.folder / name).max(initial=0), 2)

    def test_isometric_cells_of_odd_size(self):
        for tile, art in itertools.product(((111, 64), (16, 13), (33, 17)), ((111, 64), (111, 128), (9, 9))):
            with self.subTest(tile=tile, art=art):
                self.check(self.tileset(*art) + self.layer(flips=[0]), 'orientation="isometric"', tile)

    def text(self, words):
        return f'<objectgroup><object x="4" y="4" width="104" height="60"><text>{words}</text></object></objectgroup>'

    def test_text_in_any_script_has_tileds_shapes(self):
        for words in "Ωμέγα λ", "森の洞窟", "שלום 12", "مرحبا بك":
            with self.subTest(words):
                ours, theirs = (
                    Image.open(picture).getchannel("A") for picture in self.render_both(self.level(self.text(words)))
                )
                # Tiled fits each letter to the pixels, so only the likeness of the blurred shapes counts.
                ours, theirs = (np.ravel(ink.crop(ink.getbbox()).resize((24, 6))) for ink in (ours, theirs))
                self.assertGreater(np.corrcoef(ours, theirs)[0, 1], 0.75)

    def test_text_shows_on_a_system_with_no_fonts(self):
        (self.folder / "fonts.conf").write_text("<fontconfig/>")
        with mock.patch.dict(os.environ, FONTCONFIG_FILE=str(self.folder / "fonts.conf")):
            for words in "Ω", "λ":
                done = support.gulch("render", self.level(self.text(words)), self.folder / f"{words}.png")
                self.assertEqual(done.stderr, "")
        self.assertGreater(len(differences(self.folder / "Ω.png", self.folder / "λ.png")), 30)

    def test_shapes_are_close_to_tileds(self):
        level = self.folder / "level.tmx"
        level.write_text(
            '<map orientation="orthogonal" width="10" height="10" tilewidth="16" tileheight="16">'
            '<objectgroup color="#ff0000"><object x="10" y="10" width="50" height="30"/>'
            '<object x="80" y="20" width="50" height="30" rotation="20"><ellipse/></object>'
            '<object x="20" y="80"><polygon points="0,0 50,10 20,60"/></object>'
            '<object x="120" y="120"><point/></object></objectgroup></map>'
        )
        self.assertLess(np.count_nonzero(differences(*self.render_both(level)) > 100), 60)
