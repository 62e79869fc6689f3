"""Each example runs on generated data, and shows what it sets out to show."""

import contextlib
import io
import re
import runpy
from functools import cache, partial
from unittest import mock

from examples import data
from examples.first_lab import NeuralNetwork
from purenet import Regressor

from ..helpers.common import ROOT, Case, python
from ..helpers.sizes import FULL_SIZE, fewer_digits, fewer_epochs, unless_full_size

images = cache(data.images)


def printed(example, count=1000):
    """What an example prints, when `images` gives it only so many to train on."""
    x, y, x_test, y_test = images(None)
    few = mock.patch.object(
        data, "images", lambda _: (x[:count], y[:count], x_test[:100], y_test[:100])
    )
    with few, mock.patch("sys.argv", [example]), contextlib.redirect_stdout(io.StringIO()) as out:
        runpy.run_path(str(ROOT / "examples" / f"{example}.py"), run_name="__main__")
    return out.getvalue()


def numbers(example, count=1000):
    """The numbers on each line that an example prints."""
    lines = printed(example, count).splitlines()
    return [list(map(float, re.findall(r"\d+(?:\.\d+)?(?:e-\d+)?", line))) for line in lines]


class Examples(Case):
    def test_xor(self):
        _, deep, (gap,) = numbers("xor")
        self.assert_close(deep[-4:], [0, 1, 1, 0], 0.05)
        self.assertLess(gap, 1e-8)

    def test_first_lab(self):
        lines = numbers("first_lab", 20)  # test_labs.py shows that it learns
        self.assertEqual([line[0] for line in lines[1:11]], list(range(1, 11)))
        self.assertLess(lines[0][0] / lines[0][1], 0.25)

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
        crossentropy, mse = (line[-1] for line in numbers("relu_softmax", 200))
        self.assertTrue(crossentropy > 65 and crossentropy > mse > 20, (crossentropy, mse))

    def test_is_it_a_five(self):
        _, never, _, usual, _ = numbers("is_it_a_five", 700)
        self.assertEqual((never[0] > 80, never[1:]), (True, [0, 0, 0]))
        self.assertGreater(usual[-1], 80)

    def test_multilabel(self):
        lines = numbers("multilabel")
        self.assertGreater(min(line[-1] for line in lines[:3]), 0.8)
        self.assertEqual([line[-3] for line in lines[3:]], [1, 0.665, 0.367])

    def test_regression(self):
        with unless_full_size(mock.patch("purenet.Regressor", partial(Regressor, (16,), epochs=8))):
            mean, mse, mae, huber = (line[0] for line in numbers("regression")[1:])
        self.assertLess(max(mae, huber), mse)
        self.assertLess(mse, mean)

    def test_fashion(self):
        with unless_full_size(fewer_epochs(0.5)):
            shown = printed("fashion", 200)
        narrow, wide = map(float, re.findall(r"test accuracy ([\d.]+)", shown))
        self.assertGreater(wide, narrow)
        self.assertRegex(shown, "(?s)accuracy against epoch.*wide, training.*wide, validation")

    def test_spiral(self):
        with unless_full_size(fewer_epochs(0.6)):
            none, one, two = map(int, re.findall(r"(\d+)% of the points", printed("spiral")))
        self.assertTrue(none < one <= two and two > 95, (none, one, two))

    def test_own_parts(self):
        (right,), (wrong,), (first, last) = numbers("own_parts")
        self.assertTrue(right < 1e-4 < 0.01 < wrong, (right, wrong))
        self.assertLess(last, first / 100)

    def test_batch_norm(self):
        with unless_full_size(
            fewer_digits(0.5), mock.patch("purenet.gradient_check.MOST_NUDGED", 2)
        ):
            shown = printed("batch_norm")
        self.assertIn("gradients: right", shown)
        without, with_it = map(int, re.findall(r"(\d+)%", shown))
        self.assertGreater(with_it, without + 30)

    def test_vanishing(self):
        rows = [list(map(float, line.split()[-8:])) for line in printed("vanishing").splitlines()]
        _, large, he, sigmoid, normalized = rows
        self.assertTrue(sigmoid[0] < sigmoid[-1] / 1000 and min(large) > 1000)
        self.assertTrue(all(0.01 < size < 1 for size in he + normalized))

    def test_race(self):
        (plain,), (momentum,), (adam,) = numbers("race")[:3]
        self.assertTrue(momentum < adam < plain / 10)

    def test_adversarial(self):
        (clean,), (noisy,), (nudged,) = numbers("adversarial", 220)[:3]
        self.assertTrue(clean > 60 and noisy > clean - 10 and nudged < clean / 2)

    def test_autodiff(self):
        self.assertEqual(numbers("autodiff"), [[4, 0, 8, 0, 2, 0]] * 2)

    def test_fine_tuning(self):
        with unless_full_size(fewer_epochs(0.5)):
            (from_scratch,), (frozen,), _, (fine_tuned,) = numbers("fine_tuning")
        self.assertGreater(min(frozen, fine_tuned), from_scratch)

    def test_autoencoder(self):
        with unless_full_size(fewer_epochs(0.3)):
            (mean,), (middle,) = numbers("autoencoder")[:2]
        self.assertLess(middle, 0.8 * mean)

    def test_shifted(self):
        _, dense, convolutional = numbers("shifted", 200 if FULL_SIZE else 140)
        self.assertLess(convolutional[0], dense[0] / 5)
        self.assertGreater(convolutional[3] / convolutional[1], dense[3] / dense[1])  # share kept

    def test_look_at_the_data(self):
        shown = python("-m", "examples.look_at_the_data")
        self.assertRegex(shown, r"(?s)Forty 8s.*alike pair: \d and \d.* of 256 pixels are blank")

    def test_handwriting_gap(self):
        with unless_full_size(fewer_digits(0.2)):
            lines = numbers("handwriting_gap")
        self.assertGreater(lines[-1][-1], lines[1][-1] + 20)
