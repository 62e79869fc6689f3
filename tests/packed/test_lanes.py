"""Each packed twin against its plain operation, and the promise that no lane overflows."""

import math
import pickle
import random
from fractions import Fraction
from unittest import mock

from purenet import SparseRows, matrix
from purenet.checks.inputs import Inputs
from purenet.convolution import Windows
from purenet.packed import words
from purenet.packed.lanes import Lanes
from purenet.packed.packing import PackedRows, float_lanes, row_lengths, weight_lanes
from purenet.packed.words import Layout

from ..helpers.common import Case, flat, random_rows

NARROW = Layout(1, 32)


def lanes(counts, bits, step=1.0):
    """Built by hand, so that the counts can sit right at their bound."""
    rows = [sum(c << bits * j for j, c in enumerate(row)) for row in counts]
    return Lanes(rows, len(rows), Layout(len(counts[0]), bits), step, max(map(abs, flat(counts))))


def stored(x, skips_zeros=False):
    x = x if isinstance(x, Inputs) else Inputs(x, len(x[0]))
    return PackedRows(x, max(row_lengths(x)), NARROW, skips_zeros).take(range(len(x)))


def hard_matrix(rng, height, width, bits):
    """Counts of any size up to the limit: all at their bound, of one sign or not, or scattered."""
    top = rng.choice([7 << bits - 4, 2 ** rng.randrange(bits - 1), rng.randrange(1, 2**30)])
    draw = rng.choice(
        [
            lambda: top,
            lambda: -top,
            lambda: rng.choice([top, -top]),
            lambda: rng.choice([0, 0, 0, top]),
            lambda: rng.randint(-top, top),
        ]
    )
    counts = [[draw() for _ in range(width)] for _ in range(height)]
    counts[0][0] = counts[0][0] or top
    return lanes(counts, bits, rng.uniform(1, 2) * 2.0 ** rng.randint(-40, 10))


def size(a):
    return max(map(abs, flat(a)))


def flipped_product(b, a):
    return matrix.product(a, b)


def operations(rng, a, bits):
    """Each operation that A can take: (function, other arguments, the size that errors are of)."""
    rows = a.floats()
    m, k, top = len(rows), len(rows[0]), size(rows)
    b, same = hard_matrix(rng, k, rng.choice([1, 3, 9]), bits), hard_matrix(rng, m, k, bits)
    row, factor = hard_matrix(rng, 1, k, bits).floats()[0], rng.uniform(-2, 2)
    yield matrix.product, [b], k * top * size(b.floats())
    left = hard_matrix(rng, 2, m, bits)
    yield flipped_product, [left], m * top * size(left.floats())
    yield matrix.add_row, [row], top + size(row)
    yield matrix.add_scaled, [factor, same], top + abs(factor) * size(same.floats())
    yield matrix.where_positive, [same], 0
    yield matrix.masked, [[[rng.randrange(2) for _ in range(k)] for _ in range(m)]], 0
    yield matrix.scaled, [factor], top
    yield matrix.transposed, [], 0
    yield matrix.reshaped, [m], 0


class Twins(Case):
    def check(self, function, a, others, scale):
        plain = [v.floats() if isinstance(v, Lanes) else v for v in [a, *others]]
        got, wanted = function(a, *others), function(*plain)
        self.assertLessEqual(size(got.counts()), got.bound)
        self.assertLessEqual(max(map(math.hypot, *got.rows())), got.tallest * 1.0001)
        self.assertLessEqual(got.bound, a.layout.limit)
        tolerance = scale * {32: 2e-3, 64: 1e-7}[a.layout.bits]
        self.assert_close(got.floats(), list(map(list, wanted)), tolerance)
        return got

    def test_no_lane_overflows_in_any_chain_of_operations(self):
        """An overflow would be an error as large as the whole range, and would break the bound."""
        rng = random.Random(0)
        for _ in range(150):
            bits = rng.choice([32, 64])
            a = hard_matrix(rng, rng.choice([1, 2, 5]), rng.choice([1, 2, 7, 70]), bits)
            a = rng.choice(
                [a, float_lanes(a.floats(), a.layout)]
            )  # from floats, it knows its columns
            for _ in range(6):
                function, others, scale = rng.choice(list(operations(rng, a, bits)))
                if size(a.floats()) < 1e-3 * a.bound * a.step:
                    break  # it has all but cancelled out
                a = self.check(function, a, others, scale)
                a.exact = None

    def test_very_long_sums_share_their_bits(self):
        a, b = lanes([[2**30] * 5000, [-(2**30)] * 5000], 32), lanes([[2**30, -7]] * 5000, 32)
        self.check(matrix.product, a, [b], 5000 * 2.0**60)
        self.assert_close(matrix.column_sums(b), [5000 * 2**30, 0], 5000 * 2**13)

    def test_convolution_s_operations(self):
        rng = random.Random(1)
        for _ in range(40):
            bits, shape = rng.choice([32, 64]), (rng.randint(3, 6), rng.randint(3, 5), 2)
            windows = Windows(shape, *rng.choices([1, 2, 3], k=2), rng.choice(["valid", "same"]))
            cut = self.check(matrix.patches, hard_matrix(rng, 2, windows.size, bits), [windows], 0)
            back = hard_matrix(rng, len(cut), cut.layout.width, bits)
            self.check(matrix.add_patches, back, [windows], size(back.floats()))
            a = hard_matrix(rng, 8, 5, bits)
            self.check(matrix.largest, a, [4], size(a.floats()))
            ties = lanes([[rng.randint(-1, 1) for _ in range(5)] for _ in range(8)], bits)
            self.check(matrix.to_largest, ties, [4, hard_matrix(rng, 2, 5, bits)], 0)

    def test_products_of_small_whole_numbers_are_exact_on_any_background(self):
        rng = random.Random(2)
        b = [[rng.randint(-99, 99) for _ in range(6)] for _ in range(40)]
        for usual, share in [(0, 0.8), (0, 0), (-5, 0.8)]:
            a = [[usual if rng.random() < share else rng.randint(1, 9) for _ in b] for _ in b]
            a[0][0] = usual
            for arrange in (lambda rows: rows, matrix.transposed):
                wanted = matrix.matmul(list(arrange(a)), b)
                for left in [float_lanes(a, NARROW), stored(a), stored(a, True)]:
                    self.assertEqual(matrix.product(arrange(left), b).floats(), wanted)
                    self.assertEqual(arrange(left).floats(), list(map(list, arrange(a))))

    def test_long_sparse_columns_are_rounded_until_they_fit(self):
        left = matrix.transposed(stored(SparseRows([{1: -0.99}] * 900, 2)))
        self.check(matrix.product, left, [lanes([[2**30]] * 900, 32)], 900 * 2**30)

    def test_stored_rows_know_their_bound(self):
        rng = random.Random(3)
        for rows in ([[1.0]], [[-1.0, 0.0]], [[0.0]], random_rows(rng, 90, 50), [[-3.0] * 99] * 60):
            taken = stored(rows)
            self.assertLessEqual(size(taken.counts()), taken.bound)
            self.assertLessEqual(max(math.hypot(*row) for row in taken.rows()), taken.longest)
            self.assert_close(taken.floats(), rows, 1e-3)

    def test_small_changes_add_up(self):
        a = weight_lanes([[1.0, -1.0]], NARROW)
        for _ in range(1000):
            a = matrix.add_scaled(a, 1e-11, [[3.0, 1.0]])
        moved = [Fraction(v) - start for v, start in zip(a[0], (1, -1))]
        self.assert_close(moved, [3e-8, 1e-8], 1e-11)

    def test_the_mean_square_takes_every_row(self):
        rows = random_rows(random.Random(4), 100, 100) + [[0.0] * 100] * 50
        rows[38] = [1e4] * 100
        got = matrix.mean_square(float_lanes(rows, NARROW))
        self.assertAlmostEqual(got / matrix.mean_square(rows), 1, delta=1e-6)

    def test_the_noise_of_a_product_is_known(self):
        rng = random.Random(5)
        a, b = random_rows(rng, 30, 60), random_rows(rng, 60, 30)
        got = matrix.product(float_lanes(a, NARROW), b)
        error = math.dist(flat(got.floats()), flat(matrix.product(a, b))) / 30
        self.assertTrue(error < got.variance**0.5 < 3 * error)

    def test_rounding_has_no_bias(self):
        a = lanes([list(range(-64, 64))], 32)
        for shift in (1, 2, 3):
            self.assertEqual(sum(a.shifted(shift).floats()[0]), -64)

    def test_it_acts_as_a_list_of_rows_that_may_be_edited(self):
        a = matrix.transposed(float_lanes([[1.0, 2.0]], NARROW))
        self.assertEqual(list(pickle.loads(pickle.dumps(a))), [[1], [2]])
        a[1][0] = 5.0
        self.assertEqual((len(a), matrix.as_lists(a)), (2, [[1], [5]]))

    def test_what_cannot_be_packed_is_not(self):
        for value in (math.nan, math.inf, 1e200):
            self.assertRaises(OverflowError, float_lanes, [[1.0, value]], NARROW)
            self.assertRaises(OverflowError, matrix.add_row, lanes([[1, 1]], 32), [1.0, value])
        self.assert_refuses("different lengths", float_lanes, [[1, 2], [3]], NARROW)


class WithOnlyArithmetic(Twins):
    """The same, on the roads that MicroPython and Monty take."""

    lacks = ("HAS_LIBRARY", "HAS_ARRAY", "HAS_COMPRESS", "SUMPROD", "HYPOT")

    def setUp(self):
        patch = mock.patch.multiple(words, **dict.fromkeys(self.lacks))
        patch.start()
        self.addCleanup(patch.stop)
