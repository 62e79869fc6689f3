"""A ready callback for `fit`, so that a long run need not be silent."""

from __future__ import annotations

import sys
from time import monotonic

from .terminal import Screen, counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..checks.types import History, Progress

SECONDS_TO_JUDGE, SECONDS_WORTH_TELLING = 1.5, 10


class ProgressBar:
    """Shows a bar while an epoch runs (on a terminal), and a line of figures when it ends.

    A run of more than ten epochs gets about ten lines. A long one soon says how long it will take.
    """

    def __init__(self, screen: Screen | None = None) -> None:
        self.screen = screen or Screen(sys.stdout)
        self.start, self.share, self.has_told = (0.0, 0.0), 2.0, False

    def label(self, now: Progress) -> str:
        return f"epoch {now['epoch']}/{now['epochs']}"

    def is_worth_a_line(self, now: Progress) -> bool:
        return now["epoch"] == now["epochs"] or now["epoch"] % -(-now["epochs"] // 10) == 0

    def seconds_left(self, share: float) -> float:
        """At the pace since the first step, which also paid for setting up. 0 until it is known."""
        if share <= self.share:  # a new run
            self.start = monotonic(), share
        self.share, spent, done = share, monotonic() - self.start[0], share - self.start[1]
        return spent * (1 - share) / done if done and spent > SECONDS_TO_JUDGE else 0.0

    def tell_length(self, seconds: float) -> None:
        self.screen.say(f"  This will take up to about {duration(seconds)}.")

    def __call__(self, now: Progress) -> bool:
        share = (now["epoch"] - 1 + now["seen"] / now["rows"]) / now["epochs"]
        left = self.seconds_left(share)
        if left > SECONDS_WORTH_TELLING and not self.has_told:
            self.has_told = True
            self.tell_length(left)
        wait = f"  {duration(left)} left" if left else ""
        self.screen.bar(self.label(now), share, f"loss {now['loss']:.4f}{wait}")
        if now["seen"] == now["rows"] and self.is_worth_a_line(now):
            line = f"  {self.label(now):<13}  {latest_figures(now['history'])}"
            self.screen.show(*self.screen.wrapped(line, "  ", "    "))
        return False


def duration(seconds: float) -> str:
    for unit, length in [("day", 86400), ("hour", 3600), ("minute", 60)]:
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return counted(max(1, round(seconds)), "second")


def latest_figures(history: History) -> str:
    figures = [
        f"{key} {values[-1]:{'.1%' if 'accuracy' in key else '.4f'}}"
        for key, values in history.items()
    ]
    return "  ".join(figures).replace("accuracy", "acc")
