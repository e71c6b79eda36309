"""The manual's commands run, and its links lead somewhere.

A page's commands run in order, in a folder that holds a copy of samples/. One that does not exit with 0 says so in a
comment, such as `# exits 1`.
"""

import os
import re
import shlex
import shutil
import subprocess
from urllib.parse import unquote

from support import PROGRAMS, SAMPLES, SOURCE, Scratch, gulch, run

PAGES = sorted([*SOURCE.glob("*.md"), *SOURCE.glob("docs/*.md"), *SAMPLES.glob("**/*.md")])
COMMAND_LINE = SOURCE / "docs/command-line.md"
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
WITH_GULCH = {**os.environ, "PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}


def blocks(page, language):
    return [text for name, text in BLOCK.findall(page.read_text()) if name == language]


def commands(page):
    """The page's uses of gulch that need no window. Whole scripts have tests of their own."""
    for block in blocks(page, "sh"):
        if block.startswith("#!"):
            continue
        for line in block.replace("\\\n", " ").splitlines():
            command = re.sub(r"^(\./run|build/bin/gulch)(?= |$)", "gulch", line.strip())
            if re.match(r"gulch +(?!edit\b)[^ #]", command):
                yield command


def prose(page):
    return BLOCK.sub("", page.read_text())


def links(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    targets = re.findall(r"\]\(([^)\s]+)", text) + re.findall(r'(?:src|href)="([^"]+)"', text)
    return [unquote(target) for target in targets if not re.match(r"\w+:", target)]


def anchors(page):
    titles = re.findall(r"^#+ +(.*)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def shell(command, folder):
    return subprocess.run(command, shell=True, cwd=folder, env=WITH_GULCH, capture_output=True, text=True, check=False)


class Pages(Scratch):
    def test_commands_run(self):
        for number, page in enumerate(PAGES):
            folder = self.folder / str(number)
            shutil.copytree(SAMPLES, folder / "samples")
            for command in commands(page):
                with self.subTest(page=page.name, command=command):
                    stated = re.search(r"#.*\bexits (\d)", command)
                    done = shell(command, folder)
                    self.assertEqual(done.returncode, int(stated[1]) if stated else 0, done.stdout + done.stderr)

    def test_links_and_pictures_exist(self):
        for page in PAGES:
            for link in links(page):
                with self.subTest(page=page.name, link=link):
                    path, _, anchor = link.partition("#")
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists(), "there is no such file")
                    if anchor and target.suffix == ".md":
                        self.assertIn(anchor, anchors(target))

    def test_every_command_has_an_example_and_every_option_a_mention(self):
        manual = "".join(page.read_text() for page in PAGES)
        names = set(re.findall(r"^  ([a-z]+) {2,}", gulch("--help").stdout, re.MULTILINE))
        self.assertEqual({shlex.split(line)[1] for line in commands(COMMAND_LINE)} - {"--version"}, names - {"edit"})
        for name in names:
            for option in re.findall(r"--[a-z-]+", gulch(name, "--help").stdout):
                with self.subTest(command=name, option=option):
                    self.assertTrue(option in manual, "no page mentions it")


class Automation(Scratch):
    def setUp(self):
        super().setUp()
        self.level = self.folder / "levels/first level.tmx"
        self.level.parent.mkdir()
        shutil.copy(SAMPLES / "canyon/desert.png", self.level.parent)

    def put(self, sample):
        shutil.copy(SAMPLES / "canyon" / sample, self.level)

    def commit(self):
        return shell("git -c user.name=Test -c user.email=test@example.com commit -m Levels", self.folder)

    def test_the_hook_judges_what_is_staged(self):
        run("git", "init", cwd=self.folder)
        run("git", "config", "core.hooksPath", ".git/hooks", cwd=self.folder)
        hook = self.folder / ".git/hooks/pre-commit"
        hook.parent.mkdir(exist_ok=True)
        hook.write_text(next(block for block in blocks(COMMAND_LINE, "sh") if block.startswith("#!")))
        hook.chmod(0o755)

        self.put("broken-canyon.tmx")
        run("git", "add", ".", cwd=self.folder)
        self.put("canyon.tmx")
        refused = self.commit()
        self.assertNotEqual(refused.returncode, 0)
        self.assertRegex(refused.stderr, r"levels/first level.tmx:\d+: error: ")

        run("git", "add", ".", cwd=self.folder)
        self.put("broken-canyon.tmx")
        accepted = self.commit()
        self.assertEqual(accepted.returncode, 0, accepted.stderr)

    def test_the_ci_step_fails_on_an_unsafe_level(self):
        step = re.search(r"run: (.*)", blocks(COMMAND_LINE, "yaml")[0])[1]
        for sample, status in (("canyon.tmx", 0), ("broken-canyon.tmx", 1)):
            self.put(sample)
            self.assertEqual(shell(step, self.folder).returncode, status)
