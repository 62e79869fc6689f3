"""The little statistics by which columns and targets are judged."""

from __future__ import annotations

from math import log, sqrt

from ..cells.parsing import tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...checks.types import Matrix, Row, Vector
    from ..cells.kinds import Numbers


def mean_and_deviation(values: Row) -> tuple[float, float]:
    """The mean and the standard deviation, which for a constant is exactly 0, not rounding dust."""
    low, high = min(values), max(values)
    if low == high:
        return float(low), 0.0
    span = high / 2 - low / 2  # working in spans keeps the squares of huge numbers finite
    mean = sum([v / len(values) for v in values])
    shares = [(v / 2 - mean / 2) / span for v in values]
    return mean, span * (2 * sqrt(sum([s * s for s in shares]) / len(values)))


def weighted_mean(values: Row, weights: Vector | None) -> float:
    weights = weights or [1.0] * len(values)
    return sum([v * w for v, w in zip(values, weights)]) / sum(weights)


def standardized(values: Vector) -> Vector:
    mean, deviation = mean_and_deviation(values)
    return [(v - mean) / (deviation or 1.0) for v in values]


def typical_size(values: Vector) -> float:
    sizes = sorted([abs(v) for v in values if v]) or [0.0]
    return sizes[len(sizes) // 2]


def tame_reach(gaps: Vector, count: int) -> float:
    """Of sorted distances from the median, the largest that is not wild.

    A long tail climbs steadily, however far. A typo stands alone, beyond a jump that is far
    larger than the tail's own steps.
    """
    top = max(2, len(gaps) // 40)
    if len(gaps) <= 4 * top:
        return gaps[-1] if gaps else 0.0
    steepness = log(gaps[-1 - top] / gaps[-1 - 4 * top]) / log(4)
    for k in range(top, 0, -1):
        jump = log(gaps[-k]) - log(gaps[-k - 1])
        if jump > max(1.0, min(4 * steepness, 2.3)) and (k <= 1 + count // 500 or jump > 6):
            return gaps[-k - 1]
    return gaps[-1]


def group_means(keys: list[Any], signal: Vector) -> dict[Any, float]:
    counts, means = tally(keys), dict.fromkeys(keys, 0.0)
    for key, value in zip(keys, signal):
        means[key] += value / counts[key]
    return means


def explained(keys: list[Any], signal: Vector) -> float:
    """The share of a signal's variance that the keys explain, beyond chance: adjusted R²."""
    z = standardized(signal)
    means = group_means(keys, z)
    left = sum([(value - means[key]) ** 2 for key, value in zip(keys, z)])
    return 1 - left / (len(z) - len(means)) if len(z) > len(means) and any(z) else 0.0


def quantile_bins(numbers: Numbers, count: int) -> Numbers:
    values = sorted([v for v in numbers if v is not None])
    bins = {value: k * count // len(values) for k, value in enumerate(values)}
    return [None if v is None else bins[v] for v in numbers]


def is_in_order(values: list[Any]) -> bool:
    return sorted(values) in (values, values[::-1])


def answers_follow(numbers: Numbers, answers: list[Any], are_classes: bool) -> bool:
    """Whether the rows were numbered or stamped after being sorted by their answers."""
    ordered = [
        answers[i] for _, i in sorted([(v, i) for i, v in enumerate(numbers) if v is not None])
    ]
    if not are_classes:
        return is_in_order(ordered)
    places: dict[Any, list[int]] = {}
    for k, answer in enumerate(ordered):
        places.setdefault(answer, []).append(k)
    # Sorted, the middle four fifths of a class's rows lie side by side.
    middles = [p[len(p) // 10 : len(p) - len(p) // 10] for p in places.values()]
    shares = [len(p) / (p[-1] - p[0] + 1) for p in middles if len(p) > 2]
    return bool(shares and middles[1:]) and sum(shares) > 0.9 * len(shares)


def least_squares(inputs: Matrix, target: Vector) -> Vector:
    """A slope for each input column, by solving the normal equations on some of the rows."""
    columns = [column[:: 1 + len(target) // 1000] for column in inputs + [target]]
    means = [sum(column) / len(column) for column in columns]
    columns = [[v - mean for v in column] for column, mean in zip(columns, means)]
    rows = [[sum([a * b for a, b in zip(u, v)]) for v in columns] for u in columns[:-1]]
    for k, row in enumerate(rows):
        row[k] = row[k] * 1.0001 + 1e-9  # so that columns which copy each other share the slope
    for k in range(len(rows)):  # Gauss and Jordan's elimination
        pivot = [v / rows[k][k] for v in rows[k]]
        rows = [[v - row[k] * p for v, p in zip(row, pivot)] for row in rows]
        rows[k] = pivot
    return [row[-1] for row in rows]


def is_rough(numbers: Numbers, signal: Vector) -> bool:
    """Do a value's answers differ from those of both its neighbours by more than chance allows?

    So they do for a postcode, or a rush hour. For an age, they lie in between.
    """
    counts, means = tally(numbers), group_means(numbers, signal)
    noise = sum([(s - means[v]) ** 2 for v, s in zip(numbers, signal)])
    noise = max(noise / (len(numbers) - len(counts) or 1), 1e-4)
    keys = sorted([v for v in counts if v is not None])
    bumps = []
    for a, b, c in zip(keys, keys[1:], keys[2:]):
        low, high = sorted([means[a], means[c]])
        bump = max(means[b] - high, low - means[b], 0.0)
        surprise = bump * bump / (noise * (1 / counts[b] + 2 / (counts[a] + counts[c])))
        bumps.append(min(surprise, 3.0 * counts[b]))  # one odd row proves little
    return sum(bumps) > 0.6 * len(bumps) + 4 * sqrt(len(bumps))
