"""One yes-or-no output, and why accuracy flatters. DATA is MNIST's folder.

Nine digits in ten are not a 5, so always saying no is 90% accurate and useless. Recall exposes
that: it finds none of the 5s. The threshold then trades precision against recall.
"""

from examples.data import batch_size_for, data_path, images
from purenet import MLP, LayerAdam, fit
from purenet.metrics import accuracy, f1, precision, recall

x, y, x_test, y_test = images(data_path(__doc__))
net = MLP([784, 128, 1], output="sigmoid")
fit(
    net,
    x,
    [label == 5 for label in y],
    optimizer=LayerAdam(0.01, final_rate=0),
    epochs=2,
    batch_size=batch_size_for(x),
)

truth = [label == 5 for label in y_test]
chances = [chance for (chance,) in net.predict(x_test)]
rules = {"always no": [False] * len(truth)}
rules.update({f"yes from {t}": [p >= t for p in chances] for t in (0.1, 0.5, 0.9)})
print(f"{'':14}  accuracy precision    recall        F1")
for name, said in rules.items():
    print(
        f"{name:14}", *(f"{score(truth, said):9.2%}" for score in (accuracy, precision, recall, f1))
    )
