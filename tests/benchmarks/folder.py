"""Every CSV file in a folder, beside scikit-learn: `python -m tests.benchmarks.folder FOLDER`.

NAME.json beside NAME.csv may hold arguments of `train_table`, such as its target. Gradient boosting
and a linear model get the same rows and columns, and dates as their trend and calendar.
"""

import json
import sys
import time
import warnings
from pathlib import Path

from purenet.files.table import read_table
from purenet.metrics import accuracy, mae
from purenet.tables.cells.kinds import read_numbers
from purenet.tables.cells.parsing import category_texts
from purenet.tables.evaluation.experiment import Experiment

from .tables import figure


def experiment_on(path):
    options = path.with_suffix(".json")
    options = json.loads(options.read_text("utf-8")) if options.exists() else {}
    experiment = Experiment(read_table(path), **options)
    experiment.split()
    return experiment


def frame_of(table):
    from pandas import DataFrame, Series, to_datetime

    columns = {}
    for role in table.roles:
        name, kind = role["name"], role["kind"]
        if kind in ("category", "words"):
            columns[name] = Series(category_texts(table.columns[name]), dtype=object)
        elif kind != "ignored":
            columns[name] = Series(read_numbers(role, table, name), dtype=float)
        if kind == "date":
            dates = to_datetime(columns[name], unit="D").dt
            for part in ("day_of_week", "month", "day", "day_of_year", "hour"):
                columns[f"{name} {part}"] = getattr(dates, part)
    return DataFrame(columns)


def peer_scores(experiment):
    """Of histogram gradient boosting, and of ridge or logistic regression."""
    from sklearn import compose, ensemble, impute, linear_model, preprocessing
    from sklearn.pipeline import make_pipeline

    x, y, [(kept, held)] = frame_of(experiment.table), experiment.data.y(), experiment.splits
    score = mae if experiment.task == "regression" else accuracy
    peers = [ensemble.HistGradientBoostingRegressor(random_state=0), linear_model.RidgeCV()]
    if score is accuracy:
        peers = [ensemble.HistGradientBoostingClassifier(random_state=0)]
        peers.append(linear_model.LogisticRegression(max_iter=1000))
    numbers = make_pipeline(impute.SimpleImputer(), preprocessing.StandardScaler())
    columns = compose.make_column_transformer(
        (numbers, compose.make_column_selector(dtype_include="number")),
        remainder=preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    for peer in peers:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            model = make_pipeline(columns, peer).fit(x.iloc[kept], [y[i] for i in kept])
            yield score([y[i] for i in held], model.predict(x.iloc[held]))


def main(folder):
    head = (
        "table, rows, split, score, purenet, its linear model, boosting, ridge or logistic, seconds"
    )
    print("|", " | ".join(head.split(", ")), "|\n" + "| --- " * 9 + "|")
    for path in sorted(folder.glob("*.csv")):
        start = time.process_time()
        experiment = experiment_on(path)
        experiment.train()
        results, seconds = experiment.test(), time.process_time() - start
        key = "mae" if "mae" in results else "accuracy"
        scores = map(figure, [results[key], results["linear_" + key], *peer_scores(experiment)])
        row = path.stem, f"{len(experiment.table.lines):,}", results["split"], key, *scores
        print("|", " | ".join(row), f"| {seconds:.1f} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
