"""The command line of each peer for a request, and the parser of its answer."""

from __future__ import annotations

import json
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass

from interfaces import Trial
from problems.timescales import translate_to_reelay
from self_composition import build_self_composition
from timing import Command

ANSWERED = "done"  # by a peer that prints no verdict
AnswerParser = Callable[[Trial, str], str]


@dataclass(frozen=True)
class Peer:
    name: str
    program: str  # on PATH
    build_arguments: Callable[[Trial], Command]
    parse_answer: AnswerParser  # returns "unknown" for an output that has none


def match_patterns(verdicts: dict[str, str]) -> AnswerParser:
    """The first pattern that matches the output gives the verdict."""
    return lambda _, output: next((verdict for pattern, verdict in verdicts.items()
                                   if re.search(pattern, output, re.IGNORECASE)), "unknown")


def format_verdict_counts(values: list[bool]) -> str:
    return f"{values.count(True)} of {len(values)} hold" if values else "unknown"


def count_verdicts(pattern: str) -> AnswerParser:
    """`pattern` captures true or false for each formula of a model."""
    return lambda _, output: format_verdict_counts(
        [value.lower() == "true" for value in re.findall(pattern, output, re.MULTILINE)])


def parse_reelay_answer(trial: Trial, _: str) -> str:
    lines = trial.get_path("trace").with_suffix(".jsonl.ryl").read_text().splitlines()
    return next((f"fails at step {record['time'] + 1}" for record in map(json.loads, lines)
                 if not record["value"]), "open")


def write_self_composition(trial: Trial) -> Command:
    path = trial.directory / "product.aig"
    high, output = (str(trial.request[member]).split(",") for member in ("high", "output"))
    path.write_bytes(build_self_composition(trial.get_path("program"), high, output))
    return ["-c", f"read {path}; pdr"]


def write_black_formula(trial: Trial) -> Command:
    """Removes the quotes that keep Tactus from reading an atom such as Xu as X u."""
    path = trial.directory / "formula.pltl"
    path.write_text(trial.get_path("formula").read_text().replace('"', ""))
    return ["solve", *["--finite"] * bool(trial.request["finite"]), path]


def write_expanded_tlsf(trial: Trial) -> Command:
    """Runs SyFCo beforehand, as `ltlsynt --tlsf` would add those processes to the peer's time."""
    def run_syfco(*options: str) -> str:
        command: Command = ["syfco", "-f", "ltlxba", *options, trial.get_path("formula")]
        return subprocess.check_output(command, text=True).strip()

    path = trial.directory / "formula.ltl"
    path.write_text(run_syfco("-m", "fully"))
    return ["--realizability", f"--outs={run_syfco('--print-output-signals').replace(' ', '')}",
            f"--semantics={run_syfco('--print-target')}", "-F", path]


def double_operators(formula: str) -> str:
    return formula.replace("&", "&&").replace("|", "||")


SAT_PARSER = match_patterns({r"\bunsat(isfiable)?\b": "unsat", r"\bsat(isfiable)?\b": "sat"})
NUSMV_PARSER = count_verdicts(r"^-- (?:specification|invariant) .* is (true|false)$")

ATL_SOLVERS = [
    Peer("TATL", "tatl.exe",
         lambda trial: ["-o", "-f", double_operators(str(trial.request["formula"]))], SAT_PARSER),
    Peer("tatl", "tatl", lambda trial: [str(trial.request["formula"])], SAT_PARSER)]
BLACK = Peer("BLACK", "black", write_black_formula, SAT_PARSER)
LTLSYNT = Peer("ltlsynt", "ltlsynt", write_expanded_tlsf,
               match_patterns({"^unrealizable": "unrealizable", "^realizable": "realizable"}))
MCMAS = Peer("MCMAS", "mcmas", lambda trial: [trial.get_path("model")],
             count_verdicts(r", is (TRUE|FALSE) in the model"))
NUSMV_SETTINGS = [
    Peer("NuSMV", "NuSMV", lambda trial: ["-dcx", trial.get_path("model")], NUSMV_PARSER),
    Peer("NuSMV -dynamic", "NuSMV",
         lambda trial: ["-dcx", "-dynamic", "-coi", "-df", trial.get_path("model")], NUSMV_PARSER)]
ABC = Peer("ABC", "berkeley-abc", write_self_composition,
           match_patterns({"Property proved": "holds", "was asserted": "fails"}))
HYPERATLMC = Peer(
    "HyperATLMC", "hyperatlmc",
    lambda trial: ["-p", trial.get_path("program"), "-f", trial.get_path("formula"),
                   "-out", trial.directory / "game"],
    match_patterns({"Task completed": ANSWERED}))
MLSL_TOOL = Peer(
    "mlsl-tool", "mlsl-tool", lambda trial: [trial.get_path("formula"), trial.get_path("model")],
    match_patterns({"does NOT satisfy": "fails", "model satisfies": "holds"}))
SPOT = Peer(
    "Spot", "ltl2tgba",
    lambda trial: [*(["-D", "--parity"] if trial.request["parity"] else ["-B"]),
                   "-F", trial.get_path("specification")],
    match_patterns({"--END--": ANSWERED}))
REELAY = Peer(
    "Reelay", "ryjson",
    lambda trial: ["-x", translate_to_reelay(str(trial.request["specification"])),
                   trial.get_path("trace")],
    parse_reelay_answer)
