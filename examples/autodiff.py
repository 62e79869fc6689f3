"""Reverse-mode automatic differentiation: backpropagation, one number at a time.

Each sum or product writes itself on a tape, with its slope for each of its operands. So nobody
writes a `backward` for the whole formula: one loop over the tape finds every gradient.
"""


class Number:
    """A value that remembers how it was made: `routes` pairs each operand with its slope."""

    def __init__(self, value, tape, routes=()):
        self.value, self.tape, self.routes, self.gradient = value, tape, routes, 0.0
        tape.append(self)

    def __add__(self, other):
        return Number(self.value + other.value, self.tape, [(self, 1), (other, 1)])

    def __sub__(self, other):
        return Number(self.value - other.value, self.tape, [(self, 1), (other, -1)])

    def __mul__(self, other):
        routes = [(self, other.value), (other, self.value)]
        return Number(self.value * other.value, self.tape, routes)

    def relu(self):
        return Number(max(0, self.value), self.tape, [(self, self.value > 0)])

    def backward(self):
        """Give every number on the tape its gradient: how fast this one grows with it."""
        self.gradient = 1.0
        for number in reversed(self.tape):
            for operand, slope in number.routes:
                operand.gradient += slope * number.gradient  # multiply along, add up the routes


if __name__ == "__main__":
    from purenet import from_weights

    weights, tape = [[[0.5, -1], [0.25, 0.25]], [[2], [3]]], []
    w1, w2 = ([[Number(v, tape) for v in row] for row in w] for w in weights)
    x0, x1, bias, y = (Number(v, tape) for v in (1, 2, 0.5, 1.5))
    a0, a1 = ((x0 * w1[0][j] + x1 * w1[1][j]).relu() for j in range(2))
    error = a0 * w2[0][0] + a1 * w2[1][0] + bias - y
    (error * error).backward()
    net = from_weights(weights, [[0, 0], [0.5]], output="linear")
    print("number by number:", [[[v.gradient for v in row] for row in w] for w in (w1, w2)])
    print("layer by layer:  ", net.gradients([[1, 2]], [1.5])[0])
