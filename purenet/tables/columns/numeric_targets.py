"""From numeric answers to a network's outputs, and back.

    prediction = center + scale·output + the straight line, if there is one

A network bends where it has seen no data. So when a straight line through the inputs explains
most of a target, or carries a forecast's trend, the line is kept as it is, and the network learns
only what is left.
"""

from __future__ import annotations

from math import exp

from .encoding import draw_in
from .statistics import least_squares, mean_and_deviation, standardized, tame_reach

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    from ...checks.types import Matrix, Vector
    from .encoding import Encoded

    class Scale(TypedDict, total=False):
        center: float
        scale: float
        line: Vector  # a slope for each number column, or empty
        never_negative: bool
        skewed: bool
        reach: float  # only in version 1, whose outputs were drawn in

    class Targets(TypedDict):
        flat: bool
        scales: list[Scale]


def wild_rows(values: Vector) -> list[int]:
    median = sorted(values)[len(values) // 2]
    reach = tame_reach(sorted([abs(v - median) for v in values if v != median]), len(values))
    return [i for i, v in enumerate(values) if abs(v - median) > reach]


def plan_values(values: Vector, columns: list[Encoded]) -> Scale:
    mean, deviation = mean_and_deviation(values)
    scale: Scale = {"center": mean, "scale": deviation, "line": []}
    z, count = standardized(values), len([column for column in columns if column["z"]])
    trends = [column["plan"]["trend"] for column in columns if "trend" in column["plan"]]
    if deviation and 0 < count <= min(30, len(values) / 5):
        line = [deviation * slope for slope in least_squares(line_inputs(columns), z)]
        rest = [v - part for v, part in zip(values, line_values(line, columns, len(values)))]
        center, left = mean_and_deviation(rest)
        if trends == ["line"] if trends else left < 0.4 * deviation:
            scale = {"center": center, "scale": max(left, deviation / 100), "line": line}
    scale["never_negative"] = min(values) >= 0
    scale["skewed"] = abs(sum([v * v * v for v in z])) > 1.5 * len(z)
    return scale


def line_inputs(columns: list[Encoded]) -> Matrix:
    return [[c["z"][cell] for cell in c["cells"]] for c in columns if c["z"]]


def line_values(line: Vector, columns: list[Encoded], count: int) -> Vector:
    totals = [0.0] * count
    for slope, z in zip(line, line_inputs(columns) if line else []):
        totals = [total + slope * v for total, v in zip(totals, z)]
    return totals


def encode_values(scale: Scale, values: Vector, columns: list[Encoded]) -> Vector:
    line = line_values(scale["line"], columns, len(values))
    z = [(v - part - scale["center"]) / (scale["scale"] or 1.0) for v, part in zip(values, line)]
    return [draw_in(v, 6.0) for v in z] if "reach" in scale else z


def decode_values(targets: Targets, outputs: Matrix, columns: list[Encoded]) -> list[Any]:
    decoded = []
    for s, column in zip(targets["scales"], zip(*outputs)):
        zs = [let_out(z, s["reach"]) for z in column] if "reach" in s else column
        line = line_values(s["line"], columns, len(outputs))
        values = [s["center"] + s["scale"] * z + part for z, part in zip(zs, line)]
        decoded.append([max(0.0, v) for v in values] if s["never_negative"] else values)
    return decoded[0] if targets["flat"] and decoded else list(map(list, zip(*decoded)))


def let_out(z: float, reach: float) -> float:
    """The reverse of `draw_in`, held within reach."""
    size = min(abs(z), reach)
    return (size if size <= 6 else 5.0 + exp(size - 6)) * (1.0 if z > 0 else -1.0)
