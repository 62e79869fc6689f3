import math

from purenet import fit, from_weights
from purenet.digits.reader.training import training_on_digits
from purenet.digits.recipes import HANDWRITING, QUICK, recipe_for_examples, recipe_optimizer

from ..helpers.common import Case


class Optimizers(Case):
    def test_filled_pictures_and_maps_are_learned_from_centred_gradients(self):
        """The gradient (-2, -14) has size 10; centred, it is (6, -6)."""
        plain, centred = [0.02, 0.14], [-0.1, 0.1]
        cases = [("strokes", False, plain), ("object", False, centred), ("strokes", True, centred)]
        for frame, conv, wanted in cases:
            settings = {"size": 28, "frame": frame, "fill": 1.0, "features": "pixels"}
            recipe = recipe_for_examples(settings, 100, {"rate": 0.1, "conv": conv})
            optimizer = recipe_optimizer(recipe, [])
            net = from_weights([[[0], [0]]], [[0]], output="linear")
            fit(net, [[1, 7]], [1], optimizer=optimizer, epochs=1)
            self.assert_close([net.weights, net.biases], [*wanted, 0.1], 1e-8)

    def test_upright_digits_are_learned_as_if_the_mean_image_were_taken_away(self):
        """The input (1, 7), less 0.8 of the mean (10, 0), is (-7, 7)."""
        for recipe in (QUICK, HANDWRITING):
            optimizer = recipe_optimizer({**recipe, "rate": 0.1}, [[20, 0], [0, 0]])
            net = from_weights([[[0], [0]]], [[0]], output="linear")
            fit(net, [[1, 7]], [1], optimizer=optimizer, epochs=1)
            self.assert_close(net.weights, [-0.1, 0.1], 1e-8)


class ShownFigures(Case):
    def test_training_and_test_have_one_measure(self):
        """At a rate of 0 the network stands still, so the same digits give the same figures."""
        recipe = {**QUICK, "per_class": 3, "non_digits": 0.5, "rate": 0, "epochs": 2}
        training, told = training_on_digits({**recipe, "batch_size": 48}, 0), []
        x, y = training.x.lists()[:33], [row.index(max(row)) for row in training.y[:33]]
        self.assertEqual((y.count(1), y.count(7), len(training.y)), (6, 3, 48))
        history = training.train(lambda now: told.append(now["batch_loss"]), (x, y))
        outputs = training.reader.net.predict(x)
        wanted = -sum(math.log(row[label]) for row, label in zip(outputs, y)) / 33
        self.assert_close([history["loss"], history["val_loss"], told], [wanted] * 6, 1e-3)
        self.assert_close(history["accuracy"], history["val_accuracy"], 1e-9)
