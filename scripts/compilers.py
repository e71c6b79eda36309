"""Runs other compilers over the sources, with the build's own flags: `tidy`, `alone` or `windows`."""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"


@dataclass(frozen=True)
class Unit:
    file: Path
    command: list[str]

    def sources(self) -> list[Path]:
        if self.file.parent.name != "Unity":
            return [self.file]
        return [Path(name) for name in re.findall(r'#include "(.*)"', self.file.read_text())]

    def is_ours(self) -> bool:
        return not self.sources()[0].is_relative_to(BUILD)


def configure(folder: Path, *options: str) -> list[Unit]:
    """The units of a build, with the largest first, so that all cores are busy to the end."""
    words = ["cmake", "-S", str(ROOT), "-B", str(folder), "-G", "Ninja", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    subprocess.run([*words, *options], check=True, stdout=subprocess.DEVNULL)
    rows = json.loads((folder / "compile_commands.json").read_text())
    units = [Unit(Path(row["file"]), shlex.split(row["command"])) for row in rows]
    return sorted(units, key=lambda unit: -len(unit.sources()))


def run_all(commands: Iterable[list[str]], folder: Path, findings: Callable[[str], str] = str) -> None:
    """Exits if a command fails, or if there are `findings` in what it prints."""

    def passes(command: list[str]) -> bool:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        found = findings(done.stdout)
        if found or done.returncode != 0:
            print(found + done.stderr, end="", flush=True)
        return not found and done.returncode == 0

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, commands))
    if not all(results):
        sys.exit(1)


def compile_units(units: list[Unit], folder: Path, compiler: Path, *flags: str) -> None:
    headers = [unit for unit in units if unit.file.name.startswith("cmake_pch")]
    run_all(([str(compiler), *unit.command[1:]] for unit in headers), folder)
    run_all(([str(compiler), *unit.command[1:], *flags, "-Werror"] for unit in units if unit.is_ours()), folder)


def tidy_findings(output: str) -> str:
    """Of the uses of private names, which clang-tidy lists all, keeps those that reach into another .cpp file."""
    kept = ""
    for finding in re.split(r"(?m)^(?=\S.*:\d+:\d+: (?:warning|error): )", output):
        declared = re.search(r"(?m)^(.*):\d+:\d+: note: it is declared here", finding)
        user = finding.partition(":")[0]
        if not declared or (user.endswith(".cpp") and user != declared[1]):
            kept += finding
    return kept


def unused_usings(file: Path) -> list[str]:
    """clang-tidy looks for these only in a file that is not included."""
    text = file.read_text()
    names = re.findall(r"(?m)^using [\w:]+::(\w+);", text)
    return [f"{file}: error: nothing uses {name}" for name in names if len(re.findall(rf"\b{name}\b", text)) == 1]


def tidy() -> None:
    # clang-tidy cannot read GCC's precompiled headers.
    folder = BUILD / "tidy"
    units = configure(folder, "-DGULCH_UNITY_BUILD=ON", "-DGULCH_PRECOMPILE_HEADERS=OFF")
    names = subprocess.check_output(["git", "ls-files", "*.cpp"], cwd=ROOT, text=True).splitlines()
    files = {ROOT / name for name in names}
    if unused := [line for file in sorted(files) for line in unused_usings(file)]:
        sys.exit("\n".join(unused))
    # A file that is in no target, such as a fuzzer, borrows the flags of the nearest one.
    loose = files.difference(*(unit.sources() for unit in units))
    flags = [f"--gcc-toolchain={BUILD}/env", f"-isystem{BUILD}/env/include", f"-I{ROOT}", f"-I{ROOT}/core/include"]
    command = [f"{BUILD}/lint-env/bin/clang-tidy", "--quiet", "--experimental-custom-checks", "-p", str(folder)]
    command += [f"--config-file={ROOT}/.clang-tidy", *(f"--extra-arg={flag}" for flag in flags)]
    wanted = dict.fromkeys([unit.file for unit in units if unit.is_ours()] + sorted(loose))
    run_all(([*command, str(file)] for file in wanted), folder, tidy_findings)


def alone() -> None:
    """A unity build would hide that a file needs what its neighbour includes."""
    folder = BUILD / "alone"
    # The build instantiates the templates. To leave that out, and the compiler's garbage, saves a third of the time.
    quick = ["-fno-implicit-templates", "-fno-implicit-inline-templates", "--param=ggc-min-heapsize=1000000"]
    units = configure(folder, "-DGULCH_UNITY_BUILD=OFF")
    compile_units(units, folder, Path(os.environ["CXX"]), "-fsyntax-only", *quick)


def windows() -> None:
    """The headers of the libraries are those for Linux, so nothing can be linked."""
    folder = BUILD / "windows"
    units = configure(folder, "-DGULCH_UNITY_BUILD=ON", "-DGULCH_BUILD_TESTS=OFF")
    compiler = BUILD / "windows-env/bin/x86_64-w64-mingw32-g++"
    compile_units(units, folder, compiler, f"-idirafter{BUILD}/env/include", "-Wa,-mbig-obj")


if __name__ == "__main__":
    {"tidy": tidy, "alone": alone, "windows": windows}[sys.argv[1]]()
