"""The problems of the benchmark, each as a request of `tactus answer`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

# An input is its text or its file.
Request = dict[str, str | bool | int | Path]


@dataclass(frozen=True)
class Problem:
    name: str
    verdict: str  # known by construction, or empty
    build_request: Callable[[], Request]  # lazy, because some requests are large
    run_peers: bool = True  # whether it is small enough for the peers


def make_problem(name: str, request: Request) -> Problem:
    return Problem(name, "", lambda: request)


def get_family_name(build: Callable[[int], object]) -> str:
    """A function named build_NAME defines the family NAME, which appears in problem names."""
    return build.__name__.removeprefix("build_")
