"""The snippets of docs/frameworks.md, both ways."""

import copy
import os
import random

from purenet import MLP, from_weights

from ..helpers.common import ROOT, Case, needs, random_rows, snippets

X = random_rows(random.Random(0), 30, 5)


class MovingWeights(Case):
    def check(self, heading, model, predict):
        page = (ROOT / "docs" / "frameworks.md").read_text("utf-8")
        here, back = snippets(page.split(f"## {heading}")[1], "python")[:2]
        names = {"model": model, "from_weights": from_weights}
        exec(here, names)
        self.assert_close(names["net"].predict(X), predict().tolist(), 1e-5)
        names["net"] = MLP([5, 8, 3], seed=1)
        exec(back, names)
        self.assert_close(names["net"].predict(X), predict().tolist(), 1e-5)

    @needs("sklearn")
    def test_scikit_learn(self):
        from sklearn.neural_network import MLPClassifier

        model = MLPClassifier((8,), random_state=0).partial_fit(X, [0, 1, 2] * 10, classes=range(3))
        self.check("scikit-learn", model, lambda: model.predict_proba(X))

    @needs("keras", "jax")
    def test_keras(self):
        os.environ["KERAS_BACKEND"] = "jax"
        import keras
        import numpy

        hidden = keras.layers.Dense(8, "relu", bias_initializer="ones")
        model = keras.Sequential([keras.Input((5,)), hidden, keras.layers.Dense(3, "softmax")])
        self.check("Keras", model, lambda: model(numpy.array(X)))

    @needs("torch")
    def test_pytorch(self):
        import torch
        from torch import nn

        model = nn.Sequential(nn.Linear(5, 8), nn.ReLU(), nn.Linear(8, 3))
        self.check("PyTorch", model, lambda: model(torch.tensor(X)).softmax(1))


class MovingConvolutions(Case):
    IMAGES = random_rows(random.Random(1), 4, 360)

    def check(self, heading, model, predict):
        page = (ROOT / "docs" / "frameworks.md").read_text("utf-8")
        names = {"model": model}
        exec(snippets(page.split("## Convolutions")[1], "python")[0], names)
        net = names["net"]
        start = copy.deepcopy((net.weights, net.biases))
        here, back = snippets(page.split(heading)[1], "python")[:2]
        exec(here, names)
        self.assert_close(net.predict(self.IMAGES), predict().tolist(), 1e-5)
        net.set_weights(*start)
        exec(back, names)
        self.assert_close(net.predict(self.IMAGES), predict().tolist(), 1e-5)

    @needs("keras", "jax")
    def test_keras(self):
        os.environ["KERAS_BACKEND"] = "jax"
        import numpy
        from keras import Input, Sequential, layers

        first = layers.Conv2D(8, 3, activation="relu", bias_initializer="ones")
        rest = [layers.MaxPool2D(2), layers.Flatten(), layers.Dense(10, "softmax")]
        model = Sequential([Input((12, 10, 3)), first, *rest])
        self.check("From Keras", model, lambda: model(numpy.reshape(self.IMAGES, (4, 12, 10, 3))))

    @needs("torch")
    def test_pytorch(self):
        import torch
        from torch import nn

        layers = [nn.Conv2d(3, 8, 3), nn.ReLU(), nn.MaxPool2d(2), nn.Flatten(), nn.Linear(160, 10)]
        model = nn.Sequential(*layers)
        images = torch.tensor(self.IMAGES).reshape(4, 12, 10, 3).permute(0, 3, 1, 2)
        self.check("From PyTorch", model, lambda: model(images).softmax(1))
