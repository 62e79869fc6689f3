"""784-64-10 with ReLU and softmax: cross-entropy beside MSE. DATA is MNIST's folder.

Where softmax is sure and wrong it is also flat, so MSE's gradient is small just where most needs
learning. Cross-entropy's gradient, a − y, is largest there.
"""

from examples.data import batch_size_for, data_path, guesses, images
from purenet import MLP, LayerAdam, fit
from purenet.metrics import accuracy

x, y, x_test, y_test = images(data_path(__doc__))
for loss in ("categorical_crossentropy", "mse"):
    net = MLP([784, 64, 10], hidden="relu", output="softmax")
    history = fit(
        net,
        x,
        y,
        loss=loss,
        optimizer=LayerAdam(0.01, final_rate=0),
        epochs=3,
        batch_size=batch_size_for(x),
    )
    by_epoch = " ".join(f"{share:.1%}" for share in history["accuracy"])
    print(f"{loss:25} training {by_epoch}  test {accuracy(y_test, guesses(net, x_test)):.2%}")
