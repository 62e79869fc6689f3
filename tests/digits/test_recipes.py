from purenet import fit, from_weights
from purenet.digits.recipes import recipe_for_examples, recipe_optimizer

from ..helpers.common import Case


class Optimizers(Case):
    def test_filled_pictures_are_learned_from_centred_gradients(self):
        """The gradient (-2, -14) has size 10; centred, it is (6, -6)."""
        for frame, wanted in [("strokes", [0.02, 0.14]), ("object", [-0.1, 0.1])]:
            settings = {"size": 28, "frame": frame, "fill": 1.0, "features": "pixels"}
            optimizer = recipe_optimizer(recipe_for_examples(settings, 100, {"rate": 0.1}))
            net = from_weights([[[0], [0]]], [[0]], output="linear")
            fit(net, [[1, 7]], [1], optimizer=optimizer, epochs=1)
            self.assert_close([net.weights, net.biases], [*wanted, 0.1], 1e-8)
