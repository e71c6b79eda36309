"""The three ways to get Gulch: an archive, find_package and FetchContent."""

import os
import re
import shutil
import subprocess
import tarfile

from desktop import display
from PIL import Image
from support import SAMPLES, SOURCE, Scratch, run

BUILD = SOURCE / "build/release"
GAME = SAMPLES / "games/cpp"
CONFIGURE = ("cmake", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=None")
# A game that takes only the library must not need these.
WITHOUT_EDITOR = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("imgui", "glfw3", "glad", "CLI11", "GTest")]
SVG_AND_TEXT = (
    '<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">'
    '<imagelayer><image source="t.svg"/></imagelayer>'
    '<objectgroup><object x="20" y="0"><text>Ω</text></object></objectgroup></map>'
)


class Install(Scratch):
    def test_the_archive_works_wherever_it_is_unpacked(self):
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        with tarfile.open(next(self.folder.glob("*.tar.gz"))) as archive:
            archive.extractall(self.folder / "unpacked")
        root = next((self.folder / "unpacked").iterdir()).rename(self.folder / "moved here")
        sample = root / "share/gulch/samples/canyon/canyon.tmx"

        self.assertTrue((root / "share/applications/gulch.desktop").exists())
        self.assertTrue(list((root / "share/doc/gulch/third-party/imgui").iterdir()))
        self.assertFalse(list(root.glob("lib/gulch/lib[GX]*")), "GL and X11 must be the user's own")
        with display() as screen:
            # The loader lists every file that it tries, so the checkout need not really go.
            bare = {"DISPLAY": screen, "HOME": str(self.folder), "LD_DEBUG": "libs"}
            (self.folder / "t.svg").write_text('<svg width="16" height="16"><rect width="9" height="9"/></svg>')
            (self.folder / "m.tmx").write_text(SVG_AND_TEXT)
            drawing = ["gulch", "render", "m.tmx", "m.png"]
            for words in (["gulch", "check", sample], drawing, ["gulch-editor", sample, "--screenshot", "shot.png"]):
                command = [root / "bin" / words[0], *words[1:]]
                done = subprocess.run(command, env=bare, cwd=self.folder, capture_output=True, text=True, check=False)
                self.assertEqual(done.returncode, 0, re.sub(r"(?m)^ +\d+:.*\n", "", done.stderr))
                self.assertNotIn("Fontconfig", done.stderr)
                self.assertNotIn(str(SOURCE), done.stderr)
                self.assertNotIn(os.path.realpath(SOURCE / "build/env"), done.stderr)
        self.assertGreater((self.folder / "shot.png").stat().st_size, 20_000)
        self.assertEqual(Image.open(self.folder / "m.png").getpixel((1, 1)), (0, 0, 0, 255))
        self.assertNotRegex(run("ldd", root / "bin/gulch").stdout, r"lib(SDL|GL|X|xcb|wayland)")

    def build_and_play(self, project, *options):
        build = self.folder / "build"
        run(*CONFIGURE, "-S", project, "-B", build, *WITHOUT_EDITOR, *options)
        run("cmake", "--build", build, "--parallel", str(os.cpu_count()))
        words = [next(build.glob("**/walk")), SAMPLES / "canyon/canyon.tmx"]
        played = subprocess.run(words, input="F\n", capture_output=True, text=True, check=True)
        self.assertIn("Safe", played.stdout)
        self.assertIn("Row 1,", played.stdout)

    def test_find_package(self):
        run("cmake", "--install", BUILD, "--component", "library", "--prefix", self.folder / "prefix")
        self.build_and_play(GAME, f"-Dgulch_ROOT={self.folder / 'prefix'}")

    def test_fetch_content(self):
        project = self.folder / "project"
        shutil.copytree(GAME, project / "game")
        commit = run("git", "rev-parse", "HEAD", cwd=SOURCE).stdout.strip()
        (project / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.28)\n"
            "project(fetching CXX)\n"
            "include(FetchContent)\n"
            f'FetchContent_Declare(gulch GIT_REPOSITORY "{SOURCE.as_uri()}" GIT_TAG {commit} OVERRIDE_FIND_PACKAGE)\n'
            "add_subdirectory(game)\n"
        )
        self.build_and_play(project)
