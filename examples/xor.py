"""XOR needs a hidden layer; and backpropagation agrees with nudging each weight by hand."""

from purenet import MLP, Adam, fit

x, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]

for sizes in ([2, 1], [2, 4, 1]):
    net = MLP(sizes, hidden="tanh", output="sigmoid", seed=0)
    fit(net, x, y, optimizer=Adam(0.1), epochs=300)
    print(f"{str(sizes):10} answers", [round(output, 2) for (output,) in net.predict(x)])

# The slope of the loss along one weight is (L(w + h) − L(w − h)) / 2h, for a tiny h.
net, h, worst = MLP([2, 4, 1], hidden="tanh", output="sigmoid", seed=1), 1e-6, 0.0
dw, db = net.gradients(x, y)
for rows, gradient_rows in zip([*net.weights, net.biases], [*dw, db]):
    for row, gradients in zip(rows, gradient_rows):
        for j, w in enumerate(row):
            row[j] = w + h
            above = net.loss(x, y)
            row[j] = w - h
            below = net.loss(x, y)
            row[j] = w
            worst = max(worst, abs((above - below) / (2 * h) - gradients[j]))
print(f"largest gap between backpropagation and finite differences: {worst:.1e}")
