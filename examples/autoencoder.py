"""Squeeze each digit through two numbers, and draw it again.

An autoencoder learns to give back its own input, so it needs no labels. All that it knows of an
image must pass through the middle layer, whose two outputs are then a place on a map. That layer
has no activation, so the map may use the whole plane.
"""

from purenet import Dense, LayerAdam, Sequential, fit
from purenet.digits import render_digit
from purenet.metrics import mse
from purenet.views import plot_digits

NEAT = {
    "style": 0,
    "size": 12,
    "shift": 0,
    "rotation": 0.05,
    "scale": 1.25,
    "warp": 0.2,
    "slant": 0,
}
digits = [render_digit(i % 10, seed=i, **NEAT) for i in range(200)]  # 0, 1, ... 9, 0, 1, ...
x, x_test = digits[:150], digits[150:]
net = Sequential([Dense(32, "relu"), Dense(2), Dense(32, "relu"), Dense(144)], input_shape=144)
fit(net, x, x, optimizer=LayerAdam(0.01, final_rate=0), epochs=30, batch_size=15)

_, places, _, redrawn = net.layer_outputs(x_test)
mean_image = [sum(pixel) / len(x) for pixel in zip(*x)]
print(f"squared error of the mean image:  {mse(x_test, [mean_image] * len(x_test)):.4f}")
print(f"squared error through the middle: {mse(x_test, redrawn):.4f}")
for i in (0, 4, 7):
    u, v = places[i]
    ink = [min(1.0, max(0.0, pixel)) for pixel in redrawn[i]]
    print(plot_digits([x_test[i], ink], [f"a new {i}", f"from ({u:.1f}, {v:.1f})"]))
