"""Looking at the training rows, to make a *plan* for each column: a plain dict, saved with it."""

from __future__ import annotations

from math import log, sqrt

from ..support.checks import shown
from .cells import by_frequency, category_text, for_each, is_whole, one_spelling, tally, words_in
from .dates import calendar_words
from .kinds import numbers_by_cell
from .sheet import counted, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..support.types import Matrix, Row, Vector
    from .encoding import Plan
    from .kinds import Numbers, Role
    from .sheet import Sheet

MAX_CATEGORIES, MAX_WORDS = 10_000, 4000  # a column's commonest get an input each
USUAL_QUANTILES = 32


def plan_columns(
    sheet: Sheet, signals: Matrix, quantiles: int | None, notes: list[str]
) -> list[Plan]:
    """A plan for each role. `signals` are the answers as columns of numbers."""
    plans, idle = [], []
    for position, role in enumerate(sheet.roles):
        plan: Plan = {"kind": "ignored"}
        if role["kind"] in ("number", "date"):
            plan = plan_numbers(role, sheet, signals, quantiles)
        elif role["kind"] != "ignored":
            plan = plan_texts(role, sheet, notes)
        if plan["kind"] != role["kind"]:
            idle.append(role["name"])
        plan["name"], plan["position"] = role["name"] if sheet.named else None, position
        plans.append(plan)
    if idle:
        notes.append(f"Also ignored, being constant or never repeating: {listed(idle)}.")
    both = [p for p in plans if p["kind"] == "number" and "values" in p]
    if both:
        names = [sheet.names[plan["position"]] for plan in both]
        notes.append(f"Also categories, since near values have unlike answers: {listed(names)}.")
    # In order of name, so that the order of a dict's keys makes no difference to the model.
    return sorted(plans, key=lambda plan: (str(plan["name"]), plan["position"]))


def plan_texts(role: Role, sheet: Sheet, notes: list[str]) -> Plan:
    """The values worth an input. In all but tiny tables, one seen only once teaches nothing."""
    cells, most = sheet.columns[role["name"]], MAX_CATEGORIES
    if role["kind"] == "words":
        counts = tally([word for cell in set(cells) for word in words_in(cell)])
        most = MAX_WORDS
    else:
        counts = tally(one_spelling(for_each(category_text, cells)))
    common = [text for text in by_frequency(counts) if counts[text] > 1 or len(cells) < 20][:most]
    if not common or len(counts) == 1:
        return {"kind": "ignored"}
    if role["kind"] == "category" and len(common) < len(counts):
        rare = counted(len(counts) - len(common), "value")
        notes.append(f"Too rare to learn, in {shown(role['name'])}: {rare}.")
    return {"kind": role["kind"], "values": sorted(common)}


def plan_numbers(role: Role, sheet: Sheet, signals: Matrix, quantiles: int | None) -> Plan:
    plan: Plan = {"kind": role["kind"], "decimal": role["decimal"], "unit": role["unit"]}
    if "day_first" in role:
        plan["day_first"] = role["day_first"]
    if "brightest" in role:
        plan.update({"center": 0.0, "scale": role["brightest"], "fill": 0.0, "flag": False})
        plan.update({"squash": False, "range": [0.0, role["brightest"]], "typical": 0.0})
        return plan
    lookup = numbers_by_cell(role, sheet, role["name"])
    numbers = [lookup[cell] for cell in sheet.columns[role["name"]]]
    values = sorted([v for v in numbers if v is not None])
    if len(set(numbers)) == 1:
        return {"kind": "ignored"}
    plan.update(plan_scale(values))
    plan["flag"] = len(values) < len(numbers)  # an extra input says that the cell was missing
    distinct = sorted(set(values))
    repeats = 4 <= len(distinct) <= min(len(values) / 3, MAX_CATEGORIES)
    if role["kind"] == "date":
        plan["values"], plan["typical"] = telling_words(numbers, signals), 0.0
    elif repeats and all(map(is_whole, distinct)) and any(is_rough(numbers, s) for s in signals):
        plan["values"] = sorted([category_text(v) for v, n in tally(values).items() if n > 1])
    elif quantiles != 0 and len(distinct) > (quantiles or USUAL_QUANTILES):
        count = quantiles or USUAL_QUANTILES
        knots = sorted({values[k * (len(values) - 1) // count] for k in range(count + 1)})
        if quantiles or (len(values) >= 1000 and is_wiggly(numbers, values, signals)):
            plan["knots"] = knots
    return plan


def is_wiggly(numbers: Numbers, values: Vector, signals: Matrix) -> bool:
    """Do the answers go up and down along the sorted values, as prices do along a coast?"""
    bins = {value: k * USUAL_QUANTILES // len(values) for k, value in enumerate(values)}
    binned: Numbers = [None if v is None else bins[v] for v in numbers]
    return any(is_rough(binned, signal) for signal in signals[:2])


def plan_scale(values: Vector) -> Plan:
    """Statistics of the bulk of the sorted values: outliers are clipped before they distort it."""
    median = values[len(values) // 2]
    gaps = sorted([abs(v - median) for v in values if v != median])
    spread = gaps[9 * (len(gaps) - 1) // 10] if gaps else 1.0
    low, high = median - 4 * spread, median + 4 * spread
    mean, deviation = mean_and_deviation([low if v < low else min(v, high) for v in values])
    scale, reach = max(deviation, spread / 3), tame_reach(gaps, len(values))
    tame = [v for v in values if abs(v - median) <= reach]
    return {
        "center": median if 2 * len(gaps) < len(values) else mean,  # zeros stay zeros: cheaper
        "scale": scale,
        "fill": median,
        "squash": bool(gaps) and gaps[-1] > 5 * scale,
        "range": [tame[0], tame[-1]],
        "typical": typical_size(values),
    }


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
        if jump > max(1.0, 5 * steepness) and (k <= 1 + count // 500 or jump > 6):
            return gaps[-k - 1]
    return gaps[-1]


def mean_and_deviation(values: Row) -> tuple[float, float]:
    """The mean and the standard deviation, which for a constant is exactly 0, not rounding dust."""
    low, high = min(values), max(values)
    if low == high:
        return float(low), 0.0
    span = high / 2 - low / 2  # working in spans keeps the squares of huge numbers finite
    mean = sum([v / len(values) for v in values])
    shares = [(v / 2 - mean / 2) / span for v in values]
    return mean, span * (2 * sqrt(sum([s * s for s in shares]) / len(values)))


def group_means(keys: list[Any], signal: Vector) -> dict[Any, float]:
    counts, means = tally(keys), dict.fromkeys(keys, 0.0)
    for key, value in zip(keys, signal):
        means[key] += value / counts[key]
    return means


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
        bumps.append(bump * bump / (noise * (1 / counts[b] + 2 / (counts[a] + counts[c]))))
    return sum(bumps) > 0.6 * len(bumps) + 4 * sqrt(len(bumps))


def telling_words(days: Numbers, signals: Matrix) -> list[str]:
    """Every weekday, month and hour; and those days of the year whose answers stand out."""
    rows = [i for i, day in enumerate(days) if day is not None]
    whole = [int((days[i] or 0) // 1) for i in rows]
    calendars = [calendar_words(day) for day in set(days) if day is not None]
    usual = [{words[k] for words in calendars} for k in range(3)]
    chosen = {word for words in usual if len(words) > 1 for word in words}
    for signal in signals:
        rest = [signal[i] for i in rows]
        for keys in ([day % 7 for day in whole], [day // 60 for day in whole]):
            means = group_means(keys, rest)
            rest = [value - means[key] for key, value in zip(keys, rest)]
        by_day = group_means(whole, rest)
        deviation = mean_and_deviation(list(by_day.values()))[1]
        samples: dict[str, Vector] = {}
        for day, value in by_day.items():
            for word in calendar_words(day)[3:]:
                samples.setdefault(word, []).append(value)
        for word, values in samples.items():
            if len(values) > 1 and abs(sum(values)) > 3.5 * deviation * sqrt(len(values)):
                chosen.add(word)
    return sorted(chosen)
