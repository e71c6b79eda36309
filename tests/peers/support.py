"""What the suites and benchmarks that drive outside programs share."""

import csv
import os
import subprocess
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
SAMPLES = SOURCE / "samples"
PROGRAMS = Path(os.environ.get("GULCH_PROGRAMS", SOURCE / "build/bin"))
GULCH = PROGRAMS / "gulch"
EDITOR = PROGRAMS / "gulch-editor"
# Real levels and maps, which are not ours to ship.
OUTSIDE = Path(os.environ["GULCH_TEST_DATA"]).resolve() if os.environ.get("GULCH_TEST_DATA") else None

Word = str | Path

# Keeps every program away from the user's own settings.
_home = tempfile.TemporaryDirectory(prefix="gulch-home-")
os.environ.update(
    XDG_CONFIG_HOME=f"{_home.name}/config",
    XDG_STATE_HOME=f"{_home.name}/state",
    XDG_RUNTIME_DIR=_home.name,
    QT_QPA_PLATFORM="offscreen",
)


def run(*words: Word, status: int = 0, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    """Runs a program to its end, and fails unless it exits with `status`."""
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True, timeout=600, check=False)
    if done.returncode != status:
        raise AssertionError(f"{list(map(str, words))} exited with {done.returncode}\n{done.stdout}{done.stderr}")
    return done


def gulch(*words: Word, status: int = 0, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    return run(GULCH, *words, status=status, cwd=cwd)


def outside(relative: str) -> Path:
    """A file among the real levels and maps. Skips the test if they are not at hand."""
    if OUTSIDE is None:
        raise unittest.SkipTest("GULCH_TEST_DATA is not set")
    return OUTSIDE / relative


@dataclass(frozen=True)
class CorpusMap:
    path: Path
    features: frozenset[str]
    # Whether Tiled 1.8.2 understands all of it.
    tiled_is_reference: bool


def corpus() -> list[CorpusMap]:
    folder = outside("corpus/tiled")
    with (folder / "maps.tsv").open(newline="") as table:
        return [
            CorpusMap(
                folder / row["path"],
                frozenset(row["features"].split(", ")) | {row["orientation"]},
                row["renders in Tiled 1.8.2"] == "yes" and "no reference" not in row["note"],
            )
            for row in csv.DictReader(table, delimiter="\t")
        ]


class Scratch(unittest.TestCase):
    """A test with an empty folder of its own."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="gulch-test-")))
