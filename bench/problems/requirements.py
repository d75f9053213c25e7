"""Problems for `english`, `automaton` and `monitor`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations

from problems import Problem, Request, get_family_name, long_formulas
from problems import requirement_files as files

ATOM_COUNT = 100
TRACE_PERIOD = 20_000


def build_arbiter(n: int) -> Iterator[str]:
    for i in range(n):
        yield f"grant {i} responds to request {i}"
        yield f"whenever request {i}, request {i} until grant {i}"
        yield f"request {i} precedes grant {i}"
    yield from (f"never grant {i} and grant {j}" for i, j in combinations(range(n), 2))


def build_phases(n: int) -> Iterator[str]:
    """A machine goes through its phases in turn, and each takes three steps or more."""
    yield "phase 0"
    for i in range(n):
        yield f"whenever phase {i}, phase {i} until phase {(i + 1) % n}"
        yield f"whenever not phase {i} and next phase {i}, next (phase {i} for 3 steps)"
        yield f"whenever phase {i}, " + " and ".join(f"not phase {j}" for j in range(n) if j != i)


def build_plant(count: int, has_conflict: bool) -> Iterator[str]:
    """Tanks in a row, of which two neighbours must not be filled together. Each has 5 sentences."""
    for i in range(count // 5):
        yield f"inputs: level {i}, fault {i}"
        yield f"While level {i} is above 90, pump {i} shall not run."
        yield f"If fault {i}, then lamp {i} shall glow within 2 steps."
        yield f"When level {i} is below 10, pump {i} shall run or warn."
        yield f"While pump {i + 1} run, pump {i} shall not run."
        yield f"While level {i} is at least 10, pump {i} shall not sound."
    if has_conflict:
        yield "While fault 0, pump 0 shall run."


def build_english_request(build_sentences: Callable[[], Iterable[str]],
                          check: bool = True) -> Request:
    return {"job": "english", "specification": "\n".join(build_sentences()), "check": check}


def list_english_problems() -> Iterator[Problem]:
    for count in (1000, 10_000):
        build_sentences = partial(files.generate_sentences, files.REACTIVE, count, ATOM_COUNT, 1)
        yield Problem(f"sentences-{count}", "",
                      partial(build_english_request, build_sentences, check=False))
    for title, templates in (("reactive", files.REACTIVE), ("restless", files.RESTLESS)):
        for seed in (1, 2):
            yield Problem(
                f"{title}-200 --check, seed {seed}", "",
                partial(build_english_request,
                        partial(files.generate_sentences, templates, 200, ATOM_COUNT, seed)))
    for count in (20, 200):
        for has_conflict, verdict in ((False, "realizable"), (True, "unrealizable")):
            yield Problem(f"plant-{count}{' with a conflict' * has_conflict} --inputs", verdict,
                          partial(build_english_request, partial(build_plant, count, has_conflict)))
    for build, sizes in ((build_arbiter, (3, 20)), (build_phases, (3, 30))):
        for size in sizes:
            yield Problem(f"{get_family_name(build)}-{size} --check", "sat",
                          partial(build_english_request, partial(build, size)))


def build_automaton_request(formula: str, parity: bool) -> Request:
    return {"job": "automaton", "specification": formula, "parity": parity}


def list_automaton_problems() -> Iterator[Problem]:
    for build, parity, sizes in (
            (long_formulas.build_responses, False, (1, 6)),
            (long_formulas.build_tour, False, (8,)),
            (long_formulas.build_handover, False, (7,)),
            (long_formulas.build_deadlines, False, (4, 20)),
            (long_formulas.build_reactivity, False, (2, 8)),
            (long_formulas.build_reactivity, True, (2, 4)),
            (long_formulas.build_responses, True, (4,))):
        for size in sizes:
            yield Problem(f"{get_family_name(build)}-{size}" + " --parity" * parity, "done",
                          partial(build_automaton_request, build(size), parity))


def build_monitor_request(sentences: Iterable[str], trace: str, csv: bool = False) -> Request:
    return {"job": "monitor", "english": True, "specification": "\n".join(sentences),
            "trace": trace, "csv": csv}


def build_random_trace_request(step_count: int,
                               csv_values: tuple[str, str] | None = None) -> Request:
    """If `csv_values` spells false and true, the trace is CSV; otherwise it is text."""
    rules = files.generate_rules(200, ATOM_COUNT, seed=1)
    period = files.generate_trace(rules, ATOM_COUNT, TRACE_PERIOD, event_count=1, seed=1)
    header = ",".join(map(files.format_atom, range(ATOM_COUNT))) + "\n" if csv_values else ""
    body = (files.format_csv_rows(period, ATOM_COUNT, csv_values) if csv_values
            else files.format_text_trace(period))
    trace = header + body * (step_count // TRACE_PERIOD)
    return build_monitor_request(files.format_rules(rules), trace, csv=bool(csv_values))


def build_cyclic_trace_request(sentences: Iterable[str], lines: list[str], step_count: int,
                               suffix: str = "") -> Request:
    return build_monitor_request(
        sentences, "".join(f"{line}\n" for line in lines) * (step_count // len(lines)) + suffix)


def list_monitor_problems() -> Iterator[Problem]:
    for step_count in (100_000, 1_000_000):
        yield Problem(f"200 rules-{step_count}", "open",
                      partial(build_random_trace_request, step_count))
    yield Problem("200 rules-100000, table", "open",
                  partial(build_random_trace_request, 100_000, ("0", "1")))
    round_robin = [line for i in range(20) for line in (f"request_{i}", f"grant_{i}")]
    watchdogs = [f"whenever request {i}, grant {i} within 500 steps" for i in range(20)]
    for step_count in (100, 1_000_000):
        yield Problem(
            f"arbiter-{step_count}", "open",
            partial(build_cyclic_trace_request, list(build_arbiter(20)), round_robin, step_count))
        yield Problem(f"watchdogs-{step_count}", "open",
                      partial(build_cyclic_trace_request, watchdogs, round_robin, step_count))
        yield Problem(
            f"phases-{step_count}, last step wrong", "fails",
            partial(build_cyclic_trace_request, list(build_phases(30)),
                    [f"phase_{i // 3}" for i in range(90)], step_count, "phase_2\n"))
