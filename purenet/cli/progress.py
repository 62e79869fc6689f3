"""The callback that shows a run's progress, and turns the first Ctrl-C into a polite stop."""

from __future__ import annotations

import signal

from ..views.terminal import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Progress:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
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

    def __call__(self, now: dict[str, Any]) -> bool:
        self.losses.append(now["batch_loss"])
        epoch, epochs, history = now["epoch"], now["epochs"], now["history"]
        self.first_history = self.first_history or history
        finishing = history is not self.first_history  # an estimator's last passes, on all rows
        label = f"{'finish' if finishing else 'epoch'} {epoch}/{epochs}"
        share = (epoch - 1 + now["seen"] / now["rows"]) / epochs
        self.screen.bar(label, share, f"loss {now['loss']:.4f}")
        worth_a_line = epoch == epochs or (not finishing and epoch % -(-epochs // 10) == 0)
        if now["seen"] == now["rows"] and worth_a_line:
            figures = [
                f"{key} {values[-1]:{'.1%' if 'accuracy' in key else '.4f'}}"
                for key, values in history.items()
            ]
            self.screen.show(f"  {label:<14} " + "  ".join(figures).replace("accuracy", "acc"))
        return self.interrupted
