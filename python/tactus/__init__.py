"""Tactus, a workbench for temporal and strategic logic.

    >>> import tactus
    >>> tactus.sat("<<a>>G p & <<b>>F ~p").verdict
    <Verdict.UNSAT: 'unsat'>

An input is a `str` that holds its text, or the `pathlib.Path` of its file. Bad input raises
`InputError`. Past `timeout` seconds or `memory` bytes, the verdict is `Verdict.UNKNOWN`.
"""
from . import _core, evidence, results
from ._errors import InputError
from ._jobs import (Monitor, automaton, check, check_recording, english, explain, hyper, monitor,
                    sat, synth, traffic)
from ._model import Model
from .results import Result, Verdict

__version__ = _core.VERSION
__all__ = ["InputError", "Model", "Monitor", "Result", "Verdict", "automaton", "check",
           "check_recording", "english", "evidence", "explain", "hyper", "monitor", "results",
           "sat", "synth", "traffic"]
