#!/usr/bin/env python3
"""Disables each heuristic of `tactus sat` in turn, and compares the result with the default.

A heuristic is an option whose minimum is 0. Each configuration is one batch over all formulas. The
default runs first and last, so the difference between those two rows shows the noise. The exit
status is 1 if two verdicts disagree.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from problems.public import ATOM
from timing import format_duration, print_header, print_row

MAX_LISTED_FORMULAS = 5
HEURISTIC_ROW = re.compile(r"^(\S+) +\d+ +0\.\.", re.MULTILINE)


@dataclass(frozen=True)
class Formula:
    name: str
    text: str


@dataclass(frozen=True)
class BatchResult:
    # Both are by formula index, and have only the solved formulas.
    verdicts: dict[int, str]
    seconds: dict[int, float]
    cpu_seconds: float


def read_batch_file(path: Path) -> list[Formula]:
    """One formula a line."""
    lines = enumerate(path.read_text().splitlines(), 1)
    return [Formula(f"{path.name}:{number}", line) for number, line in lines
            if line.strip() and not line.startswith("#")]


def read_collection(directory: Path, stride: int) -> list[Formula]:
    """`directory` is benchmarks/formulas in BLACK's repository, with one formula a file."""
    names = [name for name in (directory / "future.index").read_text().split()
             if (directory / name).exists()]
    texts = {name: " ".join((directory / name).read_text().split()) for name in names[::stride]}
    return [Formula(name, ATOM.sub(r'"\g<0>"', text)) for name, text in texts.items()]


def list_heuristics(tactus: Path) -> list[str]:
    listing = subprocess.check_output([tactus, "sat", "--list-options"], text=True)
    return [name for name in HEURISTIC_ROW.findall(listing)
            if not name.startswith(("synth.", "check."))]


def run_batch(command: list[str]) -> BatchResult:
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        replies = [json.loads(line) for line in process.stdout]
        usage = os.wait4(process.pid, 0)[2]
    for reply in replies:
        if reply["verdict"] == "error":
            sys.exit(f"formula {reply['line']} of the batch: {reply['message']}")
    solved = {reply["line"] - 1: reply for reply in replies if reply["verdict"] != "unknown"}
    return BatchResult({index: reply["verdict"] for index, reply in solved.items()},
                       {index: reply["seconds"] for index, reply in solved.items()},
                       usage.ru_utime + usage.ru_stime)


def format_formulas(indices: set[int], formulas: list[Formula]) -> str:
    names = [formulas[index].name for index in sorted(indices)[:MAX_LISTED_FORMULAS]]
    return f"{len(indices)}: {', '.join(names)}" if indices else "0"


def print_comparison(title: str, result: BatchResult, default: BatchResult,
                     formulas: list[Formula]) -> bool:
    """Returns whether the verdicts agree."""
    common = result.verdicts.keys() & default.verdicts.keys()
    seconds, default_seconds = (sum(batch.seconds[index] for index in common)
                                for batch in (result, default))
    disagreeing = {index for index in common if result.verdicts[index] != default.verdicts[index]}
    print_row(title, f"{len(result.verdicts):,}", format_duration(result.cpu_seconds),
              f"{result.cpu_seconds / default.cpu_seconds:.2f}",
              f"{seconds / default_seconds:.2f}" if default_seconds else "",
              format_formulas(default.verdicts.keys() - common, formulas),
              format_formulas(result.verdicts.keys() - common, formulas),
              format_formulas(disagreeing, formulas))
    return not disagreeing


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="files with one formula a line")
    parser.add_argument("--tactus", type=Path, default=Path("build/tactus"))
    parser.add_argument("--collection", type=Path, metavar="DIRECTORY",
                        help="benchmarks/formulas in BLACK's repository")
    parser.add_argument("--stride", type=int, default=1,
                        help="use every STRIDE-th formula of the collection")
    parser.add_argument("--timeout", default="1", help="seconds for each formula")
    parser.add_argument("--memory", default="2G", help="memory limit for each formula")
    parser.add_argument("--jobs", default="1", help="number of worker processes")
    parser.add_argument("--only", default="", metavar="REGEX", help="select heuristics by name")
    arguments = parser.parse_args()
    if not arguments.files and not arguments.collection:
        parser.error("give formula files or --collection")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    formulas = [formula for path in arguments.files for formula in read_batch_file(path)]
    if arguments.collection:
        formulas += read_collection(arguments.collection, arguments.stride)
    configurations = {name: ["--option", f"{name}=0"] for name in list_heuristics(arguments.tactus)
                      if re.search(arguments.only, name)}
    configurations["none, again"] = []

    with tempfile.NamedTemporaryFile("w") as batch_file:
        batch_file.writelines(formula.text + "\n" for formula in formulas)
        batch_file.flush()
        command = [str(arguments.tactus), "sat", "--json", "--batch", batch_file.name,
                   "--timeout", arguments.timeout, "--memory", arguments.memory,
                   "--jobs", arguments.jobs]
        default = run_batch(command)
        print_header("Disabled", f"Solved of {len(formulas):,}", "Processor time", "Ratio",
                     "Time ratio where both solve", "Lost", "Gained", "Verdict differs")
        print_comparison("none", default, default, formulas)
        agreements = [print_comparison(title, run_batch(command + options), default, formulas)
                      for title, options in configurations.items()]
    return 0 if all(agreements) else 1


if __name__ == "__main__":
    sys.exit(main())
