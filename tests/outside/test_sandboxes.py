import unittest

from purenet import MLP, from_dict, to_dict
from purenet.digits import make_digits
from purenet.files import load_model
from purenet.files.models.export import export_text

from ..support import FolderCase, answers, needs
from ..test_models import MODELS
from ..test_purity import SCENARIO, ScenarioCase
from . import hosts
from .hosts import bundled, in_monty, in_program, needs_program


class OneScriptEverywhere(ScenarioCase):
    @needs_program("python3.9")
    def test_cpython_3_9(self):
        self.assert_same_results(in_program(SCENARIO, "python3.9"))

    @needs_program("python3.14")
    def test_cpython_3_14(self):
        self.assert_same_results(in_program(SCENARIO, "python3.14"))

    @needs_program("pypy3")
    def test_pypy(self):
        self.assert_same_results(in_program(SCENARIO, "pypy3"))

    @unittest.skipUnless(hosts.has_pyodide(), "node cannot find the npm package pyodide")
    def test_pyodide(self):
        self.assert_same_results(hosts.in_pyodide(SCENARIO))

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


def asking(model, rows):
    """The exported model, then code that gives what `answers` gives."""
    calls = ["predict", "predict_proba"][: len(answers(model, rows))]
    return f"{export_text(model)}\nresult = [{', '.join(f'{c}({rows!a})' for c in calls)}]"


class EveryKindOfModel(FolderCase):
    def check(self, run):
        for name, (model, rows) in MODELS.items():
            with self.subTest(name):
                self.assert_close(run(asking(model, rows)), answers(model, rows), 1e-5)
                carried = (
                    f"m = from_dict({to_dict(model)!a})\nresult = [m.predict({rows!a}), to_dict(m)]"
                )
                predicted, data = run(bundled(carried))
                self.assert_close(predicted, model.predict(rows), 1e-5)
                self.assert_close(answers(from_dict(data), rows), answers(model, rows), 1e-5)

    @needs_program("micropython")
    def test_micropython(self):
        self.check(lambda script: in_program(script, "micropython"))

    @needs("pydantic_monty")
    def test_monty(self):
        self.check(in_monty)

    @needs("smolagents")
    def test_exports_pasted_into_smolagents(self):
        before = "temperature, weights, product = 20, 3, 4\n"
        other = export_text(MLP([1, 2]))
        for name, (model, rows) in MODELS.items():
            with self.subTest(name):
                text, calls = asking(model, rows).rsplit("\n", 1)
                after = f"\nmine = predict\n{other}\npredict = mine\ndef softmax(z): return z\n"
                result = hosts.in_smolagents(before + text + after + calls)
                self.assert_close(result, answers(model, rows), 1e-5)

    @needs_program("micropython")
    def test_the_default_digit_model_fits_micropythons_default_heap(self):
        self.cli("train", "--save", self.folder / "m")
        model, images = load_model(self.folder / "m"), make_digits(1, seed=5)[0]
        self.assertLess(len(export_text(model)), 100_000)
        result = in_program(asking(model, images), "micropython")
        self.assert_close(result, answers(model, images), 1e-5)
