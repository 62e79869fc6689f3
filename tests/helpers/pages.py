"""Pictures for tests, drawn with a square pen. None of them comes from the renderer's glyphs."""

import math
import random
from functools import cache

from purenet.digits import train_reader

# Polylines in a unit square.
RING = [(0.5 + 0.33 * math.sin(k / 3), 0.5 + 0.5 * math.cos(k / 3)) for k in range(20)]
SHAPES = {
    0: [RING],
    2: [[(0.2, 0.2), (0.4, 0), (0.7, 0.05), (0.78, 0.3), (0.2, 1), (0.85, 1)]],
    4: [[(0.3, 0), (0.15, 0.6), (0.9, 0.6)], [(0.7, 0.1), (0.7, 1)]],
    7: [[(0.15, 0), (0.85, 0), (0.4, 1)]],
}
MARKS = {str(digit): lines for digit, lines in SHAPES.items()}
MARKS.update({"1": [[(0.5, 0), (0.5, 1)]], " ": []})
MARKS.update({"-": [[(0.3, 0.5), (0.7, 0.5)]], ",": [[(0.55, 0.85), (0.45, 1.15)]]})
MARKS["."] = [[(0.5, 0.95), (0.52, 0.97)]]
MARKS[":"] = MARKS["."] + [[(0.5, 0.65), (0.52, 0.67)]]
MARKS["M"] = [[(0, 1), (0.1, 0), (0.5, 0.8), (0.9, 0), (1, 1)]]

LIGHTS = {
    "grey": lambda x, y: 0.6,
    "slope": lambda x, y: 0.5 + 0.3 * x + 0.2 * y,
    "vignette": lambda x, y: 1 - (x - 0.4) ** 2 - 0.6 * (y - 0.5) ** 2,
    "shadow": lambda x, y: 0.7 + 0.2 * math.tanh(20 * (x - 0.4)),
}


@cache
def quick_reader():
    return train_reader()


def rule(image, start, end, pen=1, tone=1.0):
    """Add a straight line of ink to the image, and return the image."""
    (x0, y0), (x1, y1) = start, end
    steps = int(2 * math.dist(start, end)) + 1
    for step in range(steps + 1):
        x, y = int(x0 + (x1 - x0) * step / steps), int(y0 + (y1 - y0) * step / steps)
        for row in image[max(0, y) : max(0, y + pen)]:
            row[x : x + pen] = [max(tone, old) for old in row[x : x + pen]]
    return image


def pen_lines(lines, height, pen, page, corner):
    """White ink on black."""
    image = [[0.0] * page[0] for _ in range(page[1])]
    for line in lines:
        points = [(corner[0] + height * x, corner[1] + height * y) for x, y in line]
        for start, end in zip(points, points[1:]):
            rule(image, start, end, pen)
    return image


def drawn(digit, height=40, pen=4, page=(70, 60), corner=(10, 10)):
    return pen_lines(MARKS[str(digit)], height, pen, page, corner)


def number(text, pace=1.0, pen=4, climb=0.0):
    """Lines of marks 40 high and `pace` heights apart, with a margin of 30."""
    rows = text.split("\n")
    lines = [
        [(x + pace * across, y + 1.5 * down + climb * across) for x, y in line]
        for down, row in enumerate(rows)
        for across, mark in enumerate(row)
        for line in MARKS[mark]
    ]
    count = max(map(len, rows))
    page = (int(100 + 40 * pace * (count - 1)), int(40 + 60 * len(rows) + 40 * climb * count))
    return pen_lines(lines, 40, pen, page, (30, 30))


def on_paper(ink, light, noise=0.0, strength=0.8, specks=0):
    """Dark ink under `light`, a function of the place on the page."""
    rng = random.Random(1)
    h, w = len(ink), len(ink[0])
    image = [
        [light(x / w, y / h) * (1 - strength * ink[y][x]) + rng.gauss(0, noise) for x in range(w)]
        for y in range(h)
    ]
    for _ in range(specks):
        image[rng.randrange(h)][rng.randrange(w)] = 0.0
    return image


def cropped(image):
    for _ in range(2):
        inked = [y for y, row in enumerate(image) if any(row)]
        image = [list(line) for line in zip(*image[inked[0] : inked[-1] + 1])]
    return image
