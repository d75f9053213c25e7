"""The suites of the benchmark, with the public ones first."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import peers
from problems import (Problem, check, hyper, ispl, public, recordings, requirements, sat,
                      timescales, traffic)


@dataclass(frozen=True)
class Suite:
    name: str
    problems: Iterable[Problem]
    peers: Sequence[peers.Peer] = ()
    stride: int = 1  # a run takes every stride-th problem
    is_public: bool = False


def list_suites(data_directory: Path, work_directory: Path) -> list[Suite]:
    def make_public(name: str, problems: Iterable[Problem], *suite_peers: peers.Peer,
                    stride: int = 1) -> Suite:
        return Suite(name, problems, suite_peers, stride, is_public=True)

    black, syntcomp, nusmv, mcmas, circuits, traces = (
        data_directory / name
        for name in ("black", "syntcomp", "nusmv", "mcmas", "circuits", "timescales"))
    return [
        make_public("sat: LTL", public.list_ltl_problems(black, "future"), peers.BLACK, stride=25),
        make_public("sat: past", public.list_ltl_problems(black, "past"), peers.BLACK, stride=25),
        make_public("sat: finite", public.list_ltl_problems(black, "finite"), peers.BLACK,
                    stride=25),
        make_public("synth: SYNTCOMP",
                    public.list_file_problems(syntcomp, ".tlsf", "synth", "formula"),
                    peers.LTLSYNT, stride=5),
        make_public("check: SMV", public.list_file_problems(nusmv, ".smv", "check", "model"),
                    *peers.NUSMV_SETTINGS),
        make_public("check: ISPL", public.list_file_problems(mcmas, ".ispl", "check", "model"),
                    peers.MCMAS),
        make_public("hyper: circuits", public.list_circuit_problems(circuits), peers.ABC),
        make_public("automaton: patterns", public.list_pattern_problems(), peers.SPOT),
        make_public("monitor: Timescales", timescales.list_problems(traces), peers.REELAY),
        Suite("sat: random ATL*", sat.list_random_problems(), peers.ATL_SOLVERS),
        Suite("sat: ATL* families", sat.list_problems(), peers.ATL_SOLVERS),
        Suite("check: ISPL families", ispl.list_problems(), [peers.MCMAS]),
        Suite("check: explicit", check.list_problems()),
        Suite("hyper: programs", hyper.list_problems(), [peers.HYPERATLMC]),
        Suite("traffic: roads", traffic.list_problems(), [peers.MLSL_TOOL]),
        Suite("traffic: recordings", recordings.list_problems(work_directory)),
        Suite("english: files", requirements.list_english_problems()),
        Suite("automaton: families", requirements.list_automaton_problems(), [peers.SPOT]),
        Suite("monitor: requirements", requirements.list_monitor_problems()),
    ]
