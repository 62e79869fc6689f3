"""Round numbers along the side of a chart, for drawings and for text alike."""

from __future__ import annotations

import math
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal

DAY = 24 * 60  # minutes


class Axis:
    """Round ticks that cover some values. As decimals, ticks are exact and 1e308 is harmless.

    >>> Axis("loss", [0.03, 0.71]).labels
    ['0.0', '0.2', '0.4', '0.6', '0.8']
    >>> Axis("accuracy", [0.91, 0.97], percent=True).labels
    ['90%', '92%', '94%', '96%', '98%']
    """

    def __init__(
        self, title: str, values: Sequence[float], least_step: int = 0, percent: bool = False
    ) -> None:
        self.title, self.percent = title, percent
        low, high = Decimal(str(min(values))), Decimal(str(max(values)))
        if high - low <= abs(high) / 10**9:  # as good as constant, so measure it from zero
            low, high = sorted([Decimal(0), high or Decimal(1)])
        self.ticks = self.round_numbers(low, high, least_step)
        self.labels = list(map(self.label, self.ticks))

    def round_numbers(self, low: Decimal, high: Decimal, least_step: int) -> list[Decimal]:
        rough = max((high - low) / 5, Decimal(least_step))
        steps = (Decimal(digit).scaleb(rough.adjusted()).normalize() for digit in (1, 2, 5, 10))
        step = next(step for step in steps if step >= rough)
        return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]

    def label(self, tick: Decimal) -> str:
        if self.percent:
            return f"{tick.scaleb(2):f}%"
        if -5 <= max(map(abs, self.ticks)).adjusted() <= 7:
            return f"{tick:,f}"
        return f"{tick.normalize():e}" if tick else "0"

    def share(self, value: float | Decimal) -> float:
        """How far along the axis a value lies, from 0 to 1. One beyond an end is put at it."""
        share = (Decimal(str(value)) - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return min(1.0, max(0.0, float(share)))


class LogAxis(Axis):
    """For positive values of very different sizes.

    >>> LogAxis("loss", [0.002, 7]).labels
    ['0.001', '0.01', '0.1', '1', '10']
    """

    def round_numbers(self, low: Decimal, high: Decimal, least_step: int) -> list[Decimal]:
        first, last = math.floor(low.log10()), math.ceil(high.log10())
        step = 1 + (last - first) // 7
        return [Decimal(1).scaleb(power) for power in range(first, last + step, step)]

    def label(self, tick: Decimal) -> str:
        return f"{tick:,f}" if -4 <= tick.adjusted() <= 5 else f"{tick:e}"

    def share(self, value: float | Decimal) -> float:
        first, last = self.ticks[0].adjusted(), self.ticks[-1].adjusted()
        power = value.adjusted() if isinstance(value, Decimal) else math.log10(value)
        return (power - first) / (last - first)


class DateAxis(Axis):
    """Evenly spaced ticks, from the first of some ISO dates. Its values are `minutes_of` dates.

    >>> DateAxis(["2024-02-25", "2024-03-04"]).labels
    ['2024-02-25', '2024-02-27', '2024-02-29', '2024-03-02', '2024-03-04']
    """

    def __init__(self, dates: Sequence[str]) -> None:
        minutes = list(map(minutes_of, dates))
        is_daily = max(minutes) - min(minutes) > 4 * DAY or not any(m % DAY for m in minutes)
        self.unit = DAY if is_daily else 1
        low, high = min(minutes) // self.unit * self.unit, max(minutes)
        step = self.unit * math.ceil((high - low) / 4 / self.unit)
        self.title, self.ticks = "date", list(map(Decimal, range(low, high + step, step)))
        self.labels = list(map(self.label, self.ticks))

    def label(self, tick: Decimal) -> str:
        moment = datetime.min + min(timedelta(minutes=int(tick)), datetime.max - datetime.min)
        return moment.isoformat(" ")[: 10 if self.unit == DAY else 16]


def minutes_of(date: str) -> int:
    return (datetime.fromisoformat(date) - datetime.min) // timedelta(minutes=1)
