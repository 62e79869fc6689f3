"""Fine-tuning: start a new network from a trained one's first layer, and freeze that layer.

The old network has learned all ten digits. The new task, odd or even, has only 20 examples.
"""

import copy

from purenet import MLP, Dense, LayerAdam, Sequential, fit
from purenet.digits import make_digits

old = MLP([256, 48, 10])
fit(old, *make_digits(per_class=100), optimizer=LayerAdam(0.02, final_rate=0), epochs=4)

x, digits = make_digits(per_class=2, seed=1)
test_x, test_digits = make_digits(per_class=30, seed=2)
y, test_y = [d % 2 for d in digits], [d % 2 for d in test_digits]

borrowed = copy.deepcopy(old.layers[0])  # without the copy, the two networks would share it
borrowed.trainable = False
for name, first in [("from scratch", Dense(48, "relu")), ("on the trained layer", borrowed)]:
    net = Sequential([first, Dense(2, "softmax")], input_shape=256)
    fit(net, x, y, optimizer=LayerAdam(0.02), epochs=60)
    print(f"{name}: {net.evaluate(test_x, test_y)['accuracy']:.0%}")
print("the frozen layer is as it was:", borrowed.w == old.weights[0])

borrowed.trainable = True  # now that the new layer has settled, both may take small steps
fit(net, x, y, optimizer=LayerAdam(0.001), epochs=10)
print(f"fine-tuned: {net.evaluate(test_x, test_y)['accuracy']:.0%}")
