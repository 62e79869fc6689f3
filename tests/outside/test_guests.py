"""The recipes in docs/sandboxes.md give a guest the public names, and nothing of the host's."""

import json
import unittest

from purenet import to_dict

from ..helpers.common import Case, FolderCase, answers, needs
from ..saving.test_models import MODELS
from ..test_purity import PURE_FILES, ROOT, run_time_imports
from . import hosts

STANDARD = {name for path in PURE_FILES for name in run_time_imports(path) if name[0] != "."}
NOT_FOR_GUESTS = [
    *(f"purenet.{path.parent.name}" for path in (ROOT / "purenet").glob("*/__init__.py")),
    "purenet.train",
    "purenet.digits.reader",
    "purenet.files.writing.os",
    "purenet.packed.lanes.sys",
    "purenet.matrix.check_factors",
    *(f"purenet.{name}" for name in STANDARD),
]
NOT_FOR_GUESTS.remove("purenet.digits")
TRAINING = """
x, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
net = purenet.MLP([2, 8, 2], hidden="tanh")
purenet.fit(net, x, y, optimizer=purenet.Adam(0.1), epochs=60)
result = purenet.metrics.accuracy(y, [purenet.matrix.argmax(row) for row in net.predict(x)])
"""


class Recipe:
    def assert_refused(self, code):
        with self.subTest(code):
            self.assertRaises(self.refusals, self.run_guest, code + "\nresult = 1")

    def test_a_guest_trains(self):
        self.assertEqual(self.run_guest(TRAINING), 1.0)

    def test_the_hosts_files_are_out_of_reach(self):
        path = self.write("mine.csv", ["a,b", "1,2"])
        for name, args in [
            ("read_csv", f"{str(path)!r}"),
            ("write_text", f"{str(path)!r}, 'a,b'"),
            ("save_model", f"purenet.MLP([1, 1]), {str(self.folder / 'new')!r}"),
        ]:
            self.assert_refused(f"purenet.files.{name}({args})")
            self.assert_refused(f"from purenet.files import {name}\n{name}({args})")
            self.assert_refused(f"from purenet import files\nfiles.{name}({args})")
        self.assertEqual((path.read_text(), list(self.folder.iterdir())), ("a,b\n1,2\n", [path]))

    def test_other_modules_are_out_of_reach(self):
        for path in NOT_FOR_GUESTS:
            self.assert_refused(f"found = {path}")
            self.assert_refused(f"import {path}")
            self.assert_refused("from {} import {}".format(*path.rsplit(".", 1)))
        for name in ("os", "sys", "struct", "array", "operator"):
            self.assert_refused(f"import {name}")
        self.assert_refused("from purenet import __loader__")


@needs("smolagents")
class Smolagents(Recipe, FolderCase):
    refusals = ValueError  # its InterpreterError

    def run_guest(self, code):
        return hosts.run_guest("smolagents", code + "\nresult")


@needs("RestrictedPython")
class RestrictedPython(Recipe, FolderCase):
    refusals = ImportError, AttributeError, SyntaxError

    def run_guest(self, code):
        return hosts.in_restricted_python("import purenet\n" + code)

    def test_a_guest_may_change_its_models_but_not_our_classes(self):
        code = "model = purenet.Classifier()\nmodel.epochs = 7\nresult = model.epochs"
        self.assertEqual(self.run_guest(code), 7)
        for place in ("purenet.MLP.predict", "purenet.fit.remark", "purenet.MLP"):
            self.assertRaises(TypeError, self.run_guest, f"{place} = None")


FROM_JAVASCRIPT = """
import json, js, purenet
from pyodide.code import run_js

typed = run_js("rows => rows.map(row => Float64Array.from(row))")
result = {}
for name, (text, rows) in json.loads(CASES).items():
    model, twin = (purenet.from_dict(d) for d in (js.JSON.parse(text), js.JSON.parse(text).to_py()))
    assert purenet.to_dict(model) == purenet.to_dict(twin) == json.loads(text), name
    ways = [rows, js.JSON.parse(json.dumps(rows))]
    if isinstance(model, purenet.Sequential):
        ways += [typed(ways[1]), list(typed(ways[1])), list(ways[1])]
    elif isinstance(model, purenet.digits.DigitReader):
        ways += [[typed(image) for image in ways[1]]]
        assert model.read(ways[2][0]) == model.read(rows[0])
        flat = purenet.digits.make_digits(1)[0]
        assert model.predict(typed(run_js(str(flat)))) == model.predict(flat)
    result[name] = [getattr(model, "predict_proba", model.predict)(way) for way in ways]

labels = run_js("['a', null, 'b']")
assert purenet.Classifier(epochs=1).fit(run_js("[[1], [2], [3]]"), labels).classes_ == ["a", "b"]

x, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
model, twin = purenet.MLP([2, 3, 2]), purenet.MLP([2, 3, 2])
purenet.fit(model, run_js(f"{x}.map(row => new Uint8Array(row))"), run_js(f"new Int32Array({y})"))
purenet.fit(twin, x, y)
assert model.weights == twin.weights
assert run_js(RECIPE + "answers").to_py() == model.predict([[0.5, 1], [0, 2]])
"""


@unittest.skipUnless(hosts.has_pyodide(), "node cannot find the npm package pyodide")
class Pyodide(Case):
    def test_models_and_rows_from_javascript(self):
        cases = {name: (json.dumps(to_dict(model)), rows) for name, (model, rows) in MODELS.items()}
        given = f"CASES, RECIPE = {json.dumps(cases)!r}, {hosts.recipe('json', 'js')!r}"
        result = hosts.in_pyodide(given + FROM_JAVASCRIPT)
        for name, (model, rows) in MODELS.items():
            for way in result[name]:
                self.assert_close(way, answers(model, rows)[-1], 1e-7)
