"""The plain self-composition of an ASCII AIGER circuit, as a safety problem for ABC.

The two copies share the public inputs, and the one output is true where an observed output differs.
"""

from __future__ import annotations

from pathlib import Path


def encode_number(number: int) -> bytes:
    """Seven bits to a byte, as in binary AIGER."""
    groups = [number >> shift & 127 for shift in range(0, max(number.bit_length(), 1), 7)]
    return bytes([group | 128 for group in groups[:-1]] + groups[-1:])


def build_self_composition(path: Path, high: list[str], observed: list[str]) -> bytes:
    lines = path.read_text().partition("\nc\n")[0].splitlines()
    rows = iter(lines[1:])
    inputs, latches, outputs, gates = (
        [[*map(int, next(rows).split())] for _ in range(int(count))]
        for count in lines[0].split()[2:6])
    names = {position: symbol for position, _, symbol in (row.partition(" ") for row in rows)}

    def select_signals(kind: str, signals: list[list[int]], words: list[str]) -> list[int]:
        return [signal[0] for index, signal in enumerate(signals)
                if names[f"{kind}{index}"].partition("[")[0] in words]

    secrets = set(select_signals("i", inputs, high))
    input_count = len(inputs) + len(secrets)
    new_variables = iter(range(2, 2 * (input_count + 2 * len(latches)) + 1, 2))
    first = {0: 0} | {literal: next(new_variables) for literal, in inputs}
    copies = [first, first | {literal: next(new_variables) for literal in sorted(secrets)}]
    encoded_gates: list[bytes] = []

    def add_gate(left: int, right: int) -> int:
        gate = 2 * (input_count + 2 * len(latches) + len(encoded_gates) + 1)
        low, top = sorted((left, right))
        encoded_gates.append(encode_number(gate - top) + encode_number(top - low))
        return gate

    def get_image(copy: dict[int, int], literal: int) -> int:
        return copy[literal & ~1] ^ literal & 1

    next_values = []
    for copy in copies:
        # A latch that resets to 1 is stored complemented.
        copy |= {literal: next(new_variables) ^ sum(reset) for literal, _, *reset in latches}
        for literal, left, right in gates:
            copy[literal] = add_gate(get_image(copy, left), get_image(copy, right))
        next_values += [get_image(copy, value) ^ sum(reset) for _, value, *reset in latches]
    are_equal = 1
    for literal in select_signals("o", outputs, observed):
        left, right = (get_image(copy, literal) for copy in copies)
        are_equal = add_gate(are_equal, add_gate(add_gate(left, right ^ 1) ^ 1,
                                                 add_gate(left ^ 1, right) ^ 1))
    counts = [input_count, len(next_values), 1, len(encoded_gates)]
    header = " ".join(map(str, ["aig", sum(counts) - 1, *counts]))
    text = "\n".join(map(str, [header, *next_values, are_equal ^ 1, ""]))
    return text.encode() + b"".join(encoded_gates)
