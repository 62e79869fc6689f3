"""Batch normalization, as a layer of your own: it has state, and tells training from predicting.

It shifts and scales each input to a mean of 0 and a variance of 1 over the batch, and then by
weights that it learns. A prediction has no batch, so it uses running means of the two.
"""

from math import sqrt

from purenet import SGD, Dense, Layer, Sequential, check_gradients, fit, from_dict, to_dict
from purenet.digits import make_digits
from purenet.matrix import transpose


class BatchNorm(Layer):
    def connect(self, shape):
        self.w, self.b = [[1.0] * shape[0]], [0.0] * shape[0]
        self.means, self.variances = [0.0] * shape[0], [1.0] * shape[0]  # saved with the layer
        return shape

    def normalized(self, j, column):
        """Input j of every row, and the mean and the variance that it was normalized by."""
        mean, variance, m = self.means[j], self.variances[j], len(column)
        if self.training:
            mean = sum(column) / m
            variance = sum((v - mean) ** 2 for v in column) / m
        return [(v - mean) / sqrt(variance + 1e-5) for v in column], mean, variance

    def forward(self, x):
        columns = []
        for j, column in enumerate(transpose(x)):
            hats, mean, variance = self.normalized(j, column)
            columns.append([self.w[0][j] * hat + self.b[j] for hat in hats])
            if self.training:
                self.means[j] += 0.1 * (mean - self.means[j])
                self.variances[j] += 0.1 * (
                    variance * len(x) / max(1, len(x) - 1) - self.variances[j]
                )
        return transpose(columns)

    def gradients(self, x, d_output):
        hats = [self.normalized(j, column)[0] for j, column in enumerate(transpose(x))]
        dw = [sum(h * d for h, d in zip(hs, ds)) for hs, ds in zip(hats, transpose(d_output))]
        return [dw], [sum(ds) for ds in transpose(d_output)]

    def backward(self, x, output, d_output):
        ([dw], db), columns = self.gradients(x, d_output), []
        for j, (column, ds) in enumerate(zip(transpose(x), transpose(d_output))):
            hats, _, variance = self.normalized(j, column)
            if self.training:  # each row also moves the batch's mean and variance
                ds = [d - (db[j] + hat * dw[j]) / len(x) for d, hat in zip(ds, hats)]
            columns.append([self.w[0][j] * d / sqrt(variance + 1e-5) for d in ds])
        return transpose(columns)


def network(normalize):
    layers = []
    for _ in range(4):
        layers += [Dense(24, "sigmoid"), BatchNorm()] if normalize else [Dense(24, "sigmoid")]
    return Sequential([*layers, Dense(10, "softmax")], input_shape=256)


if __name__ == "__main__":
    (x, y), test = make_digits(per_class=40), make_digits(per_class=20, seed=1)
    print(
        f"gradients: {'right' if check_gradients(network(True), x[:4], y[:4]) < 1e-4 else 'wrong'}"
    )
    for name, net in [("without", network(False)), ("with", network(True))]:
        fit(net, x, y, optimizer=SGD(0.1, momentum=0.9, final_rate=0), epochs=5)
        net = from_dict(to_dict(net), parts=[BatchNorm])
        print(f"four sigmoid layers, {name} BatchNorm: {net.evaluate(*test)['accuracy']:.0%}")
