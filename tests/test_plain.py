"""With `fast=False`, the book is all that runs."""

import collections
import inspect
import random
import sys
from pathlib import Path

from purenet import Conv2D, Dense, Flatten, MaxPool2D, Sequential, check_gradients, fit, matrix

from .helpers.common import ROOT, Case, random_rows

X, Y = random_rows(random.Random(0), 40, 64), [0, 1] * 20


def lines_run(job):
    """For each file of the package, the numbers of its lines that run."""
    lines, before = collections.defaultdict(set), sys.gettrace()

    def trace(frame, event, _):
        lines[frame.f_code.co_filename].add(frame.f_lineno)
        return trace

    sys.settrace(trace)
    try:
        job()
    finally:
        sys.settrace(before)
    ours = {Path(name): numbers for name, numbers in lines.items()}
    package = ROOT / "purenet"
    return {p.relative_to(package).as_posix(): n for p, n in ours.items() if package in p.parents}


class Plain(Case):
    def test_the_taught_product_runs_and_nothing_packed_but_the_fork(self):
        source, first = inspect.getsourcelines(matrix.product)
        (inner,) = [first + i for i, line in enumerate(source) if "total[j] +=" in line]
        layers = [Conv2D(2, 3, "relu", 2), MaxPool2D(2), Flatten(), Dense(2, "softmax")]
        net = Sequential(layers, (8, 8, 1))
        for job in [
            lambda: fit(net, X, Y, epochs=1, dropout=0.1, validation_split=0.1),
            lambda: net.predict(X),
            lambda: net.evaluate(X[:2], Y[:2]),
            lambda: net.layer_outputs(X[:2]),
            lambda: net.input_gradients(X[:2], Y[:2]),
            lambda: check_gradients(net, X[:1], Y[:1]),
        ]:
            net.fast = True
            self.assertNotIn(inner, lines_run(job)["matrix.py"])
            net.fast = False
            lines = lines_run(job)
            self.assertIn(inner, lines["matrix.py"])
            self.assertEqual([name for name in lines if "packed" in name], ["packed/fork.py"])
            book = sum(len(numbers) for name, numbers in lines.items() if "/" not in name)
            self.assertGreater(book, sum(map(len, lines.values())) / 2)
        self.assertIn(inner, lines_run(lambda: matrix.matmul([[1]], [[1]]))["matrix.py"])
