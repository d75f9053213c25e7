"""Programs and properties for `hyper`, of any width."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from problems import Problem, Request

Source = tuple[dict[str, int], list[str]]  # the widths, and the body of an endless loop
READS = ["h <- READH(0)", "l <- READL(0)"]


def make_xor(a: str, b: str) -> str:
    return f"(({a}) & !({b}) | !({a}) & ({b}))"


def concatenate_bits(bits: Iterable[str]) -> str:
    return "(" + " @ ".join(bits) + ")"


def make_shift(name: str, width: int, offset: int) -> str:
    return concatenate_bits(f"{name}[{i - offset}]" if 0 <= i - offset < width else "FALSE"
                            for i in range(width))


def emit_carry_loop(target: str, a: str, b: str, width: int) -> list[str]:
    """Carries propagate until none is left, so the time depends on the data."""
    return [f"{target} := {a}", f"carry := {b}",
            "WHILE(" + " | ".join(f"carry[{i}]" for i in range(width)) + ") { "
            f"both := {target} & carry; {target} := {make_xor(target, 'carry')}; "
            f"carry := {make_shift('both', width, 1)} }}"]


def emit_ripple_adder(target: str, a: str, b: str, width: int) -> list[str]:
    """One statement for each carry, so the time is always the same."""
    carry = f"({a} & {b} | carry & ({a} | {b}))"
    return [
        "carry := FALSE", *[f"both := {carry}; carry := {make_shift('both', width, 1)}"] * width,
        f"{target} := {make_xor(make_xor(a, b), 'carry')}"]


def declare_variables(width: int, *extra_names: str) -> dict[str, int]:
    return {name: width for name in ("h", "l", "o", *extra_names)}


def build_mixer(width: int, leaks: bool, branches: bool) -> Source:
    """200 random statements with shifts over 20 variables, of which half hold secrets."""
    rng = random.Random(1)
    public = ["l", *(f"p{chr(97 + i)}" for i in range(8))]
    secret = ["h", *(f"s{chr(97 + i)}" for i in range(9))]
    body = list(READS)
    while len(body) < 199:
        targets = rng.choice([public, secret])
        a, b = (rng.choice(public if targets is public else public + secret) for _ in range(2))
        shifted = make_shift(b, width, rng.randint(-3, 3))
        value = rng.choice([make_xor(a, b), f"{a} | !{b}", make_xor(a, shifted)])
        statement = f"{rng.choice(targets[1:])} := {value}"
        if branches and rng.random() < 0.1:
            statement = f"IF({rng.choice(public)}[{rng.randrange(width)}]) THEN {{ {statement} }}"
        body.append(statement)
    body.append(f"o := {make_xor(public[1], secret[1] if leaks else public[2])}")
    return declare_variables(width, *public[1:], *secret[1:]), body


def build_masked_sum(width: int) -> Source:
    """Adds the secret, then subtracts it by complementing the sum."""
    return declare_variables(width, "t", "u", "carry", "both"), [
        *READS, *emit_ripple_adder("t", "l", "h", width), *emit_ripple_adder("u", "!t", "h", width),
        "o := !u"]


def build_adder(width: int, secret: bool) -> Source:
    """It adds the secret, and so leaks its time, or sums the public inputs."""
    return declare_variables(width, "t", "carry", "both"), [
        *READS, *emit_carry_loop("t", "h" if secret else "o", "l", width),
        "o := !o" if secret else "o := t"]


def build_flush(width: int) -> Source:
    """A secret is read once, and shifted out of the output bit by bit."""
    return declare_variables(width), [
        "o <- READH(0)", f"WHILE(TRUE) {{ l <- READL(0); o := {make_shift('o', width, 1)} }}"]


def build_gossip(width: int) -> Source:
    """A set only grows, and is sent to a replica over a network that may lose it."""
    return {"l": width, "o": width, "t": width, "sent": 1}, [
        "l <- READL(0)", "t := t | l",
        "IF* THEN { o := o | t; sent := TRUE } ELSE { o := o; sent := FALSE }"]


def make_equality(name: str, width: int, prefix: str = "") -> str:
    return "(" + " & ".join(f"({name}{i}_p <-> {prefix}{name}{i}_q)" for i in range(width)) + ")"


def quantify_universally(body: str) -> str:
    return f'[<<{{}}>>p. <<{{}}>>q.] "{body}"'


def build_noninterference(width: int) -> str:
    return quantify_universally(
        f"(G {make_equality('l', width)}) -> (G {make_equality('o', width)})")


def build_convergence(width: int) -> str:
    return quantify_universally(f"F G {make_equality('o', width)}")


def build_responses(width: int) -> str:
    """A request on one path gets a response on the other path too."""
    answered = " & ".join(f"G(l{i}_p -> F o{i}_q)" for i in range(width))
    return quantify_universally(f"(G {make_equality('l', width)}) -> ({answered})")


def build_eventual_consistency(width: int) -> str:
    return quantify_universally(
        f"((G {make_equality('l', width)}) & (G F sent0_p) & (G F sent0_q)) "
        f"-> (F G {make_equality('o', width)})")


# Rows of (title, program builder, property name or formula builder, expected verdict, widths).
PROGRAMS: list[tuple[str, Callable[[int], Source], str | Callable[[int], str], str, list[int]]] = [
    ("mixer", lambda w: build_mixer(w, False, True), "ni", "holds", [64, 640]),
    ("mixer, gni", lambda w: build_mixer(w, False, False), "gni", "holds", [64]),
    ("secret adder", lambda w: build_adder(w, True), build_noninterference, "fails", [2, 64]),
    ("masked sum", build_masked_sum, build_noninterference, "holds", [1, 32]),
    ("flush", build_flush, build_convergence, "holds", [2, 64]),
    ("gossip", build_gossip, build_eventual_consistency, "holds", [2, 80]),
]
MAX_PEER_WIDTH = 2
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
# For each example that is constant time, a statement and its replacement in the faulty variant.
FAULTS = {
    "compare": ("difference := difference | key[i] ^ guess[i]",
                "IF(difference == 0) THEN { difference := key[i] ^ guess[i] }"),
    "square-and-multiply": ("o := select(exponent[i], o * base, o)",
                            "IF(exponent[i]) THEN { o := o * base }"),
    "chacha20": ("o[i] := o[i] + state[i]",
                 "IF(o[i] > !state[i]) THEN { o[i] := o[i] - !state[i] - 1 } "
                 "ELSE { o[i] := o[i] + state[i] }"),
    "aes-round": ("substitute(block[5 * i % 16])", "sbox[block[5 * i % 16]]"),
}


def format_program(source: Source) -> str:
    widths, body = source
    domain = "".join(f"{name} {width}\n" for name, width in widths.items())
    return f"==DOMAIN==\n{domain}==BEGIN==\nWHILE(TRUE) {{\n" + ";\n".join(body) + "\n}\n==END==\n"


def build_request(build_program: Callable[[int], Source], specification: str | Callable[[int], str],
                  width: int) -> Request:
    request: Request = {"job": "hyper", "program": format_program(build_program(width))}
    if isinstance(specification, str):
        return request | {"property": specification}
    return request | {"formula": specification(width)}


def build_routine_request(name: str, is_faulty: bool) -> Request:
    program = (EXAMPLES / f"{name}.program").read_text()
    return {"job": "hyper", "property": "ct",
            "program": program.replace(*FAULTS[name]) if is_faulty else program}


def list_problems() -> Iterator[Problem]:
    for name in FAULTS:
        yield Problem(f"{name}, ct", "holds", partial(build_routine_request, name, False),
                      run_peers=False)
        yield Problem(f"faulty {name}, ct", "fails", partial(build_routine_request, name, True),
                      run_peers=False)
    for title, build_program, specification, verdict, widths in PROGRAMS:
        for width in widths:
            yield Problem(f"{title}-{width}", verdict,
                          partial(build_request, build_program, specification, width),
                          run_peers=width <= MAX_PEER_WIDTH)
