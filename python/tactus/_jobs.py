"""A function for each job. Its keywords are the members of the job's JSON request."""
import json
import os
import pathlib
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Literal, TypeVar

from . import _core
from ._input import Source, convert_row, encode_trace
from ._model import Model, ModelSource, encode_model
from .results import (AutomatonResult, CheckResult, EnglishResult, ExplainResult, HyperResult,
                      MonitorResult, RecordingResult, Result, SatResult, SynthResult,
                      TrafficResult, Verdict)

Syntax = Literal["spot", "tatl", "tatl-ocaml"]
FileName = str | os.PathLike[str]
Integers = Mapping[str, int]
Row = Mapping[str, object]  # of truth values, numbers, texts, times and None
JobResult = TypeVar("JobResult", bound=Result)


def run_job(name: str, result_type: type[JobResult], keywords: dict[str, Any]) -> JobResult:
    """A caller passes its `locals()` as `keywords`, so it has no other local variable by then."""
    job = _core.Job(name, keywords)
    return result_type(json.loads(job.take_json()), job)


def sat(formula: Source, *, valid: bool = False, entails: Source | None = None,
        model: bool = False, core: bool = False, tableau: bool = False,
        agents: Collection[str] | None = None, frames: str | None = None, finite: bool = False,
        syntax: Syntax | None = None, params: Integers | None = None, engine: str | None = None,
        stats: bool = False, options: Integers | None = None, threads: int | None = None,
        timeout: float | None = None, memory: int | None = None) -> SatResult:
    """Decides whether an ATL*, CTL*, LTL or modal formula is satisfiable.

    With `valid` it decides validity, and with `entails` whether that conclusion follows. `model`,
    `core` and `tableau` ask for evidence.
    """
    return run_job("sat", SatResult, locals())


def synth(formula: Source, *, inputs: Collection[str] | None = None,
          outputs: Collection[str] | None = None, moore: bool = False,
          controller: Literal["aag", "hoa", "dot", "svg"] | None = None, core: bool = False,
          finite: bool = False, syntax: Syntax | None = None, params: Integers | None = None,
          options: Integers | None = None, threads: int | None = None,
          timeout: float | None = None, memory: int | None = None) -> SynthResult:
    """Decides whether a controller can satisfy an LTL formula or a TLSF specification.

    `controller` asks for one in that format, where "aag" is AIGER. `core` asks for guarantees that
    cannot be met together.
    """
    return run_job("synth", SynthResult, locals())


def check(model: Model | ModelSource, formula: Source | None = None, *, state: str | None = None,
          strategies: Literal["perfect", "memoryless", "uniform", "uniform-subjective"] = "perfect",
          stutter: bool = False, quiet: bool = False, syntax: Syntax | None = None,
          params: Integers | None = None, options: Integers | None = None,
          timeout: float | None = None, memory: int | None = None) -> CheckResult:
    """Decides whether a model satisfies a formula, or by default those in the model's file.

    `state` replaces the initial states, and `stutter` is as for `Model`. With `quiet`, no evidence
    is computed.
    """
    if isinstance(model, Model) and stutter and not model._stutter:
        raise ValueError("the Model has been read without stutter; give stutter=True to Model")
    return run_job("check", CheckResult, locals() | {
        "model": model._handle if isinstance(model, Model) else encode_model(model)})


def hyper(program: Source, formula: Source | None = None, *,
          property: Literal["od", "ni", "ct", "gni", "simsec", "od-async"] | None = None,
          high: Collection[str] | None = None, low: Collection[str] | None = None,
          output: Collection[str] | None = None, options: Integers | None = None,
          timeout: float | None = None, memory: int | None = None) -> HyperResult:
    """Decides whether a program or a circuit satisfies a HyperATL* formula, or else `property`.

    `high`, `low` and `output` name the property's secret inputs, public inputs and observations.
    """
    return run_job("hyper", HyperResult, locals())


def traffic(formula: Source, model: Source, *, timeout: float | None = None,
            memory: int | None = None) -> TrafficResult:
    """Decides whether the snapshot of a road in `model` satisfies an MLSL formula."""
    return run_job("traffic", TrafficResult, locals())


def check_recording(formula: Source, fcd: FileName, *, sumo_config: FileName | None = None,
                    vehicle_types: FileName | Collection[FileName] | None = None,
                    car_length: float | None = None, headway: float | None = None,
                    lanes: int | None = None, lefthand: bool = False,
                    timeout: float | None = None, memory: int | None = None) -> RecordingResult:
    """Checks an MLSL formula at each time step of SUMO's floating car data in the file `fcd`.

    The lengths of vehicles come from the files `sumo_config` or `vehicle_types`, or `car_length`.
    """
    return run_job("recording", RecordingResult, locals() | {
        "fcd": pathlib.Path(fcd), "sumo_config": sumo_config and pathlib.Path(sumo_config)})


def english(specification: Source, *, check: bool = False, inputs: Collection[str] | None = None,
            max_conflicts: int | None = None, options: Integers | None = None,
            threads: int | None = None, timeout: float | None = None,
            memory: int | None = None) -> EnglishResult:
    """Translates requirements in EARS or FRETish, one a line, to LTL.

    `check` finds conflicts, and `inputs` also decides realizability.
    """
    return run_job("english", EnglishResult, locals())


def explain(specification: Source, *, syntax: Syntax | None = None, timeout: float | None = None,
            memory: int | None = None) -> ExplainResult:
    """Translates an LTL formula to English."""
    return run_job("explain", ExplainResult, locals())


def automaton(specification: Source, *, parity: bool = False,
              format: Literal["hoa", "dot", "svg", "spin"] = "hoa", english: bool = False,
              finite: bool = False, syntax: Syntax | None = None, params: Integers | None = None,
              timeout: float | None = None, memory: int | None = None) -> AutomatonResult:
    """Translates LTL, or with `english` sentences, to a Büchi automaton.

    With `parity` it is a deterministic parity automaton, and with `finite` a DFA. `format` is that
    of the result's `text`.
    """
    return run_job("automaton", AutomatonResult, locals())


def monitor(specification: Source, trace: Source | Iterable[Row], *, csv: bool = False,
            jsonl: bool = False, time: str | None = None, map: Mapping[str, str] | None = None,
            hold: bool = False, all: bool = False, plot: bool = False, english: bool = False,
            finite: bool = False, syntax: Syntax | None = None, params: Integers | None = None,
            threads: int | None = None, timeout: float | None = None,
            memory: int | None = None) -> MonitorResult:
    """Finds the first step of `trace` after which the specification cannot hold.

    `trace` has one step a line, or is CSV or JSON Lines, or is a dictionary for each step. `time`
    names the clock, and `map` the column of an atom. With `hold`, a missing value is the previous
    one. `all` lists each violation.
    """
    keywords = locals()
    if not isinstance(trace, str | bytes | os.PathLike):
        keywords.update(trace=encode_trace(trace), jsonl=True)
    return run_job("monitor", MonitorResult, keywords)


class Monitor:
    """A monitor that is fed one step at a time. The keywords are those of `monitor`."""

    def __init__(self, specification: Source, *, time: str | None = None,
                 map: Mapping[str, str] | None = None, hold: bool = False, all: bool = False,
                 english: bool = False, finite: bool = False, syntax: Syntax | None = None,
                 params: Integers | None = None, memory: int | None = None) -> None:
        self._monitor = _core.StepMonitor(locals() | {"self": None})

    def add_step(self, values: Row) -> Verdict:
        return Verdict(self._monitor.add_step(convert_row(values)))

    def finish_trace(self) -> Verdict:
        """Ends the trace of a `finite` specification."""
        return Verdict(self._monitor.finish_trace())

    def get_result(self) -> MonitorResult:
        """The verdict on the steps so far, with evidence."""
        members, text = self._monitor.get_result()
        result = MonitorResult(json.loads(members))
        result._text = text
        return result
