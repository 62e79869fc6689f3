"""A ready callback for `fit`, so that a long run need not be silent."""

from __future__ import annotations

import sys

from .terminal import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..support.types import History, Progress


class ProgressBar:
    """Shows a bar while an epoch runs (on a terminal), and a line of figures when it ends.

    A run of more than ten epochs gets about ten lines.
    """

    def __init__(self, screen: Screen | None = None) -> None:
        self.screen = screen or Screen(sys.stdout)

    def label(self, now: Progress) -> str:
        return f"epoch {now['epoch']}/{now['epochs']}"

    def is_worth_a_line(self, now: Progress) -> bool:
        return now["epoch"] == now["epochs"] or now["epoch"] % -(-now["epochs"] // 10) == 0

    def __call__(self, now: Progress) -> bool:
        share = (now["epoch"] - 1 + now["seen"] / now["rows"]) / now["epochs"]
        self.screen.bar(self.label(now), share, f"loss {now['loss']:.4f}")
        if now["seen"] == now["rows"] and self.is_worth_a_line(now):
            self.screen.show(f"  {self.label(now):<14} {latest_figures(now['history'])}")
        return False


def latest_figures(history: History) -> str:
    figures = [
        f"{key} {values[-1]:{'.1%' if 'accuracy' in key else '.4f'}}"
        for key, values in history.items()
    ]
    return "  ".join(figures).replace("accuracy", "acc")
