"""Recordings for `traffic --fcd`: 5 km of a three-lane motorway, if SUMO is installed."""

from __future__ import annotations

import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from problems import Problem, Request
from problems.traffic import NO_COLLISION

SUMO_INPUT_FILES = {
    "nodes.xml": '<nodes><node id="a" x="0" y="0"/><node id="b" x="5000" y="0"/></nodes>',
    "edges.xml": '<edges><edge id="main" from="a" to="b" numLanes="3" speed="36"/></edges>',
    "routes.xml": '<routes><vType id="car" speedDev="0.15"/><flow id="f" type="car" from="main" '
    'to="main" begin="0" end="36000" vehsPerHour="4500" departLane="random" departSpeed="max"/>'
    "</routes>",
}


def build_request(directory: Path, minutes: int) -> Request:
    for name, text in SUMO_INPUT_FILES.items():
        (directory / name).write_text(text)
    for command in ("netconvert -X never -n nodes.xml -e edges.xml -o net.xml",
                    "sumo -X never --xml-validation.net never -n net.xml -r routes.xml "
                    f"--end {60 * minutes} --fcd-output fcd.xml"):
        subprocess.run(command.split(), cwd=directory, check=True, capture_output=True)
    return {"job": "recording", "formula": NO_COLLISION, "fcd": directory / "fcd.xml",
            "car_length": "5"}


def list_problems(directory: Path) -> Iterator[Problem]:
    for minutes in (1, 12, 120) if shutil.which("sumo") else ():
        yield Problem(f"motorway-{minutes} min", "", partial(build_request, directory, minutes))
