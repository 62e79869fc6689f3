"""A narrow network beside a wide one, with their curves. DATA is Fashion-MNIST's folder.

The wide one fits the training images better. The validation images, which it never trains on,
show how much of that is real.
"""

from examples.data import data_path, guesses, images
from purenet import MLP, Adam, fit
from purenet.metrics import accuracy

x, y, x_test, y_test = images(data_path(__doc__))
for sizes in ([784, 32, 10], [784, 256, 128, 10]):
    net, adam = MLP(sizes), Adam(0.004, final_rate=0)
    history = fit(net, x, y, optimizer=adam, epochs=4, batch_size=128, validation_split=0.05)
    print(f"{sizes}: test accuracy {accuracy(y_test, guesses(net, x_test)):.2%}")
    top = max(history["loss"] + history["val_loss"])
    for key, name in [("loss", "training"), ("val_loss", "validation")]:
        for epoch, loss in enumerate(history[key], 1):
            print(f"  {name:10} loss, epoch {epoch}  {loss:.3f} {'#' * round(40 * loss / top)}")
