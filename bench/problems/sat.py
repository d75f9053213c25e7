"""Formulas of ATL* for `sat`, which has no public benchmark."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from problems import Problem, Request, make_problem
from problems.atl_families import FAMILIES
from problems.random_formulas import generate_formulas


def build_request(name: str, size: int) -> Request:
    return {"job": "sat", "formula": FAMILIES[name].build_formula(size)}


def list_problems() -> Iterator[Problem]:
    for name, family in FAMILIES.items():
        for size in (family.small_size, family.large_size):
            yield Problem(f"{name}-{size}", family.verdict, partial(build_request, name, size),
                          run_peers=size == family.small_size)


def list_random_problems() -> Iterator[Problem]:
    for number, formula in enumerate(generate_formulas(40, seed=20, size=6), 1):
        yield make_problem(f"random-{number}", {"job": "sat", "formula": formula})
