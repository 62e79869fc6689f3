"""The classic first lab: sigmoid units, quadratic cost and plain SGD. DATA is MNIST's folder."""

from __future__ import annotations

from typing import Any

from examples.data import data_path, guesses, images
from purenet import MLP, SGD, fit
from purenet.activations import sigmoid
from purenet.matrix import argmax

Pairs = list[tuple[list[float], Any]]  # (image, label); a label is a digit or a one-hot row


class NeuralNetwork:
    def __init__(self, sizes: list[int], seed: int = 0) -> None:
        self.sizes, self.layer_count = list(sizes), len(sizes)
        self.net = MLP(sizes, hidden="sigmoid", output="sigmoid", init="normal", seed=seed)
        self.weights, self.biases = self.net.weights, self.net.biases

    @staticmethod
    def activation_function(z: Any) -> Any:
        """The sigmoid of a number, or of each number in a list."""
        if isinstance(z, (list, tuple)):
            return [NeuralNetwork.activation_function(v) for v in z]
        return sigmoid(z)

    @staticmethod
    def activation_function_derivative(z: Any) -> Any:
        if isinstance(z, (list, tuple)):
            return [NeuralNetwork.activation_function_derivative(v) for v in z]
        return sigmoid(z) * (1 - sigmoid(z))

    def feed_forward(self, image: list[float]) -> list[float]:
        return self.net.predict([image])[0]

    def evaluate(self, pairs: Pairs) -> int:
        """How many of the images are read right."""
        pairs = list(pairs)
        labels = [argmax(y) if isinstance(y, (list, tuple)) else y for _, y in pairs]
        return sum(a == b for a, b in zip(guesses(self.net, [x for x, _ in pairs]), labels))

    def stochastic_gradient_descent(
        self,
        training: Pairs,
        epochs: int,
        batch_size: int,
        rate: float,
        testing: Pairs | None = None,
    ) -> None:
        x, y = zip(*training)
        testing = list(testing or [])
        # The quadratic cost is half the summed squares, and "mse" is their mean: for ten
        # outputs, the cost and its gradient are five times as large.
        sgd = SGD(rate * self.sizes[-1] / 2)
        for epoch in range(1, epochs + 1):
            fit(self.net, x, y, loss="mse", optimizer=sgd, epochs=1, batch_size=batch_size)
            score = f"{self.evaluate(testing)} / {len(testing)}" if testing else "done"
            print(f"epoch {epoch}: {score}")


if __name__ == "__main__":
    folder = data_path(__doc__)
    x, y, x_test, y_test = images(folder)
    training, testing = list(zip(x, y)), list(zip(x_test, y_test))
    network = NeuralNetwork([784, 15, 15, 10])
    print(f"before training: {network.evaluate(testing)} / {len(testing)}")
    network.stochastic_gradient_descent(training, 10, 30 if folder else 10, 3.0, testing)
