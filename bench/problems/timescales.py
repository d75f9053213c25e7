"""The properties of the Timescales benchmark, for its traces in JSON Lines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from problems import Problem, make_problem

# The benchmark's past-time properties, for a lower bound a and an upper bound b.
BETWEEN = "(r & ~q & O q) -> "
RESPONSE = "((s -> O[{a},{b}] p) & ~(~s S[{b},inf] p))"
PROPERTIES = {
    "AbsentAQ": "O[0,{b}] q -> (~p S q)",
    "AbsentBR": "r -> H[0,{b}] ~p",
    "AbsentBQR": BETWEEN + "(~p S[{a},{b}] q)",
    "AlwaysAQ": "O[0,{b}] q -> (p S q)",
    "AlwaysBR": "r -> H[0,{b}] p",
    "AlwaysBQR": BETWEEN + "(p S[{a},{b}] q)",
    "RecurGLB": "O[0,{b}] p",
    "RecurBQR": BETWEEN + "((O[0,{b}](p | q)) S q)",
    "RespondGLB": RESPONSE,
    "RespondBQR": BETWEEN + f"({RESPONSE} S q)"}
REELAY_SPELLINGS = {"G": "historically", "O": "once", "H": "historically", "S": "since",
                    "~": "not ", "&": "and", "|": "or", ",": ":", "inf": ""}


def translate_to_reelay(formula: str) -> str:
    formula = re.sub(r"\b[pqrs]\b", r"{\g<0>}", formula)
    formula = re.sub(r"~(\{.\})", r"(~\1)", formula)
    formula = re.sub(r"[OH](\[\S*\])? (\{.\}|\(~\{.\}\))", r"(\g<0>)", formula)
    return re.sub(r"inf|[GOHS~&|,]", lambda match: REELAY_SPELLINGS[match[0]], formula)


def list_problems(directory: Path) -> Iterator[Problem]:
    """`directory` has traces such as AbsentAQ100.jsonl, whose lines may omit unchanged values."""
    for trace in sorted(directory.glob("*.jsonl")):
        name = trace.stem.rstrip("0123456789")
        bound = int(trace.stem.removeprefix(name))
        body = PROPERTIES[name].format(a=bound * 3 // 10, b=bound)
        yield make_problem(trace.stem, {"job": "monitor", "specification": f"G({body})",
                                        "trace": trace, "jsonl": True, "hold": True})
