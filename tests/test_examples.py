"""Each example runs on generated data, and shows what it sets out to show."""

import contextlib
import io
import re

from examples.first_lab import NeuralNetwork

from .support import Case, python


def numbers(example):
    """The numbers on each line that an example prints."""
    lines = python("-m", f"examples.{example}").splitlines()
    return [list(map(float, re.findall(r"\d+(?:\.\d+)?(?:e-\d+)?", line))) for line in lines]


class Examples(Case):
    def test_xor(self):
        _, deep, (gap,) = numbers("xor")
        self.assert_close(deep[-4:], [0, 1, 1, 0], 0.05)
        self.assertLess(gap, 1e-8)

    def test_first_lab(self):
        lines = numbers("first_lab")
        self.assertLess(lines[0][0] / lines[0][1], 0.2)
        self.assertGreater(lines[-1][1] / lines[-1][2], 0.6)

    def test_the_first_lab_descends_the_quadratic_cost(self):
        lab, label = NeuralNetwork([2, 10]), [0] * 9 + [1]
        a = lab.feed_forward([0, 0])
        slopes = lab.activation_function_derivative(lab.biases[0])
        with contextlib.redirect_stdout(io.StringIO()):
            lab.stochastic_gradient_descent([([0, 0], label)], 1, 1, 3.0)
        self.assert_close(lab.biases, [-3 * (v - t) * s for v, t, s in zip(a, label, slopes)])
        self.assertEqual(lab.evaluate([([0, 0], label), ([0, 0], 9), ([0, 0], 2)]), 2)

    def test_the_first_lab_calls_its_own_activation_function(self):
        lab = NeuralNetwork([2, 3, 2])
        lab.activation_function = lambda z: [[0.0] * len(row) for row in z]
        self.assertEqual(lab.feed_forward([1, 2]), [0, 0])

    def test_relu_softmax(self):
        self.assertGreater(min(line[-1] for line in numbers("relu_softmax")), 85)

    def test_is_it_a_five(self):
        _, never, _, usual, _ = numbers("is_it_a_five")
        self.assertEqual(never, [90, 0, 0, 0])
        self.assertGreater(usual[-1], 80)

    def test_multilabel(self):
        lines = numbers("multilabel")
        self.assertGreater(min(line[-1] for line in lines[:3]), 0.85)
        self.assertEqual([line[-3] for line in lines[3:]], [1, 0.665, 0.367])

    def test_regression(self):
        mean, mse, mae, huber = (line[0] for line in numbers("regression")[1:])
        self.assertLess(max(mae, huber), mse)
        self.assertLess(mse, mean)

    def test_fashion(self):
        lines = numbers("fashion")
        self.assertGreater(lines[9][-1], lines[0][-1])

    def test_look_at_the_data(self):
        shown = python("-m", "examples.look_at_the_data")
        self.assertRegex(shown, r"(?s)Forty 8s.*alike pair: \d and \d.* of 256 pixels are blank")

    def test_handwriting_gap(self):
        lines = numbers("handwriting_gap")
        self.assertGreater(lines[-1][-1], lines[1][-1] + 20)
