"""Each solution passes; each starter, each gap and the usual mistakes fail, with a useful hint."""

import ast
import contextlib
import io
import re
import sys
from unittest import mock

from purenet.digits import make_digits
from purenet.labs import commands
from purenet.labs.checks import LABS
from purenet.labs.starters import solution, starter, steps_in

from ..helpers.archives import zipped
from ..helpers.common import ROOT, FolderCase, python

# The lab, a piece of its solution, what a student might write instead, and what must be said.
MISTAKES = [
    (1, "t + factor * v", "factor * v", "Only the last row counted"),
    (1, "return total", "raise SystemExit", "SystemExit"),
    (1, "if factor:", "if factor > 0:", "a negative factor counts"),
    (1, "weighted_sum(row, b) for row in a", "weighted_sum(row, a) for row in b", "B times A"),
    (1, "return [weighted_sum(", "[weighted_sum(", "Is a `return` missing?"),
    (1, "[u + v for u, v in zip(row, extra)]", "row + extra", "joins them end to end"),
    (1, "for column in transpose(a)", "for column in a", "sums of the rows"),
    (1, "* len(b[0])", "* len(b[1])", r"lab1.py, line \d+: total = .*\n +IndexError"),
    (2, "for k, n in zip", "for n, k in zip", "a row for each input"),
    (2, "range(n)] for _ in range(k)]", "range(n)]] * k", "repeats one row"),
    (2, "self.rng.gauss(0, 1) for", "self.rng.random() for", "mean 0 and deviation 1"),
    (2, "(1 + math.exp(-z)) if", "(1 + math.exp(z)) if", "sign inside exp"),
    (2, "if z >= 0 else", "if True else", "OverflowError.*\n.*the other form"),
    (2, "return a * (1 - a)", "return z * (1 - z)", "sigmoid of z first"),
    (2, "add_row(matmul(a, w), b)", "matmul(a, w)", "Add the biases"),
    (2, "return a[0]", "return a", "Yours is a 1x1 matrix, and should be a vector of 1"),
    (2, "== as_digit(label) for", "== label for", "use as_digit"),
    (3, "(v - t) / len(a)", "(t - v) / len(a)", "sign is wrong"),
    (3, "(v - t) / len(a)", "v - t", "Divide by m"),
    (3, "activation(zs[i], da)", "activation(activations[i + 1], da)", "Z and not its A"),
    (3, "transpose(activations[i])", "transpose(activations[i + 1])", "input.*not its output"),
    (3, "[v - rate * d for v, d in zip(self.biases[i], db)]", "descended(db, db, 1)", "matrices"),
    (3, "self.rng.shuffle(pairs)", "pairs = self.rng.shuffle(pairs)", "returns None"),
    (1, "if factor:", "if True:", "will be slow"),
    (3, "dws[::-1], dbs[::-1]", "dws, dbs", "last layer to the first"),
    (3, "v - rate * d", "v + rate * d", "uphill"),
    (3, "self.weights[i] = descended", "w = descended", "Nothing moved"),
    (3, "        self.rng.shuffle(pairs)\n", "", "old order"),
    (3, "pairs = list(training)", "pairs = training", "Shuffle a copy"),
    (3, "range(0, len(pairs), b", "range(0, len(pairs) - batch_size + 1, b", "short last one"),
    (3, "column_sums(dz))", "dz[0])", "adds up all the rows"),
    (3, "learn_batch(x, y, rate)", "learn_batch(x, y, rate / batch_size)", "`rate` on as it is"),
    (3, "learn_batch(x, y, rate)", "learn_batch(x, y, 3.0)", "`rate` on as it is"),
    (3, "dw, rate)", "dw, 3.0)", "subtract rate times"),
    (3, "self.rng.shuffle(pairs)", "self.rng.seed(0); self.rng.shuffle(pairs)", "a new order"),
    (4, "top = max(z)\n    powers", "top = z[0]\n    powers", r"Subtract max\(z\)"),
    (4, "top = max(z)\n    return", "top = z[0]\n    return", r"top is max\(z\)"),
    (5, "return [[v / (1", "[[v / (1", "Is a `return` missing?"),
    (6, "[y * side + x for", "[y * size + x for", "the image's side and not"),
    (4, "[math.exp(v - top) for", "[math.exp(v) for", r"Subtract max\(z\)"),
    (4, "math.log(sum", "math.log10(sum", "natural log"),
    (4, "z)) + top - z[label]", "z)) - z[label]", "add it back"),
    (4, "(a - y) / m", "a - y", "Divide every entry"),
    (5, "matmul(dz, transpose(self.w))", "matmul(dz, self.w)", "transpose of self.w"),
    (5, "d if v > 0 else", "d if d > 0 else", "sign of z, not of da"),
    (5, "(tape[i], tape[i + 1], d", "(tape[i - 1], tape[i], d", "Entry i - 1 is"),
    (5, "v / (1 + abs(v)) for", "2 * v for", "straight line"),
    (5, "d / (1 + abs(v)) ** 2", "d / (1 + v) ** 2", "a negative one"),
    (5, "d / (1 + abs(v)) ** 2", "1 / (1 + abs(v)) ** 2", "chain rule"),
    (6, "side - size + 1", "side - size", "one after that"),
    (6, "[y * side + x for", "[x * side + y for", "swapped"),
    (6, "[place] += d", "[place] = d", "overlap"),
    (6, "pixels for _ in range(len(d_patches) // len(windows))]", "pixels] * 2", "a row of"),
]


class Labs(FolderCase):
    def setUp(self):
        super().setUp()
        self.addCleanup(lambda: [sys.modules.pop(f"lab{number}", None) for number in LABS])
        for number in LABS:
            self.labs("start", number, "--solved")

    def labs(self, *args):
        """Whether the command succeeded, and all that it said."""
        with contextlib.redirect_stdout(io.StringIO()) as out:
            try:
                commands.main([*map(str, args), "--folder", str(self.folder)])
            except SystemExit as stop:
                return False, f"{out.getvalue()}{stop}"
        return True, out.getvalue()

    def check_with(self, number, source, lab=None):
        self.write(f"lab{number}.py", [source])
        result = self.labs("check", lab or number)
        self.write(f"lab{number}.py", [solution(number)])
        return result

    def test_each_solution_passes_and_needs_nothing_of_purenet(self):
        for number, lab in LABS.items():
            passed, said = self.labs("check", number)
            self.assertEqual((passed, said.count(": ok")), (True, len(lab.steps)), said)
        python("-S", "-c", "import lab3, lab6", cwd=self.folder, PYTHONPATH="")

    def test_each_starter_fails_at_its_first_step_and_gives_nothing_away(self):
        for number, lab in LABS.items():
            passed, said = self.check_with(number, starter(number))
            self.assertFalse(passed)
            self.assertRegex(said, r"step 1 of \d, \S+ not written yet")
            steps = steps_in(starter(number))
            self.assertEqual([n.name for n in steps], [n.split(".")[-1] for n, _ in lab.steps])
            for step, node in enumerate(steps, 1):
                self.assertTrue(ast.get_docstring(node).startswith(f"Step {step}. "))
                self.assertEqual([type(line) for line in node.body], [ast.Expr, ast.Raise])

    def test_each_step_can_pass_before_the_next_is_written(self):
        for number in LABS:
            solved, blank = solution(number), starter(number)
            for step, (ours, theirs) in enumerate(zip(steps_in(solved), steps_in(blank)), 1):
                lines = solved.split("\n")[: ours.lineno] + blank.split("\n")[theirs.lineno :]
                self.write(f"lab{number}.py", lines)
                said, _ = commands.report(number, commands.load(number, self.folder), self.folder)
                self.assertEqual(len(said), step, said)
                self.assertIn("not written yet", said[-1])
            self.write(f"lab{number}.py", [solved])
            commands.load(number, self.folder)

    def test_usual_mistakes_get_their_hints(self):
        for number, right, wrong, words in MISTAKES:
            with self.subTest(wrong, lab=number):
                self.assertIn(right, solution(number))
                passed, said = self.check_with(number, solution(number).replace(right, wrong))
                self.assertFalse(passed)
                self.assertRegex(said, words)

    def test_any_fair_shuffle_passes(self):
        source = solution(3).replace("self.rng.shuffle(pairs)", "pairs = self.rng.sample(pairs, N)")
        self.assertTrue(self.check_with(3, source.replace(", N)", ", len(pairs))"))[0])

    def test_another_layer_of_ones_own_passes(self):
        source = solution(5).replace("v / (1 + abs(v)) for", "math.sin(v) for")
        source = source.replace("d / (1 + abs(v)) ** 2", "d * math.cos(v)")
        self.assertTrue(self.check_with(5, source)[0])

    def test_the_sample_in_the_docs_is_real(self):
        said = self.check_with(1, solution(1).replace(*MISTAKES[0][1:3]))[1]
        self.assertIn(said[:-1], (ROOT / "docs" / "labs.md").read_text("utf-8"))

    def test_what_stands_in_the_way_is_named(self):
        self.assertRegex(self.check_with(1, starter(1), lab=3)[1], "lab 1, which does not pass")
        self.assertRegex(self.check_with(1, "\ndef f(:")[1], r"(?s)lab1.py., line 2.*SyntaxError")
        self.assertIn("SystemExit", self.check_with(1, "raise SystemExit")[1])
        with mock.patch.object(commands, "read_idx_split", return_value=([[0.0] * 256], [1])):
            self.assertIn("28x28", self.labs("run", 1, "small")[1])
        self.assertIn("nowhere", self.labs("run", 1, self.folder / "nowhere")[1])
        (self.folder / "lab4.py").unlink()
        self.assertIn("start 4", self.labs("check", 4)[1])
        self.assertIn("lab 4, which is not in", self.labs("run", 6)[1])

    def test_a_students_work_is_never_overwritten(self):
        path = self.write("lab1.py", ["mine"])
        self.assertFalse(self.labs("start", 1)[0])
        self.assertEqual(path.read_text(), "mine\n")

    def test_the_students_code_reads_digits(self):
        pairs = list(zip(*make_digits(6, 0, 28, shift=0)))
        for number in LABS:
            some = pairs if number < 4 else pairs[:20]  # the later labs learn from fewer
            with mock.patch.object(commands, "digit_pairs", return_value=(some, some)):
                passed, said = self.labs("run", number)
            share = int(re.findall(rf"(\d+) / {len(some)}", said)[-1]) / len(some)
            self.assertTrue(passed and (share < 1 / 4 if number == 2 else share > 1 / 3), said)
        self.assertEqual(said.count("read as"), 6)

    def test_it_starts_from_a_zip_with_nothing_installed(self):
        archive = zipped(self.folder / "lib.zip")
        python("-S", "-m", "purenet.labs", "start", 2, cwd=self.folder, PYTHONPATH=archive)
        self.assertEqual((self.folder / "my_labs" / "lab2.py").read_text("utf-8"), starter(2))
