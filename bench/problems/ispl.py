"""ISPL models for `check`, with their own formulas or with long ones."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from problems import Problem, Request, get_family_name, ispl_models, long_formulas

# Rows of (builder, expected verdict, sizes). MCMAS solves the first size of most families.
FAMILIES: list[tuple[Callable[[int], str], str, list[int]]] = [
    (ispl_models.build_philosophers, "fails", [12, 60]),
    (ispl_models.build_pursuit, "fails", [8, 14]),
    (ispl_models.build_caches, "holds", [3, 16]),
    (ispl_models.build_coercion, "holds", [9]),
    (ispl_models.build_transfer, "fails", [4]),
]
# Formulas for the arbiter model: LTL, which MCMAS supports too, and ATL*.
LTL: list[tuple[str, str, Callable[[int], str]]] = [
    ("fair responses", "holds", long_formulas.build_fair_responses),
]
STRATEGIC: list[tuple[str, str, Callable[[int], str]]] = [
    ("GR(1)", "holds", lambda n: f"<<Environment>>({long_formulas.build_reactivity(n)})"),
]


def build_model_request(build_model: Callable[[int], str], size: int) -> Request:
    return {"job": "check", "model": build_model(size)}


def build_embedded_request(size: int, formula: str) -> Request:
    ispl_formula = formula.replace("&", "and").replace("|", "or")
    return {"job": "check", "model": ispl_models.build_arbiter(size, [f"LTL {ispl_formula}"])}


def build_formula_request(size: int, formula: str) -> Request:
    return {"job": "check", "model": ispl_models.build_arbiter(size), "formula": formula}


def list_problems() -> Iterator[Problem]:
    for build_model, verdict, sizes in FAMILIES:
        for size in sizes:
            yield Problem(f"{get_family_name(build_model)}-{size}", verdict,
                          partial(build_model_request, build_model, size))
    for build_request, formulas in ((build_embedded_request, LTL),
                                    (build_formula_request, STRATEGIC)):
        for (title, verdict, formula), size in product(formulas, (3, 12)):
            yield Problem(f"arbiter-{size}, {title}", verdict,
                          partial(build_request, size, formula(size)), run_peers=formulas is LTL)
