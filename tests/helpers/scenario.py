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
from purenet.digits import DigitReader, make_digits, render_digit, train_reader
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

moods = ["Хорошо и Светло сегодня", "ПЛОХО, Темно — и Ёлка упала", "хорошо,\u00a0светло", "плохо"]
rows = [
    {
        "wind": None if i % 12 == 5 else (i * 7) % 10,
        "Небо": ["Серое", "синее", None, "серое ", "синее", "серое"][i % 6],
        "cold": i % 2 == 0,
        "day": "" if i == 7 else f"2024-{i % 12 + 1:02}-{i % 28 + 1:02}",
        "note": f"{moods[i % 4]} в Доме номер {i}",
    }
    for i in range(36)
]
labels = ["Дождь" if i % 2 else "Сухо" for i in range(36)]
model = Classifier(hidden_sizes=(8,), epochs=8, seed=0).fit(rows, labels)
model = from_dict(to_dict(model))
columns = sorted([[c["name"], c["kind"]] + c.get("values", []) for c in model.columns_])
refitted = Classifier((2,), epochs=1).fit([{"a": 0}, {"a": 1}], [0, 1]).fit([[0], [1]], [0, 1])

reader = train_reader(per_class=2, hidden=(6,), epochs=1)
reader = from_dict(to_dict(DigitReader(reader.net, reader.settings, list("абвгдеёжзи"))))
seven, three, margin = render_digit(7), render_digit(3), [[0.0] * 48] * 4
page = [[0.0] * 8 + seven[i : i + 16] + three[i : i + 16] + [0.0] * 8 for i in range(0, 256, 16)]
marks = reader.marks(margin + page + margin)

result = {
    "exact": [
        [x[0], y, matmul([[1, 2]], [[3], [4]])],
        [columns, model.predict(rows), refitted.n_features_in_, reader.classes_],
        [[mark["box"], mark["picture"]] for mark in marks],
    ],
    "trained": [
        [history["loss"], net.predict(x[:3]), cnn.predict(x[:3]), model.predict_proba(rows)],
        [mark["probabilities"] for mark in marks],
    ],
}
