"""The parts of results. The manual's page on each job explains them, as members of its JSON."""
from __future__ import annotations

from typing import Literal

from ._picture import Graph, JobPicture
from ._record import Record

Valuation = dict[str, bool | int | str]


class Prestate(Record):
    formulas: list[str]
    states: list[int]
    note: str


class TableauState(Record):
    formulas: list[str]
    successors: list[int]


class Removal(Record):
    state: int
    rule: str
    reason: str


class Tableau(JobPicture, Graph):
    """It is drawn in its initial phase, with the removed states marked."""

    _part = "initial"

    open: bool
    whole: bool
    truncated: bool
    prestates: list[Prestate]
    states: list[TableauState]
    removals: list[Removal]

    def select_phase(self, phase: Literal["pretableau", "initial", "final"]) -> Tableau:
        """The same tableau, drawn in another phase."""
        if phase not in ("pretableau", "initial", "final"):
            raise ValueError(f"phase must be pretableau, initial or final, not {phase!r}")
        tableau = Tableau(self._members, self._job)
        tableau._part = phase
        return tableau


class EngineStatistics(Record):
    name: str
    ticks: int
    seconds: float
    prestates: int
    states: int


class Statistics(Record):
    decided_by: str | None
    preprocessing_seconds: float
    engines: list[EngineStatistics]


class Controller(JobPicture, Graph):
    """A circuit. If `text` is AIGER, it is drawn as a Mealy machine."""

    latches: int
    gates: int
    text: str


class PlaySignal(Record):
    name: str
    input: bool
    values: list[bool]


class CounterPlay(Record):
    steps: int
    loop_start: int | None
    signals: list[PlaySignal]
    input_values: list[dict[str, str]]


class Guarantee(Record):
    text: str
    line: int | None


class StrategyRule(Record):
    state: str | None
    if_: Valuation
    memory: int
    against: dict[str, str]
    actions: dict[str, str]
    next_values: Valuation
    next_memory: int
    outcomes: list[str]


class StrategyRow(Record):
    agent: str
    if_: Valuation
    states: list[str]
    action: str


class Evidence(Record):
    kind: Literal["path", "lasso", "strategy", "counter-strategy", "doubt", "green state"]
    formula: str
    holds: bool
    states: list[str]
    loop: int | None
    agents: list[list[str]]
    actions: list[dict[str, str]]
    inputs: list[Valuation]
    rules: list[StrategyRule]
    table: list[StrategyRow]
    complete: bool | None
    then: Evidence | None


class Step(Record):
    kind: str
    line: int | None
    statement: str | None
    variable: str | None
    value: str | None
    signals: dict[str, str]


class Run(Record):
    path: str
    steps: list[Step]
    observed: dict[str, str]
    seen_earlier: bool


class HyperPlay(Record):
    one_of_many: bool
    settled: bool
    wrong_at: int | None
    loop: int | None
    runs: list[Run]


class TimingLeak(Record):
    kind: Literal["branch", "index"]
    line: int
    statement: str


class RoadFact(Record):
    depth: int
    variable: str | None
    car: str | None
    number: str | None
    formula: str | None
    holds: bool | None
    lanes: list[int]
    from_: str | None
    to: str | None


class RecordingViolation(Record):
    time: str
    road: str
    cars: list[str]
    evidence: list[RoadFact]


class Requirement(Record):
    name: str
    line: int | None
    sentence: str | None
    ltl: str
    meaning: str | None


class Conflict(Record):
    requirements: list[str]
    play: CounterPlay | None


class Finding(Record):
    name: str
    because: list[str]


class ExampleRun(Record):
    steps: list[list[str]]
    loop: int
    values: list[dict[str, str]]


class Edge(Record):
    to: int
    label: str
    accepting: bool | None
    priority: int | None


class AutomatonState(Record):
    accepting: bool | None
    edges: list[Edge]


class TracePosition(Record):
    step: int
    line: int | None
    time: str | None


class Violation(Record):
    name: str
    first: TracePosition
    last: TracePosition


class Obligation(Record):
    name: str
    ltl: str
    since: TracePosition | None
