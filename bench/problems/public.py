"""The public benchmarks. Each function takes the directory of one, which may be absent."""

from __future__ import annotations

import re
import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from problems import Problem, Request, make_problem

# BLACK does not split a word into operators, so a word like Xu is an atom.
ATOM = re.compile(r"\b(?!True\b|False\b)[A-Z]\w+")
GENLTL_OPTIONS = (
    "--dac-patterns --eh-patterns --sb-patterns --hkrss-patterns --p-patterns --and-fg=1..8 "
    "--or-gf=1..8 --r-left=2..7 --r-right=2..10 --ccj-alpha=1..8 --ccj-beta=1..8 --fxg-or=1..5 "
    "--rv-counter=1..4 --sejk-f=1..2,1..2")


def list_ltl_problems(directory: Path, index_name: str) -> Iterator[Problem]:
    """`directory` is BLACK's repository."""
    def build_request(path: Path) -> Request:
        return {"job": "sat", "formula": ATOM.sub(r'"\g<0>"', path.read_text()),
                "finite": index_name == "finite"}

    for index in directory.glob(f"benchmarks/formulas/{index_name}.index"):
        for name in sorted(index.read_text().split()):
            if (path := index.parent / name).exists():
                yield Problem(name.partition("/")[2], "", partial(build_request, path))


def list_file_problems(directory: Path, suffix: str, job: str, member: str) -> Iterator[Problem]:
    for path in sorted(directory.rglob(f"*{suffix}")):
        yield make_problem(str(path.relative_to(directory)), {"job": job, member: path})


def list_circuit_problems(directory: Path) -> Iterator[Problem]:
    """A line of policies.tsv has an ASCII AIGER file, its secret inputs and its observed outputs.

    Tabs separate the three, and commas the names. Each latch must reset to 0 or 1.
    """
    for policies in directory.glob("policies.tsv"):
        for line in policies.read_text().splitlines():
            name, high, output = line.split("\t")
            yield make_problem(f"{name}, {output}", {"job": "hyper", "program": directory / name,
                                                     "property": "ni", "high": high,
                                                     "output": output})


def list_pattern_problems() -> Iterator[Problem]:
    """Published formulas, from Spot's `genltl`."""
    if not shutil.which("genltl"):
        return
    command = ["genltl", *GENLTL_OPTIONS.split(), "-p", "--format=%F=%L\t%f"]
    for line in subprocess.check_output(command, text=True).splitlines():
        name, formula = line.split("\t")
        yield make_problem(name, {"job": "automaton", "specification": formula, "parity": False})
