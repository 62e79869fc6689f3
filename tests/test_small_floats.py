"""The generator on a board with 32-bit floats, imitated by rounding the result of each operator."""

import ast
import struct

from purenet.rng import Rng

from .helpers.common import ROOT, Case

MULTIPLIER, INCREMENT = 6364136223846793005, 1442695040888963407


def rounded(value):
    return struct.unpack("f", struct.pack("f", value))[0] if type(value) is float else value


class Rounding(ast.NodeTransformer):
    def visit_BinOp(self, node):
        return ast.Call(ast.Name("rounded", ast.Load()), [self.generic_visit(node)], [])


def about_to_reach(kind, state):
    rng = kind()
    rng.state = (state - INCREMENT) * pow(MULTIPLIER, -1, 2**64) % 2**64
    return rng


class SmallFloats(Case):
    def test_the_highest_draws_stay_below_one(self):
        tree = Rounding().visit(ast.parse((ROOT / "purenet" / "rng.py").read_text("utf-8")))
        names = {"rounded": rounded}
        exec(compile(ast.fix_missing_locations(tree), "rng", "exec"), names)
        for state in [2**64 - 2**power for power in range(44)]:
            self.assertLess(about_to_reach(names["Rng"], state).random(), 1.0)
            self.assertLess(abs(about_to_reach(names["Rng"], state).normal()), 7)
            for n in (2, 3, 1000):
                order = about_to_reach(names["Rng"], state).permutation(n)
                self.assertEqual(sorted(order), list(range(n)))

    def test_with_64_bits_the_highest_draw_is_kept(self):
        self.assertEqual(about_to_reach(Rng, 2**64 - 1).random(), 1 - 2**-53)
