"""Roads and formulas for `traffic`."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from functools import partial

from problems import Problem, Request

NO_DISTINCT_PAIR = "forall c in cars. (forall d in cars. (!(c = d) --> !<@ {} @>))"
NO_COLLISION = NO_DISTINCT_PAIR.format("re(c) & re(d)")
SHORT_GAP = "free & length < 2"
PEER_CAR_COUNT = 12
CAR_COUNTS = [PEER_CAR_COUNT, 100_000]
# Title: (formula, car counts). Each formula holds, so the whole road is searched.
FORMULAS = {
    "collision": (NO_COLLISION, CAR_COUNTS),
    "platoon": ("!<@ " + f" ; {SHORT_GAP} ; ".join(["(exists c in cars. re(c))"] * 6) + " @>",
                CAR_COUNTS),
    "wall": ("!<@ " + " / ".join(["((exists c in cars. re(c)) & length > 18)"] * 4) + " @>",
             CAR_COUNTS),
    "longest": ("exists c in cars. (forall x in exts. (forall d in cars. "
                "(<@ re(d) & length = x @> --> <@ re(c) & length = x @>)))",
                [PEER_CAR_COUNT, 10_000]),
}
LORRY = "<@ re({}) & length > 12 @>"
# Title: (expected verdict, formula), for traffic rules on the model of build_tunnel.
RULES = {
    "lorry spacing": ("holds", "forall c in cars. (forall d in cars. ((!(c = d) & "
                      f"{LORRY.format('c')} & {LORRY.format('d')}) --> "
                      "!<@ length < 50 & <@ re(c) @> & <@ re(d) @> @>))"),
    "lorry ban": ("fails", f"forall c in cars. ({LORRY.format('c')} --> "
                  "!(<@ re(c) @> / height >= 1))"),
    "gap acceptance": ("holds", "forall c in cars. (<@ cl(c) @> --> "
                       "<@ free & length >= 10 ; cl(c) ; free & length >= 10 @>)"),
}


def build_road(car_count: int) -> str:
    """Four lanes with gaps of 2 to 60, on which every tenth car claims the next lane."""
    rng = random.Random(1)
    lane_ends = [0.0] * 4
    lines = []
    for car in range(car_count):
        lane = lane_ends.index(min(lane_ends))
        start, size = lane_ends[lane] + rng.uniform(2.1, 60), rng.uniform(4, 18)
        lane_ends[lane] = start + size
        fields = f"{start:.2f},{size:.2f},C{car}"
        claim = f" [{(lane ^ 1) + 1},{fields}]" if car % 10 == 0 else ""
        lines.append(f"({lane + 1},{fields}){claim}")
    return "\n".join([f"ext=[0,{max(lane_ends) + 10:.0f}]", "lanes=[1,4]", "ego=C0", *lines, ""])


def build_tunnel(car_count: int) -> str:
    """Every 100 units have a lorry, a car that signals, one that changes lanes and a fast one.

    The lorries keep to lane 1, but for the last vehicle, which is a lorry on lane 2.
    """
    rng = random.Random(1)
    # The reserved lanes, the minimum offset and the minimum length.
    kinds = [([1], 0, 16), ([2], 10, 4), ([1, 2], 50, 4), ([3], 70, 4)]
    placements = [(100 * (car // 4 + 1), *kinds[car % 4]) for car in range(car_count - 1)]
    placements.append((placements[-1][0] + 100, [2], 0, 16))
    lines = []
    for car, (base, lanes, offset, size) in enumerate(placements):
        fields = f"{base + offset + rng.uniform(0, 10):.2f},{size + rng.uniform(0, 2):.2f},C{car}"
        lines += [*(f"({lane},{fields})" for lane in lanes), *[f"[3,{fields}]"] * (car % 4 == 1)]
    return "\n".join([f"ext=[0,{placements[-1][0] + 100}]", "lanes=[1,3]", "ego=C0", *lines, ""])


def build_request(build_model: Callable[[int], str], formula: str, car_count: int) -> Request:
    return {"job": "traffic", "formula": formula, "model": build_model(car_count)}


def list_problems() -> Iterator[Problem]:
    for title, (formula, sizes) in FORMULAS.items():
        for car_count in sizes:
            yield Problem(f"{title}-{car_count}", "holds",
                          partial(build_request, build_road, formula, car_count),
                          run_peers=car_count == PEER_CAR_COUNT)
    for title, (verdict, formula) in RULES.items():
        for car_count in (PEER_CAR_COUNT, 10_000):
            yield Problem(f"{title}-{car_count}", verdict,
                          partial(build_request, build_tunnel, formula, car_count),
                          run_peers=car_count == PEER_CAR_COUNT)
