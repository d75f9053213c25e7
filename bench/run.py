#!/usr/bin/env python3
"""Times every job through each interface, and beside each peer that is on PATH.

Writes one row for each run, which report.py summarises. Exits with 1 if Tactus crashes, or
contradicts a known verdict or itself.
"""

from __future__ import annotations

import argparse
import csv
import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from interfaces import BUILD_DIRECTORY, ROOT, PageDriver, Trial, parse_verdict
from peers import REELAY, format_verdict_counts
from problems import Problem, Request
from rows import INTERFACES, UNANSWERED, Row
from suites import Suite, list_suites
from timing import Measurement, measure_command, set_memory_limit

# The other interfaces run the fastest problem of a suite, and the slowest within this time.
MAX_INTERFACE_SECONDS = 1
# They get one thread, as the peers have.
THREADED_JOBS = ("sat", "synth", "english", "monitor")


def parse_answer(suite: Suite, trial: Trial, run: Measurement) -> str:
    """Returns the verdict, in as much detail as the suite's peers give."""
    verdict = parse_verdict(run)
    if verdict in UNANSWERED:
        return verdict
    if trial.job == "check" and "formula" not in trial.request:
        verdicts = [result["verdict"] for result in json.loads(run.output)["results"]]
        return ("unknown" if "unknown" in verdicts
                else format_verdict_counts([value == "holds" for value in verdicts]))
    if REELAY in suite.peers and verdict == "fails":
        return f"fails at step {json.loads(run.output)['step']}"
    return verdict


class Benchmark:
    def __init__(self, options: argparse.Namespace, directory: Path) -> None:
        self.options = options
        self.directory = directory
        self.page = PageDriver() if "page" in options.through else None
        self.is_correct = True

    def create_trial(self, problem: Problem) -> Trial:
        request = problem.build_request()
        threads: Request = {"threads": 1} if request["job"] in THREADED_JOBS else {}
        return Trial(request | threads, self.directory, self.options.timeout)

    def check_verdict(self, problem: Problem, run: Measurement, expected: str) -> None:
        actual = "a crash" if run.has_crashed else parse_verdict(run)
        if run.has_crashed or expected and actual not in (expected, "unknown"):
            print(f"{problem.name}: expected {expected or 'a verdict'}, found {actual}")
            self.is_correct = False

    def run_suite(self, suite: Suite) -> Iterator[Row]:
        solved = []
        problems = list(suite.problems)
        if not problems:
            print(f"{suite.name}: its data or its generator is missing")
        for problem in problems[::1 if self.options.all else suite.stride]:
            if not re.search(self.options.only, f"{suite.name}: {problem.name}"):
                continue
            trial = self.create_trial(problem)
            run = trial.measure_process()
            self.check_verdict(problem, run, problem.verdict)
            yield Row.from_run(suite.name, problem.name, "command",
                               parse_answer(suite, trial, run), run)
            if parse_verdict(run) not in UNANSWERED and run.seconds < MAX_INTERFACE_SECONDS:
                solved.append((run.seconds, parse_verdict(run), problem))
            for peer in suite.peers if problem.run_peers else ():
                if shutil.which(peer.program):
                    run = measure_command([peer.program, *peer.build_arguments(trial)],
                                          trial.timeout)
                    yield Row.from_run(suite.name, problem.name, peer.name,
                                       peer.parse_answer(trial, run.output), run)
        solved.sort(key=lambda entry: entry[0])
        for index in sorted({0, len(solved) - 1}) if solved else ():
            yield from self.run_interfaces(suite, *solved[index])

    def run_interfaces(self, suite: Suite, command_seconds: float, verdict: str,
                       problem: Problem) -> Iterator[Row]:
        trial = self.create_trial(problem)
        measure_by_interface: dict[str, Callable[[], Measurement | None]] = {
            "batch": lambda: trial.measure_batch(command_seconds),
            "library": trial.measure_library, "python": trial.measure_python,
            "page": lambda: self.page.measure_trial(trial) if self.page else None}
        for interface in self.options.through:
            if run := measure_by_interface[interface]():
                self.check_verdict(problem, run, verdict)
                self.is_correct &= run.output != ""
                yield Row.from_run(suite.name, problem.name, interface, parse_verdict(run), run)

    def run_suites(self) -> Iterator[Row]:
        for suite in list_suites(self.options.data.resolve(), self.directory):
            yield from self.run_suite(suite)
        if self.page:
            if re.search(self.options.only, "page: views"):
                for title, seconds in self.page.measure_views().items():
                    yield Row.from_run("page: views", title, "page", "done",
                                       Measurement(seconds, ""))
            self.page.close()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default="benchmarks", metavar="DIRECTORY",
                        help="the public benchmarks, in the subdirectories that suites.py names")
    parser.add_argument("--only", default="", metavar="PATTERN",
                        help="for 'SUITE: PROBLEM', as in '^synth' or 'nim-'")
    parser.add_argument("--all", action="store_true",
                        help="each problem of a large suite, and not a sample")
    parser.add_argument("--through", nargs="*", choices=INTERFACES[1:], default=INTERFACES[1:],
                        help="the interfaces besides the command")
    parser.add_argument("--timeout", type=float, default=5, help="seconds for one run")
    parser.add_argument("--output", type=Path, default=BUILD_DIRECTORY / "performance.csv",
                        metavar="FILE")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    subprocess.run([ROOT / "scripts/build-bench", *options.through], check=True)
    with tempfile.TemporaryDirectory() as directory, options.output.open("w", buffering=1) as file:
        benchmark = Benchmark(options, Path(directory))
        set_memory_limit()  # The browser has started, and needs more.
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(Row._fields)
        for row in benchmark.run_suites():
            writer.writerow(row)
    return 0 if benchmark.is_correct else 1


if __name__ == "__main__":
    raise SystemExit(main())
