import math
import random
from fractions import Fraction

from purenet import matrix
from purenet.matrix import fast_matmul, matmul, plain_product, transpose
from purenet.packed import products as packed

from .support import Case, flat, random_rows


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
            self.assert_close([matmul(a, b), plain_product(a, b)], [exact(a, b)] * 2, 1e-13)

    def test_small_integers_are_exact_even_when_factors_repeat(self):
        rng = random.Random(1)
        a = [[rng.choice([0, 0, 0, 0, 1, 1, -7]) for _ in range(90)] for _ in range(5)]
        b = [[rng.randint(-999, 999) for _ in range(20)] for _ in range(90)]
        self.assertEqual(matmul(a, b), exact(a, b))

    def test_a_row_does_not_depend_on_its_batch(self):
        rng = random.Random(2)
        a = [random_rows(rng, 1, 40, i / 59)[0] for i in range(60)]
        b = random_rows(rng, 40, 20)
        self.assertEqual(matmul(a, b), [matmul([row], b)[0] for row in a])

    def test_bad_shapes_are_refused(self):
        self.assert_refuses("1x2 by 1x2", matmul, [[1, 2]], [[1, 2]])
        self.assert_refuses("a[1] has 1 values", matmul, [[1, 2], [3]], [[1], [2]])
        self.assert_refuses("different lengths", transpose, [[1, 2], [3]])


class Packed(Case):
    def check(self, a, b):
        got = packed.packed_product(a, b)
        self.assertIsNotNone(got)
        for row, got_row, wanted_row in zip(a, got, plain_product(a, b)):
            bound = 5e-5 * math.sqrt(sum(map(bool, row))) * math.hypot(*row)
            for column, u, v in zip(zip(*b), got_row, wanted_row):
                self.assertLessEqual(abs(u - v), bound * math.hypot(*column))

    def test_error_is_within_the_bound_whatever_the_scales(self):
        rng = random.Random(3)
        for density in (0.02, 0.3, 1.0):
            a, b = random_rows(rng, 32, 70, density), random_rows(rng, 33, 70)
            scales = [10 ** rng.uniform(-12, 12) for _ in range(65)]
            a, b = (
                [[v * s for v in row] for row, s in zip(m, scales[at:])]
                for m, at in [(a, 0), (b, 32)]
            )
            self.check(a, transpose(b))

    def test_the_largest_possible_sums_do_not_overflow(self):
        for step in range(40):  # parallel vectors, with norms on both sides of a power of two
            size = 2 ** (step / 40)
            a = [[size * (-1) ** i] * 64 for i in range(32)]
            self.check(a, [[size * (-1) ** j for j in range(32)]] * 64)

    def test_zero_rows_and_columns_stay_exactly_zero(self):
        rng = random.Random(4)
        a = [[0.0] * 64, *random_rows(rng, 31, 64)]
        b = [[0.0, *row] for row in random_rows(rng, 64, 40)]
        got = packed.packed_product(a, b)
        self.assertEqual(set(got[0] + [row[0] for row in got]), {0.0})

    def test_extreme_numbers_go_to_floats(self):
        rng = random.Random(5)
        a, b = random_rows(rng, 32, 64), random_rows(rng, 64, 64)
        for scale in (1e-200, 1e-25, 1e25, 1e200):
            big = [[v * scale for v in row] for row in b]
            self.assertEqual(fast_matmul(a, big), matmul(a, big))
            self.assertEqual(fast_matmul(big, b), matmul(big, b))
        a[3][5] = math.nan
        self.assertEqual(sum(map(math.isnan, flat(fast_matmul(a, b)))), 64)

    def test_training_uses_floats_only_when_one_feature_dwarfs_the_rest(self):
        x = random_rows(random.Random(6), 500, 20)
        self.assertIs(matrix.product_for_training(x), fast_matmul)
        for lopsided in ([[r[0] * 1e4, *r[1:]] for r in x], [[1.7e9, *r] for r in x]):
            self.assertIs(matrix.product_for_training(lopsided), matrix.float_product)
