"""The callback that shows a run's progress, and turns the first Ctrl-C into a polite stop."""

from __future__ import annotations

import signal

from ..views.progress import ProgressBar
from ..views.terminal import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..support import types


class Progress(ProgressBar):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self.losses: list[float] = []
        self.interrupted = self.model_is_safe = False
        self.first_history: object = None

    def __enter__(self) -> Progress:
        self.usual_handler = signal.signal(signal.SIGINT, self.interrupt)
        return self

    def __exit__(self, *error: object) -> None:
        signal.signal(signal.SIGINT, self.usual_handler)

    def interrupt(self, *signal_and_frame: object) -> None:
        """Stop at once only if nothing is learned yet, or if it is sure to be saved."""
        if not self.losses or (self.interrupted and self.model_is_safe):
            raise KeyboardInterrupt
        self.interrupted = True

    def is_finishing(self, now: types.Progress) -> bool:
        """An estimator's last passes, on all the rows, have a history of their own."""
        return now["history"] is not self.first_history

    def label(self, now: types.Progress) -> str:
        return super().label(now).replace("epoch", "finish" if self.is_finishing(now) else "epoch")

    def is_worth_a_line(self, now: types.Progress) -> bool:
        last = now["epoch"] == now["epochs"]
        return last if self.is_finishing(now) else super().is_worth_a_line(now)

    def __call__(self, now: types.Progress) -> bool:
        self.losses.append(now["batch_loss"])
        self.first_history = self.first_history or now["history"]
        super().__call__(now)
        return self.interrupted
