"""The worked answers are right, the notebook runs, and the guide's figures are the script's."""

import ast
import contextlib
import doctest
import io
import json
import re
from xml.etree import ElementTree

from docs.figures.draw import figures
from purenet.views import Figure

from ..helpers.common import ROOT, Case, snippets

GUIDE, ANSWERS = ((ROOT / "docs" / f"{n}.md").read_text("utf-8") for n in ("guide", "answers"))


def parts(page, pattern):
    """For each chapter's heading, what the pattern finds in it."""
    return {text.split("\n")[0]: re.findall(pattern, text) for text in page.split("\n## ")[1:]}


class Course(Case):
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

    def test_the_figures(self):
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
                with contextlib.redirect_stdout(io.StringIO()):
                    exec(compile(tree, "cell", "exec"), names)
                    shown.append(last and eval(ast.unparse(last), names))
        self.assertGreater(sum(isinstance(value, Figure) for value in shown), 5)
        self.assertGreater(
            names["binary"].evaluate(names["points"], names["arms"])["accuracy"], 0.9
        )
        for name, key in [("digits", "val_accuracy"), ("tags", "val_f1"), ("conv", "val_accuracy")]:
            self.assertGreater(names[f"{name}_history"][key][-1], 0.75, name)
        self.assertLess(names["errors"]["mae"], names["errors"]["mse"])
