"""purenet with scikit-learn, NumPy, pandas and Polars."""

import contextlib
import io
import random
import warnings

from purenet import (
    Classifier,
    Regressor,
    StandardScaler,
    metrics,
    one_hot,
    to_dict,
    train_test_split,
)

from ..helpers.common import Case, fruit, needs, random_rows

X = random_rows(random.Random(0), 128, 60, 0.5)
Y = [max(range(4), key=row.__getitem__) for row in X]


@needs("sklearn", "pandas")
class WithScikitLearn(Case):
    def setUp(self):
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        stack.enter_context(warnings.catch_warnings())
        warnings.simplefilter("error", UserWarning)  # a failed scorer only warns

    def search(self):
        from sklearn.model_selection import GridSearchCV

        grid = {"learning_rate": [1e-7, 0.02]}
        found = GridSearchCV(Classifier((8,), epochs=20), grid, cv=2, n_jobs=2).fit(*fruit(90))
        self.assertEqual(found.best_params_, {"learning_rate": 0.02})
        self.assertGreater(found.score(*fruit(50, 1)), 0.9)

    def test_grid_search(self):
        from joblib.externals.loky import get_reusable_executor

        # Its idle workers would keep this process from ending for five minutes.
        self.addCleanup(lambda: get_reusable_executor(reuse=True).shutdown())
        self.search()

    @needs("distributed")
    def test_grid_search_on_a_local_dask_cluster(self):
        import joblib
        from distributed import Client

        warnings.simplefilter("ignore")
        cluster = {"n_workers": 2, "host": "127.0.0.1", "dashboard_address": None}
        with Client(threads_per_worker=1, **cluster), joblib.parallel_config(backend="dask"):
            self.search()

    def test_joblib_keeps_arrays_and_names_none_of_our_modules(self):
        import joblib
        import pandas
        from sklearn.base import clone

        (rows, labels), file = fruit(30), io.BytesIO()
        model = clone(Classifier((4,), epochs=1)).fit(pandas.DataFrame(rows), labels)
        joblib.dump(model, file)
        self.assertNotIn(b"purenet.", file.getvalue())
        twin = joblib.load(io.BytesIO(file.getvalue()))
        self.assertEqual(twin.classes_.tolist(), sorted(set(labels)))
        self.assertEqual(twin.feature_names_in_.tolist(), list(rows[0]))
        self.assertEqual(twin.predict_proba(rows).tolist(), model.predict_proba(rows).tolist())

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

    def test_labels_weights_routing_and_sizes_keep_the_contract(self):
        import numpy
        import sklearn
        from sklearn import metrics as theirs
        from sklearn.model_selection import cross_val_score
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import MinMaxScaler

        x, weights = numpy.array(X)[:, :2], numpy.arange(128) % 5
        y = numpy.where(x[:, 0] > 0, " >50K", "NA")
        model = Classifier(numpy.int64(8), epochs=numpy.int64(20), seed=numpy.int64(1))
        self.assertGreater(min(cross_val_score(model, x, y, cv=2, scoring="accuracy")), 0.85)
        for ours, answers, score in [
            (model.set_params(epochs=1), y, theirs.accuracy_score),
            (Regressor((4,), epochs=1), x**2, theirs.r2_score),
        ]:
            with sklearn.config_context(enable_metadata_routing=True):
                pipeline = make_pipeline(MinMaxScaler(), ours).fit(
                    x, answers, sample_weight=weights
                )
                wanted = score(answers, pipeline.predict(x), sample_weight=weights)
                self.assert_close(pipeline.score(x, answers, sample_weight=weights), wanted)

    def test_periods_are_dates(self):
        import pandas

        for step in "QWM":
            frame = pandas.DataFrame({"at": pandas.period_range("2020", periods=30, freq=step)})
            self.assertEqual(
                Regressor(2, epochs=1).fit(frame, range(30)).columns_[0]["kind"], "date"
            )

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
            self.assertEqual(model.predict_proba(frame[frame.columns[::-1]]).tolist(), wanted)
            self.assertEqual(list(model.feature_names_in_), ["weight", "skin", "width"])
            self.assertEqual(
                train_test_split(frame, labels)[2:], train_test_split(rows, labels)[2:]
            )

    def test_pandas_and_numpy_types_keep_their_meaning(self):
        import numpy
        import pandas
        from scipy.sparse import csr_matrix

        steps = numpy.arange(40) % 4
        frame = pandas.DataFrame({"code": pandas.Categorical(steps), "flag": steps > 1})
        frame["day"] = pandas.to_datetime(range(40), unit="D")
        frame["wait"] = pandas.to_timedelta(steps, unit="s")
        frame.loc[3, "wait"] = pandas.NaT
        x, _, y, _ = train_test_split(frame, steps)
        model = Classifier(epochs=1).fit(x, y)
        kinds = [plan["kind"] for plan in model.columns_]
        self.assertEqual(kinds, ["category", "date", "number", "number"])
        odd = {"code": numpy.float32(2), "flag": numpy.True_, "wait": pandas.NA, "day": pandas.NaT}
        plain = {"code": 2, "flag": 1, "wait": None, "day": ""}
        self.assertEqual(model.predict_proba([odd]), model.predict_proba([plain]))
        self.assertEqual(Classifier(epochs=1).fit(csr_matrix(X), Y).n_features_in_, 60)
        numbers = pandas.DataFrame({"a": [0, 2], "b": [5, 1]})
        scaled = StandardScaler().fit(numbers).transform(numbers[["b", "a"]])
        self.assertEqual(scaled.tolist(), [[-1, 1], [1, -1]])

    def test_arrays_are_answered_with_arrays(self):
        import numpy

        x = numpy.array(X)[:, :3]
        y = numpy.where(x[:, 0] > 0, "Yes", "No")
        model = Classifier((8,)).fit(x, y)
        self.assertGreater(((model.predict(x) == "Yes") == (y == "Yes")).mean(), 0.9)
        self.assertEqual(model.predict_proba(x)[:, 1].shape, (128,))
        self.assertIs(type(model.predict(x.tolist())), list)
        self.assertEqual(Regressor((4,), epochs=1).fit(x, x[:, :2]).predict(x).shape, (128, 2))
        seen = []
        model.fit(x, y, callback=lambda now: seen.append(now) or numpy.True_)
        self.assertEqual(len(seen), 1)

    def test_scorers_take_lists_and_leave_the_model_alone(self):
        from sklearn.base import is_classifier
        from sklearn.model_selection import cross_val_score

        rows, labels = fruit(60)
        sour = [int(label == "lemon") for label in labels]
        model = Classifier((8,), epochs=20).fit(rows, sour)
        before = to_dict(model)
        self.assertTrue(is_classifier(model))
        for scoring in ("f1", "roc_auc"):
            self.assertGreater(min(cross_val_score(model, rows, sour, cv=2, scoring=scoring)), 0.9)
        self.assertEqual((type(model.classes_), to_dict(model)), (list, before))

    def test_calibration_stacking_bagging_and_cross_val_predict(self):
        import numpy
        from sklearn import calibration, ensemble, model_selection

        x = numpy.array(random_rows(random.Random(3), 90, 2))
        y, ours = numpy.where(x[:, 0] > 0, "b", "a"), Classifier((8,), epochs=10)
        for model in [
            calibration.CalibratedClassifierCV(ours, cv=2),
            ensemble.StackingClassifier([("net", ours)], cv=2),
            ensemble.BaggingClassifier(ours, n_estimators=2, random_state=0),
        ]:
            self.assertGreater(model.fit(x, y).score(x, y), 0.85, model)
        chances = model_selection.cross_val_predict(ours, x, y, cv=2, method="predict_proba")
        self.assertGreater(metrics.auc(y, chances[:, 1]), 0.95)

    @needs("polars")
    def test_polars_keeps_its_column_names(self):
        import polars

        rows, labels = fruit(80)
        frame, wanted = polars.DataFrame(rows), Classifier(epochs=3).fit(rows, labels)
        model = Classifier(epochs=3).fit(frame, polars.Series(labels))
        turned = frame.select(frame.columns[::-1])
        self.assertEqual(model.predict_proba(turned).tolist(), wanted.predict_proba(rows))
        self.assertEqual(
            train_test_split(frame, labels)[1].to_dicts(), train_test_split(rows, labels)[1]
        )

    def test_lists_of_other_libraries_numbers(self):
        import numpy

        labels = list(numpy.array([2, 10, 10]))
        self.assertEqual(one_hot(labels)[0], [1, 0])
        self.assertEqual(metrics.confusion_matrix(labels, labels), [[1, 0], [0, 2]])
        wrapped = [numpy.array(v) for v in (0, 1, 1)]  # with no dimensions, as a tensor's items
        self.assertEqual(metrics.f1(wrapped, wrapped), 1)

    def test_metrics_agree(self):
        from sklearn import metrics as theirs

        rng = random.Random(2)
        guessed = [rng.randrange(5) for _ in Y]
        wanted = theirs.precision_recall_fscore_support(
            Y, guessed, average="macro", zero_division=0
        )
        ours = [score(Y, guessed) for score in (metrics.precision, metrics.recall, metrics.f1)]
        self.assert_close(ours, wanted[:3])
        yeses, ties = [y > 1 for y in Y], [round(row[2], 1) for row in X]
        self.assert_close(metrics.auc(yeses, ties), theirs.roc_auc_score(yeses, ties))
        other = random_rows(rng, 128, 60)
        self.assert_close(metrics.r2(X, other), theirs.r2_score(X, other))
