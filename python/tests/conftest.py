import itertools
import pathlib

import pytest


@pytest.fixture
def examples():
    return pathlib.Path("examples")


@pytest.fixture
def intractable_formula():
    """The pigeonhole principle for 15 holes."""
    holes, pigeons = range(15), range(16)
    clauses = ["(" + " | ".join(f"p{p}h{h}" for h in holes) + ")" for p in pigeons]
    clauses += [f"~(p{p}h{h} & p{q}h{h})"
                for h in holes for p, q in itertools.combinations(pigeons, 2)]
    return " & ".join(clauses)
