"""A narrow network beside a wide one, with their curves. DATA is Fashion-MNIST's folder.

The wide one fits the training images better. The validation images, which it never trains on,
show how much of that is real.
"""

from examples.data import data_path, guesses, images
from purenet import MLP, LayerAdam, fit
from purenet.metrics import accuracy
from purenet.views import plot_curves

x, y, x_test, y_test = images(data_path(__doc__))
runs = {}
for name, sizes in [("narrow", [784, 32, 10]), ("wide", [784, 256, 128, 10])]:
    net, adam = MLP(sizes), LayerAdam(0.004, final_rate=0)
    runs[name] = fit(net, x, y, optimizer=adam, epochs=4, batch_size=128, validation_split=0.05)
    print(f"{name} {sizes}: test accuracy {accuracy(y_test, guesses(net, x_test)):.2%}")
print(plot_curves(runs, "accuracy"))  # or keep it, with .save("fashion.svg")
