#!/usr/bin/env python3
"""Prints the tables for a data file of run.py, and writes the cactus plots beside it as SVG."""

from __future__ import annotations

import argparse
import statistics
from collections import defaultdict
from pathlib import Path

from matplotlib import pyplot  # type: ignore[import]

from peers import ANSWERED
from rows import INTERFACES, UNANSWERED, Row, read_rows
from suites import list_suites
from timing import format_duration, print_header, print_row

PLOT_COLUMNS = 3
MAX_LISTED_GAPS = 15

# By problem, and then by runner.
SuiteRows = dict[str, dict[str, Row]]


def list_peer_rows(runs: dict[str, Row]) -> list[Row]:
    return [row for runner, row in runs.items() if runner not in INTERFACES]


def find_fastest_peer(runs: dict[str, Row]) -> Row | None:
    answers = [row for row in list_peer_rows(runs) if row.answer not in UNANSWERED]
    return min(answers, key=lambda row: row.seconds) if answers else None


def compute_ratios(problems: SuiteRows) -> dict[str, float]:
    """Returns the fastest peer's time over the command's, which is 0 if only a peer answers."""
    ratios = {}
    for name, runs in problems.items():
        if peer := find_fastest_peer(runs):
            command = runs["command"]
            ratios[name] = 0 if command.answer in UNANSWERED else peer.seconds / command.seconds
    return ratios


def print_ratios(suites: dict[str, SuiteRows]) -> None:
    print_header("Suite", "Peer", "Problems", "Tactus answers", "A peer answers", "Only a peer",
                 "Ratio", "Least")
    for suite, problems in suites.items():
        compared = [runs for runs in problems.values() if list_peer_rows(runs)]
        ratios = compute_ratios(problems)
        if common := [ratio for ratio in ratios.values() if ratio]:
            names = dict.fromkeys(row.runner.split()[0] for row in list_peer_rows(compared[0]))
            counts = (len(compared),
                      sum(runs["command"].answer not in UNANSWERED for runs in compared),
                      len(ratios), len(ratios) - len(common))
            print_row(suite, ", ".join(names), *map(str, counts),
                      *(f"{ratio:.{int(ratio < 10)}f}"
                        for ratio in (statistics.geometric_mean(common), min(common))))


def print_interfaces(suites: dict[str, SuiteRows]) -> None:
    """The times are geometric means over the problems that ran through each interface."""
    samples = [runs for problems in suites.values() for runs in problems.values()
               if all(name in runs for name in INTERFACES)]
    print_header("Problems", *map(str.title, INTERFACES))
    for title, is_small in (("small", True), ("large", False)):
        if sample := [runs for runs in samples if (runs["command"].seconds < 0.02) == is_small]:
            print_row(f"{len(sample)} {title}", *(
                format_duration(statistics.geometric_mean(runs[name].seconds for runs in sample))
                for name in INTERFACES))


def print_findings(suites: dict[str, SuiteRows]) -> None:
    print("\nThe least ratios:")
    gaps = sorted((ratio, suite, name) for suite, problems in suites.items()
                  for name, ratio in compute_ratios(problems).items())
    for ratio, suite, name in gaps[:MAX_LISTED_GAPS]:
        print(f"- {ratio:.1f} on {suite}: {name}")
    print("\nOther answers than Tactus's:")
    for suite, problems in suites.items():
        for name, runs in problems.items():
            for row in list_peer_rows(runs):
                if len({row.answer, runs["command"].answer} - {*UNANSWERED, ANSWERED}) > 1:
                    print(f"- {row.runner} on {suite}: {name}")


def write_cactus_plots(suites: dict[str, SuiteRows], path: Path) -> None:
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9})
    figure, grid = pyplot.subplots(-(-len(suites) // PLOT_COLUMNS), PLOT_COLUMNS, figsize=(10, 6),
                                   sharey=True, layout="constrained")
    for axes, (suite, problems) in zip(grid.flat, suites.items()):
        times = defaultdict(list)
        for runs in problems.values():
            for row in runs["command"], *list_peer_rows(runs):
                if row.answer not in UNANSWERED:
                    times[row.runner.replace("command", "Tactus")].append(row.seconds)
        for runner in sorted(times, key=lambda name: (name != "Tactus", name)):
            axes.plot(range(1, len(times[runner]) + 1), sorted(times[runner]), label=runner)
        axes.set(title=suite, yscale="log", xlim=(0, len(problems)))
        axes.legend(frameon=False, loc="best", fontsize=8)
    figure.supxlabel("Problems answered")
    figure.supylabel("Seconds for each")
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    path = parser.parse_args().file
    suites: dict[str, SuiteRows] = defaultdict(lambda: defaultdict(dict))
    for row in read_rows(path):
        suites[row.suite][row.problem][row.runner] = row
    print_ratios(suites)
    print_interfaces(suites)
    print_findings(suites)
    if public := {suite.name: suites[suite.name] for suite in list_suites(Path(), Path())
                  if suite.is_public and suite.name in suites}:
        write_cactus_plots(public, path.with_suffix(".svg"))


if __name__ == "__main__":
    main()
