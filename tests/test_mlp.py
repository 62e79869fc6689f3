import math
import random
import statistics

from purenet import MLP, from_weights
from purenet.activations import sigmoid, softmax
from purenet.matrix import fast_matmul, float_product
from purenet.optimizers import rows_of
from purenet.support.checks import one_hot_rows

from .support import Case, flat, random_rows

OUTPUTS = ["softmax", "sigmoid", "tanh", "linear", "relu"]
PAIRS = [("softmax", "categorical_crossentropy"), ("sigmoid", "binary_crossentropy")]
PAIRS += [(output, loss) for output in OUTPUTS for loss in ("mse", "mae", "huber")]


def finite_differences(net, loss_now):
    slopes = []
    for row in rows_of(net.weights, net.biases):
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

    def test_dropout_and_class_weights_match_finite_differences(self):
        rng = random.Random(1)
        net = MLP([3, 4, 5, 2], "sigmoid")
        masks = [[[rng.choice([0, 2]) for _ in range(n)] for _ in range(3)] for n in (4, 5)]
        batch = random_rows(rng, 3, 3), one_hot_rows([0, 1, 1], 2), "mse", float_product
        wanted = finite_differences(net, lambda: net.backpropagate(*batch, [1, 3, 0.5], masks)[0])
        self.assert_close(net.backpropagate(*batch, [1, 3, 0.5], masks)[2], wanted, 1e-8)

    def test_fast_gradients_are_close_to_full_precision(self):
        rng = random.Random(2)
        x, y = random_rows(rng, 64, 100, 0.4), [i % 10 for i in range(64)]
        net = MLP([100, 64, 48, 10], "tanh")
        fast = net.backpropagate(x, one_hot_rows(y, 10), "categorical_crossentropy", fast_matmul)
        for got, wanted in zip(fast[2][0], net.gradients(x, y)[0]):
            error = math.dist(flat(got), flat(wanted)) / math.hypot(*flat(wanted))
            self.assertTrue(0 < error < 1e-3, error)  # not 0: the packed product really ran


class Forward(Case):
    def test_losses_by_hand(self):
        net = from_weights([[[1, 0], [0, 1]]], [[0, 0]], output="linear")
        losses = [net.loss([[1, 5]], [[0.5, 2]], name) for name in ("mse", "mae", "huber")]
        self.assert_close(losses, [(0.25 + 9) / 2, (0.5 + 3) / 2, (0.125 + 2.5) / 2])
        net.output = "softmax"
        self.assert_close(net.loss([[0, math.log(3)]], [0]), math.log(4))
        self.assertEqual(net.loss([[1, 2]], [1]), net.loss([[1, 2]], [[0, 1]]))
        net.output = "sigmoid"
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
