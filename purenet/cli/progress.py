"""The callback that shows a run's progress, and turns a request to stop into a polite one."""

from __future__ import annotations

import signal
import sys
import threading

from ..views.progress import ProgressBar, duration
from ..views.terminal import Screen, is_closed_pipe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..checks import types

STOPS = {
    "SIGINT": "Ctrl-C",
    "SIGBREAK": "Ctrl-Break",
    "SIGTERM": "a request to terminate",
    "SIGHUP": "the closing of the terminal",
}


class Progress(ProgressBar):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self.losses: list[float] = []
        self.batches_an_epoch = 0  # until the first has ended
        self.interrupted = ""  # by what
        self.model_is_safe = False
        self.first_history: object = None

    def __enter__(self) -> Progress:
        gets_signals = threading.current_thread() is threading.main_thread()
        stops = [stop for stop in signal.Signals if gets_signals and stop.name in STOPS]
        heeded = [stop for stop in stops if signal.getsignal(stop) != signal.SIG_IGN]  # as by nohup
        self.usual_handlers = {stop: signal.signal(stop, self.interrupt) for stop in heeded}
        return self

    def __exit__(self, *error: object) -> None:
        for stop, handler in self.usual_handlers.items():
            signal.signal(stop, handler)

    def interrupt(self, number: int, frame: object) -> None:
        """Stop at once only if nothing is learned yet, or if it is sure to be saved."""
        if not self.losses or (self.interrupted and self.model_is_safe):
            raise KeyboardInterrupt
        self.interrupted = STOPS[signal.Signals(number).name]

    def aside(self) -> Screen:
        """For what must be seen even if the screen is not."""
        return self.screen if self.screen.stream and not self.screen.failure else Screen(sys.stderr)

    def tell_length(self, seconds: float) -> None:
        self.aside().say(
            f"  This will take up to about {duration(seconds)}. "
            "Ctrl-C stops early, and keeps what was learned."
        )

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
        if now["seen"] == now["rows"] and not self.batches_an_epoch:
            self.batches_an_epoch = len(self.losses)
        self.first_history = self.first_history or now["history"]
        super().__call__(now)
        # Output may close before anything is learned, so go on to where a line would be shown.
        is_pause = now["seen"] == now["rows"] and self.is_worth_a_line(now)
        if is_pause and now["epoch"] < now["epochs"] and is_closed_pipe(self.screen.failure):
            self.interrupted = self.interrupted or "the closing of the output"
        return bool(self.interrupted)
