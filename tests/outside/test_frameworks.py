"""purenet against PyTorch and scikit-learn, which give independent answers."""

import random
import warnings

from purenet.packed.products import packing_pays

from purenet import (
    MLP,
    SGD,
    Adam,
    Classifier,
    Regressor,
    StandardScaler,
    fit,
    metrics,
    train_test_split,
)

from ..support import Case, fruit, needs, random_rows

X = random_rows(random.Random(0), 128, 60, 0.5)
Y = [max(range(4), key=row.__getitem__) for row in X]


@needs("torch")
class AgainstPyTorch(Case):
    def test_twenty_steps_on_the_fast_path_track_its_losses(self):
        import torch

        self.assertTrue(packing_pays(128, 60, 64))
        for ours, theirs in [
            (SGD(0.1), lambda p: torch.optim.SGD(p, 0.1)),
            (SGD(0.05, momentum=0.9), lambda p: torch.optim.SGD(p, 0.05, momentum=0.9)),
            (Adam(0.003), lambda p: torch.optim.Adam(p, 0.003)),
        ]:
            net = MLP([60, 64, 32, 4])
            weights = [
                torch.tensor(w, dtype=torch.float64, requires_grad=True) for w in net.weights
            ]
            biases = [torch.tensor(b, dtype=torch.float64, requires_grad=True) for b in net.biases]
            optimizer, wanted = theirs(weights + biases), []
            for _ in range(20):
                a = torch.tensor(X, dtype=torch.float64)
                for w, b in zip(weights, biases):
                    z = a @ w + b
                    a = z.relu()
                loss = torch.nn.functional.cross_entropy(z, torch.tensor(Y))
                optimizer.zero_grad()
                loss.backward()
                optimizer.step()
                wanted.append(loss.item())
            history = fit(net, X, Y, optimizer=ours, epochs=20, batch_size=128)
            self.assert_close(history["loss"], wanted, 1e-3)  # 32-bit lanes against float64


@needs("sklearn", "pandas")
class WithScikitLearn(Case):
    def setUp(self):
        warnings.simplefilter("error", UserWarning)  # a failed scorer only warns

    def search(self):
        from sklearn.model_selection import GridSearchCV

        grid = {"learning_rate": [1e-7, 0.02]}
        found = GridSearchCV(Classifier((8,), epochs=20), grid, cv=2, n_jobs=2).fit(*fruit(90))
        self.assertEqual(found.best_params_, {"learning_rate": 0.02})
        self.assertGreater(found.score(*fruit(50, 1)), 0.9)

    def test_grid_search(self):
        self.search()

    @needs("distributed")
    def test_grid_search_on_a_local_dask_cluster(self):
        import joblib
        from distributed import Client

        warnings.simplefilter("ignore")
        cluster = {"n_workers": 2, "host": "127.0.0.1", "dashboard_address": None}
        with Client(threads_per_worker=1, **cluster), joblib.parallel_config(backend="dask"):
            self.search()

    def test_pipelines_and_scorers(self):
        import numpy
        from sklearn.base import clone, is_classifier, is_regressor
        from sklearn.model_selection import cross_validate
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import MinMaxScaler

        x = numpy.array(random_rows(random.Random(1), 120, 3), dtype="float32")
        for model, y, scoring in [
            (Classifier((8,)), (x[:, 0] > 0) * 1, ["accuracy", "f1", "roc_auc"]),
            (Classifier((8,)), numpy.where(x[:, 0] > 0, "a", "b"), ["f1_macro", "roc_auc"]),
            (Classifier((8,)), (x[:, :2] > 0) * 1, ["f1_micro"]),
            (Regressor((8,)), x[:, 0] - x[:, 1], ["r2"]),
        ]:
            self.assertNotEqual(is_classifier(model), is_regressor(model))
            self.assertEqual(clone(model).get_params(), model.get_params())
            scores = cross_validate(
                make_pipeline(MinMaxScaler(), model), x, y, cv=2, scoring=scoring
            )
            for name in scoring:
                self.assertGreater(min(scores["test_" + name]), 0.85, name)

    def test_our_scaler_works_in_a_pipeline_and_agrees_with_theirs(self):
        from sklearn import pipeline, preprocessing

        ours = pipeline.make_pipeline(StandardScaler(), Classifier((8,), epochs=2)).fit(X, Y)
        self.assertEqual(len(ours.predict(X)), len(X))
        theirs = preprocessing.StandardScaler().fit_transform(X).tolist()
        self.assert_close(ours[0].transform(X), theirs)

    def test_data_frames_give_what_dict_rows_give(self):
        import pandas

        rows, labels = fruit(80)
        wanted = Classifier(epochs=3).fit(rows, labels).predict_proba(rows)
        for frame in (pandas.DataFrame(rows), pandas.DataFrame(rows).convert_dtypes()):
            model = Classifier(epochs=3).fit(frame, pandas.Series(labels, dtype="category"))
            self.assertEqual(model.predict_proba(frame[frame.columns[::-1]]), wanted)
            self.assertEqual(train_test_split(frame, labels), train_test_split(rows, labels))

    def test_pandas_and_numpy_types_keep_their_meaning(self):
        import numpy
        import pandas
        from scipy.sparse import csr_matrix

        steps = numpy.arange(40) % 4
        frame = pandas.DataFrame({"code": pandas.Categorical(steps), "flag": steps > 1})
        frame["day"] = pandas.to_datetime(steps, unit="D")
        frame["wait"] = pandas.to_timedelta(steps, unit="s")
        model = Classifier(epochs=1).fit(frame, steps)
        kinds = [plan["kind"] for plan in model.columns_]
        self.assertEqual(kinds, ["category", "ignored", "number", "number"])
        odd = {"code": numpy.float32(2), "flag": numpy.True_, "wait": pandas.NA}
        plain = {"code": 2, "flag": 1, "wait": None}
        self.assertEqual(model.predict_proba([odd]), model.predict_proba([plain]))
        self.assertEqual(Classifier(epochs=1).fit(csr_matrix(X), Y).n_features_in_, 60)
        numbers = pandas.DataFrame({"a": [0, 2], "b": [5, 1]})
        scaled = StandardScaler().fit(numbers).transform(numbers[["b", "a"]])
        self.assertEqual(scaled, [[-1, 1], [1, -1]])

    def test_metrics_agree(self):
        from sklearn import metrics as theirs

        rng = random.Random(2)
        guessed = [rng.randrange(5) for _ in Y]
        wanted = theirs.precision_recall_fscore_support(
            Y, guessed, average="macro", zero_division=0
        )
        ours = [score(Y, guessed) for score in (metrics.precision, metrics.recall, metrics.f1)]
        self.assert_close(ours, wanted[:3])
        other = random_rows(rng, 128, 60)
        self.assert_close(metrics.r2(X, other), theirs.r2_score(X, other))
