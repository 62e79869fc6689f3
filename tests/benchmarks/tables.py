"""Scores on public tables, beside scikit-learn's MLP and gradient boosting on the same splits."""

import json
import random
import tempfile
import time
import warnings
from pathlib import Path
from statistics import geometric_mean, mean

from purenet import Classifier, Regressor, train_test_split
from purenet.files import read_csv
from purenet.files.images.idx import read_idx_bytes
from purenet.metrics import accuracy, f1, mae

from .processes import measured

LABELS = [f"Class{i}" for i in range(1, 15)]
CALIFORNIA = "california/california_housing.csv"
TASKS = [  # name, file, target, score, splits
    ("iris", "iris/iris.data", "column5", accuracy, 5),
    ("penguins", "penguins/penguins.csv", "species", accuracy, 5),
    ("red wine", "wine-quality/winequality-red.csv", "quality", accuracy, 5),
    ("yeast", "yeast/yeast.csv", LABELS, f1, 5),
    ("raw housing", "california/housing.csv", "median_house_value", mae, 3),
    ("California", CALIFORNIA, "MedHouseVal", mae, 3),
]


def peers(score):
    """Pipelines with the default MLP, and with the default gradient boosting."""
    from sklearn import compose, ensemble, impute, multioutput, neural_network, preprocessing
    from sklearn.pipeline import make_pipeline

    net = neural_network.MLPClassifier(random_state=0)
    trees = ensemble.HistGradientBoostingClassifier(random_state=0)
    if score is mae:
        net = neural_network.MLPRegressor(random_state=0)
        net = compose.TransformedTargetRegressor(net, transformer=preprocessing.StandardScaler())
        trees = ensemble.HistGradientBoostingRegressor(random_state=0)
    elif score is f1:
        trees = multioutput.MultiOutputClassifier(trees)
    numbers = make_pipeline(impute.SimpleImputer(), preprocessing.StandardScaler())
    columns = compose.make_column_transformer(
        (numbers, compose.make_column_selector(dtype_include="number")),
        remainder=preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    return make_pipeline(columns, net), make_pipeline(columns, trees)


def trial(model, score, x, x_test, y, y_test):
    start = time.process_time()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        model.fit(x, y)
    seconds = time.process_time() - start
    return score(y_test, model.predict(x_test)), seconds


def figure(value):
    return f"{value:,.0f}" if value > 100 else f"{value:.3f}"


def rows(options):
    from pandas import DataFrame

    yield "data", "score", "splits", "purenet", "MLP", "boosting", "seconds a fit", "MLP's seconds"
    ratios = []
    for name, file, target, score, splits in TASKS:
        table = read_csv(options.data / file)
        y = [[r.pop(t) for t in target] if target is LABELS else r.pop(target) for r in table]
        results = []
        for seed in range(splits):
            x, x_test, *answers = train_test_split(table, y, 0.2, seed, score is accuracy)
            ours = (Regressor if score is mae else Classifier)()
            frames = DataFrame(x), DataFrame(x_test)
            theirs = [trial(peer, score, *frames, *answers) for peer in peers(score)]
            results.append([*trial(ours, score, x, x_test, *answers), *sum(theirs, ())])
        ours, seconds, *theirs = map(mean, zip(*results))
        ratios.append(seconds / theirs[1])
        scores = map(figure, (ours, theirs[0], theirs[2]))
        yield name, score.__name__, splits, *scores, f"{seconds:.2f}", f"{theirs[1]:.2f}"
    yield (
        "time, over the MLP's",
        "geometric mean",
        "",
        "",
        "",
        "",
        f"{geometric_mean(ratios):.2f}",
        "",
    )
    yield spam(options.data)


def spam(data):
    table = read_csv(data / "sms-spam/sms.tsv")
    y = [row.pop("column1") for row in table]
    splits = (train_test_split(table, y, 0.2, seed, True) for seed in range(5))
    results = [trial(Classifier(), lambda t, p: f1(t, p, "spam"), *split) for split in splits]
    ours, seconds = map(mean, zip(*results))
    return "SMS spam", "F1 for spam", 5, figure(ours), "", "", f"{seconds:.2f}", ""


def categories(count):
    """20 columns of 200 categories each. The first three decide the label."""
    rng = random.Random(0)
    yield *(f"column{j}" for j in range(20)), "label"
    for _ in range(count):
        row = [rng.randrange(200) for _ in range(20)]
        yield *(f"kind{k}" for k in row), "yes" if sum(row[:3]) > 300 else "no"


def pixels(data, count):
    images, labels = read_idx_bytes(data / "mnist", "train")
    yield *(f"pixel{j}" for j in range(784)), "label"
    yield from ((*image, label) for image, label in zip(images[:count], labels))


def large(options):
    """Whole processes of `train`, on large CSV files."""
    yield "file", "seconds", "MB", "accuracy"
    for name, lines in [
        ("120,000 rows of categories", categories(120_000)),
        ("6,000 MNIST images", pixels(options.data, 6000)),
        ("60,000 MNIST images", pixels(options.data, 60_000)),
    ]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "table.csv")
            path.write_text("\n".join(",".join(map(str, line)) for line in lines))
            seconds, megabytes, shown = measured("-m", "purenet.train", path, "--json")
        yield name, f"{seconds:.0f}", f"{megabytes:.0f}", f"{json.loads(shown[-1])['accuracy']:.1%}"


def checks(options):
    """The estimator checks of scikit-learn that fail."""
    from sklearn.utils.estimator_checks import check_estimator

    yield "estimator", "check", "error"
    for model in (Classifier(), Regressor()):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            results = check_estimator(model, on_fail=None)
        for result in results:
            if result["status"] == "failed":
                error = " ".join(str(result["exception"]).split())
                yield type(model).__name__, result["check_name"], error[:200]
