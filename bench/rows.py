"""The rows of the data file."""

from __future__ import annotations

import csv
from pathlib import Path
from typing import NamedTuple

from timing import Measurement

INTERFACES = ["command", "batch", "library", "python", "page"]
UNANSWERED = ("unknown", "error")


class Row(NamedTuple):
    suite: str
    problem: str
    runner: str  # an interface of Tactus, or a peer
    answer: str
    seconds: float
    mebibytes: int | None

    @staticmethod
    def from_run(suite: str, problem: str, runner: str, answer: str, run: Measurement) -> Row:
        return Row(suite, problem, runner, answer, float(f"{run.seconds:.3g}"),
                   round(run.megabytes) if run.megabytes else None)


def read_rows(path: Path) -> list[Row]:
    _, *records = csv.reader(path.read_text().splitlines())
    return [Row(suite, problem, runner, answer, float(seconds), int(size) if size else None)
            for suite, problem, runner, answer, seconds, size in records]
