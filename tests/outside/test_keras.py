"""Each row of the tables in docs/keras.md, beside Keras. The first one's code runs as written."""

import contextlib
import inspect
import io
import math
import os
import random
import re
import statistics

import purenet
from purenet import files, views

from ..helpers.common import ROOT, FolderCase, flat, needs, random_rows

PAGE = (ROOT / "docs" / "keras.md").read_text("utf-8")
ROWS = [row.split(" | ") for row in re.findall(r"(?m)^\| (?!---)(.*) \|\n(?!\| ---)", PAGE)]
COVERED = []

X = random_rows(random.Random(0), 48, 64)
LABELS = [i % 5 % 3 for i in range(48)]
Y, YES_NO = purenet.one_hot(LABELS), [[float(label == 1)] for label in LABELS]


def covers(*starts):
    """The test checks the rows that begin so. It is given each one's code: Keras's, and ours."""
    rows = [row for start in starts for row in ROWS if row[0].lstrip("`").startswith(start)]
    COVERED.extend(rows)
    codes = [[re.findall(r"`(.*?)`", cell) for cell in row[-2:]] for row in rows]

    def decorate(test):
        wanted = len(inspect.signature(test).parameters) > 1
        return lambda self: test(self, *codes * wanted)

    return decorate


@needs("keras", "jax")
class Keras(FolderCase):
    def setUp(self):
        super().setUp()
        os.environ["KERAS_BACKEND"] = "jax"
        import keras
        import numpy

        self.keras, self.array = keras, numpy.array
        self.theirs = {"Sequential": keras.Sequential, "x": numpy.array(X), "y": numpy.array(Y)}
        for part in ("layers", "optimizers", "metrics", "losses", "callbacks", "utils", "saving"):
            self.theirs.update(vars(getattr(keras, part)))
        self.ours = {**vars(purenet), **vars(files), "x": X, "y": Y}
        self.ours.update(ProgressBar=views.ProgressBar, plot_curves=views.plot_curves)
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        self.printed = stack.enter_context(contextlib.redirect_stdout(io.StringIO()))

    def both(self, theirs, ours):
        return eval(theirs, self.theirs), eval(ours, self.ours)

    def twins(self, theirs, ours=None, shape=(64,)):
        """A model and a net of these layers, with the same weights."""
        layers = self.both(f"[{theirs}]", f"[{ours or theirs}]")
        model = self.keras.Sequential([self.keras.Input(shape), *layers[0]])
        net = purenet.Sequential(layers[1], input_shape=shape if shape[1:] else shape[0])
        given = [self.array(part) for pair in zip(net.weights, net.biases) for part in pair]
        model.set_weights([a.reshape(w.shape) for a, w in zip(given, model.weights)])
        self.theirs["model"], self.ours["net"] = model, net
        return model, net

    def train(self, compiled="", ours="", fitted="", last='3, "softmax"', y=Y):
        """Both histories, from the same weights and batches. Options are given as code."""
        model, net = self.twins(f'Dense(8, "tanh"), Dense({last})')
        compiled, fitted = (eval(f"dict({code})", self.theirs) for code in (compiled, fitted))
        loss = "categorical_crossentropy" if "softmax" in last else "binary_crossentropy"
        model.compile(**{"optimizer": "sgd", "loss": loss, **compiled})
        x, a, usual = self.array(X), self.array(y), {"epochs": 3, "shuffle": False}
        theirs = model.fit(x[:36], a[:36], validation_data=(x[36:], a[36:]), **usual | fitted)
        options = {**usual, "optimizer": "sgd", **eval(f"dict({ours})", self.ours)}
        history = purenet.fit(net, X[:36], y[:36], validation_data=(X[36:], y[36:]), **options)
        self.theirs["history"], self.ours["history"] = theirs, history
        return {re.sub(r"_\d+$", "", key): v for key, v in theirs.history.items()}, history

    def assert_same(self, histories, *keys, tolerance=5e-4):
        for key in keys:
            self.assert_close(histories[0][key], histories[1][key], tolerance)

    def assert_same_answers(self):
        answers = self.theirs["model"](self.array(X)).tolist()
        self.assert_close(answers, self.ours["net"].predict(X), 1e-3)

    def test_every_row_has_its_test(self):
        self.assertCountEqual(COVERED, ROWS)
        self.assertGreater(len(ROWS), 25)

    @covers("Sequential", "model.summary")
    def test_building(self, building, summary):
        model, net = self.both(building[0][0], building[1][0])
        self.assertEqual(model.weights[0].shape, self.array(net.weights[0]).shape)
        self.theirs["model"], self.ours["net"] = model, net
        self.both(summary[0][0], summary[1][0])
        self.assertRegex(self.printed.getvalue(), r"(?s)Total params: 195.*total +195")

    @covers("Dense", "Conv2D", "MaxPooling2D", "an image")
    def test_layers(self, dense, convolution, pooling, image):
        layers = [", ".join(a + b + c) for a, b, c in zip(convolution, pooling, dense)]
        model, net = self.twins(*layers, shape=(8, 4, 2))
        x = self.ours["x"] = self.array(X).reshape(-1, 8, 4, 2)
        self.assert_close(model(x).tolist(), net.predict(eval(image[1][0], self.ours)), 1e-4)

    @covers("Dropout")
    def test_dropout(self, row):
        ones, seen = [[1.0] * 64] * 48, []

        class Spy(purenet.Layer):
            def forward(self, x):
                seen[:] = flat(list(map(list, x)))
                return x

            def backward(self, x, output, d_output):
                return d_output

        self.ours["Spy"] = Spy
        for ours in row[1]:
            theirs, layers = self.both(row[0][0], f"[{ours}, Spy(), Dense(1)]")
            purenet.fit(purenet.Sequential(layers, 64), ones, [0] * 48, epochs=1, batch_size=48)
            for values in (flat(theirs(self.array(ones), training=True).tolist()), seen):
                self.assertEqual({round(v, 3) for v in values}, {0, 1.25})
                self.assertAlmostEqual(values.count(0) / len(values), 0.2, delta=0.05)

    @covers("model.compile", "model.fit")
    def test_compile_and_fit(self, compiling, fitting):
        calls = [compiling[0][0], compiling[1][0], fitting[0][0], fitting[1][0]]
        a, b, c, d = (re.search(r"\w+=.*(?=\))", call)[0] for call in calls)
        histories = self.train(a, f"{b}, {d}", c)
        self.assert_same(histories, "loss", "mae", "val_loss", "val_mae")
        for call in calls:  # and whole, as they stand
            eval(call, self.theirs if call.startswith("model") else self.ours)

    @covers("Adam(", "Adam's")
    def test_optimizers(self, row, _):
        for theirs, ours in zip(*row):
            self.assert_same(self.train(f"optimizer={theirs}", f"optimizer={ours}"), "loss")
            self.assert_same_answers()
        epsilons = self.keras.optimizers.Adam().epsilon, purenet.optimizers.EPSILON
        self.assertEqual(epsilons, (1e-7, 1e-8))

    @covers("metrics=[Precision", "AUC")
    def test_metrics_of_sigmoids(self, row, _):
        histories = self.train(row[0][0], row[1][0], last='1, "sigmoid"', y=YES_NO)
        self.assert_same(histories, "precision", "recall", "val_precision", "val_recall")
        self.assert_same(histories, "auc", "val_auc", tolerance=0.02)
        self.assertEqual(self.keras.metrics.AUC().num_thresholds, 200)
        codes = "metrics=[Precision(), Recall()]", 'metrics=["precision", "recall"]'
        self.assert_same(
            self.train(*codes, last='3, "sigmoid"', y=[[*r[:2], 1] for r in Y]), "recall"
        )
        for output in ("softmax", "sigmoid"):
            net = purenet.MLP([64, 3], output=output)
            self.assert_refuses("auc", lambda net=net: net.evaluate(X, Y, metrics=["auc"]))

    @covers("metrics=[F1Score")
    def test_f1(self, row):
        theirs, ours = self.train(row[0][0], row[1][0])
        self.assert_close(theirs["f1_score"], ours["f1"], 1e-5)

    @covers("precision and recall")
    def test_precision_and_recall_of_a_softmax(self):
        outputs = [
            [0.6, 0.2, 0.2],
            [0.4, 0.3, 0.3],
            [0.2, 0.7, 0.1],
            [0.3, 0.3, 0.4],
            [0.8, 0.1, 0.1],
        ]
        for classes, labels, theirs, ours in [
            (3, [0, 0, 1, 2, 2], [2 / 3, 2 / 5], [(2 / 3 + 1 + 1) / 3, (1 + 1 + 1 / 2) / 3]),
            (2, [0, 1, 1, 1, 0], [3 / 4, 3 / 5], [1, 1 / 3]),
        ]:
            a = self.array(outputs)[:, :classes]
            a, y = a / a.sum(1, keepdims=True), purenet.one_hot(labels)
            pooled = [self.theirs[name]()(self.array(y), a) for name in ("Precision", "Recall")]
            self.assert_close(list(map(float, pooled)), theirs, 1e-6)
            net = purenet.from_weights([[[*map(math.log, r)] for r in a]], [[0] * classes])
            found = net.evaluate(purenet.one_hot(range(5)), y, metrics=["precision", "recall"])
            self.assert_close([found["precision"], found["recall"]], ours)

    @covers("loss=Categorical")
    def test_label_smoothing(self, row):
        self.assert_same(self.train(row[0][0], row[1][0]), "loss", "val_loss")

    @covers("callbacks=")
    def test_early_stopping(self, row):
        codes = "optimizer=SGD(0.5)", f"optimizer=SGD(0.5), epochs=30, {row[1][0]}"
        histories = self.train(*codes, f"epochs=30, {row[0][0]}")
        self.assert_same(histories, "val_loss", tolerance=1e-3)
        self.assertLess(len(histories[1]["loss"]), 30)
        self.assert_same_answers()

    @covers("class_weight")
    def test_class_weight(self):
        option = "class_weight={0: 1.0, 1: 5.0, 2: 1.0}"
        theirs, ours = histories = self.train("", option, option)
        self.assert_same(histories, "loss")
        losses = [self.ours["net"].loss([x], [y]) for x, y in zip(X[36:], Y[36:])]
        weighted = [loss * (1 + 4 * y[1]) for loss, y in zip(losses, Y[36:])]
        self.assert_close(theirs["val_loss"][-1], statistics.mean(losses), 1e-4)
        self.assert_close(ours["val_loss"][-1], statistics.mean(weighted), 1e-4)

    @covers("verbose", "history", "model.evaluate", "model.predict", "model.get_weights")
    def test_results(self, verbose, history, evaluate, predict, weights):
        with contextlib.redirect_stderr(self.printed):
            self.train('metrics=["accuracy"]', verbose[1][0], verbose[0][0])
        self.assertRegex(self.printed.getvalue(), r"(?s)Epoch 3/3.*epoch +3")
        self.assert_close(*self.both(history[0][0], history[1][0]), 1e-4)
        self.assertIn("validation", eval(history[1][1], self.ours).svg)
        listed, named = map(self.both, *evaluate)
        self.assert_close(*listed, 1e-4)
        self.assertEqual(set(named[0]), set(named[1]))
        loss, acc = named[1]
        self.assertEqual((loss, acc), ("loss", "accuracy"))
        self.assert_close(*self.both(predict[0][0] + ".tolist()", predict[1][0]), 1e-4)
        theirs, ours = self.both(weights[0][0], f"zip({', '.join(weights[1])})")
        self.assert_close([a.tolist() for a in theirs], [a for pair in ours for a in pair], 1e-4)

    @covers("model.layers")
    def test_freezing(self, row):
        model, net = self.twins('Dense(8, "tanh"), Dense(3)')
        exec(row[0][0], self.theirs)
        exec(row[1][0], self.ours)
        model.compile("sgd", "mse")
        model.fit(self.array(X), self.array(Y), epochs=3, shuffle=False)
        purenet.fit(net, X, Y, optimizer="sgd", epochs=3, shuffle=False)
        self.assert_same_answers()

    @covers("to_categorical")
    def test_one_hot(self, row):
        for labels, columns in [([2, 0, 1], [0, 1, 2]), ([2, 0], [0, 2])]:
            self.theirs["labels"] = self.ours["labels"] = labels
            theirs, ours = self.both(row[0][0], row[1][0])
            self.assertEqual(theirs[:, columns].tolist(), ours)

    @covers("model.save")
    def test_saving(self, row):
        self.twins("Dense(3)")
        self.theirs["path"], self.ours["path"] = self.folder / "m.keras", self.folder / "m.json"
        _, (self.theirs["model"], self.ours["net"]) = map(self.both, *row)
        self.assert_same_answers()

    @covers("validation_split", "fit` with no")
    def test_fit_by_default(self):
        model, net = self.twins("Dense(1)")
        self.assertEqual(len(purenet.fit(net, X, YES_NO)["loss"]), 10)
        self.assertEqual((type(net.optimizer), self.printed.getvalue()), (purenet.Adam, ""))
        model.compile(loss="mse")
        last_are_far = [[0]] * 36 + [[1000]] * 12
        theirs = model.fit(self.array(X), self.array(last_are_far), validation_split=0.25).history
        self.assertEqual((len(theirs["loss"]), type(model.optimizer).__name__), (1, "RMSprop"))
        self.assertIn("val_loss", self.printed.getvalue())
        ours = purenet.fit(net, X, last_are_far, validation_split=0.25)
        self.assertTrue(ours["val_loss"][0] < 0.6e6 < 0.99e6 < theirs["val_loss"][0])

    @covers("starting weights", "randomness")
    def test_starting_weights(self):
        for activation, variance in [("relu", 2 / 64), ("tanh", 2 / (64 + 256))]:
            dense = f'Dense(256, "{activation}")'
            codes = f"Sequential([Input((64,)), {dense}])", f"Sequential([{dense}], 64)"
            (model, net), (another, again) = self.both(*codes), self.both(*codes)
            theirs = model.get_weights()[0]
            self.assertAlmostEqual(theirs.var() / (2 / (64 + 256)), 1, delta=0.05)
            self.assertAlmostEqual(self.array(net.weights[0]).var() / variance, 1, delta=0.05)
            self.assertNotEqual(theirs.tolist(), another.get_weights()[0].tolist())
            self.assertEqual(net.weights[0], again.weights[0])

    @covers("from_logits")
    def test_cross_entropy_from_scores(self):
        model, net = self.twins("Dense(3)", 'Dense(3, "softmax")')
        x = 1000 * self.array(X)  # so sure that a probability rounds to 0
        theirs = self.keras.losses.CategoricalCrossentropy(from_logits=True)(
            self.array(Y), model(x)
        )
        self.assertAlmostEqual(net.loss(x, Y) / float(theirs), 1, 4)
