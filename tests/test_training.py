import contextlib
import copy
import io
import math
import random
import types

from purenet import (
    MLP,
    SGD,
    Adam,
    Dense,
    Dropout,
    LayerAdam,
    Sequential,
    fit,
    from_dict,
    from_weights,
    to_dict,
)
from purenet.metrics import accuracy, confusion_matrix, f1, mae, mse, precision, r2, recall
from purenet.rng import Rng
from purenet.views import ProgressBar

from .helpers.common import Case, flat, random_rows

X = random_rows(random.Random(0), 96, 24)
Y = [int(row[0] + row[1] > 0) for row in X]


def line(optimizer, epochs, **options):
    """w and b after training on the one example (1, 1), from w = 2 and b = 0."""
    net = from_weights([[[2.0]]], [[0.0]], output="linear")
    fit(net, [[1]], [1], optimizer=optimizer, epochs=epochs, **options)
    return net.weights[0][0][0], net.biases[0][0]


class Optimizers(Case):
    def test_steps_by_hand(self):
        self.assert_close(line(SGD(0.1), 1), [1.8, -0.2])
        self.assert_close(line(SGD(0.1, momentum=0.5), 2), [1.58, -0.42])
        self.assert_close(line(SGD(0.1, final_rate=0), 2), [1.74, -0.26])
        self.assert_close(line(SGD(0.1, weight_decay=1), 1), [1.6, -0.2])

    def test_adam_follows_the_paper(self):
        w, b, m, v = 2.0, 0.0, 0.0, 0.0
        for t in range(1, 31):
            g = 2 * (w + b - 1)
            m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g * g
            step = 0.1 * (m / (1 - 0.9**t)) / (math.sqrt(v / (1 - 0.999**t)) + 1e-8)
            w, b = w - step, b - step
        self.assert_close(line(Adam(0.1), 30), [w, b], 1e-12)

    def test_layer_adam_shares_one_v_across_a_matrix(self):
        self.assert_close(line(LayerAdam(0.1), 30), line(Adam(0.1), 30), 1e-12)  # one weight
        net = from_weights([[[0], [0]]], [[0]], output="linear")
        fit(net, [[1, 7]], [1], optimizer=LayerAdam(0.1), epochs=1)  # g = (-2, -14), of size 10
        self.assert_close(net.weights, [0.02, 0.14])

    def test_an_optimizer_starts_afresh_on_another_network(self):
        adam = Adam(0.1)
        self.assertEqual(line(adam, 3), line(adam, 3))


class Fit(Case):
    def test_it_learns_and_keeps_a_history(self):
        history = fit(MLP([24, 32, 2]), X, Y, optimizer=Adam(0.03), validation_split=0.25)
        self.assertEqual(set(history), {"loss", "accuracy", "val_loss", "val_accuracy"})
        self.assertEqual({len(values) for values in history.values()}, {10})
        self.assertEqual(history["accuracy"][-1], 1)

    def test_one_seed_gives_one_result_and_nothing_else_is_touched(self):
        x, y, state = copy.deepcopy(X), list(Y), random.getstate()
        runs = [fit(MLP([24, 32, 2]), x, y, epochs=2, dropout=0.2, seed=s) for s in (1, 1, 2)]
        self.assertEqual(runs[0], runs[1])
        self.assertNotEqual(runs[0], runs[2])
        self.assertEqual((x, y, state), (X, Y, random.getstate()))

    def test_weights_set_by_hand_may_share_rows(self):
        net, twin = MLP([24, 2]), MLP([24, 2], init="zeros")
        net.weights[0] = [[0.0] * 2] * 24
        self.assertEqual(fit(net, X, Y, epochs=2), fit(twin, X, Y, epochs=2))

    def test_a_second_call_goes_on_from_the_first(self):
        for make in (lambda: None, lambda: "adam", lambda: SGD(0.1, momentum=0.9)):
            once, twice, optimizer = MLP([24, 8, 2]), MLP([24, 8, 2]), make()
            fit(once, X, Y, optimizer=make(), epochs=4, dropout=0.1)
            for _ in range(2):
                fit(twice, X, Y, optimizer=optimizer, epochs=2, dropout=0.1)
            self.assertEqual(once.weights, twice.weights)

    def test_early_stopping_returns_the_best_weights_however_it_ends(self):
        wrong = [1 - label for label in Y]
        for patience, epochs_run in [(2, 3), (50, 8)]:
            net = MLP([24, 2], init="zeros")
            history = fit(net, X, Y, epochs=8, validation_data=(X, wrong), patience=patience)
            self.assertEqual(len(history["loss"]), epochs_run)
            self.assert_close(net.loss(X, wrong), history["val_loss"][0], 1e-5)

    def test_the_callback_sees_each_batch_and_can_stop(self):
        seen = []

        def callback(now):
            seen.append((now["epoch"], now["seen"]))
            return len(seen) == 4

        history = fit(MLP([24, 2]), X, Y, batch_size=40, callback=callback)
        self.assertEqual(seen, [(1, 40), (1, 80), (1, 96), (2, 40)])
        self.assertEqual(len(history["loss"]), 1)

    def test_class_weights_shift_the_odds(self):
        for sizes, output in [([1, 2], "softmax"), ([1, 1], "sigmoid")]:
            net = MLP(sizes, output=output)
            fit(net, [[0], [0]], [0, 1], optimizer=SGD(0.5), epochs=200, class_weight={1: 3})
            self.assert_close(net.predict([[0]])[0][-1], 0.75, 1e-6)

    def test_dropout_silences_its_share_and_keeps_the_mean(self):
        layer = Dropout(0.2)
        layer.connect((50,))
        mask = flat(layer.forward([[1.0] * 50] * 400))
        self.assertAlmostEqual(mask.count(0) / len(mask), 0.2, delta=0.02)
        self.assertAlmostEqual(sum(mask) / len(mask), 1, delta=0.03)

    def test_the_dropout_option_is_a_dropout_layer_and_only_training_feels_it(self):
        options = {"optimizer": SGD(0), "epochs": 1, "validation_data": (X, Y)}
        history = fit(MLP([24, 32, 2]), X, Y, dropout=0.5, **options)
        net = Sequential([Dense(32, "relu"), Dropout(0.5), Dense(2, "softmax")], 24)
        self.assertEqual(fit(net, X, Y, **options), history)
        self.assert_close(history["val_loss"], net.loss(X, Y), 1e-7)
        self.assertGreater(history["loss"][0], 1.05 * history["val_loss"][0])

    def test_every_epoch_has_a_new_order_even_after_a_reload_with_a_new_optimizer(self):
        def firsts(net, **options):
            """With no learning, a batch's loss says which row it is."""
            losses = []
            watch = {"optimizer": SGD(0), "callback": lambda now: losses.append(now["batch_loss"])}
            fit(net, X[:9], Y[:9], batch_size=1, epochs=1, **watch, **options)
            return tuple(losses)

        net, orders = MLP([24, 2]), set()
        for _ in range(4):
            orders |= {firsts(net), firsts(net)}
            net = from_dict(to_dict(net))
        self.assertEqual(len(orders), 8)
        in_order = [net.loss([row], [label]) for row, label in zip(X[:9], Y)]
        self.assert_close(firsts(net, shuffle=False), in_order)

    def test_only_true_or_numpy_s_true_stops_a_run(self):
        for answer, epochs in [(types.SimpleNamespace(tolist=lambda: True), 0), (1, 2), ("ok", 2)]:
            history = fit(MLP([24, 2]), X, Y, epochs=2, callback=lambda now, a=answer: a)
            self.assertEqual(len(history["loss"]), epochs)

    def test_smoothing_and_sample_weights_shift_the_odds(self):
        for sizes, output in [([1, 2], "softmax"), ([1, 1], "sigmoid")]:
            for y, options, wanted in [
                ([1, 1], {"label_smoothing": 0.4}, 0.8),
                ([0, 1], {"sample_weight": [1, 4]}, 0.8),
            ]:
                net = MLP(sizes, output=output)
                fit(net, [[0], [0]], y, optimizer=SGD(0.5), epochs=200, **options)
                self.assert_close(net.predict([[0]])[0][-1], wanted, 1e-5)

    def test_metrics_are_kept_for_training_and_validation(self):
        for net, y, names in [
            (MLP([24, 2]), Y, ["precision", "recall", "auc"]),
            (MLP([24, 1], output="linear"), [row[0] for row in X], ["mae", "r2"]),
        ]:
            held = X[:30], y[:30]
            history = fit(
                net, X, y, optimizer=SGD(0), epochs=2, metrics=names, validation_data=held
            )
            for name in ["loss", *names]:
                self.assert_close(
                    history[name], [net.evaluate(X, y, metrics=names)[name]] * 2, 1e-3
                )
                self.assertEqual(
                    history["val_" + name][-1], net.evaluate(*held, metrics=names)[name]
                )

    def test_held_out_rows_are_not_trained_on_and_class_weights_reach_their_loss(self):
        x, y = [[float(i == j) for j in range(8)] for i in range(8)], [1] * 8
        net = MLP([8, 2], init="zeros")
        history = fit(net, x, y, optimizer=SGD(1e-9), validation_split=0.25, class_weight={1: 3})
        self.assertEqual(net.weights[0].count([0, 0]), 2)
        self.assert_close(history["val_loss"][0], 3 * math.log(2), 1e-6)

    def test_the_progress_bar_prints_each_epoch(self):
        with contextlib.redirect_stdout(io.StringIO()) as out:
            history = fit(MLP([24, 2]), X, Y, epochs=2, callback=ProgressBar())
        self.assertEqual(len(out.getvalue().splitlines()), 2)
        self.assertIn(f"epoch 2/2      loss {history['loss'][1]:.4f}", out.getvalue())

    def test_divergence_names_the_epoch_and_leaves_no_nan(self):
        for rate in (10, 1e6, 1e300):
            net = MLP([24, 32, 1], "linear", "linear")
            with self.assertRaisesRegex(ValueError, r"epoch \d+.*lower learning rate"):
                fit(net, X, Y, optimizer=SGD(rate), epochs=50)
            self.assertTrue(all(map(math.isfinite, flat(net.predict(X)))))

    def test_divergence_that_only_validation_sees_is_named_too(self):
        net, options = MLP([24, 8, 1], "linear", "linear"), {"epochs": 1, "batch_size": 96}
        with self.assertRaisesRegex(ValueError, "diverged in epoch 1"):
            fit(net, X, Y, optimizer=SGD(1e200), validation_data=(X, Y), **options)

    def test_bad_arguments(self):
        for words, options in [
            ("unknown optimizer", {"optimizer": "adma"}),
            ("batch_size must be at least 1", {"batch_size": 0}),
            ("epochs must be a whole number", {"epochs": 2.5}),
            ("dropout must be", {"dropout": 1}),
            ("class_weight has 2", {"class_weight": {2: 1}}),
            ("validation x[0] has 1", {"validation_data": ([[1]], [0])}),
            ("not both", {"validation_data": (X, Y), "validation_split": 0.1}),
        ]:
            self.assert_refuses(words, fit, MLP([24, 2]), X, Y, **options)


class Metrics(Case):
    def test_by_hand(self):
        truth, predicted = [1, 1, 1, 1, 0, 0], [1, 1, 0, 0, 1, 0]
        got = [score(truth, predicted) for score in (accuracy, precision, recall, f1)]
        self.assert_close(got, [1 / 2, 2 / 3, 1 / 2, 4 / 7])
        self.assertEqual(confusion_matrix(truth, predicted), [[1, 1], [2, 2]])
        self.assert_close(
            [score([1, 2, 6], [2, 2, 4]) for score in (mae, mse, r2)], [1, 5 / 3, 9 / 14]
        )

    def test_nothing_to_divide_by(self):
        self.assertEqual([precision([1, 0], [0, 0]), f1([0], [0]), r2([3, 3], [3, 3])], [0, 0, 1])

    def test_mismatched_answers_are_refused(self):
        self.assert_refuses("same length", accuracy, [1, 2], [1])
        self.assert_refuses("argmax", accuracy, [1], [[0.1, 0.9]])
        self.assert_refuses("probabilities", f1, [1, 0], [0.9, 0.2])
        self.assert_refuses("one type", accuracy, [1, 0], ["1", "0"])


class Randomness(Case):
    def test_neighbouring_seeds_are_unrelated_and_shuffles_are_fair(self):
        orders = [tuple(Rng(seed).permutation(3)) for seed in range(3000)]
        self.assertEqual(len(set(orders)), 6)
        for order in set(orders):
            self.assertAlmostEqual(orders.count(order), 500, delta=80)
