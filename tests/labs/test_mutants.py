"""A seeded sample of the mutants. `python -m tests.labs.mutants` tries them all."""

import ast
import random
from unittest import mock

from purenet.labs.checks import LABS

from ..helpers.common import Case
from . import mutants


class Mutants(Case):
    def test_no_mutant_that_changes_behaviour_passes(self):
        for lab in LABS:
            for mutant in random.Random(lab).sample(mutants.mutants(lab), 30):
                with self.subTest(mutants.described(lab, *mutant)):
                    self.assertNotEqual(mutants.verdict(lab, *mutant), "escaped")

    def test_a_weak_check_is_found_out(self):
        changes = {(ast.unparse(m[1]), m[2]): m for m in mutants.mutants(4) if m[0] == 0}
        wrong, harmless = changes["max(z)", "z[0]"], changes["max(z)", "max(z) + 1"]
        self.assertEqual(mutants.verdict(4, *wrong), "fails")
        self.assertEqual(mutants.verdict(4, *harmless), "equivalent")
        with mock.patch.object(mutants, "trials_of", return_value=mutants.trials_of(4, 0)[:3]):
            self.assertEqual(mutants.verdict(4, *wrong), "escaped")
