"""Requirement files, and traces that satisfy them, for the benchmarks of english and monitor."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

Step = set[int]


@dataclass(frozen=True)
class Template:
    """A sentence over three atoms. A generated trace sets {c} wherever `is_triggered` holds."""

    sentence: str
    is_triggered: Callable[[int, int, Step, Step], bool]  # of a, b, previous step, current step


TEMPLATES = [
    Template("whenever {a} and {b}, {c}", lambda a, b, last, now: a in now and b in now),
    Template("whenever {a}, next {c}", lambda a, b, last, now: a in last),
    Template("{c} responds to {a}", lambda a, b, last, now: False),
    Template("whenever {a} and not {b}, {c} within 3 steps",
             lambda a, b, last, now: a in last and b not in last),
    Template("whenever {a}, {b} or next {c}", lambda a, b, last, now: a in last and b not in last),
    Template("whenever {a} and {b}, {b} until {c}",
             lambda a, b, last, now: a in last and b in last),
    Template("after {a} until {b}, eventually {c}",
             lambda a, b, last, now: a in now and b not in now),
    Template("whenever {a} and next {b}, next {c}", lambda a, b, last, now: a in last and b in now),
]
Rule = tuple[Template, int, int, int]

# An idle system satisfies nearly all REACTIVE sentences, and few RESTLESS ones.
REACTIVE = [template.sentence for template in TEMPLATES] + [
    "never {a} and {b} and {c}", "between {a} and {b}, never {c}", "{a} precedes {b}"]
RESTLESS = [
    "infinitely often {a}", "always {a} or {b} or {c}", "{a} responds to {b}", "never {a} and {b}",
    "whenever {a}, next {b}", "whenever {a}, {b} within 3 steps", "whenever {a}, {b} until {c}",
    "{a} precedes {b}", "whenever {a}, {b} for 3 steps", "between {a} and {b}, {c} responds to {a}"]


def format_atom(atom: int) -> str:
    return f"signal_{atom}"


def generate_rules(count: int, atom_count: int, seed: int) -> list[Rule]:
    """Each rule sets an atom with a higher index than those it reads, so one pass satisfies all."""
    rng = random.Random(seed)
    rules = []
    for _ in range(count):
        a, b, c = sorted(rng.sample(range(atom_count), 3))
        rules.append((rng.choice(TEMPLATES), *rng.choice([(a, b), (b, a)]), c))
    return sorted(rules, key=lambda rule: rule[3])


def format_rules(rules: list[Rule]) -> Iterator[str]:
    for number, (template, a, b, c) in enumerate(rules, 1):
        yield f"R{number}: " + template.sentence.format(a=format_atom(a), b=format_atom(b),
                                                        c=format_atom(c))


def generate_sentences(templates: list[str], count: int, atom_count: int,
                       seed: int) -> Iterator[str]:
    """Any literal may fill any slot of a template, so some sentences are redundant or vacuous."""
    rng = random.Random(seed)
    for number in range(1, count + 1):
        a, b, c = (rng.choice(["", "", "not "]) + format_atom(i)
                   for i in rng.sample(range(atom_count), 3))
        yield f"R{number}: " + rng.choice(templates).format(a=a, b=b, c=c)


def generate_trace(rules: list[Rule], atom_count: int, step_count: int, event_count: int,
                   seed: int) -> list[Step]:
    """The first and last steps are empty, so repeating the trace also satisfies `rules`."""
    rng = random.Random(seed)
    result: list[Step] = [set()]
    while len(result) < step_count or result[-1]:
        now = set(rng.sample(range(atom_count), event_count)) if len(result) < step_count else set()
        for template, a, b, c in rules:
            if template.is_triggered(a, b, result[-1], now):
                now.add(c)
        result.append(now)
    return result


def format_text_trace(steps: list[Step]) -> str:
    return "".join((" ".join(map(format_atom, sorted(step))) or "-") + "\n" for step in steps)


def format_csv_rows(steps: list[Step], atom_count: int, values: tuple[str, str]) -> str:
    return "".join(",".join(values[i in step] for i in range(atom_count)) + "\n" for step in steps)
