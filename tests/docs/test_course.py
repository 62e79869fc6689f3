"""The worked answers are right, the notebook runs, and the guide's figures are the script's."""

import ast
import contextlib
import doctest
import io
import json
import re
import shutil
from xml.etree import ElementTree

from docs.figures.draw import figures
from purenet.views import Figure

from ..helpers.common import ROOT, FolderCase, python, snippets
from ..helpers.sizes import fewer_digits, fewer_epochs, unless_full_size

GUIDE, ANSWERS = ((ROOT / "docs" / f"{n}.md").read_text("utf-8") for n in ("guide", "answers"))


def parts(page, pattern):
    """For each chapter's heading, what the pattern finds in it."""
    return {text.split("\n")[0]: re.findall(pattern, text) for text in page.split("\n## ")[1:]}


class Course(FolderCase):
    def test_each_exercise_has_an_answer(self):
        asked = parts(GUIDE, r"\s\(([a-e])\)\s+[A-Z]")
        self.assertEqual(parts(ANSWERS, r"\*\*\(([a-e])\)\*\*"), asked)
        self.assertTrue(all(asked.values()))

    def test_the_answers(self):
        text = "\n\n".join(snippets(ANSWERS, "pycon"))
        test = doctest.DocTestParser().get_doctest(text, {}, "answers", None, 0)
        failed, tried = doctest.DocTestRunner().run(test)
        self.assertEqual((failed, tried > 30), (0, True))

    def test_what_the_guide_says_to_read_is_there(self):
        for paragraph in re.findall(r"(?s)\*\*Read\*\*(.*?)\n\n", GUIDE):
            paths = re.findall(r"\]\(\.\./(\S+\.py)\)", paragraph)
            code = "".join((ROOT / path).read_text("utf-8") for path in paths)
            for name in re.findall(r"`(?:\w+\.)?(\w+)`", paragraph):
                self.assertTrue(re.search(rf"(def|class) {name}\b", code), f"{name} in {paths}")

    def test_the_reading_finishes_every_file_of_the_engine(self):
        reading = " ".join(re.findall(r"(?s)\*\*Read\*\*(.*?)\n\n", GUIDE))
        finished = re.findall(r"(?:all|the\s+rest)\s+of\s+\[(\w+)\.py", reading)
        files = {path.stem for path in (ROOT / "purenet").glob("[a-z]*.py")} - {"train"}
        self.assertCountEqual(finished, files)

    def test_the_first_chapters_breakpoint(self):
        shutil.copytree(ROOT / "purenet", self.folder / "purenet")
        path, line = self.folder / "purenet" / "matrix.py", "    width, result = "
        path.write_text(path.read_text("utf-8").replace(line, "    breakpoint()\n" + line), "utf-8")
        typing = "import io, sys; sys.stdin = io.StringIO('where\\n' + 'c\\n' * 9)\n"
        shown = python("-c", typing + snippets(GUIDE, "python")[0], cwd=self.folder)
        where = shown.split("(Pdb)")[1]
        calls = re.findall(r"(?m)^\| `(\w+)` \|.* \| \d+ \|$", GUIDE)
        self.assertEqual(re.findall(r"\.py\(\d+\)(\w+)\(\)", where), calls)
        self.assertEqual(shown.count("(Pdb)"), 1 + 5)  # exercise (c)

    def test_the_figures(self):
        trainers = ["docs.figures.draw", "examples.spiral", "examples.adversarial"]
        briefly = [fewer_epochs(0.1, module) for module in trainers]
        with unless_full_size(*briefly, fewer_digits(0.3, "docs.figures.draw")):
            drawn = figures()
        self.assertEqual(set(re.findall(r"\(figures/(\S+\.svg)\)", GUIDE)), set(drawn))
        for svg in drawn.values():
            ElementTree.fromstring(svg)
        for name in ("layer.svg", "chain_rule.svg"):  # these have the guide's worked numbers
            saved = (ROOT / "docs" / "figures" / name).read_text("utf-8")
            self.assertEqual(saved, drawn[name], "run python -m docs.figures.draw")

    def test_the_notebook(self):
        """Run each cell as Jupyter does: a last line that is an expression is shown."""
        cells = json.loads((ROOT / "examples" / "lessons.ipynb").read_text("utf-8"))["cells"]
        names, shown = {}, []
        for cell in cells:
            if cell["cell_type"] == "code":
                tree = ast.parse("".join(cell["source"]))
                last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else None
                with contextlib.redirect_stdout(io.StringIO()), unless_full_size(fewer_epochs(0.4)):
                    exec(compile(tree, "cell", "exec"), names)
                    shown.append(last and eval(ast.unparse(last), names))
        self.assertGreater(sum(isinstance(value, Figure) for value in shown), 5)
        self.assertGreater(
            names["binary"].evaluate(names["points"], names["arms"])["accuracy"], 0.9
        )
        for name, key in [("digits", "val_accuracy"), ("tags", "val_f1"), ("conv", "val_accuracy")]:
            self.assertGreater(names[f"{name}_history"][key][-1], 0.75, name)
        self.assertLess(names["errors"]["mae"], names["errors"]["mse"])
        self.assertLess(names["race"]["momentum"]["loss"][-1], names["race"]["plain"]["loss"][-1])
        self.assertLess(names["after"], names["before"] - 0.3)
        scratch, borrowed = (run["val_accuracy"][-1] for run in names["transfer"].values())
        self.assertGreater(borrowed, scratch)
