"""One script for every host. Where there is no importing, the bundle stands in for the imports."""

from purenet import (
    MLP,
    SGD,
    Adam,
    Classifier,
    Conv2D,
    Dense,
    Dropout,
    Flatten,
    MaxPool2D,
    Sequential,
    fit,
    from_dict,
    to_dict,
)
from purenet.digits import make_digits
from purenet.matrix import matmul

x, y = make_digits(per_class=6, seed=0)
net = MLP([256, 16, 10], seed=0)
history = fit(net, x, y, optimizer=Adam(0.01), epochs=3, batch_size=30, seed=0)

layers = [
    Conv2D(3, 4, "tanh", stride=4),
    MaxPool2D(2),
    Flatten(),
    Dropout(0.1),
    Dense(10, "softmax"),
]
cnn = Sequential(layers, input_shape=(16, 16, 1), seed=0)
fit(cnn, x, y, optimizer=SGD(0.1, momentum=0.9), epochs=1, batch_size=20, validation_split=0.2)

skies = ["grey", "blue", None]
rows = [{"wind": (i * 7) % 10, "sky": skies[i % 3], "cold": i % 2 == 0} for i in range(36)]
labels = ["rain" if row["wind"] > 4 else "dry" for row in rows]
model = Classifier(hidden_sizes=(16,), epochs=20, seed=0).fit(rows, labels)
model = from_dict(to_dict(model))

result = {
    "exact": [x[0], y, matmul([[1, 2]], [[3], [4]]), model.predict(rows)],
    "trained": [history["loss"], net.predict(x[:3]), cnn.predict(x[:3]), model.predict_proba(rows)],
}
