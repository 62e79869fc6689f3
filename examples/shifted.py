"""A dense and a convolutional network, on centred and on shifted digits. DATA is MNIST's folder.

Both learn from centred digits. To a dense unit, a stroke that has moved is a different input. A
filter finds it wherever it is, and pooling then forgets the exact place. So convolution loses less
when the digits move, though it has far fewer weights.
"""

from examples.data import data_path, images
from purenet import Conv2D, Dense, Flatten, LayerAdam, MaxPool2D, Sequential, fit

SHIFTS = [0, 2, 4]


def shifted(image, by, way):
    """A 28×28 image, moved `by` pixels in one of four ways."""
    down, right = [(by, 0), (0, by), (-by, 0), (0, -by)][way % 4]
    return [
        image[y * 28 + x] if 0 <= y < 28 and 0 <= x < 28 else 0.0
        for y in range(-down, 28 - down)
        for x in range(-right, 28 - right)
    ]


x, y, x_test, y_test = images(data_path(__doc__))
x, y, x_test, y_test = x[:5000], y[:5000], x_test[:2000], y_test[:2000]
tests = [[shifted(image, by, i) for i, image in enumerate(x_test)] for by in SHIFTS]
print(f"{'':13} weights", *(f" moved by {by}" for by in SHIFTS))
for name, layers, rate in [
    ("dense", [Flatten(), Dense(32, "relu")], 0.01),
    ("convolutional", [Conv2D(24, 8, "relu", stride=2), MaxPool2D(5), Flatten()], 0.02),
]:
    net = Sequential([*layers, Dense(10, "softmax")], input_shape=(28, 28, 1))
    fit(net, x, y, optimizer=LayerAdam(rate, final_rate=0), epochs=3, batch_size=20)
    weights = sum(len(w) * len(w[0]) for w in net.weights)
    scores = (net.evaluate(rows, y_test)["accuracy"] for rows in tests)
    print(f"{name:13} {weights:7}", *(f"{score:11.1%}" for score in scores))
