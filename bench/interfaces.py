"""Times a request through the command, a batch, the library, Python and the page."""

from __future__ import annotations

import json
import re
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from problems import Request
from timing import Command, Measurement, measure_command, run_with_peak_memory

ROOT = Path(__file__).resolve().parent.parent
BUILD_DIRECTORY = ROOT / "build"
BATCH_SECONDS = 0.5
MAX_BATCH_LINES = 200
MAX_REQUEST_BYTES = 64 << 20
# By job, the request member that one batch line supplies.
BATCH_LINE_MEMBERS = {
    "sat": "formula", "synth": "formula", "check": "formula", "hyper": "formula",
    "traffic": "formula", "automaton": "specification", "monitor": "trace"}
# By job, the members that are passed as files, in argument order, each with its option.
FILE_MEMBERS: dict[str, dict[str, list[str]]] = {
    "sat": {"formula": ["-f"]}, "synth": {"formula": ["-f"]},
    "check": {"model": [], "formula": ["-f"]}, "hyper": {"program": ["-p"], "formula": ["-f"]},
    "traffic": {"formula": [], "model": []}, "recording": {"formula": [], "fcd": ["--fcd"]},
    "english": {"specification": ["-f"]}, "automaton": {"specification": ["-f"]},
    "monitor": {"specification": ["-f"], "trace": []}}


def parse_verdict(run: Measurement) -> str:
    match = re.search(r'"verdict": ?"(\w+)"', run.output)
    # The result of a translation has no verdict.
    return match[1] if match else "done" if '"ltl":' in run.output else "unknown"


@dataclass(frozen=True)
class Trial:
    """One request. Each of its input texts is written to a file in `directory`."""

    request: Request
    directory: Path
    timeout: float

    def __post_init__(self) -> None:
        for member in FILE_MEMBERS[self.job]:
            if isinstance(text := self.request.get(member), str):
                self.get_path(member).write_text(text)

    @property
    def job(self) -> str:
        return str(self.request["job"])

    def get_path(self, member: str) -> Path:
        value = self.request.get(member)
        return value if isinstance(value, Path) else self.directory / member

    def build_command(self, omitted_member: str = "") -> Command:
        files = FILE_MEMBERS[self.job]
        command: list[str | Path] = [BUILD_DIRECTORY / "tactus",
                                     self.job.replace("recording", "traffic"), "--json"]
        for member, option in files.items():
            if member in self.request and member != omitted_member:
                command += [*option, self.get_path(member)]
        for member, value in self.request.items():
            if member not in (*files, "job") and value is not False:
                command += [f"--{member.replace('_', '-')}", *[str(value)] * (value is not True)]
        return command

    def write_json_request(self) -> Path | None:
        """Returns None if there is no such request."""
        if self.job == "recording":
            return None
        path = self.directory / "request"
        path.write_text(json.dumps(self.request, default=lambda file: file.read_text("latin-1")))
        return path if path.stat().st_size <= MAX_REQUEST_BYTES else None

    def measure_process(self) -> Measurement:
        return measure_command(self.build_command(), self.timeout)

    def measure_batch(self, command_seconds: float) -> Measurement | None:
        """Returns the time per line of a batch that repeats the request, or None if unsupported."""
        member = BATCH_LINE_MEMBERS.get(self.job, "")
        if member not in self.request:
            return None
        path = self.get_path(member)
        line = path if self.job in ("monitor", "synth") else " ".join(path.read_text().split())
        line_count = max(2, min(MAX_BATCH_LINES, int(BATCH_SECONDS / command_seconds)))
        (self.directory / "batch").write_text(f"{line}\n" * line_count)
        run = run_with_peak_memory(
            [*self.build_command(omitted_member=member), "--batch", self.directory / "batch"],
            line_count * self.timeout)
        return replace(run, seconds=run.seconds / line_count)

    def measure_calls(self, command: Command) -> Measurement:
        """`command` prints the duration of a call, and then its result."""
        run = run_with_peak_memory(command, 2 * self.timeout)
        return replace(run, seconds=float(run.output.split()[0])) if run.output else run

    def measure_library(self) -> Measurement | None:
        path = self.write_json_request()
        return self.measure_calls([BUILD_DIRECTORY / "tactus-bench", path]) if path else None

    def measure_python(self) -> Measurement:
        files = {member: str(value) for member, value in self.request.items()
                 if isinstance(value, Path)}
        path = self.directory / "call"
        path.write_text(json.dumps([self.request, files], default=str))
        return self.measure_calls(
            [BUILD_DIRECTORY / "bench-python/bin/python", ROOT / "bench/python_calls.py", path])


class PageDriver:
    """The page in Chromium, driven by web/tools/benchmark.ts."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            ["npm", "--prefix", ROOT / "web", "run", "--silent", "bench"], stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, text=True)

    def send_request(self, **message: object) -> str:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(message), file=self.process.stdin, flush=True)
        return self.process.stdout.readline()

    def measure_trial(self, trial: Trial) -> Measurement | None:
        if not (path := trial.write_json_request()):
            return None
        output = self.send_request(request=str(path), seconds=3 * trial.timeout)
        response = json.loads(output)
        return Measurement(response["seconds"], output, response.get("megabytes"))

    def measure_views(self) -> dict[str, float]:
        """Returns the seconds to open a view from a file, and to answer an example."""
        titles = ["opening, median", "opening, greatest", "example, median", "example, greatest"]
        return dict(zip(titles, json.loads(self.send_request(served=False))))

    def close(self) -> None:
        self.process.communicate()
