"""The result of each job. Its attributes are the members of the command's --json."""
from __future__ import annotations

import enum
import functools
from typing import Any, Literal

from . import _core, evidence as parts
from ._model import Model
from ._picture import Graph, JobPicture, Picture
from ._record import Record


class Verdict(enum.StrEnum):
    SAT = "sat"
    UNSAT = "unsat"
    HOLDS = "holds"
    FAILS = "fails"
    REALIZABLE = "realizable"
    UNREALIZABLE = "unrealizable"
    OPEN = "open"  # The trace so far decides nothing.
    DONE = "done"  # The job is a translation.
    UNKNOWN = "unknown"


class Decision(Record):
    @property
    def verdict(self) -> Verdict:
        return Verdict(self._members.get("verdict", "done"))

    def __bool__(self) -> bool:
        """Whether the verdict is positive. An undecided one raises `ValueError`."""
        if self.verdict in (Verdict.UNKNOWN, Verdict.OPEN):
            raise ValueError(f"the verdict '{self.verdict}' is neither true nor false")
        return self.verdict not in (Verdict.UNSAT, Verdict.FAILS, Verdict.UNREALIZABLE)


class Result(Decision):
    """`str(result)` is what the command prints."""

    reason: Literal["time", "memory", "cancelled", "inconclusive", "internal error"] | None
    message: str | None  # of an internal error
    notes: list[str]

    @functools.cached_property
    def _text(self) -> str:
        return self._job.format_text() if self._job else self.verdict.value

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.verdict}>"

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(self._text)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_text": self._text}


class SatResult(Result):
    agents: list[str]
    frames: str | None
    prestates: int
    states: int
    seconds: float
    statistics: parts.Statistics | None
    core: list[str]
    core_origins: list[str]
    model: Model | None
    values: list[dict[str, str]]
    tableau: parts.Tableau | None


class SynthResult(Result):
    inputs: list[str]
    outputs: list[str]
    moore: bool
    seconds: float | None
    controller: parts.Controller | None
    play: parts.CounterPlay | None
    core: list[parts.Guarantee]


class FormulaResult(Decision):
    name: str | None
    formula: str
    notes: list[str]
    state: str | None
    states: list[str]
    valuations: dict[str, parts.Valuation]
    evidence: parts.Evidence | None

    def __repr__(self) -> str:
        return f"<FormulaResult {self.verdict}: {self.formula}>"


class CheckResult(Result, JobPicture, Graph):
    """It is drawn as the model, with the evidence marked."""

    reachable: int | None
    results: list[FormulaResult]


class HyperResult(Result):
    formula: str | None
    locations: int | None
    seconds: float | None
    leak: parts.TimingLeak | None
    play: parts.HyperPlay | None


class TrafficResult(Result, JobPicture):
    """It is drawn as the road, with the evidence."""

    cars: int | None
    seconds: float | None
    evidence: list[parts.RoadFact]
    breaches: list[str]


class RecordingResult(Result):
    violations: list[parts.RecordingViolation]
    time_steps: int
    positions: int
    count: int
    scope: Literal["network", "each road alone"] | None


class EnglishResult(Result):
    ltl: str | None
    requirements: list[parts.Requirement]
    atoms: list[str]
    twins: list[list[str]]
    first_step_only: list[str]
    period: str | None
    inputs: list[str]
    outputs: list[str]
    assumptions: list[str]
    conflict: list[str]
    conflicts: list[parts.Conflict]
    more_conflicts: bool
    redundant: list[parts.Finding]
    vacuous: list[parts.Finding]
    example: parts.ExampleRun | None


class ExplainResult(Result):
    sentences: list[str]


class AutomatonResult(Result, JobPicture, Graph):
    """State 0 is initial."""

    ltl: str | None
    acceptance: Literal["buchi", "parity", "finite"] | None
    deterministic: bool
    atoms: list[str]
    states: list[parts.AutomatonState]
    text: str | None


class MonitorResult(Result, Picture):
    """With `plot`, it is drawn as the signals around the first violation."""

    step: int | None
    at_end: bool
    true: list[str]
    values: dict[str, str]
    failed: list[parts.Requirement]
    together: bool
    trace_line: int | None
    time: str | None
    violations: list[parts.Violation]
    unlisted_violations: int | None
    pending: list[parts.Obligation]
    ignored: list[str]
    respelt: dict[str, str]
    svg: str | None

    def _render_picture(self, picture_format: _core.PictureFormat) -> str | None:
        return self.svg
