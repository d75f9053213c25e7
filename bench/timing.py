"""Runs whole processes under time and memory limits, and measures them."""

from __future__ import annotations

import math
import os
import resource
import signal
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

MAX_DATA_BYTES = 8 << 30  # RLIMIT_DATA, as Bun reserves far more address space than it uses
MEASUREMENT_SECONDS = 0.1
MAX_REPETITIONS = 5
MAX_WALL_TIME_FACTOR = 20  # of a timeout, which is in processor time

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Measurement:
    seconds: float
    output: str
    megabytes: float | None = None
    has_crashed: bool = False


def set_memory_limit() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_DATA_BYTES, MAX_DATA_BYTES))


def run_once(command: Command) -> Measurement:
    """The output of a process that was killed is empty.

    Wall time would count other processes, and processor time the compiler threads of a virtual
    machine, so the time is the lesser of the two.
    """
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        start = time.perf_counter()
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output,
                              stderr=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        seconds = min(time.perf_counter() - start, usage.ru_utime + usage.ru_stime)
        output.seek(0)
        # GNU time reports a signal as 128 plus its number.
        signal_number = max(os.WTERMSIG(status), os.WEXITSTATUS(status) - 128)
        return Measurement(seconds, "" if signal_number else output.read(),
                           has_crashed=signal_number not in (0, signal.SIGKILL, signal.SIGXCPU))


def run_with_peak_memory(command: Command, timeout: float) -> Measurement:
    """Runs `command` under GNU time, because a child inherits its parent's peak resident size."""
    with tempfile.NamedTemporaryFile("r") as report_file:
        run = run_once(["time", "-q", "-f", "%M", "-o", report_file.name,
                        "timeout", "-sKILL", str(MAX_WALL_TIME_FACTOR * timeout),
                        "prlimit", f"--cpu={math.ceil(timeout)}", *command])
        kilobytes = report_file.read()
    return replace(run, megabytes=int(kilobytes) / 1024 if kilobytes else None)


def measure_command(command: Command, timeout: float) -> Measurement:
    """Runs `command` once if it exceeds MEASUREMENT_SECONDS, else takes the median of repeats."""
    first_run = run_with_peak_memory(command, timeout)
    if first_run.seconds > MEASUREMENT_SECONDS:
        return first_run
    durations: list[float] = []
    while len(durations) < MAX_REPETITIONS and sum(durations) < MEASUREMENT_SECONDS:
        durations.append(run_once(command).seconds)
    return replace(first_run, seconds=statistics.median(durations))


def format_duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.01 else 1 if seconds >= 0.001 else 2}f} ms"


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |", flush=True)


def print_header(*columns: str) -> None:
    print()
    print_row(*columns)
    print("|---" * len(columns) + "|")
