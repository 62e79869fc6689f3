"""Looking at the training rows, to make a *plan* for each column: a plain dict, saved with it."""

from __future__ import annotations

from math import sqrt

from ...checks.arguments import shown
from ..cells.dates import calendar_words
from ..cells.kinds import read_numbers
from ..cells.parsing import by_frequency, category_text, category_texts, is_whole, tally
from ..cells.table import counted, listed
from ..cells.text import words_in
from .encoding import z_score
from .statistics import (
    group_means,
    is_rough,
    least_squares,
    mean_and_deviation,
    quantile_bins,
    standardized,
    tame_reach,
    typical_size,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...checks.types import Matrix, Vector
    from ..cells.kinds import Numbers, Role
    from ..cells.table import Table
    from .encoding import Plan

MAX_CATEGORIES, MAX_WORDS = 10_000, 4000  # a column's commonest get an input each
USUAL_QUANTILES = 32
READING = ("kind", "decimal", "unit", "day_first", "zone", "trend")  # kept from the role
YEAR = 330  # days from the first to the last of twelve monthly rows, at the least


def plan_columns(
    table: Table, signals: Matrix, quantiles: int | None, notes: list[str]
) -> list[Plan]:
    """A plan for each role. `signals` are the answers as columns of numbers."""
    plans, idle, signals = [], [], unexplained(signals, table)
    for position, role in enumerate(table.roles):
        plan: Plan = {"kind": "ignored"}
        if role["kind"] in ("number", "date"):
            plan = plan_numbers(role, table, signals, quantiles)
        elif role["kind"] != "ignored":
            plan = plan_texts(role, table, notes)
        if "center" in plan and any("orders" in other for other in table.roles):
            # Tomorrow's numbers may leave the training range, where a network bends at random.
            plan["limits"] = [z_score(plan, end) for end in plan["range"]]
        if plan.get("trend") in ("none", "line"):
            plan["limits"] = [0.0, 0.0]  # time reaches the straight line, or nothing
        if plan["kind"] != role["kind"]:
            idle.append(role["name"])
        plan["name"], plan["position"] = role["name"] if table.named else None, position
        plans.append(plan)
    if idle:
        notes.append(f"Also ignored, being constant or never repeating: {listed(idle)}.")
    both = [p for p in plans if p["kind"] == "number" and "values" in p]
    if both:
        names = [table.names[plan["position"]] for plan in both]
        notes.append(f"Also categories, since near values have unlike answers: {listed(names)}.")
    # In order of name, so that the order of a dict's keys makes no difference to the model.
    return sorted(plans, key=lambda plan: (str(plan["name"]), plan["position"]))


def unexplained(signals: Matrix, table: Table) -> Matrix:
    """What a straight line through the numbers leaves of one signal: small effects show in that."""
    roles = [role for role in table.roles if role["kind"] == "number"]
    if len(signals) > 1 or not 1 < len(roles) <= min(30, len(table.lines) / 5):
        return signals
    columns = [read_numbers(role, table, role["name"]) for role in roles]
    inputs = [standardized([v or 0.0 for v in column]) for column in columns if None not in column]
    inputs = [[max(-4.0, min(z, 4.0)) for z in column] for column in inputs]  # outliers aside
    rest = signals[0]
    for slope, column in zip(least_squares(inputs, rest), inputs):
        rest = [r - slope * v for r, v in zip(rest, column)]
    return [rest]


def plan_texts(role: Role, table: Table, notes: list[str]) -> Plan:
    """The values worth an input. In all but tiny tables, one seen only once teaches nothing."""
    cells, most = table.columns[role["name"]], MAX_CATEGORIES
    if role["kind"] == "words":
        counts = tally([word for cell in set(cells) for word in words_in(category_text(cell))])
        most = MAX_WORDS
    else:
        counts = tally(category_texts(cells))
    common = [text for text in by_frequency(counts) if counts[text] > 1 or len(cells) < 20][:most]
    if not common or len(counts) == 1:
        return {"kind": "ignored"}
    if role["kind"] == "category" and len(common) < len(counts):
        rare = counted(len(counts) - len(common), "value")
        notes.append(f"Too rare to learn, in {shown(role['name'])}: {rare}.")
    return {"kind": role["kind"], "values": sorted(common)}


def plan_numbers(role: Role, table: Table, signals: Matrix, quantiles: int | None) -> Any:
    known: Any = role
    plan: Any = {key: known[key] for key in READING if key in role}
    if "brightest" in role:
        plan.update({"center": 0.0, "scale": role["brightest"], "fill": 0.0, "flag": False})
        plan.update({"squash": False, "range": [0.0, role["brightest"]], "typical": 0.0})
        return plan
    cells, numbers = table.columns[role["name"]], read_numbers(role, table, role["name"])
    values = sorted([v for v in numbers if v is not None])
    if len(set(numbers)) == 1:
        return {"kind": "ignored"}
    plan.update(plan_scale(values))
    plan["flag"] = len(values) < len(numbers)  # an extra input says that the cell was missing
    distinct = sorted(set(values))
    repeats = 4 <= len(distinct) <= min(len(values) / 3, MAX_CATEGORIES)
    if role["kind"] == "date":
        words = tally([category_text(c) for c, v in zip(cells, numbers) if v is None])
        common = {word for word in words if word and words[word] > 1}  # such as Ready
        plan["values"] = sorted(calendar_inputs(numbers, signals) | common)
        plan["season"], plan["typical"] = values[-1] - values[0] >= YEAR, 0.0
    elif "orders" in role:
        return plan
    elif repeats and all(map(is_whole, distinct)) and any(is_rough(numbers, s) for s in signals):
        plan["values"] = sorted([category_text(v) for v, n in tally(values).items() if n > 1])
    elif quantiles != 0 and len(distinct) > (quantiles or USUAL_QUANTILES):
        count = quantiles or USUAL_QUANTILES
        knots = sorted({values[k * (len(values) - 1) // count] for k in range(count + 1)})
        # The answers may go up and down along the values, as prices do along a coast.
        bins = quantile_bins(numbers, count)
        if quantiles or (len(values) >= 1000 and any(is_rough(bins, s) for s in signals[:2])):
            plan["knots"] = knots
    return plan


def are_pixels(plans: list[Plan]) -> bool:
    """Pixels are hundreds of numbers that keep their zero, and have no typical size."""
    return len([p for p in plans if p.get("center") == 0 and p.get("typical") == 0]) >= 256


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


def calendar_inputs(days: Numbers, signals: Matrix) -> set[str]:
    """Every weekday, month and hour; and those days of the year whose answers stand out."""
    rows = [i for i, day in enumerate(days) if day is not None]
    whole = [int((days[i] or 0) // 1) for i in rows]
    calendars = [calendar_words(day) for day in set(days) if day is not None]
    span = max(whole) - min(whole)
    # The weekday of a monthly row is noise, and tomorrow's month is unknown within the first year.
    parts = [0] * (20 * len(set(whole)) > span) + [1] * (span >= YEAR) + [2]
    usual = [{words[k] for words in calendars} for k in parts]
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
    return chosen
