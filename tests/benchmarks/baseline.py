"""The pace to beat: careful, ordinary pure Python (ReLU, softmax; Adam or momentum).

Every product is made of the interpreter's fastest dot product, over weights stored a unit to a
row so that no transposing is wasted. It checks nothing, shuffles nothing and reports nothing.
"""

import math
import random
from operator import itemgetter, mul

if hasattr(math, "sumprod"):

    def all_dots(rows, others, dot=math.sumprod):
        return [[dot(row, other) for other in others] for row in rows]

    def live_dots(rows, others, inputs, dot=math.sumprod):
        """As all_dots, where a ReLU let its input through."""
        pairs = zip(rows, inputs)
        return [[dot(row, o) if a else 0.0 for o, a in zip(others, fed)] for row, fed in pairs]
else:

    def all_dots(rows, others):
        return [[sum(map(mul, row, other)) for other in others] for row in rows]

    def live_dots(rows, others, inputs):
        pairs = zip(rows, inputs)
        return [
            [sum(map(mul, r, o)) if a else 0.0 for o, a in zip(others, fed)] for r, fed in pairs
        ]


def probabilities(scores):
    best = max(scores)
    odds = [math.exp(score - best) for score in scores]
    scale = 1 / sum(odds)
    return [scale * odd for odd in odds]


class Baseline:
    def __init__(self, sizes, seed=0, optimizer="adam"):
        self.start(list(zip(sizes, sizes[1:])), seed, optimizer)

    def start(self, shapes, seed, optimizer):
        gauss = random.Random(seed).gauss
        self.w = [  # for each layer and unit: its weights, and last its bias
            [[gauss(0, (2 / k) ** 0.5) for _ in range(k)] + [0.0] for _ in range(n)]
            for k, n in shapes
        ]
        self.m, self.v = [[[[0.0] * (k + 1)] * n for k, n in shapes] for _ in "mv"]
        self.t, self.learn = 0, getattr(self, optimizer)

    def dense(self, x, layers):
        """What each layer was fed, and the probabilities."""
        fed = [[row + [1.0] for row in x]]
        for w in layers[:-1]:
            fed.append([[v if v > 0.0 else 0.0 for v in z] + [1.0] for z in all_dots(fed[-1], w)])
        return fed, list(map(probabilities, all_dots(fed[-1], layers[-1])))

    def predict(self, x):
        return self.dense(x, self.w)[1]

    def epoch(self, x, y, batch_size):
        for at in range(0, len(x), batch_size):
            self.t += 1
            self.pace = 0.001 / batch_size  # gradients are left as sums over the batch
            self.step(x[at : at + batch_size], y[at : at + batch_size], 0)

    def step(self, x, y, first):
        """Train the dense layers, from `first` on, and return the errors of their inputs."""
        fed, errors = self.dense(x, self.w[first:])
        for row, label in zip(errors, y):
            row[label] -= 1.0
        for i in range(len(self.w) - 1, first - 1, -1):
            inputs = fed.pop()
            slopes = all_dots(zip(*errors), list(zip(*inputs)))
            if i:
                errors = live_dots(errors, list(zip(*self.w[i]))[:-1], inputs)
            self.learn(i, slopes)
        return errors

    def momentum(self, i, slopes):
        pace, w, m = self.pace, self.w[i], self.m[i]
        for j, row in enumerate(slopes):
            m[j] = first = [0.9 * a + s for a, s in zip(m[j], row)]
            w[j] = [u - pace * a for u, a in zip(w[j], first)]

    def adam(self, i, slopes):
        sqrt, w, m, v = math.sqrt, self.w[i], self.m[i], self.v[i]
        pace = 0.001 * sqrt(1 - 0.999**self.t) / (1 - 0.9**self.t)
        for j, row in enumerate(slopes):
            m[j] = first = [0.9 * a + 0.1 * s for a, s in zip(m[j], row)]
            v[j] = second = [0.999 * b + 0.001 * s * s for b, s in zip(v[j], row)]
            w[j] = [u - pace * a / (sqrt(b) + 1e-8) for u, a, b in zip(w[j], first, second)]


class ConvBaseline(Baseline):
    """Convolutions, each (filters, size, stride, pool) with ReLU, and then dense layers."""

    def __init__(self, side, convolutions, units, seed=0, optimizer="momentum"):
        self.stages, shapes, channels = [], [], 1
        for filters, size, stride, pool in convolutions:
            out = (side - size) // stride + 1
            windows = [
                [
                    ((y * stride + v) * side + x * stride + u) * channels + c
                    for v in range(size)
                    for u in range(size)
                    for c in range(channels)
                ]
                for y in range(out)
                for x in range(out)
            ]
            squares = [
                [(y + v) * out + x + u for v in range(pool) for u in range(pool)]
                for y in range(0, out - pool + 1, pool)
                for x in range(0, out - pool + 1, pool)
            ]
            self.stages.append((windows, [itemgetter(*w, -1) for w in windows], squares))
            shapes.append((size * size * channels, filters))
            side, channels = out // pool, filters
        sizes = [side * side * channels, *units]
        self.start(shapes + list(zip(sizes, sizes[1:])), seed, optimizer)

    def step(self, x, y, first):
        kept = []
        for (_, cutters, squares), w in zip(self.stages, self.w):
            patches = [[cut(row) for cut in cutters] for row in [image + [1.0] for image in x]]
            x, winners = [], []  # the pooled maps, and the patch that gave each entry
            for image in patches:
                maps = all_dots(image, w)
                sets = [(s, column) for s in squares for column in zip(*[maps[p] for p in s])]
                tops = [max(column) for _, column in sets]
                x.append([v if v > 0.0 else 0.0 for v in tops])
                winners.append([s[column.index(v)] for (s, column), v in zip(sets, tops)])
            kept.append((patches, winners))
        errors = super().step(x, y, len(self.stages))
        for i in reversed(range(len(self.stages))):
            patches, winners = kept[i]
            n = len(self.w[i])
            used, blames = [[] for _ in range(n)], [[] for _ in range(n)]  # only winners count
            for image, places, row in zip(patches, winners, errors):
                for j, (p, d) in enumerate(zip(places, row)):
                    if d:
                        used[j % n].append(image[p])
                        blames[j % n].append(d)
            nothing = [0.0] * len(self.w[i][0])
            slopes = [all_dots([d], zip(*u))[0] if d else nothing for u, d in zip(used, blames)]
            if i:
                errors = list(map(self.spread, [i] * len(y), patches, winners, errors))
            self.learn(i, slopes)

    def spread(self, i, patches, winners, errors):
        """One image's errors, from a convolution's outputs back to its inputs."""
        windows, n, outgoing = self.stages[i][0], len(self.w[i]), list(zip(*self.w[i]))[:-1]
        by_patch = [[0.0] * n for _ in windows]
        for j, (p, d) in enumerate(zip(winners, errors)):
            by_patch[p][j % n] = d
        result = [0.0] * (len(self.stages[i - 1][2]) * len(self.w[i - 1]))
        for window, shares in zip(windows, live_dots(by_patch, outgoing, patches)):
            for place, share in zip(window, shares):
                result[place] += share
        return result
