"""Classifier and Regressor: a table goes in, and everything else has a sound default.

Each is three steps around the one MLP and the one `fit`: encode the columns, train, and decode
the outputs. They keep scikit-learn's conventions: the constructor only stores its arguments, and
whatever `fit` learns has a name that ends in an underscore.
"""

from __future__ import annotations

from ...checks.arguments import (
    as_list,
    check_count,
    check_name,
    check_number,
    check_numbers,
    check_same_length,
    is_sequence,
    pick,
)
from ...metrics import accuracy, r2
from ...network import MLP, Sequential
from ..cells.kinds import column_numbers
from ..cells.parsing import spelled_as, tally
from ..cells.table import Table, as_table, counted, listed, unwrapped
from ..columns.encoding import encode_columns, input_count, input_rows
from ..columns.labels import answer_columns, decode_labels, encode_labels, plan_classes, read_labels
from ..columns.numeric_targets import (
    decode_values,
    encode_values,
    match_total,
    plan_values,
    wild_rows,
)
from ..columns.plans import plan_columns
from ..columns.roles import decide_roles, role_notes
from ..columns.row_warnings import filled_notes, find_problems
from ..columns.splits import find_groups
from ..columns.statistics import standardized
from .scikit_learn import as_array, is_array, sklearn_tags, untrained_error
from .trainer import Trainer, network_inputs, settings_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, TypedDict

    from ...checks.types import Callback, Matrix, Vector
    from ..cells.table import Name
    from ..columns.encoding import Encoded, Plan
    from ..columns.numeric_targets import Targets

    Columns = list[list[Any]]  # of answers: one for each target

    class About(TypedDict, total=False):
        """What `train_table` remembers of the table."""

        columns: list[Name]
        targets: list[Name]
        ids: list[Name]
        test_accuracy: float


SHARED_PARAMETERS = [
    "hidden_sizes",
    "epochs",
    "batch_size",
    "learning_rate",
    "dropout",
    "weight_decay",
    "early_stopping",
    "quantiles",
    "categorical",
    "numeric",
    "ignore",
    "group",
    "seed",
]


class Dataset:
    """The rows that can be learned from, with their answers and weights."""

    def __init__(self, table: Any, answers: Columns, sample_weight: Any) -> None:
        self.table, self.answers = as_table(table), answers
        self.notes: list[str] = []
        self.weights: Vector | None = None
        check_same_length(self.table.lines, answers[0], "the table", "the list of answers")
        if sample_weight is not None:
            weights = as_list(unwrapped(sample_weight), "sample_weight")
            if any(map(is_sequence, weights)):
                raise ValueError("sample_weight holds rows: give one number for each row")
            self.weights = weights = check_numbers(weights, "sample_weight")
            check_same_length(answers[0], weights, "the table", "sample_weight")
            if min(weights) < 0 or not any(weights):
                raise ValueError("sample_weight needs a weight above zero, and none below it")
            self.leave_out([i for i, weight in enumerate(weights) if not weight], "no weight")
        self.leave_out([i for i, row in enumerate(zip(*self.answers)) if None in row], "no target")

    def leave_out(self, rows: list[int], reason: str) -> None:
        if not rows:
            return
        kept = sorted(set(range(len(self.table.lines))) - set(rows))
        if not kept:
            raise ValueError("no row has a value for the target: every one is empty or NaN")
        where = ("first " if rows[1:] else "") + self.table.place(rows[0])
        self.notes.append(f"Left out {counted(len(rows), 'row')} with {reason} ({where}).")
        self.table = self.table.part(self.table.names, kept)
        self.answers = [pick(column, kept) for column in self.answers]
        self.weights = self.weights and pick(self.weights, kept)


class Estimator:
    """What Classifier and Regressor share. docs/tables.md explains each parameter."""

    kind = ""
    parameter_names = SHARED_PARAMETERS
    steps_ = 0
    serves_sklearn = False  # true of the copies that it makes, whose scorers need arrays

    def __init__(
        self,
        hidden_sizes: Sequence[int] | None,
        dropout: float | None = None,
        learning_rate: float | None = None,
        epochs: int | None = None,
        batch_size: int | None = None,
        weight_decay: float = 0.05,
        early_stopping: bool = True,
        quantiles: int | None = None,
        categorical: Sequence[Name] = (),
        numeric: Sequence[Name] = (),
        ignore: Sequence[Name] = (),
        group: Name | None = None,
        seed: int = 0,
    ) -> None:
        self.hidden_sizes, self.epochs, self.batch_size = hidden_sizes, epochs, batch_size
        self.learning_rate, self.dropout, self.weight_decay = learning_rate, dropout, weight_decay
        self.early_stopping, self.quantiles, self.seed = early_stopping, quantiles, seed
        self.categorical, self.numeric, self.ignore, self.group = (
            categorical,
            numeric,
            ignore,
            group,
        )
        self.about: About = {}

    def plan(self, data: Dataset, signals: Matrix) -> list[Plan]:
        """Decide how each column becomes inputs. `signals` are the answers as numbers."""
        table = data.table = data.table.part(data.table.names)
        if not table.roles:
            answers = list(zip(*data.answers))
            table.roles = decide_roles(table, answers, self.kind == "classifier", self.get_params())
        data.notes += role_notes(table.roles, table)
        quantiles = self.quantiles and check_count(self.quantiles, "quantiles", 2)
        plans = plan_columns(table, signals, quantiles, data.notes)
        if not any(map(input_count, plans)):
            raise ValueError(
                f"there is no column to learn from, in {counted(len(table.lines), 'sample')}. "
                + " ".join(data.notes)
            )
        data.notes += filled_notes(plans, table)
        return plans

    def new_net(self, plans: list[Plan], outputs: int, output: str) -> MLP:
        hidden = settings_for(plans, 1, output, self.get_params())["hidden_sizes"]
        hidden = [hidden] if isinstance(hidden, int) else hidden
        sizes = [sum(map(input_count, plans))] + as_list(hidden, "hidden_sizes") + [outputs]
        net = MLP(sizes, "relu", output, self.seed)
        # A small table cannot train away the random bumps of a full-size start, so start flatter.
        net.weights = [[[0.4 * w for w in row] for row in matrix] for matrix in net.weights]
        return net

    def adopt(self, net: Sequential, plans: list[Plan], notes: list[str], arrays: bool) -> None:
        self.net_, self.columns_, self.n_features_in_ = net, plans, len(plans)
        self.steps_, self.fit_notes_, self.notes_ = 0, notes, list(notes)
        names = [plan["name"] for plan in sorted(plans, key=lambda plan: plan["position"])]
        if all(isinstance(name, str) for name in names):
            self.feature_names_in_ = as_array(names, arrays, True)
        elif hasattr(self, "feature_names_in_"):
            self.__dict__.pop("feature_names_in_")

    def train(
        self,
        data: Dataset,
        columns: list[Encoded],
        y: list[Any],
        passes: int | None,
        callback: Callback | None,
        **options: Any,
    ) -> None:
        """A whole run; or just so many `passes`, from where the network is."""
        weights = data.weights
        if weights:
            mean = sum(weights) / len(weights)
            weights = [weight / mean for weight in weights]
        x = input_rows(columns, self.net_.sizes[0])
        settings = settings_for(self.columns_, len(y), self.net_.output, self.get_params())
        trainer = Trainer(self.net_, (x, y, weights), settings, options, callback)
        if passes is None:
            self.history_ = trainer.train(find_groups(data.table))
        else:
            self.history_ = trainer.go_on(check_count(passes, "epochs"), self.steps_)
        self.steps_ += trainer.steps
        self.kept_epoch_ = trainer.kept_epoch

    def trained_net(self) -> Sequential:
        if not self.steps_:  # as after a `fit` that failed
            raise untrained_error()
        return self.net_

    def encode(self, rows: Any) -> list[Encoded]:
        """New rows' columns. What is odd about them follows the notes of `fit`, in `notes_`."""
        self.trained_net()
        table = as_table(rows)
        columns = encode_columns(self.columns_, table)
        self.notes_[:] = self.fit_notes_ + find_problems(self.columns_, table)[0]
        return columns

    def row_warnings(self, rows: Any) -> list[list[str]]:
        """For each row, the reasons to doubt its prediction: usually none."""
        self.trained_net()
        return find_problems(self.columns_, as_table(rows))[1]

    def outputs(self, columns: list[Encoded]) -> Matrix:
        x = input_rows(columns, self.net_.sizes[0])
        return self.net_.predict(network_inputs(x, self.net_))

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
        return sklearn_tags(self.kind)

    def __sklearn_clone__(self) -> Estimator:
        twin = type(self)(**self.get_params())
        twin.serves_sklearn = True
        return twin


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
        hidden_sizes: Sequence[int] | None = None,
        *,
        class_weight: dict[Any, float] | str | None = None,
        threshold: float = 0.5,
        **shared: Any,
    ) -> None:
        Estimator.__init__(self, hidden_sizes, **shared)
        self.class_weight, self.threshold = class_weight, threshold

    def fit(
        self, rows: Any, y: Any, sample_weight: Any = None, *, callback: Callback | None = None
    ) -> Classifier:
        return self.learn(rows, y, None, sample_weight, None, callback)

    def partial_fit(
        self,
        rows: Any,
        y: Any,
        classes: Any = None,
        sample_weight: Any = None,
        *,
        epochs: int = 1,
        callback: Callback | None = None,
    ) -> Classifier:
        """Go on training. The first call decides the columns, and the classes unless given."""
        return self.learn(rows, y, classes, sample_weight, epochs, callback)

    def learn(
        self,
        rows: Any,
        labels: Any,
        classes: Any,
        sample_weight: Any,
        passes: int | None,
        callback: Callback | None,
    ) -> Classifier:
        check_threshold(self.threshold)
        is_new = passes is None or not self.steps_
        answers = answer_columns(labels, "labels")[0]
        if not is_new:
            data = Dataset(rows, self.as_known(answers), sample_weight)
        else:
            data = Dataset(rows, list(map(read_labels, answers)), sample_weight)
            given = data.answers
            if classes is not None and len(given) == 1:
                given = [2 * answer_columns(classes, "classes")[0][0]]
                data.answers = [spelled_as(given[0], data.answers[0])]
            arrays = self.serves_sklearn or is_array(rows) or is_array(labels)
            self.begin(data, plan_classes(given), arrays)
        y = encode_labels(self.labels_, data.answers)
        columns = encode_columns(self.columns_, data.table)
        self.train(data, columns, y, passes, callback, class_weight=self.weights_by_place(y))
        return self

    def begin(self, data: Dataset, classes: list[Any], arrays: bool) -> None:
        y = encode_labels(classes, data.answers)
        several = isinstance(classes[0], list)
        pairs = [(j, p[1]) for j, p in enumerate(classes)] if several else [(0, c) for c in classes]
        signals = [[float(v == yes) for v in data.answers[j]] for j, yes in pairs[:5]]
        plans = self.plan(data, signals[:1] if len(pairs) == 2 and not several else signals)
        output = "sigmoid" if several and any(sum(row) != 1 for row in y) else "softmax"
        self.adopt(self.new_net(plans, len(classes), output), plans, data.notes, arrays)
        self.labels_, self.classes_ = classes, as_array(classes, arrays)

    def possible_labels(self) -> Columns:
        """For each target, the labels that the model can give."""
        return self.labels_ if isinstance(self.labels_[0], list) else [self.labels_]

    def as_known(self, answers: Columns) -> Columns:
        """The answers in the model's own spelling, with None where there is none."""
        known = self.possible_labels()
        if len(answers) != len(known):
            raise ValueError(f"each row needs {counted(len(known), 'label')}, not {len(answers)}")
        spelled = [spelled_as(labels, column) for labels, column in zip(known, answers)]
        return [[None if v == "" else v for v in column] for column in spelled]

    def weights_by_place(self, y: list[Any]) -> dict[int, float] | None:
        classes, weights = self.labels_, self.class_weight
        if weights is None:
            return None
        if isinstance(classes[0], list):
            raise ValueError("class_weight= needs one label a row: lower threshold= instead")
        if not isinstance(weights, dict):
            check_name(weights, "class_weight", ["balanced"])
            return {k: len(y) / (len(classes) * count) for k, count in tally(y).items()}
        labels = spelled_as(classes, list(weights))
        if strange := [label for label in labels if label not in classes]:
            raise ValueError(f"class_weight= has {listed(strange)}: choose from {listed(classes)}")
        return {classes.index(label): weight for label, weight in zip(labels, weights.values())}

    def predict_proba(self, rows: Any) -> Any:
        """For each row, a probability for each entry of `classes_`."""
        return as_array(self.outputs(self.encode(rows)), self.serves_sklearn or is_array(rows))

    def predict(self, rows: Any) -> Any:
        outputs = self.outputs(self.encode(rows))
        return as_array(decode_labels(self.labels_, outputs, self.cutoff()), is_array(rows))

    def cutoff(self) -> float | None:
        """The threshold, if the model chooses between yes and no; else the likeliest class wins."""
        is_binary = len(self.labels_) == 2 and not isinstance(self.labels_[0], list)
        is_used = is_binary or self.net_.output == "sigmoid"
        return check_threshold(self.threshold) if is_used else None

    def score(self, rows: Any, y: Any) -> float:
        """The accuracy."""
        self.trained_net()
        data = Dataset(rows, self.as_known(answer_columns(y, "labels")[0]), None)
        return accuracy(list(zip(*data.answers)), self.predict(data.table))


def check_threshold(value: Any) -> float:
    return 1.0 if value == 1 else check_number(value, "threshold", 0, 1)


class Regressor(Estimator):
    """Predicts a number, or a row of numbers, in the units that it was given."""

    kind = "regressor"
    parameter_names = SHARED_PARAMETERS + ["loss"]

    def __init__(
        self,
        hidden_sizes: Sequence[int] | None = None,
        *,
        loss: str | None = None,
        **shared: Any,
    ) -> None:
        Estimator.__init__(self, hidden_sizes, **shared)
        self.loss = loss

    def fit(
        self, rows: Any, y: Any, sample_weight: Any = None, *, callback: Callback | None = None
    ) -> Regressor:
        return self.learn(rows, y, sample_weight, None, callback)

    def partial_fit(
        self,
        rows: Any,
        y: Any,
        sample_weight: Any = None,
        *,
        epochs: int = 1,
        callback: Callback | None = None,
    ) -> Regressor:
        """Go on training. The first call decides the columns and the scale of the answers."""
        return self.learn(rows, y, sample_weight, epochs, callback)

    def learn(
        self, rows: Any, y: Any, sample_weight: Any, passes: int | None, callback: Callback | None
    ) -> Regressor:
        data, flat = numeric_dataset(rows, y, sample_weight)
        wild = sorted({i for column in data.answers for i in wild_rows(column)})
        data.leave_out(wild, "a target so far from the rest that it may be a typo")
        answers = data.answers
        if passes is None or not self.steps_:
            columns = self.begin(data, flat, is_array(rows))
        else:
            check_same_length(answers, self.targets_["scales"], "a row of values", "the model")
            columns = encode_columns(self.columns_, data.table)
        scales = self.targets_["scales"]
        scaled = [encode_values(s, values, columns) for s, values in zip(scales, answers)]
        # Huber's loss shrugs off large errors, which in a skewed target are much of the total.
        loss = self.loss or ("mse" if any(s["skewed"] for s in scales) else "huber")
        self.train(data, columns, list(map(list, zip(*scaled))), passes, callback, loss=loss)
        for scale, values in zip(scales, answers):
            scale["never_negative"] = scale["never_negative"] and min(values) >= 0
        if passes is None and loss != "mae" and any(s["skewed"] for s in scales):
            predicted = answer_columns(self.values_for(columns), "values")[0]
            for scale, values, ours in zip(scales, answers, predicted):
                match_total(scale, values, ours, data.weights or [1.0] * len(values))
        return self

    def begin(self, data: Dataset, flat: bool, arrays: bool) -> list[Encoded]:
        plans = self.plan(data, list(map(standardized, data.answers[:5])))
        columns = encode_columns(plans, data.table)
        scales = [plan_values(values, columns) for values in data.answers]
        self.adopt(self.new_net(plans, len(scales), "linear"), plans, data.notes, arrays)
        self.targets_: Targets = {"flat": flat, "scales": scales}
        return columns

    def values_for(self, columns: list[Encoded]) -> list[Any]:
        return decode_values(self.targets_, self.outputs(columns), columns)

    def predict(self, rows: Any) -> Any:
        return as_array(self.values_for(self.encode(rows)), is_array(rows))

    def score(self, rows: Any, y: Any) -> float:
        """R²."""
        data = numeric_dataset(rows, y, None)[0]
        return r2(list(zip(*data.answers)), self.predict(data.table))


def numeric_dataset(rows: Any, values: Any, sample_weight: Any) -> tuple[Dataset, bool]:
    """Also whether the answers came singly."""
    cells, flat = answer_columns(values, "values")
    sheets = [Table(["y"], [column], list(range(len(column)))) for column in cells]
    remedy = "or use None to leave the row out"
    answers = [column_numbers(table, "y", False, remedy) for table in sheets]
    return Dataset(rows, answers, sample_weight), flat
