import math
import random
import statistics

from purenet import (
    MLP,
    Activation,
    Adam,
    Conv2D,
    Dense,
    Dropout,
    Flatten,
    Layer,
    MaxPool2D,
    Optimizer,
    Sequential,
    check_gradients,
    fit,
    from_weights,
)
from purenet.activations import sigmoid, softmax
from purenet.losses import squared_error
from purenet.network import backpropagate
from purenet.rng import Rng

from .helpers.common import Case, flat, random_rows

OUTPUTS = ["softmax", "sigmoid", "tanh", "linear", "relu"]
PAIRS = [("softmax", "categorical_crossentropy"), ("sigmoid", "binary_crossentropy")]
PAIRS += [(output, loss) for output in OUTPUTS for loss in ("mse", "mae", "huber")]


class Gain(Layer):
    """A learner's own layer: it stretches and shifts each input."""

    def connect(self, shape):
        self.w, self.b = [[1.0 + 0.1 * j for j in range(shape[0])]], [0.2] * shape[0]
        return shape

    def forward(self, x):
        return [[v * w + b for v, w, b in zip(row, self.w[0], self.b)] for row in x]

    def backward(self, x, a, da):
        return [[d * w for d, w in zip(row, self.w[0])] for row in da]

    def gradients(self, x, da):
        dw = [sum(v * d for v, d in zip(vs, ds)) for vs, ds in zip(zip(*x), zip(*da))]
        return [dw], [sum(ds) for ds in zip(*da)]


class SignDescent(Optimizer):
    def update(self, w, g, memory, rate):
        for i in range(len(w)):
            for j, slope in enumerate(g[i]):
                w[i][j] -= math.copysign(rate, slope)
        return w


def log_cosh(a, y):
    errors = [p - t for p, t in zip(a, y)]
    return sum(math.log(math.cosh(e)) for e in errors), [math.tanh(e) for e in errors]


def finite_differences(net, loss_now):
    slopes = []
    for row in [row for w in net.weights for row in w] + net.biases:
        for j, value in enumerate(row):
            row[j] = value + 1e-6
            above = loss_now()
            row[j] = value - 1e-6
            slopes.append((above - loss_now()) / 2e-6)
            row[j] = value
    return slopes


class Gradients(Case):
    def test_every_activation_and_loss_matches_finite_differences(self):
        rng = random.Random(0)
        for hidden in OUTPUTS[1:]:
            for output, loss in PAIRS:
                with self.subTest(hidden=hidden, output=output, loss=loss):
                    net = MLP([3, 4, 4, 3], hidden, output, seed=rng.randrange(99))
                    net.biases = [random_rows(rng, 1, len(b))[0] for b in net.biases]
                    x = random_rows(rng, 5, 3)
                    y = [0, 2, 1, 1, 0] if "entropy" in loss else random_rows(rng, 5, 3)
                    wanted = finite_differences(net, lambda: net.loss(x, y, loss))  # noqa: B023
                    self.assert_close(net.gradients(x, y, loss), wanted, 1e-7)

    def test_dropout_and_importance_match_finite_differences(self):
        rng = random.Random(1)
        net = Sequential([Dense(4, "sigmoid"), Dropout(0.5), Dense(2)], 3)
        batch = random_rows(rng, 3, 3), random_rows(rng, 3, 2), [1, 3, 0.5]

        def run():
            net.layers[1].rng = Rng(0)  # the same units each time
            return backpropagate(net.ready_steps(training=True), squared_error, *batch)

        self.assert_close(run()[2], finite_differences(net, lambda: run()[0]), 1e-8)

    def test_the_public_check_passes_right_parts_and_finds_each_wrong_one(self):
        class WrongInputs(Gain):
            def backward(self, x, a, da):
                return da

        class WrongBiases(Gain):
            def gradients(self, x, da):
                return Gain.gradients(self, x, da)[0], list(da[0])

        def gap(own, derivative, loss):
            layers = [Conv2D(2, 2, Activation(math.sin, derivative)), MaxPool2D(), Flatten()]
            net = Sequential([*layers, own, Dense(2)], (3, 4, 1))
            rng = random.Random(2)
            return check_gradients(net, random_rows(rng, 3, 12), random_rows(rng, 3, 2), loss)

        self.assertLess(gap(Gain(), math.cos, log_cosh), 1e-6)
        for parts in [
            (WrongInputs(), math.cos, log_cosh),
            (WrongBiases(), math.cos, log_cosh),
            (Gain(), math.sin, log_cosh),
            (Gain(), lambda z: math.nan, log_cosh),
            (Gain(), math.cos, lambda a, y: (log_cosh(a, y)[0], squared_error(a, y)[1])),
        ]:
            self.assertGreater(gap(*parts), 0.01)

    def test_input_gradients_by_hand(self):
        net = from_weights([[[3], [4]]], [[0]], output="linear")
        self.assertEqual(net.input_gradients([[1, 0], [0, 1]], [2, 2]), [[3, 4], [6, 8]])


class Layers(Case):
    def test_an_mlp_is_a_sequential_of_dense_layers(self):
        net = Sequential([Dense(4, "relu"), Dropout(0.5), Dense(2, "softmax")], 3, seed=5)
        self.assertEqual(net.predict([[1, 2, 3]]), MLP([3, 4, 2], seed=5).predict([[1, 2, 3]]))

    def test_layer_outputs_come_after_each_activation(self):
        net = Sequential([Dense(2, "relu"), Dropout(0.5), Dense(1)], 1)
        net.set_weights([[[1, -1]], [[2], [3]]], [[0, 0], [1]])
        hidden = [[4, 0], [0, 1]]
        self.assertEqual(net.layer_outputs([[4], [-1]]), [hidden, hidden, [[9], [4]]])

    def test_convolution_and_pooling_by_hand(self):
        net = Sequential([Conv2D(1, 2), MaxPool2D(2)], (3, 3))
        net.set_weights([[[1], [0], [0], [-1]]], [[10]])
        self.assertEqual(
            net.layer_outputs([[1, 2, 0, 3, 1, 4, 0, 2, 5]]), [[[10, 8, 11, 6]], [[11]]]
        )

    def test_the_summary_shows_each_shape(self):
        layers = [Conv2D(4, 3, "relu", 2, "same"), MaxPool2D(2), Flatten(), Dense(2)]
        lines = [line.split() for line in Sequential(layers, (9, 12, 3)).summary().splitlines()]
        self.assertEqual(
            [line[1] for line in lines[1:]], ["9x12x3", "5x6x4", "2x3x4", "24", "2", "162"]
        )

    def test_evaluate_by_hand(self):
        net = from_weights([[[1]]], [[0]], output="sigmoid")
        x, y = [[2], [1], [-1], [-2], [3]], [1, 0, 1, 1, 1]
        got = net.evaluate(x, y, metrics=["precision", "recall", "f1", "auc"])
        self.assertEqual(list(got), ["loss", "accuracy", "precision", "recall", "f1", "auc"])
        self.assert_close(list(got.values()), [net.loss(x, y), 2 / 5, 2 / 3, 1 / 2, 4 / 7, 1 / 2])
        net = from_weights([[[1]]], [[0]], output="linear")

        def worst(truth, predicted):
            return max(abs(t - p) for t, p in zip(truth, predicted))

        got = net.evaluate([[1], [2]], [2, 5], metrics=[worst])
        self.assertEqual(got, {"loss": 5, "mae": 2, "worst": 3})
        self.assert_refuses("choose from mae, mse, r2", net.evaluate, [[1]], [1], metrics=["f1"])

    def test_an_autoencoder_with_a_linear_middle_finds_the_plane(self):
        points = random_rows(random.Random(3), 64, 2)
        x = [[u, v, u + v, u - v, 0.5 * u, -v] for u, v in points]
        net = Sequential([Dense(12, "tanh"), Dense(2), Dense(12, "tanh"), Dense(6)], 6)
        history = fit(net, x, x, optimizer=Adam(0.03, 0), epochs=60)
        self.assertLess(history["loss"][-1], 0.02 * history["loss"][0])
        self.assertEqual(len(net.layer_outputs(x)[1][0]), 2)

    def test_shapes_that_do_not_fit_name_the_layer(self):
        for words, layers, shape in [
            ("layer 1, Conv2D: it needs an image", [Conv2D(2, 3)], 16),
            ("layer 2, Dense: it needs a flat row", [Conv2D(2, 3), Dense(2)], (4, 4, 1)),
            ("layer 2, MaxPool2D: a window of 3x3", [Conv2D(2, 3), MaxPool2D(3)], (4, 9, 1)),
            ("layer 1, Conv2D: unknown padding", [Conv2D(2, 3, padding="full")], (4, 4, 1)),
            ("layer 1, Conv2D: its windows hold over", [Conv2D(2, 9)], (2000, 2000, 3)),
            ("layer 2, Dense: it is already in use", [Dense(2)] * 2, 2),
            ("layer 1 is 'relu'", ["relu"], 2),
            ("the last layer would", [Dense(2, "softmax"), Dropout(0.5)], 2),
            ("needs input_shape", [Dense(2)], None),
        ]:
            self.assert_refuses(words, Sequential, layers, shape)

    def test_keras_spellings_are_answered_with_ours(self):
        self.assert_refuses("write rate=", Adam, learning_rate=0.1)
        self.assert_refuses("write stride=", Conv2D, 8, 3, strides=2)
        self.assert_refuses("input_shape= to Sequential", Dense, 8, input_shape=(4,))
        self.assert_refuses('Dense(8, "relu")', Activation, "relu")
        self.assert_refuses("ProgressBar", fit, MLP([1, 2]), [[1]], [0], verbose=1)
        with self.assertRaisesRegex(AttributeError, r"call fit\(net, x, y\)"):
            MLP([1, 2]).fit([[1]], [0])

    def test_a_loss_of_the_wrong_form_is_refused(self):
        self.assert_refuses("returns (loss, da)", MLP([1, 2]).loss, [[1]], [0], lambda a, y: 1.0)


class Forward(Case):
    def test_losses_by_hand(self):
        net = from_weights([[[1, 0], [0, 1]]], [[0, 0]], output="linear")
        losses = [net.loss([[1, 5]], [[0.5, 2]], name) for name in ("mse", "mae", "huber")]
        self.assert_close(losses, [(0.25 + 9) / 2, (0.5 + 3) / 2, (0.125 + 2.5) / 2])
        net = from_weights(net.weights, net.biases, output="softmax")
        self.assert_close(net.loss([[0, math.log(3)]], [0]), math.log(4))
        self.assertEqual(net.loss([[1, 2]], [1]), net.loss([[1, 2]], [[0, 1]]))
        net = from_weights(net.weights, net.biases, output="sigmoid")
        self.assert_close(net.loss([[0, math.log(3)]], [[1, 0]]), math.log(2 * 4) / 2)

    def test_extreme_logits(self):
        self.assertEqual([sigmoid(-1000), sigmoid(1000)], [0, 1])
        for output, wanted in [("softmax", 1000), ("sigmoid", (1000 + math.log(2)) / 2)]:
            net = from_weights([[[1000, 0]]], [[0, 0]], output=output)
            self.assert_close(net.loss([[1]], [1]), wanted)

    def test_temperature(self):
        self.assert_close(softmax([0, math.log(9)], temperature=2), [0.25, 0.75])
        self.assert_refuses("temperature", softmax, [1, 2], 0)

    def test_starting_weights_have_the_stated_sizes(self):
        for options, wanted in [
            ({}, 0.1),
            ({"hidden": "tanh"}, 0.25**0.5 / 5.6),
            ({"init": "normal"}, 1),
        ]:
            weights = flat(MLP([200, 50, 2], **options).weights[0])
            self.assertAlmostEqual(statistics.pstdev(weights) / wanted, 1, delta=0.03)

    def test_summary_counts_parameters(self):
        self.assertIn("17,098", MLP([256, 64, 10]).summary())

    def test_from_weights_copies(self):
        weights = [[[1.0, 2.0]]]
        from_weights(weights, [[0, 0]]).weights[0][0][0] = 5
        self.assertEqual(weights, [[[1.0, 2.0]]])


class Refusals(Case):
    def test_bad_networks(self):
        self.assert_refuses("softmax over one unit", MLP, [3, 1])
        self.assert_refuses("choose from linear, relu", MLP, [3, 2], "rleu")
        self.assert_refuses("at least 1", MLP, [3, 0, 2])
        self.assert_refuses("inputs and the outputs", MLP, [3])
        self.assert_refuses("past the limit", MLP, [10**6, 10**6])
        self.assert_refuses("transpose", from_weights, [[[1, 2, 3], [4, 5, 6]]], [[0, 0]])

    def test_bad_data(self):
        net = MLP([2, 3])
        for words, x, y in [
            ("x[1] has 1 values", [[1, 2], [3]], [0, 1]),
            ("x[0][1] is nan", [[1, math.nan]], [0]),
            ("x[0][0] is inf", [[math.inf, 1]], [0]),
            ("x[0][1] must be a number", [[1, "2"]], [0]),
            ("one flat row of 2", [[[1], [2]]], [0]),
            ("x is empty", [], []),
            ("use [x]", [1, 2], [0]),
            ("same length", [[1, 2]], [0, 1]),
            ("y[0] is 3", [[1, 2]], [3]),
            ("y[0] is -1", [[1, 2]], [-1]),
            ("y[0] is 0.5", [[1, 2]], [0.5]),
            ("does not sum to 1", [[1, 2]], [[1, 1, 0]]),
        ]:
            self.assert_refuses(words, net.loss, x, y)
        self.assert_refuses("must be 2", net.predict, [[1, 2, 3]])
        self.assert_refuses("unknown loss", net.loss, [[1, 2]], [0], "hinge")
        self.assert_refuses('output="sigmoid"', net.loss, [[1, 2]], [0], "binary_crossentropy")

    def test_edited_weights_cannot_give_a_silent_wrong_answer(self):
        net = MLP([2, 3, 2])
        net.weights[0][0][0] = math.nan
        self.assert_refuses("overflows", net.predict, [[1, 1]])
        net.weights[0][0].pop()
        self.assert_refuses("weights[0]", net.predict, [[1, 1]])
