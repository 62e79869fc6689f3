"""Classifier and Regressor: a table goes in, and everything else has a sound default.

Each is three steps around the one MLP and the one `fit`: encode the columns, train, and decode
the outputs. They keep scikit-learn's conventions: the constructor only stores its arguments, and
whatever `fit` learns has a name that ends in an underscore.
"""

from __future__ import annotations

from ...checks.arguments import check_count, check_name, check_number, check_same_length
from ...network import MLP, Sequential
from ..cells.kinds import column_numbers
from ..cells.parsing import spelled_as, tally, word_set
from ..cells.table import Table, counted, listed, one_or_more, without_missing
from ..columns.encoding import encode_columns, input_count
from ..columns.labels import answer_columns, decode_labels, encode_labels, plan_classes, read_labels
from ..columns.numeric_targets import decode_values, encode_values, plan_values, wild_rows
from ..columns.plans import plan_columns
from ..columns.roles import check_roles, decide_roles, role_notes
from ..columns.row_warnings import filled_notes, find_problems
from ..columns.splits import find_groups
from ..columns.statistics import standardized, weighted_mean
from .dataset import Dataset
from .scikit_learn import as_array, is_array, metadata_request, sklearn_tags, untrained_error
from .trainer import Trainer, network_inputs, settings_for
from .trends import choose_trend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, TypedDict

    from ...checks.types import Callback, Matrix
    from ..cells.table import Name
    from ..columns.encoding import Encoded, Plan
    from ..columns.numeric_targets import Targets
    from .dataset import Columns

    class About(TypedDict, total=False):
        """What `train_table` remembers of the table."""

        columns: list[Name]
        targets: list[Name]
        ids: list[Name]
        test_accuracy: float


SHARED_PARAMETERS = word_set(
    "hidden_sizes epochs batch_size learning_rate dropout weight_decay early_stopping quantiles "
    "categorical numeric ignore group missing seed"
)
# Not on the classes, where a sandbox's guest could add a name and have `get_params` fetch it.
PARAMETERS_OF = {
    "classifier": SHARED_PARAMETERS | {"class_weight", "threshold"},
    "regressor": SHARED_PARAMETERS | {"loss"},
}


class Estimator:
    """What Classifier and Regressor share. docs/tables.md explains each parameter."""

    kind = ""
    steps_ = 0
    fast = True  # of the networks that it makes; as with theirs, it is not saved
    serves_sklearn = False  # true of the copies that it makes, whose scorers need arrays
    learn: Any  # each kind's own: one run of `fit`, or some passes of `partial_fit`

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
        missing: Sequence[Any] = (),
        seed: int = 0,
    ) -> None:
        self.hidden_sizes, self.epochs, self.batch_size = hidden_sizes, epochs, batch_size
        self.learning_rate, self.dropout, self.weight_decay = learning_rate, dropout, weight_decay
        self.early_stopping, self.quantiles, self.seed = early_stopping, quantiles, seed
        self.categorical, self.numeric, self.ignore = categorical, numeric, ignore
        self.group, self.missing = group, missing
        self.about: About = {}

    def fit(
        self, rows: Any, y: Any, sample_weight: Any = None, *, callback: Callback | None = None
    ) -> Any:
        return self.learn(rows, y, sample_weight, None, callback)

    def plan(self, data: Dataset, signals: Matrix) -> list[Plan]:
        """Decide how each column becomes inputs. `signals` are the answers as numbers."""
        table, classifies = data.table, self.kind == "classifier"
        if not table.roles:
            table.roles = decide_roles(table, data.y(), classifies, self.get_params())
            check_roles(table)
        data.notes += role_notes(table)
        choose_trend(self, data)
        quantiles = self.quantiles and check_count(self.quantiles, "quantiles", 2)
        plans = plan_columns(table, signals, quantiles, data.notes)
        if not any(map(input_count, plans)):
            raise ValueError(
                f"there is no column to learn from, in {counted(len(table.lines), 'sample')}. "
                + " ".join(data.notes)
            )
        return plans

    def new_net(self, plans: list[Plan], outputs: int, output: str) -> MLP:
        hidden = settings_for(plans, 1, output, self.get_params())["hidden_sizes"]
        sizes = [sum(map(input_count, plans))] + one_or_more(hidden, "hidden_sizes") + [outputs]
        net = MLP(sizes, "relu", output, self.seed, fast=self.fast)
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
            try:
                self.__dict__.pop("feature_names_in_")
            except (AttributeError, TypeError):  # Monty and MicroPython
                self.feature_names_in_ = None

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
        if not self.steps_:
            self.fit_notes_ += filled_notes(columns, data.table)
            self.notes_ = list(self.fit_notes_)
        groups = find_groups(data.table) if passes is None else []
        x = network_inputs(columns, self.net_)
        settings = settings_for(self.columns_, len(y), self.net_.output, self.get_params())
        trainer = Trainer(self.net_, (x, y, data.weights), settings, options, callback)
        if passes is None:
            self.history_ = trainer.train(groups)
        else:
            self.history_ = trainer.go_on(check_count(passes, "epochs"), self.steps_)
        self.steps_ += trainer.steps
        self.kept_epoch_ = trainer.kept_epoch

    def trained_net(self) -> Sequential:
        if not self.steps_:  # as after a `fit` that failed
            raise untrained_error()
        return self.net_

    def read(self, rows: Any) -> tuple[list[Encoded], list[list[str]]]:
        """New rows' columns, and each row's warnings. Notes on them follow `fit`'s in `notes_`."""
        self.trained_net()
        table = without_missing(rows, self.missing)
        columns = encode_columns(self.columns_, table)
        notes, warnings = find_problems(columns, table)
        self.notes_[:] = self.fit_notes_ + notes
        return columns, warnings

    def row_warnings(self, rows: Any) -> list[list[str]]:
        """For each row, the reasons to doubt its prediction: usually none."""
        return self.read(rows)[1]

    def outputs(self, columns: list[Encoded]) -> Matrix:
        return self.net_.predict(network_inputs(columns, self.net_))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in sorted(PARAMETERS_OF[self.kind])}

    def set_params(self, **params: Any) -> Any:
        for name, value in params.items():
            setattr(self, check_name(name, "parameter", PARAMETERS_OF[self.kind]), value)
        return self

    def untrained(self, **changes: Any) -> Any:
        twin = type(self)(**self.get_params()).set_params(**changes)
        twin.fast = self.fast
        return twin

    def __repr__(self) -> str:
        usual = Estimator(None)
        changed = [
            f"{name}={value!r}"
            for name, value in self.get_params().items()
            if repr(value) != repr(getattr(usual, name, 0.5 if name == "threshold" else None))
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def get_metadata_routing(self) -> Any:
        return metadata_request(self.kind)

    def __sklearn_tags__(self) -> Any:
        return sklearn_tags(self.kind)

    def __sklearn_clone__(self) -> Any:
        twin = self.untrained()
        twin.serves_sklearn = True
        return twin


class Classifier(Estimator):
    """Predicts one class of several, or several yes-or-no labels at once.

    >>> rows = [{"sky": "grey", "wind": 9}, {"sky": "blue", "wind": 2}]
    >>> Classifier().fit(rows, ["rain", "dry"]).predict([{"wind": 8, "sky": "grey"}])
    ['rain']
    """

    kind = "classifier"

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
        return self.learn(rows, y, sample_weight, epochs, callback, classes)

    def learn(
        self, rows: Any, y: Any, weights: Any, passes: Any, callback: Any, classes: Any = None
    ) -> Classifier:
        check_threshold(self.threshold)
        table, answers = without_missing(rows, self.missing), answer_columns(y, "labels")[0]
        if passes is not None and self.steps_:
            data = Dataset(table, self.as_known(answers), weights)
        else:
            data = Dataset(table, list(map(read_labels, answers)), weights)
            given = data.answers
            if classes is not None and len(given) == 1:
                given = [2 * answer_columns(classes, "classes")[0][0]]
                data.answers = [spelled_as(given[0], data.answers[0])]
            arrays = self.serves_sklearn or is_array(rows) or is_array(y)
            self.begin(data, plan_classes(given), arrays)
        y = encode_labels(self.labels_, data.answers)
        columns = encode_columns(self.columns_, data.table)
        by_place = self.weights_by_place(y, table.option("class_weight"))
        self.train(data, columns, y, passes, callback, class_weight=by_place)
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

    def weights_by_place(self, y: list[Any], option: str) -> dict[int, float] | None:
        classes, weights = self.labels_, self.class_weight
        if weights is None:
            return None
        if isinstance(classes[0], list):
            raise ValueError(f"{option} needs one label a row: lower the threshold instead")
        if not isinstance(weights, dict):
            check_name(weights, "class_weight", ["balanced"])
            return {k: len(y) / (len(classes) * count) for k, count in tally(y).items()}
        labels = spelled_as(classes, list(weights))
        if strange := [label for label in labels if label not in classes]:
            raise ValueError(f"{option} has {listed(strange)}: choose from {listed(classes)}")
        return {classes.index(label): weight for label, weight in zip(labels, weights.values())}

    def predict_proba(self, rows: Any) -> Any:
        """For each row, a probability for each entry of `classes_`."""
        return as_array(self.outputs(self.read(rows)[0]), self.serves_sklearn or is_array(rows))

    def predict(self, rows: Any) -> Any:
        outputs = self.outputs(self.read(rows)[0])
        return as_array(decode_labels(self.labels_, outputs, self.cutoff()), is_array(rows))

    def cutoff(self) -> float | None:
        """The threshold, if the model chooses between yes and no; else the likeliest class wins."""
        is_binary = len(self.labels_) == 2 and not isinstance(self.labels_[0], list)
        is_used = is_binary or self.net_.output == "sigmoid"
        return check_threshold(self.threshold) if is_used else None

    def score(self, rows: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy."""
        self.trained_net()
        answers = self.as_known(answer_columns(y, "labels")[0])
        data = Dataset(without_missing(rows, ()), answers, sample_weight)
        ours = answer_columns(self.predict(data.table), "labels")[0]
        return weighted_mean([a == b for a, b in zip(zip(*data.answers), zip(*ours))], data.weights)


def check_threshold(value: Any) -> float:
    return 1.0 if value == 1 else check_number(value, "threshold", 0, 1)


class Regressor(Estimator):
    """Predicts a number, or a row of numbers, in the units that it was given."""

    kind = "regressor"

    def __init__(
        self, hidden_sizes: Sequence[int] | None = None, *, loss: str | None = None, **shared: Any
    ) -> None:
        Estimator.__init__(self, hidden_sizes, **shared)
        self.loss = loss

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

    def dataset(self, rows: Any, y: Any, weights: Any) -> tuple[Dataset, bool]:
        """Also whether the answers came singly."""
        (columns, flat), answers = answer_columns(y, "values"), []
        for cells in columns:
            table = without_missing(Table(["y"], [cells], list(range(len(cells)))), self.missing)
            answers.append(column_numbers(table, "y", False, "or use None to leave the row out"))
        return Dataset(without_missing(rows, self.missing), answers, weights), flat

    def learn(self, rows: Any, y: Any, weights: Any, passes: Any, callback: Any) -> Regressor:
        data, flat = self.dataset(rows, y, weights)
        wild = sorted({i for column in data.answers for i in wild_rows(column)})
        data.leave_out(wild, "a target so far from the rest that it may be a typo")
        answers, is_new = data.answers, passes is None or not self.steps_
        plans = self.plan(data, list(map(standardized, answers[:5]))) if is_new else self.columns_
        columns = encode_columns(plans, data.table)
        if is_new:
            scales = [plan_values(values, columns) for values in answers]
            net = self.new_net(plans, len(scales), "linear")
            self.adopt(net, plans, data.notes, is_array(rows))
            self.targets_: Targets = {"flat": flat, "scales": scales}
        scales = self.targets_["scales"]
        check_same_length(answers, scales, "a row of values", "the model")
        scaled = [encode_values(s, values, columns) for s, values in zip(scales, answers)]
        # Huber's loss shrugs off large errors, which in a skewed target are much of the total.
        loss = self.loss or ("mse" if any(s["skewed"] for s in scales) else "huber")
        self.train(data, columns, list(map(list, zip(*scaled))), passes, callback, loss=loss)
        for scale, values in zip(scales, answers):
            scale["never_negative"] = scale["never_negative"] and min(values) >= 0
        return self

    def values_for(self, columns: list[Encoded]) -> list[Any]:
        return decode_values(self.targets_, self.outputs(columns), columns)

    def predict(self, rows: Any) -> Any:
        return as_array(self.values_for(self.read(rows)[0]), is_array(rows))

    def score(self, rows: Any, y: Any, sample_weight: Any = None) -> float:
        """R², averaged over the targets."""
        data, scores = self.dataset(rows, y, sample_weight)[0], []
        predicted = answer_columns(self.predict(data.table), "values")[0]
        check_same_length(data.answers, predicted, "a row of values", "the model")
        for truth, ours in zip(data.answers, predicted):
            mean = [weighted_mean(truth, data.weights)] * len(truth)
            error, spread = [
                weighted_mean([(a - b) ** 2 for a, b in zip(truth, guesses)], data.weights)
                for guesses in (ours, mean)
            ]
            scores.append(1 - error / spread if min(truth) < max(truth) else float(not error))
        return sum(scores) / len(scores)
