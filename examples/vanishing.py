"""How large is each layer's gradient in a deep network, before it has learned anything?"""

from examples.batch_norm import BatchNorm
from purenet import MLP, Dense, Sequential
from purenet.losses import squared_error
from purenet.matrix import mean_square
from purenet.network import backpropagate
from purenet.rng import Rng


def networks():
    """Each has eight Dense layers of 16 units."""
    normalized = [layer for _ in range(7) for layer in (Dense(16, "sigmoid"), BatchNorm())]
    return {
        "ReLU, deviation 1": MLP([16] * 9, "relu", "linear", init="normal"),
        "ReLU, He's rule": MLP([16] * 9, "relu", "linear"),
        "sigmoid": MLP([16] * 9, "sigmoid", "linear"),
        "sigmoid, BatchNorm": Sequential([*normalized, Dense(16)], input_shape=16),
    }


def gradient_sizes(net):
    """The root mean square of each Dense layer's dW, for a training batch of random numbers."""
    rng = Rng(0)
    x = [[rng.normal() for _ in range(16)] for _ in range(20)]
    net.set_training(True)
    dws, _ = backpropagate(net.steps, squared_error, x, x, [1] * 20)[2]
    return [mean_square(dw) ** 0.5 for dw in dws if len(dw) == 16]


if __name__ == "__main__":
    print(f"{'layer':18}", *(f"{k:5}" for k in range(1, 9)))
    for name, net in networks().items():
        print(f"{name:18}", *(f"{size:.0e}" for size in gradient_sizes(net)))
