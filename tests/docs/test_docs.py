"""Every snippet in the docs and the docstrings runs, and every link leads somewhere."""

import contextlib
import copy
import doctest
import importlib
import io
import os
import pkgutil
import re
import runpy
import shlex
import shutil
from unittest import mock

import purenet
from purenet.digits import render_digit, train_reader

from ..cli.test_images import png
from ..cli.test_tables import fruit_lines
from ..helpers.common import ROOT, FolderCase, few_test_digits, python, snippets
from ..helpers.pages import quick_reader
from ..helpers.sizes import FULL_SIZE, fewer_digits, fewer_epochs, unless_full_size
from ..outside.hosts import bundle_of

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEVER_ENDS_HERE = ("python -m unittest", "python -m purenet draw")  # test_pad.py covers the pad


def load_tests(loader, tests, pattern):
    for module in pkgutil.walk_packages(purenet.__path__, "purenet."):
        tests.addTests(doctest.DocTestSuite(importlib.import_module(module.name)))
    return tests


class Docs(FolderCase):
    def setUp(self):
        """Work in a folder with the files that the pages mention."""
        super().setUp()
        lines = [line.replace("fruit", "species") for line in fruit_lines(30)]
        for name in ("data.csv", "new.csv", "flowers.csv"):
            self.write(name, lines)
        (self.folder / "blumen.csv").write_bytes("Größe;Preis\n1;2,5\n".encode("cp1252"))
        ink = [255 - round(255 * v) for v in render_digit(7)]
        (self.folder / "seven.png").write_bytes(
            png([ink[at : at + 16] for at in range(0, 256, 16)])
        )
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)

    def test_the_guide(self):
        text = "\n\n".join(snippets((ROOT / "docs" / "guide.md").read_text("utf-8"), "pycon"))
        test = doctest.DocTestParser().get_doctest(text, {}, "guide", None, 0)
        failed, tried = doctest.DocTestRunner().run(test)
        self.assertEqual((failed, tried > 30), (0, True))

    def test_python_snippets(self):
        def trained(*args, **options):
            is_usual = not args and not options
            return copy.deepcopy(quick_reader()) if is_usual else train_reader(*args, **options)

        self.use(mock.patch("purenet.digits.train_reader", trained))
        self.use(few_test_digits())
        self.cli("train", "--per-class", 5, "--save", "model.json")
        ran = 0
        for page in PAGES:
            names = {}
            if page.name != "frameworks.md":  # tests/outside runs those
                for code in snippets(page.read_text("utf-8"), "python"):
                    with self.subTest(page.name), contextlib.redirect_stdout(io.StringIO()):
                        with unless_full_size(fewer_digits(0.1), fewer_epochs(0.1)):
                            exec(code, names)
                        ran += 1
        self.assertGreater(ran, 7)

    def run_command(self, flag, module, *args):
        """The quick form runs ours in this process, and with a tenth of the rendered digits."""
        if FULL_SIZE or flag != "-m":
            python(flag, module, *args, cwd=self.folder)
            return
        with unless_full_size(
            few_test_digits(),
            mock.patch.dict("purenet.digits.recipes.QUICK", per_class=22, batch_size=16),
            mock.patch("purenet.cli.bundle.bundle_text", lambda n, fast: bundle_of(*n, fast=fast)),
            mock.patch("sys.argv", [module, *args]),
            contextlib.redirect_stdout(io.StringIO()),
            contextlib.redirect_stderr(io.StringIO()),
        ):
            runpy.run_module(module, run_name="__main__")

    def test_shell_snippets(self):
        for name in ("purenet", "examples"):
            shutil.copytree(ROOT / name, name, ignore=shutil.ignore_patterns("__pycache__"))
        for page in PAGES:
            for line in "".join(snippets(page.read_text("utf-8"), "sh")).splitlines():
                if not line.startswith(NEVER_ENDS_HERE):
                    self.run_command(*shlex.split(line, comments=True)[1:])
        shown = python("-I", "purenet.pyz", "predict", "digits.json", "seven.png", cwd=self.folder)
        self.assertIn("seven.png: 7", shown)

    def test_links(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\(([\w./-]+)#?([\w-]*)\)", page.read_text("utf-8")):
                self.assertTrue((page.parent / path).exists(), f"{page.name}: {path}")
                if anchor:
                    text = (page.parent / path).read_text("utf-8").lower()
                    self.assertIn(f"# {anchor.replace('-', ' ')}\n", text)
