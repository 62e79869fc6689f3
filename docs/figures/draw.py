"""Draw the guide's figures again: python -m docs.figures.draw

Every number in them comes from the engine.
"""

from math import atan2, cos, degrees, log10, pi, sin
from pathlib import Path

from examples import adversarial, race, vanishing
from examples.spiral import HIDDEN, spirals, trained
from purenet import MLP, SGD, Conv2D, LayerAdam, Sequential, fit, from_weights
from purenet.digits import make_digits, render_digit
from purenet.losses import squared_error
from purenet.network import backward_pass, forward_pass
from purenet.views import plot_boundary, plot_curves
from purenet.views.svg import (
    BLUE,
    GREY,
    ORANGE,
    Drawing,
    box,
    image,
    ink_png,
    paint,
    signed_png,
    text,
)

X, Y = [[1, 2]], [1.5]
GREEN = 2  # a place in the charts' colours


def tiny_network():
    """The one that chapters 2 to 6 work through."""
    return from_weights([[[0.5, -1], [0.25, 0.25]], [[2], [3]]], [[0, 0], [0.5]], output="linear")


def written(value):
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(written, value))}]"
    return f"{value + 0.0:g}".replace("-", "−")


def line(points, colour, width=1.5):
    corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    pen = f'fill="none" stroke="{paint(colour)}" stroke-width="{width}"'
    return f'<polyline points="{corners}" {pen}/>'


def arrow(x0, y0, x1, y1, colour):
    turn = f"translate({x1:.1f},{y1:.1f}) rotate({degrees(atan2(y1 - y0, x1 - x0)):.1f})"
    head = f'<path d="M1,0l-8,-4v8z" fill="{paint(colour)}" transform="{turn}"/>'
    return line([(x0, y0), (x1, y1)], colour) + head


def cell(name, value, x, y, colour, width=76):
    """A named value in a box, around (x, y)."""
    words = text(name, x, y - 9) + text(written(value), x, y + 9)
    return box(x - width / 2, y - 22, width, 44, colour, 0.2) + words


def layer():
    net = tiny_network()
    x, z, a, output = (rows[0] for rows in forward_pass(net.ready_steps(), X))
    (w1, w2), heights = net.weights, (64, 184)
    titles = [("inputs", 40), ("times W, plus b", 160), ("sums", 280), ("ReLU", 345)]
    titles += [("activations", 410), ("next layer, b = 0.5", 540)]
    parts = [text(title, at, 12) for title, at in titles]
    for i, y in enumerate(heights):
        parts += [cell(f"x[{i}]", x[i], 40, y, GREY, 60), cell(f"z[{i}]", z[i], 280, y, BLUE, 60)]
        parts += [arrow(312, y, 377, y, BLUE), cell(f"a[{i}]", a[i], 410, y, BLUE, 60)]
        parts += [arrow(442, y, 537, 114 + 20 * i, BLUE)]
        parts += [text(f"× {written(w2[i][0])}", 495, 74 + 100 * i)]
        for j, to in enumerate(heights):
            slant = 12 * (j - i)
            parts.append(arrow(72, y + slant, 247, to - slant, BLUE))
            place = (160, y - 12 + 24 * i, "middle") if i == j else (108, 112 + 24 * i, "end")
            parts.append(text(f"× {written(w1[i][j])}", *place))
    parts.append(cell("output", output[0], 570, 124, BLUE, 60))
    return Drawing(606, 212, "".join(parts)).file("Two inputs, two ReLU units and one output")


def chain_rule():
    net = tiny_network()
    steps = net.ready_steps()
    tape = forward_pass(steps, X)
    loss, d = squared_error(tape[-1][0], Y)
    names, xs = ["X", "Z₁", "A₁", "Z₂"], [60, 205, 350, 495, 640]
    forward = ["·W₁ + b₁", "ReLU", "·W₂ + b₂", "(z − y)²"]
    backward = ["", "⊙ f′(Z₁)", "·W₂ᵀ"]
    parts = [text("forward", 22, 8, "start"), cell("L", loss, xs[4], 48, BLUE)]
    for i, (name, x) in enumerate(zip(names, xs)):
        parts += [cell(name, tape[i][0], x, 48, BLUE), text(forward[i], x + 72, 36)]
        parts.append(arrow(x + 40, 50, x + 104, 50, BLUE))
        if i:
            gradient = backward_pass(steps[i:], tape[i:], [d], to_inputs=True)[1][0]
            parts.append(cell(f"d{name}", gradient, x, 138, ORANGE))
        if i > 1:
            parts += [arrow(x - 40, 140, x - 104, 140, ORANGE), text(backward[i - 1], x - 72, 126)]
    parts += [line([(xs[4], 72), (xs[4], 140)], ORANGE), arrow(xs[4], 140, 536, 140, ORANGE)]
    parts += [text("2·(z − y)", 588, 126), text("backward", 22, 138, "start")]
    rules = ["dW₁ = Xᵀ·dZ₁", "dW₂ = A₁ᵀ·dZ₂"]
    for rule, dw, x in zip(rules, net.gradients(X, Y)[0], xs[1::2]):
        parts += [arrow(x, 162, x, 192, ORANGE), cell(rule, dw, x, 218, ORANGE, 124)]
    return Drawing(690, 246, "".join(parts)).file("The chain rule through two layers")


def rates():
    parts = []
    for k, (rate, verdict) in enumerate([(0.04, "crawls"), (0.3, "arrives"), (1.06, "blows up")]):

        def point(a, k=k):
            return 210 * k + 100 + 55 * (a - 1), 160 - 52 * (a - 1) ** 2

        net = from_weights([[[0]]], [[0]], output="linear")
        parts += [line([point(1 + i / 20) for i in range(-32, 33)], GREY)]
        parts += [text(f"rate {rate} {verdict}", point(1)[0], 182)]
        start = point(0)
        for _ in range(4):
            fit(net, [[0]], [1], optimizer=SGD(rate), epochs=1)
            end = point(net.predict([[0]])[0][0])
            parts.append(arrow(*start, *end, BLUE if k == 1 else ORANGE))
            start = end
    return Drawing(620, 194, "".join(parts)).file("Four steps down a valley, at three rates")


def overfitting():
    few, others = make_digits(per_class=5, seed=0), make_digits(per_class=20, seed=1)
    net = MLP([256, 32, 10])
    return plot_curves(
        fit(net, *few, optimizer=LayerAdam(0.01), epochs=30, validation_data=others)
    ).svg


def filter_and_map():
    digit, weights = render_digit(4, seed=0, shift=0, scale=1.2), [-1, 0, 1] * 3
    net = Sequential([Conv2D(1, 3)], input_shape=(16, 16, 1))
    net.weights[0] = [[w] for w in weights]
    z = net.predict([digit])[0]
    top, left = divmod(z.index(max(z)), 14)

    def frame(x, y, side, colour=GREEN):
        corners = [(x, y), (x + side, y), (x + side, y + side), (x, y + side)]
        return line(corners + corners[:2], colour, 3 if colour == GREEN else 1)

    parts = [image(ink_png(digit), 0, 0, 176, 176), frame(11 * left, 11 * top, 33)]
    for i, w in enumerate(weights):
        x, y = 236 + 32 * (i % 3), 40 + 32 * (i // 3)
        parts.append(box(x, y, 31, 31, {1: BLUE, 0: GREY, -1: ORANGE}[w], 0.35))
        parts.append(text(written(w), x + 16, y + 16))
    parts += [image(signed_png(z), 392, 11, 154, 154), frame(392, 11, 154, GREY)]
    parts += [frame(390 + 11 * left, 9 + 11 * top, 15)]
    parts += [arrow(186, 88, 226, 88, GREY), arrow(342, 88, 382, 88, GREY)]
    titles = [("a 16×16 image", 88), ("a 3×3 filter", 284), ("its 14×14 map", 469)]
    parts += [text(title, x, 192) for title, x in titles]
    return Drawing(552, 204, "".join(parts)).file("A filter that finds upright edges, and its map")


def gradient_sizes():
    def point(layer, size):
        return 20 + 44 * layer, 112 - 13 * log10(size)

    parts = [text("layer, from the input to the output", 218, 250)]
    parts += [text("size of dW", 8, 112, upward=True)]
    parts += [text(str(k), point(k, 1)[0], 230) for k in range(1, 9)]
    for power in range(-8, 9, 4):
        left, right = point(1, 10**power), point(8, 10**power)
        parts += [line([left, right], GREY, 0.3), text(f"1e{power}", 56, left[1], "end")]
    for colour, (name, net) in enumerate(vanishing.networks().items()):
        points = [point(*pair) for pair in enumerate(vanishing.gradient_sizes(net), 1)]
        y = 76 + 24 * colour
        parts += [line(points, colour, 2.5), line([(392, y), (412, y)], colour, 2.5)]
        parts.append(text(name, 420, y, "start"))
    return Drawing(550, 260, "".join(parts)).file("The size of each layer's gradient")


def valley():
    parts = []
    for k, (name, optimizer) in enumerate(race.optimizers().items()):

        def point(w1, w2, k=k):
            return 220 * k + 30 + 95 * w1, 190 - 95 * w2

        turns = [pi * i / 30 for i in range(61)]
        for r in (0.3, 0.6, 0.9):  # lines of equal loss
            parts.append(line([point(1 + r * cos(t), 1 + r * sin(t) / 10) for t in turns], GREY, 1))
        path = [point(*weights) for weights in race.descend(optimizer, 30)[1]]
        parts += [line(path, k), arrow(*path[-2], *path[-1], k), text("start", path[0][0], 200)]
        parts.append(text(name, point(1, 1)[0], 200))
    return Drawing(660, 210, "".join(parts)).file("Thirty steps of three optimizers in a valley")


def saliency():
    net = adversarial.trained(*make_digits(per_class=60, shift=0.5))
    return adversarial.fooled(net, *make_digits(per_class=2, seed=1, shift=0.5), 3).svg


def figures():
    """Each figure's SVG, by the name of its file."""
    drawers = (
        layer,
        chain_rule,
        rates,
        overfitting,
        filter_and_map,
        gradient_sizes,
        valley,
        saliency,
    )
    drawn = {f.__name__: f() for f in drawers}
    x, y = spirals()
    for hidden in HIDDEN:
        drawn[f"spiral_{len(hidden)}"] = plot_boundary(trained(hidden, x, y), x, y).svg
    return {f"{name}.svg": svg for name, svg in drawn.items()}


if __name__ == "__main__":
    for name, svg in figures().items():
        Path(__file__).with_name(name).write_text(svg, "utf-8")
