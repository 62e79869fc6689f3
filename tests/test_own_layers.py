"""A learner's own layers, frozen and borrowed layers, and who holds the weights."""

import copy
import json
import math
import pickle
import random

from examples.batch_norm import BatchNorm
from purenet import (
    MLP,
    SGD,
    Activation,
    Adam,
    Dense,
    Dropout,
    Layer,
    LayerAdam,
    Sequential,
    check_gradients,
    fit,
    from_dict,
    to_dict,
)
from purenet.files import load_model, save_model
from purenet.rng import Rng

from .helpers.common import Case, FolderCase, flat, random_rows
from .helpers.lanes import lanes_used
from .test_network import Gain

X = random_rows(random.Random(0), 96, 40)
Y = [int(row[0] + row[1] > 0) for row in X]


class Spy(Layer):
    def __init__(self):
        self.calls = []

    def forward(self, x):
        self.calls.append((self.training, len(x), type(x) is type(x[0]) is list))
        return x.copy()

    def backward(self, x, output, d):
        assert type(x) is type(output) is type(d) is type(d[0]) is list
        return d.copy()


class Shift(Layer):
    def connect(self, shape):
        self.b = [0.0] * shape[0]
        return shape

    def forward(self, x):
        return [[v + b for v, b in zip(row, self.b)] for row in x]

    def gradients(self, x, d):
        return [], [sum(column) for column in zip(*d)]

    def backward(self, x, output, d):
        return d


class Jitter(Layer):
    training_only = True

    def __init__(self, rng, slope=1):
        self.rng, self.slope = rng, slope

    def forward(self, x):
        self.gain = 1 + self.rng.random()
        return [[self.gain * v for v in row] for row in x]

    def backward(self, x, output, d):
        return [[self.slope * self.gain * v for v in row] for row in d]


def around(layer, **options):
    return Sequential([Dense(32, "tanh"), layer, Dense(2, "softmax")], 40, **options)


class OwnLayers(FolderCase):
    def test_it_gets_real_lists_and_real_batches_and_knows_when_it_trains(self):
        for fast in (True, False):
            spy, in_callback = Spy(), set()
            net = around(spy, fast=fast)
            options = {"callback": lambda now, s=spy, seen=in_callback: seen.add(s.training)}
            with lanes_used() as used:
                fit(net, X, Y, epochs=1, validation_data=(X[:50], Y[:50]), **options)
            net.predict(X)
            wanted = [(True, 32, True)] * 3 + [(False, 50, True), (False, 96, True)]
            self.assertEqual((spy.calls, in_callback, used), (wanted, {False}, [64] * fast))

    def test_rows_of_the_wrong_length_are_refused(self):
        class Doubler(Layer):
            def forward(self, x):
                return [row + row for row in x]

        words = "rows of 32"
        self.assert_refuses(words, around(Doubler()).predict, X)
        self.assert_refuses(words, fit, around(Doubler()), X, Y)

    def test_other_slips_name_the_layer_and_its_method(self):
        for method, slip in [
            ("gradients", lambda self, x, d: Gain.gradients(self, x, d)[::-1]),
            ("gradients", lambda self, x, d: Gain.gradients(self, x, d)[0]),
            ("gradients", lambda self, x, d: (d, d[0])),
            ("backward", lambda self, x, a, d: [row[:1] for row in d]),
            ("backward", lambda self, x, a, d: None),
            ("forward", lambda self, x: None),
        ]:
            for fast in (True, False):
                net = around(type("Mine", (Gain,), {method: slip})(), fast=fast)
                self.assert_refuses(f"Mine.{method} must give", fit, net, X, Y)
        shapeless = type("Mine", (Layer,), {"connect": lambda self, shape: None})
        self.assert_refuses("Mine: connect must return a shape", around, shapeless())

    def test_state_in_a_dict_is_put_back_and_never_saved_wrongly(self):
        class Drift(Layer):
            def connect(self, shape):
                self.held = {0: [0.0]}
                return shape

            def forward(self, x):
                self.held[0][0] += 0.1 * self.training
                return [[v - self.held[0][0] for v in row] for row in x]

            def backward(self, x, output, d):
                return d

        net = around(Drift())
        self.assertLess(check_gradients(net, X[:2], Y[:2]), 1e-5)
        self.assertEqual(from_dict(to_dict(net), [Drift]).predict(X), net.predict(X))
        fit(net, X, Y, epochs=1)
        self.assert_refuses("its held is not what JSON can hold", to_dict, net)

    def test_a_layer_with_only_biases_learns(self):
        net = Sequential([Shift()], 2)
        fit(net, [[0, 0]], [[3, -1]], optimizer=SGD(0.5), epochs=60)
        self.assert_close(from_dict(to_dict(net), [Shift]).predict([[1, 1]]), [4, 0], 1e-6)
        self.assertLess(check_gradients(around(Shift()), X[:2], Y[:2]), 1e-5)

    def test_layers_that_only_train_are_checked_and_left_as_they_were(self):
        for rng in (Rng(), random.Random(0)):
            self.assertLess(check_gradients(around(Jitter(rng)), X[:2], Y[:2]), 1e-5)
            self.assertGreater(check_gradients(around(Jitter(rng, -99)), X[:2], Y[:2]), 1)
        self.assertLess(check_gradients(around(Dropout(0.5)), X[:2], Y[:2]), 1e-5)
        unrepeatable = Jitter(random.SystemRandom())
        unrepeatable.rng = type("Dice", (), {"random": random.Random(0).random})()
        self.assert_refuses("self.rng", check_gradients, around(unrepeatable), X[:2], Y[:2])
        net = around(BatchNorm())
        before = to_dict(net)
        self.assertLess(check_gradients(net, X[:4], Y[:4]), 1e-4)
        self.assertEqual(to_dict(net), before)

    def test_it_is_saved_with_its_state(self):
        layers = [Dense(8, Gain()), BatchNorm(), Jitter(Rng(), 1), Dense(2, "softmax")]
        net, path = Sequential(layers, 40), self.folder / "net.json"
        fit(net, X, Y, epochs=2)
        net.layers[0].trainable = False
        save_model(net, path)
        twin = load_model(path, parts=[Gain, Jitter, BatchNorm])
        self.assertEqual(twin.predict(X), net.predict(X))
        self.assertNotEqual(twin.layers[1].means, [0.0] * 8)
        runs = [fit(each, X, Y, optimizer=SGD(0.1), epochs=1) for each in (net, twin)]
        self.assertEqual(*runs)
        self.assert_refuses("class 'Jitter'", load_model, path, [Gain, BatchNorm])
        self.assert_refuses("as in [MyLayer]", load_model, path, [Gain()])

    def test_a_file_cannot_supply_code_and_code_is_not_dropped_in_silence(self):
        for name in ("forward", "__class__", "connected"):
            data = to_dict(around(BatchNorm()))
            data["network"]["layers"][1]["state"][name] = "x"
            self.assert_refuses("damaged", from_dict, data, [BatchNorm])
        net = Sequential([Dense(2), Dense(2, Activation(math.sin, math.cos))], 1)
        self.assert_refuses("layer 2, Activation, cannot be saved: its f", to_dict, net)

    def test_early_stopping_brings_back_its_state_with_the_weights(self):
        net, wrong = around(BatchNorm()), (X, [1 - label for label in Y])
        history = fit(net, X, Y, optimizer=Adam(0.01), validation_data=wrong, patience=2)
        self.assert_close(net.loss(*wrong), min(history["val_loss"]), 1e-5)


class Borrowing(Case):
    def test_a_frozen_layer_stays_as_it_is_and_the_others_learn(self):
        for fast in (True, False):
            for kind in (SGD, Adam, LayerAdam):
                for frozen in (0, 1):
                    net = MLP([40, 32, 32, 2], fast=fast)
                    before = copy.deepcopy([net.weights, net.biases])
                    net.layers[frozen].trainable = False
                    fit(net, X[:64], Y[:64], optimizer=kind(0.01, weight_decay=1), epochs=1)
                    for now, then in zip([net.weights, net.biases], before):
                        stayed = [a == b for a, b in zip(now, then)]
                        self.assertEqual(stayed, [k == frozen for k in range(3)])
        self.assertLess(check_gradients(net, X[:2], Y[:2]), 1e-5)

    def test_a_layer_thawed_late_takes_a_first_step_of_the_usual_size(self):
        net, adam = MLP([40, 4, 2]), Adam(0.01)
        net.layers[0].trainable = False
        fit(net, X, Y, optimizer=adam, epochs=30)
        net.layers[0].trainable, before = True, flat(net.weights[0])
        fit(net, X, Y, optimizer=adam, epochs=1, batch_size=96)
        self.assert_close(max(abs(a - b) for a, b in zip(before, flat(net.weights[0]))), 0.01, 1e-6)

    def test_a_trained_layer_starts_a_new_network_as_often_as_a_cell_is_run(self):
        old = MLP([40, 32, 2])
        fit(old, X, Y, epochs=1)
        layers = [copy.deepcopy(old.layers[0]), Dropout(0.1), Dense(3, "softmax")]
        for _ in range(2):
            net = Sequential(layers, input_shape=40)
            self.assertEqual(net.layer_outputs(X)[0], old.layer_outputs(X)[0])
        self.assert_refuses("built for the shape (40,), not (7,)", Sequential, layers, 7)


class OneHolder(Case):
    def test_the_network_s_weights_are_the_layers(self):
        net = Sequential([Dense(1)], 2)
        net.layers[0].w, net.layers[0].b = [[1.0], [2.0]], [3.0]
        self.assertEqual(json.dumps([net.weights, net.biases]), "[[[[1.0], [2.0]]], [[3.0]]]")
        self.assertEqual(net.predict([[1, 1]]), [[6]])
        net.weights[0], net.biases = [[4.0], [5.0]], [[0.0]]
        self.assertIs(net.weights[0], net.layers[0].w)
        self.assertEqual((net.layers[0].w, net.predict([[1, 1]])), ([[4], [5]], [[9]]))
        for twin in (copy.deepcopy(net.weights), pickle.loads(pickle.dumps(net.weights))):
            self.assertIs(type(twin), list)
        self.assert_refuses("give 1", setattr, net, "weights", [])
        with self.assertRaisesRegex(AttributeError, "all the layers at once"):
            net.append(Dense(1))

    def test_edits_that_could_not_count_are_refused(self):
        net = MLP([40, 24, 2])

        def transpose(now):
            net.weights[0] = [[0.1] * 40] * 24

        self.assert_refuses("weights[0] must have 40 rows", fit, net, X, Y, callback=transpose)
        net = MLP([40, 2])
        net.trainable = False
        self.assert_refuses("on layers", fit, net, X, Y)
        net.layers[-1] = Dense(5, "softmax")
        self.assert_refuses("build a new Sequential", net.predict, X)
        self.assert_refuses("build a new Sequential", to_dict, net)

    def test_no_two_rows_are_one_list(self):
        net = MLP([2, 2], init="zeros")
        net.weights[0][0][0] = 1.0
        self.assertEqual(net.weights, [[[1, 0], [0, 0]]])

    def test_a_notebook_shows_a_table(self):
        net = MLP([4, 3])
        self.assertEqual({repr(net), repr(net.summary())}, {str(net.summary())})


class Callbacks(Case):
    def test_weights_that_it_hands_in_are_never_changed(self):
        for fast in (True, False):
            net = MLP([40, 32, 2], fast=fast)
            saved, biases = copy.deepcopy(net.weights[0]), [0.0] * 32

            def reset(now, net=net, saved=saved, biases=biases):
                net.weights[0], net.biases[0] = saved, biases

            fit(net, X, Y, epochs=1, callback=reset)
            self.assertEqual([saved, biases], [MLP([40, 32, 2]).weights[0], [0.0] * 32])

    def test_its_edits_are_what_is_validated_and_kept(self):
        for fast, optimizer in [(True, SGD(0.1, 0.9)), (True, Adam(0.01)), (False, Adam(0.01))]:
            net = MLP([40, 32, 2], fast=fast)

            def prune(now, net=net):
                for row in net.layers[0].w:
                    row[:16] = [0.0] * 16

            options = {"validation_data": (X, Y), "patience": 1, "callback": prune}
            history = fit(net, X, Y, optimizer=optimizer, epochs=2, **options)
            self.assertEqual({w for row in net.weights[0] for w in row[:16]}, {0})
            self.assert_close(net.loss(X, Y), min(history["val_loss"]), 1e-5)

    def test_its_edits_are_kept_with_no_validation_too(self):
        net = MLP([40, 32, 2])

        def prune_then_spoil(now):
            net.layers[0].w[0] = [0.0] * 32
            net.layers[1].b = [9.0 * (now["epoch"] > 1), 0.0]

        fit(net, X, Y, optimizer=SGD(0.1), patience=1, callback=prune_then_spoil)
        self.assertEqual((net.weights[0][0], net.biases[1]), ([0.0] * 32, [0, 0]))

    def test_its_own_overflow_is_not_a_divergence(self):
        net = MLP([40, 32, 2])
        with self.assertRaises(OverflowError):
            fit(net, X, Y, optimizer=SGD(0.1), callback=lambda now: math.exp(1000))
        self.assertNotEqual(net.weights, MLP([40, 32, 2]).weights)
        self.assertIs(type(net.layers[0].w), list)
