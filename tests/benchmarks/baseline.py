"""The pace to beat: a careful, ordinary pure-Python MLP (ReLU, softmax, Adam).

Every product is made of the interpreter's fastest dot product, over weights stored a unit to a
row so that no transposing is wasted. It checks nothing, shuffles nothing and reports nothing.
"""

import math
import random
from operator import mul


def dots(row, others):
    if hasattr(math, "sumprod"):
        return [math.sumprod(row, other) for other in others]
    return [sum(map(mul, row, other)) for other in others]


class Baseline:
    def __init__(self, sizes):
        gauss = random.Random(0).gauss
        self.units = []  # for each layer and unit: its weights (the last is its bias), m and v
        for k, n in zip(sizes, sizes[1:]):
            starts = [[gauss(0, (2 / k) ** 0.5) for _ in range(k)] + [0.0] for _ in range(n)]
            self.units.append([[w, [0.0] * (k + 1), [0.0] * (k + 1)] for w in starts])
        self.t = 0

    def run(self, x):
        """What each layer was fed, and the probabilities."""
        fed, probabilities = [], []
        for depth, layer in enumerate(self.units):
            fed.append([([v if v > 0.0 else 0.0 for v in r] if depth else r) + [1.0] for r in x])
            weights = [unit[0] for unit in layer]
            x = [dots(row, weights) for row in fed[-1]]
        for scores in x:
            best = max(scores)
            odds = [math.exp(score - best) for score in scores]
            scale = 1 / sum(odds)
            probabilities.append([scale * odd for odd in odds])
        return fed, probabilities

    def predict(self, x):
        return self.run(x)[1]

    def epoch(self, x, y, batch_size):
        sqrt = math.sqrt
        for at in range(0, len(x), batch_size):
            fed, errors = self.run(x[at : at + batch_size])
            for row, label in zip(errors, y[at : at + batch_size]):
                row[label] -= 1.0  # left as a sum over the batch: Adam does not mind the scale
            self.t += 1
            pace = 0.001 * sqrt(1 - 0.999**self.t) / (1 - 0.9**self.t)
            for layer in self.units[::-1]:
                inputs = fed.pop()
                by_input, by_unit = list(zip(*inputs)), list(zip(*errors))
                if fed:
                    outgoing = list(zip(*[unit[0] for unit in layer]))[:-1]
                    for i, row in enumerate(inputs):
                        live = iter(dots(errors[i], [w for w, a in zip(outgoing, row) if a]))
                        errors[i] = [next(live) if a else 0.0 for a in row[:-1]]
                for unit, blame in zip(layer, by_unit):
                    slopes = dots(blame, by_input)
                    first = [0.9 * a + 0.1 * s for a, s in zip(unit[1], slopes)]
                    second = [0.999 * b + 0.001 * s * s for b, s in zip(unit[2], slopes)]
                    moved = zip(unit[0], first, second)
                    unit[:] = [w - pace * a / (sqrt(b) + 1e-8) for w, a, b in moved], first, second
