"""The snippets of docs/frameworks.md, both ways."""

import os
import random

from purenet import MLP, from_weights

from ..support import ROOT, Case, needs, random_rows, snippets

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
