"""The default run's job in a framework: `python -m tests.benchmarks.peers NAME SEED DIGITS.npz`.

Each loads the same digits ready-made, already framed, and gets a tuned recipe on one thread, with
nothing that would slow it: no data loader, no progress output, no pictures.
"""

import json
import sys

HIDDEN, EPOCHS, BATCH, RATE = 32, 2, 40, 0.035


def save_digits(path, seed):
    """The digits that `python -m purenet.train --seed SEED` trains and tests on."""
    import numpy

    from purenet.cli.image_job import TEST_PER_CLASS, TEST_SEED_OFFSET
    from purenet.digits.reader.examples import recipe_digits
    from purenet.digits.recipes import QUICK

    x, y, _ = recipe_digits({**QUICK, "variations": QUICK["harder"]}, QUICK["per_class"], seed)
    x_test, y_test, _ = recipe_digits(QUICK, TEST_PER_CLASS, seed + TEST_SEED_OFFSET)
    numpy.savez(path, numpy.float32(x), y, numpy.float32(x_test), y_test)


def pytorch(x, y, x_test, seed):
    import torch
    from torch import nn

    torch.set_num_threads(1)
    torch.manual_seed(seed)
    x, y = torch.tensor(x), torch.tensor(y)
    net = nn.Sequential(nn.Linear(256, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, 10))
    adam = torch.optim.Adam(net.parameters(), RATE)
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(x)).split(BATCH)]
    for step, batch in enumerate(batches):
        adam.param_groups[0]["lr"] = RATE * (1 - step / len(batches))
        adam.zero_grad()
        nn.functional.cross_entropy(net(x[batch]), y[batch]).backward()
        adam.step()
    return net(torch.tensor(x_test)).argmax(1).tolist()


def keras_on_jax(x, y, x_test, seed):
    import keras
    import numpy

    keras.utils.set_random_seed(seed)
    layers = [keras.layers.Dense(HIDDEN, "relu"), keras.layers.Dense(10, "softmax")]
    net = keras.Sequential([keras.Input((256,)), *layers])
    rate = keras.optimizers.schedules.PolynomialDecay(RATE, EPOCHS * len(x) // BATCH, 0)
    net.compile(keras.optimizers.Adam(rate), "sparse_categorical_crossentropy")
    net.fit(numpy.array(x), numpy.array(y), BATCH, EPOCHS, verbose=0)
    return numpy.array(net(numpy.array(x_test))).argmax(1).tolist()


def scikit_learn(x, y, x_test, seed):
    from sklearn.neural_network import MLPClassifier

    # Its Adam has no decay, so it gets a lower rate and more of its very cheap epochs.
    net = MLPClassifier(HIDDEN, batch_size=BATCH, learning_rate_init=0.005, max_iter=8)
    return net.set_params(random_state=seed).fit(x, y).predict(x_test).tolist()


PEERS = {"PyTorch": pytorch, "Keras on JAX": keras_on_jax, "scikit-learn": scikit_learn}

if __name__ == "__main__":
    import numpy

    name, seed = sys.argv[1], int(sys.argv[2])
    x, y, x_test, y_test = numpy.load(sys.argv[3]).values()
    hits = [a == b for a, b in zip(PEERS[name](x, y, x_test, seed), y_test.tolist())]
    print(json.dumps({"accuracy": sum(hits) / len(hits)}))
