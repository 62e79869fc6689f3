"""Classifier and Regressor: a table goes in, and everything else has a sound default.

Each is three steps around the one MLP and the one `fit`: encode the columns, train, and decode
the outputs. They keep scikit-learn's conventions: the constructor only stores its arguments, and
whatever `fit` learns has a name that ends in an underscore.
"""

from __future__ import annotations

from ..metrics import accuracy, r2
from ..network import MLP
from ..optimizers import Adam
from ..support.checks import (
    as_list,
    check_count,
    check_name,
    check_number,
    check_same_length,
    pick,
    shown,
)
from ..training import fit
from .columns import encode_rows, input_count, plan_columns
from .preprocessing import split_positions, table_rows
from .targets import (
    check_labels,
    decode_labels,
    decode_values,
    encode_labels,
    plan_classes,
    plan_values,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ..matrix import Matrix
    from ..support.monitor import Callback, History

SHARED_PARAMETERS = [
    "hidden_sizes",
    "epochs",
    "batch_size",
    "learning_rate",
    "dropout",
    "weight_decay",
    "early_stopping",
    "categorical",
    "ignore",
    "seed",
]


class Estimator:
    """What Classifier and Regressor share. docs/library.md explains each parameter."""

    kind = ""
    parameter_names = SHARED_PARAMETERS

    def __init__(
        self,
        hidden_sizes: Sequence[int],
        dropout: float,
        epochs: int | None = None,
        batch_size: int | None = None,
        learning_rate: float = 0.01,
        weight_decay: float = 0.05,
        early_stopping: bool = True,
        categorical: Sequence[Any] = (),
        ignore: Sequence[Any] = (),
        seed: int = 0,
    ) -> None:
        self.hidden_sizes, self.epochs, self.batch_size = hidden_sizes, epochs, batch_size
        self.learning_rate, self.dropout, self.weight_decay = learning_rate, dropout, weight_decay
        self.early_stopping, self.seed = early_stopping, seed
        self.categorical, self.ignore = categorical, ignore
        self.about: dict[str, Any] = {}  # saved with the model; the command line keeps notes here

    def train(self, table: Any, y: list[Any], outputs: int, output: str, **options: Any) -> None:
        """Learn the columns and the network, from answers that are already encoded."""
        rows = table_rows(table, "rows")
        check_same_length(rows, y, "the table", "the list of answers")
        dtypes = table.dtypes.items() if hasattr(table, "notna") and table.ndim == 2 else []
        declared = [name for name, dtype in dtypes if str(dtype) == "category"]  # in a DataFrame
        categorical = declared + as_list(self.categorical, "categorical")
        plans = plan_columns(rows, categorical, as_list(self.ignore, "ignore"))
        inputs = sum(map(input_count, plans))
        if not inputs:
            raise ValueError("every column is constant, unique or ignored: give one to learn from")
        hidden = [self.hidden_sizes] if isinstance(self.hidden_sizes, int) else self.hidden_sizes
        net = MLP([inputs] + as_list(hidden, "hidden_sizes") + [outputs], "relu", output, self.seed)
        # A small table cannot train away the random bumps of a full-size start, so start flatter.
        net.weights = [[[0.4 * w for w in row] for row in matrix] for matrix in net.weights]
        self.history_ = self.train_network(net, encode_rows(plans, rows), y, **options)
        net.optimizer = None  # each `fit` starts afresh, so its memory is of no more use
        self.net_, self.columns_, self.n_features_in_ = net, plans, len(plans)

    def train_network(
        self, net: MLP, x: Matrix, y: list[Any], callback: Callback | None, **options: Any
    ) -> History:
        """Train until a held-out tenth stops improving; then finish from there, on all the rows."""
        batch_size, epochs = self.schedule(len(x))
        options.update({"batch_size": batch_size, "dropout": self.dropout, "seed": self.seed})
        stopped = False

        def watch(progress: dict[str, Any]) -> bool:
            nonlocal stopped
            stopped = callback is not None and callback(progress) is True
            return stopped

        def run(x: Matrix, y: list[Any], epochs: int, rate: float, **more: Any) -> History:
            more.update(options)
            adam = Adam(rate, final_rate=0.0, weight_decay=self.weight_decay)
            return fit(net, x, y, optimizer=adam, epochs=epochs, callback=watch, **more)

        groups = list(map(str, y)) if net.output == "softmax" else [0] * len(y)
        kept, held = split_positions(groups, min(0.1, 2000 / len(x)), self.seed)
        if not self.early_stopping or len(held) < 10:  # so few rows would stop it at random
            return run(x, y, epochs, self.learning_rate)
        validation, patience = (pick(x, held), pick(y, held)), max(5, epochs // 3)
        history = run(
            pick(x, kept),
            pick(y, kept),
            epochs,
            self.learning_rate,
            validation_data=validation,
            patience=patience,
        )
        if not stopped:
            best = 1 + history["val_loss"].index(min(history["val_loss"]))
            run(x, y, min(epochs - best, max(2, best)), self.learning_rate * (1 - best / epochs))
        return history

    def schedule(self, rows: int) -> tuple[int, int]:
        """The batch size and the epochs: a few hundred steps at the least, however few the rows."""
        batch_size = 32 if rows < 4000 else 64 if rows < 40_000 else 128
        epochs = None if self.epochs is None else check_count(self.epochs, "epochs")
        if self.batch_size is not None:
            batch_size = check_count(self.batch_size, "batch_size")
        elif epochs:
            batch_size = max(8, min(batch_size, rows * epochs // 500))
        batches = (rows + batch_size - 1) // batch_size
        return batch_size, epochs or max(500 // batches, min(30, 350_000 // rows), 3)

    def trained_net(self) -> MLP:
        if not hasattr(self, "net_"):
            raise ValueError("this model has not been trained: call fit first")
        return self.net_

    def outputs(self, rows: Any) -> Matrix:
        return self.trained_net().predict(encode_rows(self.columns_, rows))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.parameter_names}

    def set_params(self, **params: Any) -> Any:
        for name, value in params.items():
            setattr(self, check_name(name, "parameter", self.parameter_names), value)
        return self

    def __repr__(self) -> str:
        usual = Classifier() if self.kind == "classifier" else Regressor()
        params = [(name, getattr(self, name)) for name in self.parameter_names]
        changed = [f"{k}={v!r}" for k, v in params if repr(v) != repr(getattr(usual, k))]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        from .sklearn_hooks import tags_for

        return tags_for(self)


def check_answers(values: Any, name: str) -> list[Any]:
    answers = as_list(values, name)
    if not answers:
        raise ValueError(f"{name} is empty: give at least two rows and their answers")
    return answers


class Classifier(Estimator):
    """Predicts one class of several, or several yes-or-no labels at once.

    >>> rows = [{"sky": "grey", "wind": 9}, {"sky": "blue", "wind": 2}]
    >>> Classifier().fit(rows, ["rain", "dry"]).predict([{"wind": 8, "sky": "grey"}])
    ['rain']
    """

    kind = "classifier"
    parameter_names = SHARED_PARAMETERS + ["class_weight", "threshold"]

    def __init__(
        self,
        hidden_sizes: Sequence[int] = (64,),
        *,
        dropout: float = 0.1,
        class_weight: dict[Any, float] | str | None = None,
        threshold: float = 0.5,
        **shared: Any,
    ) -> None:
        Estimator.__init__(self, hidden_sizes, dropout, **shared)
        self.class_weight, self.threshold = class_weight, threshold

    def fit(self, rows: Any, labels: Any, *, callback: Callback | None = None) -> Classifier:
        labels = check_labels(check_answers(labels, "labels"))
        check_threshold(self.threshold)
        classes = plan_classes(labels)
        y = encode_labels(classes, labels)
        independent = isinstance(classes[0], list) and any(sum(row) != 1 for row in y)
        output = "sigmoid" if independent else "softmax"
        weights = self.weights_by_place(classes, y)
        self.train(rows, y, len(classes), output, class_weight=weights, callback=callback)
        self.classes_ = classes
        return self

    def weights_by_place(self, classes: list[Any], y: list[Any]) -> dict[int, float] | None:
        if self.class_weight is None:
            return None
        if isinstance(classes[0], list):
            raise ValueError("class_weight needs one label a row: lower the threshold instead")
        if not isinstance(self.class_weight, dict):
            check_name(self.class_weight, "class_weight", ["balanced"])
            return {k: len(y) / (len(classes) * y.count(k)) for k in range(len(classes))}
        for label in self.class_weight:
            if label not in classes:
                raise ValueError(f"class_weight has {shown(label)}: choose from {shown(classes)}")
        return {classes.index(label): weight for label, weight in self.class_weight.items()}

    def predict_proba(self, rows: Any) -> Matrix:
        """For each row, a probability for each entry of `classes_`."""
        outputs = self.outputs(rows)
        return type(self.classes_)(outputs)  # a list; see sklearn_hooks.py for the other kind

    def predict(self, rows: Any) -> list[Any]:
        outputs = self.outputs(rows)
        return decode_labels(self.classes_, outputs, self.cutoff())

    def cutoff(self) -> float | None:
        """The threshold, if the model chooses between yes and no; else the likeliest class wins."""
        is_binary = len(self.classes_) == 2 and not isinstance(self.classes_[0], list)
        return (
            check_threshold(self.threshold) if is_binary or self.net_.output == "sigmoid" else None
        )

    def score(self, rows: Any, labels: Any) -> float:
        """The accuracy."""
        return accuracy(labels, self.predict(rows))


def check_threshold(value: Any) -> float:
    return 1.0 if value == 1 else check_number(value, "threshold", 0, 1)


class Regressor(Estimator):
    """Predicts a number, or a row of numbers, in the units that it was given."""

    kind = "regressor"
    parameter_names = SHARED_PARAMETERS + ["loss"]

    def __init__(
        self,
        hidden_sizes: Sequence[int] = (64, 32),
        *,
        dropout: float = 0.0,
        loss: str = "huber",
        **shared: Any,
    ) -> None:
        Estimator.__init__(self, hidden_sizes, dropout, **shared)
        self.loss = loss

    def fit(self, rows: Any, values: Any, *, callback: Callback | None = None) -> Regressor:
        plan, y = plan_values(check_answers(values, "values"))
        self.train(rows, y, len(y[0]), "linear", loss=self.loss, callback=callback)
        self.targets_ = plan
        return self

    def predict(self, rows: Any) -> list[Any]:
        outputs = self.outputs(rows)
        return decode_values(self.targets_, outputs)

    def score(self, rows: Any, values: Any) -> float:
        """R²."""
        return r2(values, self.predict(rows))
