"""Explicit models and formulas for `check`."""

from __future__ import annotations

import json
import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import product
from math import isqrt

from problems import Problem, Request, get_family_name, long_formulas

JOINT_ACTIONS = ({"a": "l", "b": "l"}, {"a": "l", "b": "r"}, {"a": "m"}, {"a": "r", "b": "l"},
                 {"a": "r", "b": "r"})
CTL = "AG(p -> AF q) | E(p U EG ~q)"
LTL = "G F p -> G(p -> X(~p U q))"


def format_model(labels: list[list[str]], transitions: Sequence[Sequence[object]],
                 **extra_members: object) -> str:
    """Returns a JSON model whose states are the indices of `labels`."""
    model = {"initial": [0], "agents": ["a", "b"], "states": list(range(len(labels))),
             "labels": dict(enumerate(labels)), "transitions": transitions, **extra_members}
    return json.dumps(model, separators=(",", ":"))


def generate_labels(size: int) -> list[list[str]]:
    choices: list[list[str]] = [["p"], ["p"], ["q"], ["p", "q"], []]
    return [*random.Random(1).choices(choices, k=size - 1), ["end"]]


@cache
def build_graph(size: int) -> str:
    rng = random.Random(2)
    return format_model(generate_labels(size),
                        [(i, rng.randrange(size)) for i in range(size) for _ in JOINT_ACTIONS])


@cache
def build_game(size: int) -> str:
    rng = random.Random(2)
    return format_model(generate_labels(size), [
        (i, rng.randrange(size), actions) for i in range(size) for actions in JOINT_ACTIONS])


@cache
def build_chain(size: int) -> str:
    return format_model(generate_labels(size), [(i, min(i + 1, size - 1)) for i in range(size)])


@cache
def build_arbiter(n: int) -> str:
    """At each step b lets a client request or release its grant, and a may grant a request."""
    states = [(requests, owner) for requests, owner in product(range(1 << n), (None, *range(n)))
              if owner is None or requests >> owner & 1]
    state_index = {state: index for index, state in enumerate(states)}
    transitions = []
    for requests, owner in states:
        source = state_index[requests, owner]
        waiting = [i for i in range(n) if requests >> i & 1]
        if owner is not None:
            transitions += [(source, source, {"b": "keep"}),
                            (source, state_index[requests ^ 1 << owner, None], {"b": "leave"})]
            continue
        for grantee, requester in product((None, *waiting), range(n)):
            transitions.append((source, state_index[requests | 1 << requester, grantee],
                                {"a": f"give{grantee}", "b": f"ask{requester}"}))
    labels = [[f"r{i}" for i in range(n) if requests >> i & 1] + [f"g{owner}"] * (owner is not None)
              for requests, owner in states]
    return format_model(labels, transitions)


@cache
def build_queues(size: int) -> str:
    """Jobs pass two bounded queues with fair servers. A state has their lengths and last event."""
    lengths = range(isqrt(size // 3))
    events = {"arrived": (1, 0), "moved": (-1, 1), "left": (0, -1)}
    states = list(product(lengths, lengths, reversed(events)))
    state_index = {state: index for index, state in enumerate(states)}
    transitions = [(state_index[x, y, last], state_index[x + dx, y + dy, event])
                   for x, y, last in states for event, (dx, dy) in events.items()
                   if x + dx in lengths and y + dy in lengths]
    labels = [[last] + ["empty"] * (x == 0) + ["full"] * (x == lengths[-1]) + ["drained"] * (y == 0)
              for x, y, last in states]
    return format_model(labels, transitions, fairness=["moved | empty", "left | drained"])


@cache
def build_generals(size: int) -> str:
    """An order and its acknowledgements may be lost. At state i, i were sent and i - 1 arrived."""
    return format_model(
        [[], *[["ordered"]] * (size - 1)],
        [(i, j) for i in range(size) for j in (i, i + 1) if j < size],
        indistinguishable={general: [(i, i + 1) for i in range(first, size - 1, 2)]
                           for general, first in (("a", 1), ("b", 0))})


# Rows of (builder, sizes, [(title, expected verdict, formula)]).
MODELS: list[tuple[Callable[[int], str], Sequence[int], list[tuple[str, str, str]]]] = [
    (build_graph, (100_000, 1_000_000), [("CTL", "", CTL), ("LTL", "", LTL)]),
    (build_game, [100_000], [("ATL", "", "<<a>>G <<a,b>>F q")]),
    *((build_arbiter, [n], [
        ("fair responses", "holds", long_formulas.build_fair_responses(n)),
        ("GR(1)", "holds", f"<<a>>({long_formulas.build_reactivity(n)})")]) for n in (3, 10)),
    (build_generals, (100, 100_000), [
        ("common", "fails", "AG(EK{a,b} EK{a,b} ordered -> EF CK{a,b} ordered)")]),
]


def build_request(build_model: Callable[[int], str], size: int, formula: str) -> Request:
    return {"job": "check", "model": build_model(size), "formula": formula}


def list_problems() -> Iterator[Problem]:
    for build_model, sizes, formulas in MODELS:
        for size, (title, verdict, formula) in product(sizes, formulas):
            yield Problem(f"{get_family_name(build_model)}-{size}, {title}", verdict,
                          partial(build_request, build_model, size, formula))
