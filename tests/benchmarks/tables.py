"""Scores on public tables, beside scikit-learn's MLP and gradient boosting on the same splits."""

import time
import warnings
from statistics import geometric_mean, mean

from purenet import Classifier, Regressor, train_test_split
from purenet.files import read_csv
from purenet.metrics import accuracy, f1, mae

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
