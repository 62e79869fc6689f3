"""What several test files share."""

import contextlib
import importlib.util
import io
import json
import os
import random
import re
import signal
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from purenet import MLP, Classifier, Regressor, fit, one_hot
from purenet.cli import main
from purenet.digits import DigitReader, make_digits
from purenet.digits.reader.examples import recipe_digits
from purenet.digits.recipes import HANDWRITING, QUICK
from purenet.tables.evaluation.linear import linear_peer

ROOT = Path(__file__).resolve().parents[2]


def is_installed(module):
    package = module.partition(".")[0]
    return importlib.util.find_spec(package) and importlib.util.find_spec(module)


def needs(*modules):
    absent = [name for name in modules if not is_installed(name)]
    return unittest.skipIf(absent, f"not installed: {', '.join(absent)}")


def few_test_digits():
    """For a run whose score matters little: it is tested on 100 rendered digits, not 1,000."""
    return mock.patch("purenet.cli.image_job.TEST_PER_CLASS", 10)


def brief_linear_model():
    """For a run whose linear model, scored beside the network, is never looked at."""

    def brief(model, data):
        return linear_peer(model, data).set_params(epochs=1, batch_size=64)

    return mock.patch("purenet.tables.evaluation.results.linear_peer", brief)


def snippets(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


def flat(value):
    if isinstance(value, (list, tuple)):
        return [leaf for item in value for leaf in flat(item)]
    return [value]


def random_rows(rng, rows, columns, density=1.0):
    return [
        [rng.gauss(0, 1) if rng.random() < density else 0.0 for _ in range(columns)]
        for _ in range(rows)
    ]


def fruit(count, seed=0):
    """Dict rows with a text column and missing cells, and a label that follows from them."""
    rng = random.Random(seed)
    rows, labels = [], []
    for _ in range(count):
        label, weight, skin = rng.choice(
            [("apple", 150, "smooth"), ("lemon", 90, "rough"), ("orange", 160, "rough")]
        )
        width = None if rng.random() < 0.1 else round(rng.gauss(7, 1), 1)
        rows.append({"weight": round(rng.gauss(weight, 8), 1), "skin": skin, "width": width})
        labels.append(label)
    return rows, labels


def write_idx_folder(folder, per_class):
    for seed, split in enumerate(["train", "t10k"]):
        x, y = make_digits(per_class, seed)
        pixels = bytes(round(255 * v) for row in x for v in row)
        head = struct.pack(">4I", 0x803, len(x), 16, 16)
        (folder / f"{split}-images-idx3-ubyte").write_bytes(head + pixels)
        head = struct.pack(">2I", 0x801, len(y))
        (folder / f"{split}-labels-idx1-ubyte").write_bytes(head + bytes(y))


def small_models():
    """For each kind of model: a trained one, and rows to try it on."""
    rows, labels = fruit(60)
    weights = [row["weight"] for row in rows]
    tags = [[w > 120, label == "apple"] for w, label in zip(weights, labels)]
    small = {"hidden_sizes": (4,), "epochs": 15}
    tried = [*rows[:4], {"weight": 1e6, "skin": "furry", "width": None}]
    models = {
        "mlp": (MLP([3, 4, 2], hidden="tanh", seed=1), [[0.5, -1, 2], [0, 0, 0]]),
        "classifier": (Classifier(**small).fit(rows, labels), tried),
        "multilabel": (Classifier(threshold=0.4, **small).fit(rows, tags), tried),
        "one_hot": (Classifier(**small).fit(rows, one_hot(labels)), tried),
        "regressor": (Regressor(**small).fit(rows, [1000 * w for w in weights]), tried),
        "two_targets": (Regressor(**small).fit(rows, [[w, -w] for w in weights]), tried),
    }
    seven = [
        [0.1 if y == 3 < x < 12 or 3 < y < 15 and x == 13 - y // 2 else 0.9 for x in range(20)]
        for y in range(18)
    ]
    for name, recipe in [("digit_reader", QUICK), ("handwriting", HANDWRITING)]:
        x, y, _ = recipe_digits(recipe, 4, 0)
        net = MLP([len(x[0]), 3, 10])
        fit(net, x, y, epochs=2)
        models[name] = DigitReader(net, recipe["settings"]), [seven]
    return models


def answers(model, rows):
    """Everything that a model says about some rows."""
    if hasattr(model, "predict_proba"):
        return [model.predict(rows), model.predict_proba(rows)]
    return [model.predict(rows)]


def python(*args, cwd=ROOT, program=sys.executable, **env):
    """Run a program, and return what it prints. It must succeed."""
    done = subprocess.run(
        [str(program), *map(str, args)],
        cwd=cwd,
        env={**os.environ, **env},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=600,
    )
    if done.returncode:
        raise AssertionError(f"{args} failed:\n{done.stdout[-2000:]}\n{done.stderr[-3000:]}")
    return done.stdout


class Case(unittest.TestCase):
    def use(self, patch):
        """Until this test ends."""
        patch.start()
        self.addCleanup(patch.stop)

    def assert_close(self, got, wanted, tolerance=1e-9):
        got, wanted = flat(got), flat(wanted)
        self.assertEqual(len(got), len(wanted))
        for a, b in zip(got, wanted):
            if isinstance(b, str):
                self.assertEqual(a, b)
            else:
                self.assertLessEqual(abs(a - b), tolerance, f"{a} is not {b}")

    def assert_refuses(self, words, function, *args, **options):
        with self.assertRaises((ValueError, TypeError)) as caught:
            function(*args, **options)
        self.assertIn(words, str(caught.exception))


class FolderCase(Case):
    """A test with an empty folder, and the command line."""

    def setUp(self):
        # A shell starts background jobs with Ctrl-C ignored; a test that presses it would not end.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if hasattr(signal, "SIGHUP"):  # and nohup ignores this
            signal.signal(signal.SIGHUP, signal.SIG_DFL)
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, lines):
        (self.folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return self.folder / name

    def cli(self, *args):
        """Standard output; standard error is left in `self.errors`."""
        out, errors = io.StringIO(), io.StringIO()
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(errors):
            main(list(map(str, args)))
        self.errors = errors.getvalue()
        return out.getvalue()

    def cli_json(self, *args):
        return json.loads(self.cli(*args, "--json"))

    def cli_refuses(self, words, *args):
        with self.assertRaises(SystemExit) as caught:
            self.cli(*args)
        self.assertIn(words, str(caught.exception))
