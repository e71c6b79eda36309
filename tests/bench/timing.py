"""Times commands. Gulch and its peer get the same number of runs, in turn, and each counts with its best."""

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass

from support import Word

RUNS = 2


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    processor_seconds: float  # Of all its threads.
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:8.3f} s{self.processor_seconds:7.2f} s{self.megabytes:6.0f} MB"


def heading(program: str) -> str:
    """For the columns of a cost."""
    return f"{program:>10}{'CPU':>9}{'memory':>9}"


def print_threads(peer: str) -> None:
    print(f"Threads: Gulch may use {os.cpu_count()}, and {peer} uses 1.")


def cost_of(words: Sequence[Word]) -> Cost:
    with tempfile.NamedTemporaryFile("r") as report:
        start = time.perf_counter()
        # GNU time, since a child of this process would count our memory as its own.
        subprocess.run(["/usr/bin/time", "-f", "%U %S %M", "-o", report.name, *words], capture_output=True, check=True)
        seconds = time.perf_counter() - start
        user, system, kilobytes = map(float, report.read().split())
        return Cost(seconds, user + system, kilobytes / 1024)


def measure(*commands: Sequence[Word], runs: int = RUNS) -> list[Cost]:
    """The best cost of each."""
    rounds = [[cost_of(words) for words in commands] for _ in range(runs)]
    return [min(costs) for costs in zip(*rounds, strict=True)]
