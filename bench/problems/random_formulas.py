#!/usr/bin/env python3
"""Prints random ATL* formulas, one a line, weighted towards nested G and F and negated coalitions.

Every connective is parenthesised, and only the operators that all ATL* solvers know are used.
"""

from __future__ import annotations

import argparse
import random
from dataclasses import dataclass

PREFIXES = ("G F", "F G", "G F", "F G", "G", "F", "G", "F", "X", "G X", "F X", "~")
CONNECTIVES = ("&", "&", "|", "|", "->", "U", "R", "<->")


@dataclass
class FormulaGenerator:
    rng: random.Random
    atoms: str
    agents: str

    def generate_literal(self) -> str:
        return self.rng.choice(("", "~")) + self.rng.choice(self.atoms)

    def generate_path(self, size: int) -> str:
        if size <= 0:
            return self.generate_literal()
        sample = self.rng.random()
        if sample < 0.15 and size > 1:
            return self.add_quantifier(self.generate_path(size - 1))
        if sample < 0.65:
            return f"{self.rng.choice(PREFIXES)} ({self.generate_path(size - 1)})"
        left_size = self.rng.randrange(size)
        connective = self.rng.choice(CONNECTIVES)
        left, right = self.generate_path(left_size), self.generate_path(size - 1 - left_size)
        return f"(({left}) {connective} ({right}))"

    def add_quantifier(self, operand: str) -> str:
        members = ",".join(agent for agent in self.agents if self.rng.random() < 0.4)
        template = self.rng.choice(("<<{}>>", "<<{}>>", "~<<{}>>", "[[{}]]", "~[[{}]]"))
        return f"({template.format(members)}({operand}))"

    def generate_similar_pair(self, size: int) -> list[str]:
        """Returns two quantifications of one path formula; the second nests another quantifier."""
        outer, body = self.rng.choice(PREFIXES[:-1]).split(), self.generate_path(size)
        split_index = self.rng.randrange(len(outer)) + 1
        inner = self.add_quantifier(f"{' '.join(outer[split_index:])} ({body})")
        return [
            self.add_quantifier(f"{' '.join(outer)} ({body})"),
            self.add_quantifier(f"{' '.join(outer[:split_index])} {inner}"),
        ]

    def generate_formula(self, size: int) -> str:
        has_similar_pair = self.rng.random() < 0.3
        parts = self.generate_similar_pair(self.rng.randrange(size)) if has_similar_pair else []
        for _ in range(self.rng.randint(2, 4) - len(parts)):
            part = self.add_quantifier(self.generate_path(self.rng.randint(1, size)))
            parts.append(f"(<<>>(G {part}))" if self.rng.random() < 0.2 else part)
        formula = parts[0]
        for part in parts[1:]:
            formula = f"({formula} & {part})"
        return formula


def generate_formulas(count: int, seed: int, size: int) -> list[str]:
    rng = random.Random(seed)
    return [
        FormulaGenerator(rng, "pqr"[:rng.choice((1, 2, 2, 3))],
                         "123"[:rng.randint(1, 3)]).generate_formula(size) for _ in range(count)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=4, help="most operators under one quantifier")
    options = parser.parse_args()
    print("\n".join(generate_formulas(options.count, options.seed, options.size)))


if __name__ == "__main__":
    main()
