"""The rules that let the pure core run in sandboxes."""

import ast
import functools
import json

from .helpers import scenario
from .helpers.archives import zipped
from .helpers.common import ROOT, FolderCase, python

SCENARIO = (ROOT / "tests" / "helpers" / "scenario.py").read_text("utf-8")
PURE_FOLDERS = [".", "packed", "checks", "saving", "tables", "digits"]
PURE_FILES = [
    path
    for name in PURE_FOLDERS
    for path in (ROOT / "purenet" / name).glob("*.py" if name == "." else "**/*.py")
]
PURE_FILES = [path for path in PURE_FILES if path.stem not in ("train", "__main__")]
FOLDERS = "checks packed . tables digits saving parallel files export views cli labs"
BOOK = "matrix rng layers activations losses convolution metrics measures data network "
BOOK += "gradient_check optimizers training"

REFUSE_IMPORTS = """
import builtins
real_import = builtins.__import__
def guarded(name, globals=None, locals=None, fromlist=(), level=0):
    from_us = (globals or {}).get("__name__", "").startswith("purenet")
    if from_us and not level and name not in ("math", "__future__"):
        raise ImportError(name)
    return real_import(name, globals, locals, fromlist, level)
builtins.__import__ = guarded
"""


class ScenarioCase(FolderCase):
    def assert_same_results(self, result):
        self.assert_close(result["exact"], scenario.result["exact"], 1e-9)
        self.assert_close(result["trained"], scenario.result["trained"], 5e-3)


@functools.cache
def names_and_imports(path):
    """With each import, whether it is made at run time: that is, not under an `if`."""
    names, imports = set(), []
    for top in ast.parse(path.read_text("utf-8")).body:
        for node in ast.walk(top):
            if isinstance(node, ast.Name):
                names.add(node.id)
            elif isinstance(node, (ast.Import, ast.ImportFrom)):
                imports.append((node, not isinstance(top, ast.If)))
    return names, imports


def run_time_imports(path):
    for node in (node for node, runs in names_and_imports(path)[1] if runs):
        if isinstance(node, ast.ImportFrom):
            yield "." * node.level + node.module
        else:
            yield from (alias.name for alias in node.names)


class Purity(ScenarioCase):
    def test_the_pure_half_imports_only_math_and_itself(self):
        for path in PURE_FILES:
            allowed = {"math", "__future__"}
            if path.parent.name == "packed":
                allowed |= {"sys", "itertools", "operator", "struct", "array"}
            if path.stem == "scikit_learn":  # to find the NumPy that the caller has loaded
                allowed |= {"sys"}
            for name in run_time_imports(path):
                self.assertTrue(name in allowed or name.startswith("."), f"{path}: {name}")
                self.assertNotIn(name.strip(".").split(".")[0], ("files", "views", "cli"), path)

    def test_an_engine_file_imports_only_from_files_before_it(self):
        order = BOOK.split()
        self.assertEqual(
            {p.stem for p in PURE_FILES if p.parent.name == "purenet"}, {*order, "__init__"}
        )
        for i, name in enumerate(order):
            ours = {n[1:] for n in run_time_imports(ROOT / "purenet" / f"{name}.py") if n[0] == "."}
            self.assertLessEqual(ours & set(order), set(order[:i]), name)

    def test_a_folder_imports_only_from_those_above_it(self):
        order = FOLDERS.split()
        for path in (ROOT / "purenet").rglob("*.py"):
            parts = path.relative_to(ROOT / "purenet").parts
            if parts[0] in ("__init__.py", "__main__.py", "train.py"):
                continue
            home = order.index(parts[0] if len(parts) > 1 else ".")
            for node, _ in names_and_imports(path)[1]:
                if isinstance(node, ast.ImportFrom) and node.level == len(parts):
                    top = (node.module or ".").split(".")[0]
                    self.assertLessEqual(order.index(top if top in order else "."), home, path)

    def test_it_never_prints_opens_or_evaluates(self):
        for path in PURE_FILES:
            names = names_and_imports(path)[0]
            self.assertFalse(names & {"print", "open", "eval", "exec", "compile", "input"}, path)

    def test_importing_loads_only_the_pure_half(self):
        loaded = python("-S", "-c", "import purenet, sys; print(*sys.modules)").split()
        self.assertIn("purenet.network", loaded)
        unwanted = {"purenet.files", "purenet.views", "purenet.cli", "typing", "random", "os"}
        self.assertFalse(unwanted & set(loaded))

    def test_it_runs_isolated_from_a_zip_with_other_imports_refused(self):
        archive = zipped(self.folder / "lib.zip")
        for guard, packs in [("", True), (REFUSE_IMPORTS, False)]:
            code = f"import sys, json; sys.path.insert(0, {archive!r})\n{guard}\n{SCENARIO}"
            code += f"\nassert sys.modules['purenet.packed.words'].HAS_LIBRARY is {packs}"
            printed = python(
                "-I", "-S", "-c", code + "\nprint(json.dumps(result))", cwd=self.folder
            )
            self.assert_same_results(json.loads(printed))
