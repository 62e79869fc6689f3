"""Accuracy on public tables, beside scikit-learn's MLP on the same splits."""

import time
import warnings
from statistics import mean

from purenet import Classifier, Regressor, train_test_split
from purenet.files import read_csv
from purenet.metrics import accuracy, f1, mae

RECIPE = {"loss": "mae", "epochs": 60}
LABELS = [f"Class{i}" for i in range(1, 15)]
CALIFORNIA = "california/california_housing.csv"
TASKS = [  # name, file, target, score, splits, our options
    ("iris", "iris/iris.data", "column5", accuracy, 5, {}),
    ("penguins", "penguins/penguins.csv", "species", accuracy, 5, {}),
    ("red wine", "wine-quality/winequality-red.csv", "quality", accuracy, 5, {}),
    ("yeast", "yeast/yeast.csv", LABELS, f1, 5, {}),
    ("California", CALIFORNIA, "MedHouseVal", mae, 3, {}),
    ("California, recipe", CALIFORNIA, "MedHouseVal", mae, 3, RECIPE),
    ("raw housing", "california/housing.csv", "median_house_value", mae, 5, {}),
]


def sklearn_predictions(x, y, x_test, regresses):
    from pandas import DataFrame
    from sklearn import compose, impute, neural_network, pipeline, preprocessing

    numbers = pipeline.make_pipeline(impute.SimpleImputer(), preprocessing.StandardScaler())
    texts = preprocessing.OneHotEncoder(handle_unknown="ignore")
    columns = compose.make_column_transformer(
        (numbers, compose.make_column_selector(dtype_include="number")), remainder=texts
    )
    net = neural_network.MLPClassifier(random_state=0)
    if regresses:
        net = neural_network.MLPRegressor(hidden_layer_sizes=(64, 32), random_state=0)
        net = compose.TransformedTargetRegressor(net, transformer=preprocessing.StandardScaler())
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return pipeline.make_pipeline(columns, net).fit(DataFrame(x), y).predict(DataFrame(x_test))


def rows(options):
    yield "data", "score", "splits", "purenet", "seconds a fit", "scikit-learn"
    for name, file, target, score, splits, params in TASKS:
        table = read_csv(options.data / file)
        y = [[r.pop(t) for t in target] if target is LABELS else r.pop(target) for r in table]
        results = []
        for seed in range(splits):
            x, x_test, y_train, y_test = train_test_split(table, y, 0.2, seed, score is accuracy)
            start = time.process_time()
            model = (Regressor if score is mae else Classifier)(**params).fit(x, y_train)
            seconds = time.process_time() - start
            theirs = sklearn_predictions(x, y_train, x_test, score is mae)
            results.append((score(y_test, model.predict(x_test)), seconds, score(y_test, theirs)))
        ours, seconds, theirs = map(mean, zip(*results))
        shown = [f"{v:,.0f}" if v > 100 else f"{v:.3f}" for v in (ours, theirs)]
        yield name, score.__name__, splits, shown[0], f"{seconds:.1f}", shown[1]
