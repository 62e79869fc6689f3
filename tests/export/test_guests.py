"""What is handed to a guest, and the plainer Python of exports."""

import ast
import types

import purenet
from purenet.export.guests import guest_import, public_names
from purenet.export.pasting import in_plainer_python
from purenet.export.source import source_text

from ..helpers.common import Case
from ..saving.test_models import MODELS
from ..test_purity import PURE_FOLDERS


def reachable(*things):
    """All that public attributes, items and types lead to."""
    found, waiting = {}, list(things)
    while waiting:
        thing = waiting.pop()
        if id(thing) in found or isinstance(thing, (str, int, float, types.BuiltinFunctionType)):
            continue
        found[id(thing)] = thing
        if isinstance(thing, (dict, list, tuple, set)):
            waiting += thing.values() if isinstance(thing, dict) else thing
        elif not isinstance(thing, types.ModuleType):
            waiting += [getattr(thing, name, None) for name in dir(thing) if name[0] != "_"]
            waiting.append(type(thing))
    return list(found.values())


class PublicNames(Case):
    def test_they_lead_to_no_module_and_to_no_code_outside_the_pure_half(self):
        things = reachable(public_names(), MODELS)
        self.assertIn(purenet.metrics.f1, things)
        self.assertEqual([thing for thing in things if isinstance(thing, types.ModuleType)], [])
        homes = {thing.__module__ for thing in things if isinstance(thing, types.FunctionType)}
        folders = {home.split(".")[1] for home in homes if home.count(".") > 1}
        self.assertEqual({home.split(".")[0] for home in homes}, {"purenet"})
        self.assertLessEqual(folders, set(PURE_FOLDERS))

    def test_no_class_holds_a_list_that_one_guest_could_change_for_all(self):
        for made_by in (purenet.Classifier, purenet.Regressor, purenet.digits.DigitReader):
            held = [getattr(made_by, name) for name in dir(made_by) if name[0] != "_"]
            self.assertEqual([thing for thing in held if isinstance(thing, (list, set, dict))], [])

    def test_every_form_of_import(self):
        def imported(code):
            exec(code, names := {"__builtins__": {"__import__": guest_import}})
            return names["found"]

        for code in [
            "from purenet.digits import make_digits as found",
            "from purenet import digits; found = digits.make_digits",
            "import purenet.digits; found = purenet.digits.make_digits",
            "import purenet.digits as d; found = d.make_digits",
        ]:
            self.assertIs(imported(code), purenet.digits.make_digits)
        for code in ["import sys", "from purenet import files", "from .purenet import MLP"]:
            self.assertRaises(ImportError, imported, code)


AWKWARD = """
class Tally:
    def __init__(self): self.total = 1
    def __getitem__(self, i): return self.total + i
    def __repr__(self): return "unused"
class Twice(Tally):
    def __init__(self):
        Tally.__init__(self)
        self.total *= 2
shared, places = [1], [1, 0]
rows = [shared, [5]]
rows[0] += [2]
rows[places.pop()][places.pop()] -= 7
result = [shared, rows, places, Twice().__getitem__(3), (4).__neg__()]
"""


class PlainerPython(Case):
    def test_it_means_the_same(self):
        text = source_text(in_plainer_python(ast.parse(AWKWARD).body))
        exec(text, names := {})
        self.assertEqual(names["result"], [[1, -5], [[1, -5], [5]], [], 5, -4])
        self.assertNotRegex(text, r"\._|def __(?!init)|(\]|total) [-+*]=")
