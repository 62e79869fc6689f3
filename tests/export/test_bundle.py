"""The bundle: whole, short, and out of reach of the script that is pasted after it."""

import ast
import builtins
import dis
import random
import types
from collections import Counter

import purenet
from purenet import digits, metrics
from purenet.export.bundle import bundle_text
from purenet.export.shortening import squeezed
from purenet.export.source import names_defined, pure_files, source_text

from ..helpers import scenario
from ..helpers.archives import zipped
from ..helpers.common import fruit, python, random_rows, write_idx_folder
from ..helpers.sizes import FULL_SIZE
from ..outside.hosts import bundle_of, without_imports
from ..test_purity import SCENARIO, ScenarioCase

TRAINING = """
net = MLP(sizes=[2, 5, 2], hidden="tanh", seed=1)
x, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
history = fit(net=net, x=x, y=y, optimizer=Adam(rate=0.1), epochs=30, metrics=["f1"], dropout=0.1)
result = [history["loss"], net.predict(x=x), net.evaluate(x, y)["loss"], net.summary()]
"""


def spoil(names, keep=()):
    """Do the worst that a script can: define every global name, and every built-in."""
    names.update({n: None for n in [*names, *dir(builtins)] if n not in keep and n[:2] != "__"})


def globals_read(text):
    """The global names that any function in this program looks up."""
    found, codes = set(), list(compile(text, "pasted", "exec").co_consts)
    for code in codes:
        if isinstance(code, types.CodeType):
            codes.extend(code.co_consts)
            if dis.opmap["LOAD_GLOBAL"] in code.co_code[::2]:  # `dis` is slow
                steps = dis.get_instructions(code)
                found |= {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
    return found


def pasted(*wanted):
    """The public names of a bundle whose own globals have then been spoiled."""
    names = {}
    exec(bundle_of(*wanted), names)
    public = {name: value for name, value in names.items() if not name.startswith("purenet_")}
    spoil(names)
    return public


def statements():
    return [node for body in pure_files(False, True).values() for node in body]


class Bundle(ScenarioCase):
    def test_top_level_names_are_unique(self):
        own = [node for node in statements() if not isinstance(node, (ast.Try, ast.ImportFrom))]
        names = Counter(name for node in own for name in names_defined(node))
        self.assertEqual([name for name, count in names.items() if count > 1], [])

    def test_it_is_whole_whatever_the_script_defines(self):
        names = pasted()
        exec(without_imports(SCENARIO), names)
        self.assertEqual(names["result"], scenario.result)
        public = [*purenet.__all__, *digits.__all__, "transpose", metrics.accuracy.__name__]
        self.assertLessEqual(set(public), set(names))
        self.assertEqual(globals_read(bundle_of()), set())

    def test_a_network_and_fit_are_short(self):
        self.assertLess(len(bundle_of("MLP", "fit")), 30_000)
        names, ours = pasted("MLP", "fit"), dict(vars(purenet))
        exec(TRAINING, names)
        exec(TRAINING, ours)
        self.assert_close(names["result"], ours["result"])
        self.assertNotIn("Classifier", names)
        self.assert_refuses("write rate=", names["Adam"], lr=0.1)

    def test_a_classifier_is_short_enough_with_its_dict(self):
        wanted = "Classifier", "to_dict", "from_dict"
        self.assertLess(len(bundle_of(*wanted)), 100_000)
        names, (rows, labels) = pasted(*wanted), fruit(30)
        theirs = names["Classifier"]((4,), epochs=3).fit(rows, labels)
        ours = purenet.from_dict(names["to_dict"](theirs))
        self.assert_close(theirs.predict_proba(rows), ours.predict_proba(rows), 1e-6)
        self.assertEqual(theirs.score(rows, labels), ours.score(rows, labels))
        reader = dict(purenet.to_dict(purenet.MLP([1, 2])), kind="digit_reader")
        self.assertRaisesRegex(
            NotImplementedError, "bundle DigitReader", names["from_dict"], reader
        )

    def test_fast_adds_the_lanes_and_changes_little_else(self):
        script = "net = MLP([40, 32, 2]); fit(net, x, y, epochs=1); result = net.predict(x)"
        x, results = random_rows(random.Random(0), 64, 40), []
        for fast in (False, True):
            names = {"x": x, "y": [0, 1] * 32}
            exec(bundle_of("MLP", "fit", fast=fast) + script, names)
            results.append(names["result"])
        self.assertNotEqual(*results)
        self.assert_close(*results, 0.01)

    def test_the_weights_and_the_layers_stay_square(self):
        net = pasted("MLP", "fit")["MLP"]([1, 1], output="linear")
        net.weights[0], net.layers[0].b = [[2.0]], [1.0]
        self.assertEqual((net.predict([[3]]), net.layers[0].w, net.biases), ([[7]], [[2]], [[1]]))

    def test_making_one_leaves_the_source_as_it_was_for_the_next(self):
        self.assertEqual(bundle_text(["MLP", "fit"]), bundle_of("MLP", "fit"))

    def test_an_unknown_name_is_refused(self):
        self.assert_refuses("did you mean MLP?", bundle_text, ["mlp"])

    def test_writing_code_out_changes_no_meaning(self):
        awkward = """x = f"{', '.join(a)!r:>{n}} it's \\"{{so}}\\"\\n" if b else ' a : b '"""
        plain = ast.unparse(ast.Module(statements() + ast.parse(awkward).body, []))
        before = list(map(ast.dump, code := ast.parse(plain).body))
        text = squeezed(source_text(code))
        self.assertEqual(list(map(ast.dump, ast.parse(text).body)), before)
        self.assertIn("""f"{', '.join(a)""", text)  # as Python 3.9 can read it

    def test_the_zipapp_has_the_whole_command_line(self):
        zipped(self.folder / "p.pyz")
        names = () if FULL_SIZE else ("MLP", "fit")  # either reads all the source from the zip
        python("-I", "p.pyz", "bundle", "out.py", *names, cwd=self.folder)
        self.assertEqual((self.folder / "out.py").read_text("utf-8"), bundle_of(*names))
        write_idx_folder(self.folder, 1)
        train = ["train", "--per-class", 3, "--test", ".", "--report", "r.html"]
        python("-I", "p.pyz", *train, cwd=self.folder)
        self.assertIn("<svg", (self.folder / "r.html").read_text("utf-8"))
