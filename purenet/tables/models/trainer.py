"""How an estimator trains its network: for how long, in what batches, and when to stop."""

from __future__ import annotations

from math import sqrt

from ...checks.arguments import check_count, pick, says_stop
from ...checks.inputs import ByteRows, Inputs, SparseRows
from ...optimizers import LayerAdam
from ...training import fit
from ..columns.encoding import input_rows
from ..columns.plans import are_pixels
from ..columns.splits import split_groups

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...checks.types import Callback, History, Progress, Vector
    from ...network import Sequential
    from ..columns.encoding import Encoded, Plan
    from ..columns.splits import Groups


def network_inputs(columns: list[Encoded], net: Sequential) -> Any:
    """The rows in the form that takes least memory: a file's pixels stay bytes."""
    width, cells = net.sizes[0], [column["cells"] for column in columns]
    is_picture = are_pixels([c["plan"] for c in columns]) and len(columns) == width
    if is_picture and all(type(c["cells"]) is bytes and c["plan"]["scale"] == 255 for c in columns):
        return ByteRows(list(map(bytes, zip(*cells))), width)
    rows = input_rows(columns, width)
    return (SparseRows if rows and isinstance(rows[0], dict) else Inputs)(rows, width)


class Trainer:
    """Encoded rows, and the passes over them. `settings` are the estimator's parameters."""

    def __init__(
        self,
        net: Sequential,
        examples: tuple[Inputs, list[Any], Vector | None],
        settings: dict[str, Any],
        options: dict[str, Any],
        callback: Callback | None,
    ) -> None:
        self.net, self.settings, self.options, self.callback = net, settings, options, callback
        self.x, self.y, weights = examples
        mean = sum(weights) / len(weights) if weights else 1.0
        self.weights = weights and [weight / mean for weight in weights]
        self.batch_size, self.epochs = plan_steps(len(self.y), settings, net.output == "linear")
        self.stopped, self.steps = False, 0
        self.kept_epoch: int | None = None

    def watch(self, progress: Progress) -> bool:
        self.steps += 1
        self.stopped = self.callback is not None and says_stop(self.callback(progress))
        return self.stopped

    def run(self, rows: list[int], epochs: int, share: float, seed: int, **more: Any) -> History:
        """Train on these rows, with a rate that slides from its `share` to nothing."""
        rate, decay = share * self.settings["learning_rate"], self.settings["weight_decay"]
        more.update(self.options)
        if self.weights:
            more["sample_weight"] = pick(self.weights, rows)
        history = fit(
            self.net,
            self.x.some(rows),
            pick(self.y, rows),
            optimizer=LayerAdam(rate, final_rate=0.0, weight_decay=decay),
            epochs=epochs,
            batch_size=self.batch_size,
            dropout=self.settings["dropout"],
            label_smoothing=self.settings.get("label_smoothing", 0.0),
            seed=self.settings["seed"] + seed,
            callback=self.watch,
            **more,
        )
        self.net.optimizer = None  # each run starts afresh, so its memory is of no more use
        return history

    def train(self, groups: Groups) -> History:
        """Train until a held-out tenth stops improving; then finish from there, on all the rows."""
        rows, epochs = list(range(len(self.y))), self.epochs
        strata = list(map(str, self.y)) if self.net.output == "softmax" else [0] * len(rows)
        kept, held = split_groups(groups, strata, min(0.1, 2000 / len(rows)), self.settings["seed"])
        if not self.settings["early_stopping"] or len(held) < 10 or epochs < 3:
            return self.run(rows, epochs, 1.0, 0)  # so few rows would stop it at random
        if self.weights:
            held = in_proportion(held, pick(self.weights, held))
        validation = self.x.some(held), pick(self.y, held)
        patience = max(4, epochs // 4)
        history = self.run(kept, epochs, 1.0, 0, validation_data=validation, patience=patience)
        if losses := history["val_loss"]:
            best = self.kept_epoch = 1 + losses.index(min(losses))
            if not self.stopped:
                self.run(rows, min(epochs - best, max(2, best)), 1 - best / epochs, 1)
        return history

    def go_on(self, epochs: int, steps_so_far: int) -> History:
        """More passes, in a new order, and more gently the longer the network has trained."""
        share = 1 / sqrt(1 + steps_so_far / 100)
        return self.run(list(range(len(self.y))), epochs, share, steps_so_far)


def settings_for(
    plans: list[Plan], rows: int, output: str, params: dict[str, Any]
) -> dict[str, Any]:
    """The parameters, with the usual value for each that is None.

    Pixels and words are many inputs, which take few passes. Pixels train as IDX files do.
    """
    usual: dict[str, Any] = {"hidden_sizes": (64,), "dropout": 0.1, "learning_rate": 0.02}
    if output == "linear":
        usual.update({"hidden_sizes": (64, 32), "dropout": 0.0})
    if output == "sigmoid" or (output == "linear" and rows >= 4000):
        usual["learning_rate"] = 0.01
    if are_pixels(plans):
        usual = {"hidden_sizes": (128, 64), "dropout": 0.0, "learning_rate": 0.005}
        size = 64 if rows >= 10_000 else 32
        usual.update({"batch_size": size, "epochs": max(2, min(30, 600 * size // rows))})
        params["early_stopping"] = params["early_stopping"] and params["epochs"] is not None
        params["label_smoothing"] = 0.05 if output == "softmax" else 0.0
    elif rows >= 2000 and any(plan["kind"] == "words" for plan in plans):
        usual.update({"batch_size": 64 if rows < 40_000 else 128, "epochs": 5})
    params.update({name: usual[name] for name in usual if params[name] is None})
    return params


def plan_steps(rows: int, settings: dict[str, Any], regresses: bool) -> tuple[int, int]:
    """The batch size and the epochs. A number takes longer to get right than a class does."""
    batch_size = 32 if rows < (4000 if regresses else 1000) else 64 if rows < 40_000 else 128
    epochs = None if settings["epochs"] is None else check_count(settings["epochs"], "epochs")
    if settings["batch_size"] is not None:
        batch_size = check_count(settings["batch_size"], "batch_size")
    elif epochs:
        batch_size = max(8, min(batch_size, rows * epochs // 500))
    for_few = min(500, (16_000 if regresses else 4000) // rows)
    for_many = max(160_000 // rows, min(8, 350_000 // rows), 3)
    return batch_size, epochs or max(for_few, min(30 if regresses else 20, for_many))


def in_proportion(rows: list[int], weights: Vector) -> list[int]:
    """Each row as often as its weight calls for, twice on average."""
    chosen, owed, unit = [], 0.5, sum(weights) / (2 * len(rows))
    for row, weight in zip(rows, weights):
        owed += weight / unit
        chosen += [row] * int(owed)
        owed %= 1
    return chosen
