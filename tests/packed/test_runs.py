"""Training and predicting in lanes: as good as in floats, and with nothing to show for it."""

import copy
import gc
import math
import pickle
import random
from array import array
from unittest import mock

from purenet import (
    MLP,
    SGD,
    Adam,
    ByteRows,
    Conv2D,
    Dense,
    Flatten,
    LayerAdam,
    MaxPool2D,
    Sequential,
    SparseRows,
    fit,
)
from purenet.digits import make_digits
from purenet.packed.lanes import Lanes

from ..helpers.common import Case, flat, random_rows
from ..helpers.lanes import in_lanes, lanes_used
from ..test_network import Gain, SignDescent

X = random_rows(random.Random(0), 128, 40)
Y = [int(row[0] + row[1] > 0) for row in X]


class LikeFloats(Case):
    def gap(self, make, x, y, optimizer, bits=32, **options):
        """How far a run in lanes ends from a plain one, as a share of the way that it came."""
        start, ours, theirs = flat(make().weights), make(), make()
        with lanes_used() as used:
            fit(ours, x, y, optimizer=copy.deepcopy(optimizer), **options)
        theirs.fast = False
        fit(theirs, x, y, optimizer=optimizer, **options)
        self.assertEqual(set(used), {bits})
        goal = flat(theirs.weights)
        return math.dist(flat(ours.weights), goal) / math.dist(start, goal)

    def test_each_optimizer_and_option(self):
        options = {"dropout": 0.3, "class_weight": {1: 3}, "label_smoothing": 0.1, "epochs": 2}
        for optimizer in (SGD(0.1, 0.9, 0, 0.1), Adam(0.01, 0, 0.5), LayerAdam(0.01, 0, 0.5)):
            gap = self.gap(lambda: MLP([40, 32, 2], "tanh"), X, Y, optimizer, **options)
            # Adam's first step is the gradient's sign, which rounding can flip for a tiny one.
            self.assertTrue(0 < gap < (0.05 if type(optimizer) is Adam else 0.005), gap)

    def test_your_own_layer_and_optimizer(self):
        def make():
            return Sequential([Dense(32, "tanh"), Gain(), Dense(2, "softmax")], 40)

        self.assertLess(self.gap(make, X, Y, SGD(0.1), 64, epochs=1), 1e-6)
        self.assertLess(self.gap(make, X, Y, SignDescent(0.01), 64, epochs=1), 1e-6)

    def test_convolution(self):
        def make():
            layers = [Conv2D(6, 3, "relu", padding="same"), MaxPool2D(2), Conv2D(8, 2, "tanh")]
            return Sequential([*layers, Flatten(), Dense(2, "softmax")], (5, 4, 2))

        with in_lanes():  # where there is math.sumprod, floats would be chosen for one so small
            self.assertLess(self.gap(make, X, Y, SGD(0.05, 0.9), epochs=1), 0.02)

    def test_a_tiny_rate_still_moves_the_weights_by_the_right_amount(self):
        for optimizer in (SGD(1e-7), SGD(1e-7, 0.9), Adam(1e-7), LayerAdam(1e-7), SGD(1e-5, 0.9)):
            gap = self.gap(lambda: MLP([40, 32, 2], "tanh"), X, Y, optimizer, epochs=3)
            self.assertLess(gap, 0.01)

    def test_a_rate_of_zero_does_not_even_round_them(self):
        net = MLP([40, 32, 2])
        with in_lanes():
            fit(net, X, Y, optimizer=SGD(0), epochs=1)
        self.assertEqual(net.weights, MLP([40, 32, 2]).weights)

    def test_compact_rows_train_and_predict_as_lists_do(self):
        rng = random.Random(2)
        for density in (0.2, 1):
            rows = [bytes(rng.randrange(256) * (rng.random() < density) for _ in X[0]) for _ in X]
            whole, shares = list(map(list, rows)), [[v / 255 for v in row] for row in rows]
            arrays = [array("d", row) for row in shares]
            for compact, x, rate in [
                (rows, whole, 1e-6),
                (ByteRows(rows, 40), shares, 0.1),
                (arrays, shares, 0.1),
            ]:
                nets = MLP([40, 32, 2]), MLP([40, 32, 2], fast=False)
                for net, inputs in zip(nets, (compact, x)):
                    fit(net, inputs, Y, optimizer=SGD(rate), epochs=1, validation_split=0.1)
                self.assert_close(nets[0].weights, nets[1].weights, 2e-3)
                self.assert_close(nets[0].predict(compact), nets[0].layer_outputs(x)[-1], 1e-7)
        self.assert_refuses("x[1] must be 40 bytes", net.predict, ByteRows([rows[0], b"1"], 40))
        self.assert_refuses("x[0] must have 40 finite", net.predict, [array("d", [math.nan] * 40)])

    def test_a_blank_first_row_changes_nothing(self):
        with lanes_used() as used:
            fit(MLP([40, 32, 2]), [[0.0] * 40, *X[1:]], Y, epochs=1)
        self.assertEqual(used, [32])

    def test_sparse_rows_train_and_predict_as_dense_ones(self):
        x = random_rows(random.Random(1), 128, 200, 0.05)
        sparse = SparseRows([{j: v for j, v in enumerate(row) if v or j == 7} for row in x], 200)
        nets = [MLP([200, 32, 2], "tanh") for _ in range(2)]
        for net, rows in zip(nets, (x, sparse)):
            fit(net, rows, Y, optimizer=SGD(0.1, 0.9), epochs=2, validation_split=0.1)
        self.assert_close(nets[0].weights, nets[1].weights, 1e-4)
        self.assert_close(nets[0].predict(sparse), nets[0].predict(x), 1e-7)
        self.assert_refuses("positions 0 to 199", nets[0].predict, SparseRows([{200: 1.0}], 200))


class AwkwardData(Case):
    def test_ordinary_images_stay_in_the_narrow_lanes_however_they_are_centred(self):
        x, y = make_digits(10)
        for shift, scale in [(0, 1), (0.5, 0.5), (0.1307, 0.3081)]:
            with lanes_used() as used:
                fit(MLP([256, 32, 10]), [[(v - shift) / scale for v in r] for r in x], y, epochs=1)
            self.assertEqual(used, [32])

    def test_rare_flags_beside_a_huge_column_are_learned_and_the_history_is_true(self):
        rng = random.Random(0)
        flags = [[float(rng.random() < 0.06) for _ in range(12)] for _ in range(256)]
        x, y = [[rng.gauss(30_000, 1), *row] for row in flags], [int(any(row)) for row in flags]
        net = MLP([13, 32, 2])
        with in_lanes(), lanes_used() as used:
            history = fit(net, x, y, optimizer=Adam(0.02, final_rate=0), epochs=120)
        self.assertEqual(set(used), {64})
        self.assertGreater(min(history["accuracy"][-1], net.evaluate(x, y)["accuracy"]), 0.98)

    def test_each_way_of_losing_precision_is_noticed(self):
        sure = MLP([40, 32, 2])
        sure.weights[1] = [[1e4 * w for w in row] for row in sure.weights[1]]
        lopsided = [[1e5 * row[0], 0.1 * row[1]] for row in X]
        for name, net, x, y, wanted in [
            ("an outlier", MLP([40, 32, 2]), [*X[1:], [1e5] * 40], Y, 64),
            ("a wild outlier", MLP([40, 32, 2]), [*X[1:], [1e200] * 40], Y, 0),
            ("a faint column", MLP([40, 32, 2]), [[1e-5 * r[0], *r[1:]] for r in X], Y, 64),
            ("huge scores", sure, X, Y, 64),
            ("deep sigmoids", MLP([40, *[24] * 6, 2], "sigmoid"), X, Y, 64),
            ("targets of two sizes", MLP([40, 32, 2], output="linear"), X, lopsided, 64),
        ]:
            with self.subTest(name), lanes_used() as used:
                fit(
                    net,
                    x,
                    y,
                    optimizer=LayerAdam(0),
                    epochs=1,
                    callback=lambda now: True,
                    shuffle=False,
                )
                self.assertEqual(used[-1], wanted)

    def test_divergence_is_named_and_the_weights_come_back(self):
        for rate in (10, 1e6, 1e300):
            net = MLP([40, 32, 1], "linear", "linear")
            with lanes_used() as used, self.assertRaisesRegex(ValueError, "diverged in epoch"):
                fit(net, X, Y, optimizer=SGD(rate, 0.9), epochs=50)
            self.assertEqual(
                (used[0], net.weights), (32, MLP([40, 32, 1], "linear", "linear").weights)
            )


class Unseen(Case):
    def trained(self, callback=None, calls=1):
        net, optimizer = MLP([40, 32, 2]), SGD(0.1, 0.9, weight_decay=0.01)
        for _ in range(calls):
            watch = callback and (lambda now: callback(net))
            fit(net, X, Y, optimizer=optimizer, epochs=4 // calls, callback=watch)
        return net

    def test_looking_at_the_weights_or_pausing_changes_nothing(self):
        seen = []
        watched = self.trained(lambda net: seen.append(copy.deepcopy(net.weights)))
        self.assertEqual({type(part) for w in seen for part in (w, w[0], w[0][0])}, {list})
        self.assertNotEqual(seen[0], seen[1])
        for net in (watched, self.trained(calls=2)):
            self.assertEqual([net.weights, seen[-1]], [self.trained().weights] * 2)

    def test_a_callback_s_edits_count(self):
        def in_place(net):
            net.weights[0][3][:] = [5.0] * 32

        def anew(net):
            net.weights = [[*net.weights[0][:3], [5.0] * 32, *net.weights[0][4:]], net.weights[1]]

        edited = self.trained(in_place).weights
        self.assertNotEqual(edited[1], self.trained().weights[1])
        self.assertEqual(edited, self.trained(anew).weights)

    def test_a_callback_that_does_not_look_unpacks_no_weights(self):
        floats, heights = Lanes.floats, []
        with mock.patch.object(Lanes, "floats", lambda a: heights.append(a.height) or floats(a)):
            self.trained(lambda net: None)
        self.assertEqual(heights.count(40), 2)  # at the end: the weights, and their momentum

    def test_a_network_can_be_pickled_during_and_after_a_run(self):
        copies = []
        net = self.trained(lambda net: copies.append(pickle.dumps(net)))
        for twin in map(pickle.loads, (copies[-1], pickle.dumps(net))):
            self.assertEqual(twin.weights, net.weights)
            self.assertLess(fit(twin, X, Y, epochs=1)["loss"][0], 0.3)

    def test_a_convolutions_batches_are_freed_without_the_collector(self):
        def count(now):
            alive.append(sum(isinstance(each, Lanes) for each in gc.get_objects()))

        alive, x = [], random_rows(random.Random(0), 64, 64)
        net = Sequential([Conv2D(8, 3, "relu"), MaxPool2D(2), Flatten(), Dense(1)], (8, 8, 1))
        self.addCleanup(gc.enable)
        gc.disable()  # as on the command line
        self.addCleanup(gc.unfreeze)
        gc.freeze()  # so that what other tests left is not counted through at each batch
        fit(net, x, [0.5] * 64, optimizer=SGD(), epochs=1, batch_size=8, callback=count)
        self.assertLess(alive[-1], alive[2] + 5)


class Predicting(Case):
    def test_many_rows_use_lanes_only_where_they_stay_within_1e_7(self):
        for output, x, packs in [
            ("softmax", X, True),
            ("linear", [[0.1 * v for v in row] for row in X], True),
            ("softmax", [*X, [1e6] * 40], False),
            ("linear", [[1e4 * v for v in row] for row in X], False),
        ]:
            net = MLP([40, 64, 5], output=output)
            got, wanted = net.predict(x), [net.predict([row])[0] for row in x]
            self.assert_close(got, wanted, 1e-7)
            self.assertEqual(got != wanted, packs)
