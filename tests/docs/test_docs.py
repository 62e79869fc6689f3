"""Every snippet in the docs and the docstrings runs, and every link leads somewhere."""

import contextlib
import doctest
import importlib
import io
import os
import pkgutil
import re
import shlex
import shutil

import purenet
from purenet.digits import render_digit

from ..cli.test_images import png
from ..cli.test_tables import fruit_lines
from ..helpers.common import ROOT, FolderCase, python, snippets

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
        self.cli("train", "--per-class", 5, "--save", "model.json")
        ran = 0
        for page in PAGES:
            names = {}
            if page.name != "frameworks.md":  # tests/outside runs those
                for code in snippets(page.read_text("utf-8"), "python"):
                    with self.subTest(page.name), contextlib.redirect_stdout(io.StringIO()):
                        exec(code, names)
                        ran += 1
        self.assertGreater(ran, 7)

    def test_shell_snippets(self):
        for name in ("purenet", "examples"):
            shutil.copytree(ROOT / name, name)
        for page in PAGES:
            for line in "".join(snippets(page.read_text("utf-8"), "sh")).splitlines():
                if not line.startswith(NEVER_ENDS_HERE):
                    python(*shlex.split(line, comments=True)[1:], cwd=self.folder)
        shown = python("-I", "purenet.pyz", "predict", "digits.json", "seven.png", cwd=self.folder)
        self.assertIn("seven.png: 7", shown)

    def test_links(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\(([\w./-]+)#?([\w-]*)\)", page.read_text("utf-8")):
                self.assertTrue((page.parent / path).exists(), f"{page.name}: {path}")
                if anchor:
                    text = (page.parent / path).read_text("utf-8").lower()
                    self.assertIn(f"# {anchor.replace('-', ' ')}\n", text)
