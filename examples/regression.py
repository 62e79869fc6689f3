"""House prices with MSE, MAE and Huber side by side.

DATA is a CSV file whose last column is the target, such as California housing. MSE aims at the
mean, so a few odd prices pull it about; MAE aims at the median; Huber lies between.
"""

import random

from examples.data import data_path
from purenet import Regressor, train_test_split
from purenet.files import read_csv
from purenet.metrics import mae, mse, r2

if path := data_path(__doc__):
    rows = read_csv(path)
    prices = [row.popitem()[1] for row in rows]
else:
    rng = random.Random(0)
    rows = [{"rooms": rng.randint(1, 8), "distance": rng.uniform(0, 30)} for _ in range(600)]
    prices = [1 + 4 * row["rooms"] / (5 + row["distance"]) + rng.gauss(0, 0.1) for row in rows]
    prices = [price * (4 if rng.random() < 0.05 else 1) for price in prices]  # a few mansions

x, x_test, y, y_test = train_test_split(rows, prices)
results = {"the mean": [sum(y) / len(y)] * len(y_test)}
for loss in ("mse", "mae", "huber"):
    results[loss] = Regressor(loss=loss).fit(x, y).predict(x_test)
print(f"{'':10}     MAE      MSE       R2")
for name, predicted in results.items():
    print(f"{name:9}", *(f"{score(y_test, predicted):8.3f}" for score in (mae, mse, r2)))
