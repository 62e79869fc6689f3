"""Lab 3: backpropagation and stochastic gradient descent.

Here the network of lab 2 learns. Chapters 4 to 7 of docs/guide.md go with this lab, and chapter 5
derives the equations below.

A batch is m examples: X has an image in each row, and Y has its right outputs (1 for the digit,
and 0 for the other nine). The *quadratic cost* says how wrong the last layer's A is:

    L = (the sum of (a − y)² over all entries) / (2·m)

So its dA is (a − y) / m. The guide uses the mean squared error, whose dA is 2·(a − y) / (m·n) for n
outputs. The two differ by a constant factor, which only changes the best rate.

A name with d in front is a gradient, and has the shape of what it names: dW[i][j] is how fast L
grows with W[i][j]. Backpropagation starts from the last layer's dA, and goes through the layers
from last to first. In each one, with X as that layer's own input,

    dZ = dA times σ′(Z), entry by entry
    dW = Xᵀ·dZ
    db = the column sums of dZ
    dX = dZ·Wᵀ, which is the dA of the layer before
"""

from __future__ import annotations

from .lab1 import Matrix, Pairs, Vector, add_row, column_sums, descended, matmul, one_hot, transpose
from .lab2 import NeuralNetwork as AnsweringNetwork
from .lab2 import as_digit, as_row


class NeuralNetwork(AnsweringNetwork):
    """It has all that you wrote in lab 2, such as self.weights and self.activation_function."""

    def forward_pass(self, x: Matrix) -> tuple[list[Matrix], list[Matrix]]:
        """Step 1. Feed a whole batch forward, and keep what the way back will need.

        Return two lists: (zs, activations). `zs` has each layer's Z. `activations` has x and then
        each layer's A, so it is one longer, and activations[i] is the input of layer i.
        """
        zs, activations = [], [x]
        for w, b in zip(self.weights, self.biases):
            zs.append(add_row(matmul(activations[-1], w), b))
            activations.append(self.activation_function(zs[-1]))
        return zs, activations

    def cost_gradient(self, a: Matrix, y: Matrix) -> Matrix:
        """Step 2. Return the last layer's dA. Each entry is (a − y) / m, for a batch of m rows."""
        return [[(v - t) / len(a) for v, t in zip(vs, ts)] for vs, ts in zip(a, y)]

    def through_activation(self, z: Matrix, da: Matrix) -> Matrix:
        """Step 3. Return dZ: each entry of dA, times the sigmoid's slope at that entry of Z."""
        slopes = self.activation_function_derivative(z)
        return [[d * s for d, s in zip(ds, ss)] for ds, ss in zip(da, slopes)]

    def backpropagate(self, x: Matrix, y: Matrix) -> tuple[list[Matrix], list[Vector]]:
        """Step 4. Return two lists, (every dW, every db), in the order of self.weights.

        Use steps 1 to 3, and the equations at the top of this file. For i from the last layer down
        to 0, X is activations[i], Z is zs[i], and W is self.weights[i]. Change no weight here.

        Skip dX when i is 0. Nothing needs it; the check passes either way, but `run` would be slow.
        """
        zs, activations = self.forward_pass(x)
        da = self.cost_gradient(activations[-1], y)
        dws, dbs = [], []
        for i in reversed(range(len(self.weights))):
            dz = self.through_activation(zs[i], da)
            dws.append(matmul(transpose(activations[i]), dz))
            dbs.append(column_sums(dz))
            if i > 0:
                da = matmul(dz, transpose(self.weights[i]))
        return dws[::-1], dbs[::-1]

    def learn_batch(self, x: Matrix, y: Matrix, rate: float) -> None:
        """Step 5. Backpropagate, then move every weight and bias a step against its gradient.

        Each W in self.weights becomes W − rate·dW, which is descended(W, dW, rate). Each b in
        self.biases becomes b − rate·db; do that entry by entry, as `descended` takes only matrices.
        """
        for i, (dw, db) in enumerate(zip(*self.backpropagate(x, y))):
            self.weights[i] = descended(self.weights[i], dw, rate)
            self.biases[i] = [v - rate * d for v, d in zip(self.biases[i], db)]

    def learn_epoch(self, training: Pairs, batch_size: int, rate: float) -> None:
        """Step 6. Learn from every (image, label) pair once, in a new random order.

        Shuffle a copy of `training` with self.rng.shuffle, and cut it into batches of
        `batch_size` pairs; the last may be shorter. For each, self.as_matrices(batch) gives the
        x and y to hand to self.learn_batch.
        """
        pairs = list(training)
        self.rng.shuffle(pairs)
        for start in range(0, len(pairs), batch_size):
            x, y = self.as_matrices(pairs[start : start + batch_size])
            self.learn_batch(x, y, rate)

    # The rest is written for you.

    def as_matrices(self, batch: Pairs) -> tuple[Matrix, Matrix]:
        x = [as_row(image) for image, _ in batch]
        return x, [one_hot(as_digit(label), self.sizes[-1]) for _, label in batch]

    def stochastic_gradient_descent(
        self,
        training: Pairs,
        epochs: int,
        batch_size: int,
        rate: float,
        testing: Pairs | None = None,
    ) -> None:
        training, testing = list(training), list(testing or [])
        for epoch in range(1, epochs + 1):
            self.learn_epoch(training, batch_size, rate)
            score = f"{self.evaluate(testing)} / {len(testing)}" if testing else "done"
            print(f"epoch {epoch}: {score}", flush=True)


def main(training: Pairs, testing: Pairs) -> None:
    """Once it works, try other sizes, and the rates 0.1 and 100."""
    network = NeuralNetwork([784, 15, 15, 10])
    print(f"before training: {network.evaluate(testing)} / {len(testing)}")
    batch_size = 30 if len(training) > 10_000 else 10  # few images need more steps to an epoch
    network.stochastic_gradient_descent(training, 10, batch_size, 3.0, testing)
    print("About 70% is right for drawn digits: this classic recipe learns slowly from so few.")
    print("Labs 4 and 5 bring a better loss, activation and start.")
