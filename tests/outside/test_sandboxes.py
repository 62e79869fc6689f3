import itertools
import random
import shutil
import unittest
from unittest import mock

import purenet
from purenet import MLP, from_dict, to_dict
from purenet.digits import make_digits
from purenet.export import model as export
from purenet.export.model import export_text
from purenet.files import load_model

from ..export.test_bundle import TRAINING
from ..helpers import scenario
from ..helpers.common import Case, FolderCase, answers, needs
from ..saving.test_models import MODELS
from ..test_purity import SCENARIO, ScenarioCase
from . import hosts, slices
from .hosts import bundled, in_monty, in_program, needs_program

CARRIED = {**MODELS, "words_and_dates": (scenario.model, scenario.rows[4:8])}


class OneScriptEverywhere(ScenarioCase):
    @needs_program("python3.9")
    def test_cpython_3_9(self):
        self.assert_same_results(in_program(SCENARIO, "python3.9"))

    @needs_program("python3.15")
    def test_cpython_3_15(self):
        self.assert_same_results(in_program(SCENARIO, "python3.15"))

    @needs_program("pypy3")
    def test_pypy(self):
        self.assert_same_results(in_program(SCENARIO, "pypy3"))

    @unittest.skipUnless(hosts.has_pyodide(), "node cannot find the npm package pyodide")
    def test_pyodide(self):
        self.assert_same_results(hosts.in_pyodide(SCENARIO))

    @needs("playwright")
    @unittest.skipUnless(hosts.has_pyodide() and shutil.which("chromium"), "no pyodide or chromium")
    def test_pyodide_in_chromium(self):
        self.assert_same_results(hosts.in_chromium(SCENARIO))

    @needs_program("micropython")
    def test_micropython(self):
        self.assert_same_results(in_program(bundled(SCENARIO), "micropython", "-X", "heapsize=16M"))

    @needs("pydantic_monty")
    def test_monty(self):
        self.assert_same_results(in_monty(bundled(SCENARIO)))

    @needs("smolagents")
    def test_smolagents(self):
        self.assert_same_results(hosts.in_smolagents(SCENARIO))

    @needs("RestrictedPython")
    def test_restricted_python(self):
        self.assert_same_results(hosts.in_restricted_python(SCENARIO))


DURATIONS = """
from datetime import timedelta
rows = [[timedelta(hours=hours)] for hours in range(1, 13)]
result = Regressor((4,)).fit(rows, range(10, 130, 10)).predict([rows[0], rows[10]])
"""


class MontysOwnTypes(Case):
    @needs("pydantic_monty")
    def test_durations_are_numbers(self):
        self.assert_close(in_monty(bundled(DURATIONS)), [10, 110], 3)


class OnSmallHosts:
    """Runs a class's `check` on both."""

    @needs_program("micropython")
    def test_micropython(self):
        def run(script):  # all but the whole bundle must fit the default heap
            heap = ["-X", "heapsize=4M"] if script.startswith(hosts.bundle_of()) else []
            return in_program(script, "micropython", *heap)

        self.check(run)

    @needs("pydantic_monty")
    def test_monty(self):
        self.check(in_monty)


class NamedBundles(OnSmallHosts, Case):
    def check(self, run):
        names = dict(vars(purenet))
        exec(TRAINING, names)
        script = "log = sum = list = len = range = float = None\n" + TRAINING
        self.assert_close(run(bundled(script, "MLP", "fit")), names["result"], 1e-6)

    @needs("pydantic_monty")
    def test_slices_match_one_long_run(self):
        rng = random.Random(0)
        known, new = birds(rng, 344), birds(rng, 1000)
        sliced, whole = slices.accuracies(known, new, "kind")
        self.assertGreater(whole, 0.9)
        self.assertGreater(sliced, whole - 0.01)


def birds(rng, count):
    """CSV text with three classes that overlap, a quoted category, and gaps."""
    lines = ["kind,home,bill,wing,mass"]
    for _ in range(count):
        kind, home, *sizes = rng.choice(
            [
                ("tern", "ab", 39, 190, 370),
                ("gull", "b", 48, 196, 373),
                ("skua", "ac", 47, 217, 507),
            ]
        )
        cells = [f"{rng.gauss(size, spread):.1f}" for size, spread in zip(sizes, (3, 7, 45))]
        cells[2] = "NA" if rng.random() < 0.03 else cells[2]
        lines.append(",".join([kind, f'"{rng.choice(home)}, north"', *cells]))
    return "\n".join(lines)


def asking(model, rows):
    """The exported model, then code that gives what `answers` gives."""
    calls = ["predict", "predict_proba"][: len(answers(model, rows))]
    return f"{export_text(model)}\nresult = [{', '.join(f'{c}({rows!a})' for c in calls)}]"


class EveryKindOfModel(OnSmallHosts, FolderCase):
    def check(self, run):
        for name, (model, rows) in CARRIED.items():
            with self.subTest(name):
                self.assert_close(run(asking(model, rows)), answers(model, rows), 1e-5)
                carried = (
                    f"m = from_dict({to_dict(model)!a})\nresult = [m.predict({rows!a}), to_dict(m)]"
                )
                predicted, data = run(bundled(carried))
                self.assert_close(predicted, model.predict(rows), 1e-5)
                self.assert_close(answers(from_dict(data), rows), answers(model, rows), 1e-5)

    @needs("smolagents")
    def test_exports_pasted_into_smolagents(self):
        before = "temperature, weights, product = 20, 3, 4\n"
        other, limits = export_text(MLP([1, 2])), itertools.cycle([0, 10**6])  # short, readable
        for name, (model, rows) in CARRIED.items():
            with self.subTest(name), mock.patch.object(export, "LONG", next(limits)):
                text, calls = asking(model, rows).rsplit("\n", 1)
                after = f"\nmine = predict\n{other}\npredict = mine\ndef softmax(z): return z\n"
                result = hosts.in_smolagents(before + text + after + calls)
                self.assert_close(result, answers(model, rows), 1e-5)

    @needs("RestrictedPython")
    def test_exports_pasted_into_restricted_python(self):
        limits = itertools.cycle([0, 10**6])
        for name, (model, rows) in CARRIED.items():
            with self.subTest(name), mock.patch.object(export, "LONG", next(limits)):
                result = hosts.in_restricted_python(asking(model, rows))
                self.assert_close(result, answers(model, rows), 1e-5)

    @needs_program("micropython")
    def test_the_default_digit_model_fits_micropythons_default_heap(self):
        self.cli("train", "--save", self.folder / "m")
        model, images = load_model(self.folder / "m"), make_digits(1, seed=5)[0]
        self.assertLess(len(export_text(model)), 100_000)
        result = in_program(asking(model, images), "micropython")
        self.assert_close(result, answers(model, images), 1e-5)
