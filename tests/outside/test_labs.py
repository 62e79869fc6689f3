"""The first lab takes NumPy arrays, and the labs work once purenet is installed."""

import contextlib
import io
import shutil

from examples.first_lab import NeuralNetwork

from ..helpers.common import ROOT, FolderCase, needs, python


class Labs(FolderCase):
    @needs("numpy")
    def test_the_first_lab_takes_arrays(self):
        import numpy as np

        z = np.array([[-2.0, 0.0], [1.0, 3.0]])
        a = 1 / (1 + np.exp(-z))
        self.assert_close(NeuralNetwork.activation_function(z), a.tolist())
        self.assert_close(NeuralNetwork.activation_function_derivative(z), (a * (1 - a)).tolist())
        results = []
        for image, label in [
            ([0.5, 1.0], 2),
            (np.array([0.5, 1.0], "float32"), np.uint8(2)),
            (np.array([[0.5], [1.0]]), np.eye(3)[:, 2:]),
        ]:
            net = NeuralNetwork([2, 4, 3])
            with contextlib.redirect_stdout(io.StringIO()):
                net.stochastic_gradient_descent([(image, label)], 20, 1, 3.0)
            results.append([net.evaluate([(image, label)]), net.feed_forward(image)])
        self.assertEqual(results, [[1, results[0][1]]] * 3)

    @needs("setuptools.command.bdist_wheel")
    def test_installed(self):
        source, target = self.folder / "source", self.folder / "installed"
        shutil.copytree(ROOT / "purenet", source / "purenet")
        for name in ("pyproject.toml", "README.md"):
            shutil.copy(ROOT / name, source)
        offline = ["--no-index", "--no-build-isolation", "--no-compile"]
        python("-m", "pip", "install", *offline, "--target", target, source)
        for args in (["start", 1, "--solved"], ["check", 1]):
            said = python(
                "-S", "-m", "purenet.labs", *args, cwd=self.folder, PYTHONPATH=str(target)
            )
        self.assertIn("All steps pass", said)
