"""LTL about n clients, of whom client i requests with the atom ri and is granted with gi."""

from __future__ import annotations

from collections.abc import Iterable


def conjoin_over_clients(n: int, pattern: str) -> str:
    """Conjoins `pattern` over the clients i < n, with j = (i + 1) mod n."""
    return make_conjunction(pattern.format(i=i, j=(i + 1) % n) for i in range(n))


def make_conjunction(operands: Iterable[str]) -> str:
    return "(" + " & ".join(f"({operand})" for operand in operands) + ")"


def build_responses(n: int) -> str:
    return conjoin_over_clients(n, "G(r{i} -> F g{i})")


def build_fair_responses(n: int) -> str:
    """Strong fairness for each client implies that each is served."""
    return f"{conjoin_over_clients(n, 'G F r{i} -> G F g{i}')} -> {build_responses(n)}"


def build_reactivity(n: int) -> str:
    """If each client releases its grant, each is served: a GR(1) formula."""
    assumptions = conjoin_over_clients(n, "G F !g{i}")
    guarantees = conjoin_over_clients(n, "G F(!r{i} | g{i})")
    return f"{assumptions} -> {guarantees}"


def build_tour(n: int) -> str:
    """Each client is eventually served."""
    return conjoin_over_clients(n, "F g{i}")


def build_deadlines(n: int) -> str:
    """Two clients are served within n steps."""
    return conjoin_over_clients(2, "G(r{i} -> " + "(g{i} | X " * n + "g{i}" + ")" * (n + 1))


def build_handover(n: int) -> str:
    """A grant lasts until it is released, and the neighbour does not get one meanwhile."""
    return conjoin_over_clients(n, "G(g{i} -> (!g{j} W !g{i}))")
