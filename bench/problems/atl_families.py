"""Scalable ATL* formulas whose verdicts are known by construction.

Connectives are fully parenthesised and agents are numbers, so that the peers read them too.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from problems import get_family_name


@dataclass(frozen=True)
class Family:
    verdict: str
    small_size: int  # about the largest size that a peer decides
    large_size: int
    build_formula: Callable[[int], str]


FAMILIES: dict[str, Family] = {}


def register_family(
    verdict: str, small_size: int, large_size: int
) -> Callable[[Callable[[int], str]], Callable[[int], str]]:
    def add_family(build_formula: Callable[[int], str]) -> Callable[[int], str]:
        FAMILIES[get_family_name(build_formula)] = Family(verdict, small_size, large_size,
                                                          build_formula)
        return build_formula

    return add_family


def join_operands(operator: str, operands: Iterable[str]) -> str:
    first, *rest = operands
    return "(" * len(rest) + first + "".join(f" {operator} {part})" for part in rest)


def make_and(*operands: str) -> str:
    return join_operands("&", operands)


def make_or(*operands: str) -> str:
    return join_operands("|", operands)


def make_strategic(agents: Iterable[int], path: str) -> str:
    return f"(<<{','.join(map(str, agents))}>>({path}))"


def make_invariant(*operands: str) -> str:
    return make_strategic([], f"G {make_and(*operands)}")


def make_at_most_one(atoms: Iterable[str]) -> Iterator[str]:
    return (f"(~{a} | ~{b})" for a, b in combinations(atoms, 2))


@register_family("sat", 4, 2000)
def build_switches(n: int) -> str:
    """Each agent can always set its own switch either way."""
    return make_invariant(*(make_strategic([i], f"X {sign}s{i}") for i in range(n)
                            for sign in ("", "~")))


@register_family("sat", 2, 24)
def build_auction(n: int) -> str:
    """The seller with any one bidder can close a sale permanently; the bidders alone cannot."""
    bidders = range(1, n + 1)
    return make_and(
        *(make_strategic([0, i], f"F G w{i}") for i in bidders),
        f"~{make_strategic(bidders, 'F ' + make_or(*(f'w{i}' for i in bidders)))}",
        make_invariant("t", *make_at_most_one(f"w{i}" for i in bidders)),
    )


@register_family("sat", 2, 32)
def build_lift(n: int) -> str:
    """A lift moves a floor at a time, and can always reach each floor; its owner can halt it."""
    floors = range(n + 1)
    adjacent = [make_or(*(f"f{j}" for j in floors if abs(i - j) <= 1)) for i in floors]
    moves = [f"(f{i} -> {make_strategic([], 'X ' + adjacent[i])})" for i in floors]
    return make_and(
        "f0",
        make_invariant(*moves, *make_at_most_one(f"f{i}" for i in floors)),
        make_invariant(*(make_strategic([0, 1], f"F f{i}") for i in floors)),
        make_strategic([1], "G f0"),
    )


@register_family("sat", 2, 16)
def build_settling(n: int) -> str:
    """One agent can enforce F G p for each signal p, but not F <<1>>G p."""
    return make_and(
        *(make_strategic([1], f"F G p{i}") for i in range(n)),
        *(f"~{make_strategic([1], 'F ' + make_strategic([1], f'G p{i}'))}" for i in range(n)),
        make_strategic([2], "G " + make_or(*(f"p{i}" for i in range(n)), "~q")),
        make_strategic([2], "G F q"),
    )


@register_family("unsat", 3, 1000)
def build_induction(n: int) -> str:
    """A token that is always passed along a ring returns to p0 infinitely often."""
    passes = [f"(p{i} -> {make_strategic([], f'X p{i + 1}')})" for i in range(n)]
    return make_and("p0", make_invariant(*passes, f"(p{n} -> {make_strategic([], 'F p0')})"),
                    make_strategic([1], "F G ~p0"))


@register_family("sat", 1, 10)
def build_referendum(n: int) -> str:
    """Each voter owns a vote. Any n + 1 neighbours of 2n + 1 can pass a motion, or block it."""
    voters = range(2 * n + 1)
    blocs = [[(first + i) % len(voters) for i in range(n + 1)] for first in voters]
    signs = ("", "~")
    return make_invariant(
        *(make_strategic([i], f"X {sign}v{i}") for i in voters for sign in signs),
        *(f"({make_and(*(f'{sign}v{i}' for i in bloc))} -> {sign}w)"
          for bloc in blocs for sign in signs),
        *(make_strategic(bloc, f"G F {sign}w") for bloc in blocs for sign in signs),
    )


def build_two_phase_commit(n: int) -> list[str]:
    """Agent 0 coordinates. Each of the others votes once, and hears the outcome with its help."""
    sites = range(1, n + 1)
    stable_atoms = ["c", "a", *(f"{kind}{i}" for i in sites for kind in "yd")]
    return [
        *(f"~y{i}" for i in sites), "~a",
        *(make_invariant(f"({atom} -> {make_strategic([], f'X {atom}')})")
          for atom in stable_atoms),
        make_invariant("(~c | ~a)"),
        *(make_invariant(f"(c -> y{i})", f"(d{i} -> (c | a))") for i in sites),
        *(make_strategic([i], f"G ~y{i}") for i in sites),
        *(make_invariant(make_strategic([0, i], f"F d{i}")) for i in sites),
        make_strategic(range(n + 1), "F c"),
    ]


@register_family("sat", 1, 400)
def build_commit(n: int) -> str:
    return make_and(*build_two_phase_commit(n))


def build_nim_rules(heap: int) -> list[str]:
    """Agents 1 and 2 take one or two matches in turn; t says that it is the turn of 1."""
    sizes = range(heap + 1)
    rules = [f"((h{i} & {turn}) -> {make_strategic([player], f'X h{max(i - taken, 0)}')})"
             for i in sizes for player, turn in ((1, "t"), (2, "~t")) for taken in (1, 2)]
    rules += [
        f"(h{i} -> {make_strategic([], f'X (h{max(i - 1, 0)} | h{max(i - 2, 0)})')})"
        for i in sizes]
    rules += [f"(t -> {make_strategic([], 'X ~t')})", f"(~t -> {make_strategic([], 'X t')})"]
    rules += [f"(h{i} -> {make_and(*(f'~h{j}' for j in range(i)))})" for i in sizes[1:]]
    return [f"h{heap}", "t", *map(make_invariant, rules), make_strategic([1], "(~h0 U (h0 & ~t))")]


@register_family("sat", 1, 30)
def build_nim(n: int) -> str:
    """The first player can take the last match."""
    return make_and(*build_nim_rules(3 * n + 1))


@register_family("sat", 1, 16)
def build_mutex(n: int) -> str:
    """Emerson and Clarke's specification: each may try at any time, and none starves."""
    processes = range(n)
    idle_moves = [make_and(make_strategic([i], f"X n{i}"), make_strategic([i], f"X t{i}"),
                           make_strategic([], f"X ~c{i}")) for i in processes]
    rules = [rule for i in processes for rule in (
        make_or(f"n{i}", f"t{i}", f"c{i}"), *make_at_most_one(f"{phase}{i}" for phase in "ntc"),
        f"(n{i} -> {idle_moves[i]})",
        f"(t{i} -> {make_strategic([], f'(t{i} U c{i})')})",
        f"(c{i} -> {make_strategic([], f'X n{i}')})")]
    return make_and(*(f"n{i}" for i in processes),
                    make_invariant(*rules, *make_at_most_one(f"c{i}" for i in processes)))
