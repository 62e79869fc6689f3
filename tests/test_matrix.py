import random
from fractions import Fraction

from purenet.matrix import matmul, transpose
from purenet.packed.floats import float_product

from .helpers.common import Case, random_rows


def exact(a, b):
    return [
        [float(sum(Fraction(u) * Fraction(v) for u, v in zip(row, column))) for column in zip(*b)]
        for row in a
    ]


class FullPrecision(Case):
    def test_products_match_exact_fractions_for_any_shape_and_density(self):
        rng = random.Random(0)
        for _ in range(40):
            m, k, n = rng.choice([1, 3, 45]), rng.randint(1, 30), rng.randint(1, 18)
            a, b = random_rows(rng, m, k, rng.random()), random_rows(rng, k, n)
            self.assert_close([matmul(a, b), float_product(a, b)], [exact(a, b)] * 2, 1e-13)

    def test_small_integers_are_exact_even_when_factors_repeat(self):
        rng = random.Random(1)
        a = [[rng.choice([0, 0, 0, 0, 1, 1, -7]) for _ in range(90)] for _ in range(5)]
        b = [[rng.randint(-999, 999) for _ in range(20)] for _ in range(90)]
        self.assertEqual(float_product(a, b), exact(a, b))

    def test_sums_of_a_few_terms(self):
        rng = random.Random(3)
        for terms in range(1, 7):
            for width in (3, 40):
                a = [[rng.randint(-3, 3) for _ in range(terms)] for _ in range(20)]
                b = [[rng.randint(-99, 99) for _ in range(width)] for _ in range(terms)]
                self.assertEqual(float_product(a, b), exact(a, b))

    def test_a_row_does_not_depend_on_its_batch(self):
        rng = random.Random(2)
        a = [random_rows(rng, 1, 40, i / 59)[0] for i in range(60)]
        b = random_rows(rng, 40, 20)
        self.assertEqual(float_product(a, b), [float_product([row], b)[0] for row in a])

    def test_bad_shapes_are_refused(self):
        self.assert_refuses("1x2 by 1x2", matmul, [[1, 2]], [[1, 2]])
        self.assert_refuses("a[1] has 1 values", matmul, [[1, 2], [3]], [[1], [2]])
        self.assert_refuses("different lengths", transpose, [[1, 2], [3]])
