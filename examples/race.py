"""Plain descent, momentum and Adam, in a valley 100 times as steep across as it is along."""

from purenet import SGD, Adam, fit, from_weights
from purenet.views import plot_curves

X, Y = [[1, 0], [-1, 0], [0, 10], [0, -10]], [1, -1, 10, -10]  # both weights should be 1


def optimizers():
    return {"plain": SGD(0.018), "momentum": SGD(0.018, momentum=0.7), "Adam": Adam(0.1)}


def descend(optimizer, steps):
    """The history, and the two weights before the first step and after each."""
    net, path = from_weights([[[0], [0]]], [[0]], output="linear"), [(0, 0)]

    def watch(progress):
        path.append(tuple(w for (w,) in net.weights[0]))

    return fit(net, X, Y, optimizer=optimizer, epochs=steps, callback=watch), path


if __name__ == "__main__":
    runs = {name: descend(optimizer, 100)[0] for name, optimizer in optimizers().items()}
    for name, history in runs.items():
        print(f"{name:8} ends with a loss of {history['loss'][-1]:.0e}")
    print(plot_curves(runs))
