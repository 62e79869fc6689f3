"""Before training on data, look at it. DATA is MNIST's folder."""

from __future__ import annotations

from itertools import combinations
from math import dist

from examples.data import data_path
from purenet.digits import digit_text, make_digits, render_digit
from purenet.files.images.idx import read_idx_split


def show(title: str, pictures: list[list[float]]) -> None:
    """Pictures side by side, at half size."""
    print(f"\n{title}")
    blocks = [[line[::2] for line in digit_text(p).split("\n")[::2]] for p in pictures]
    across = 80 // len(blocks[0][0])
    for start in range(0, len(blocks), across):
        for parts in zip(*blocks[start : start + across]):
            print("".join(parts).rstrip())


folder = data_path(__doc__)
x, y = read_idx_split(folder, "train") if folder else make_digits(100)
by_digit = [[row for row, label in zip(x, y) if label == digit] for digit in range(10)]

show("Forty 8s", by_digit[8][:40])
widths = (0.7, 1.4, 2.1, 2.8)
show(f"One 8 with pens of {widths} pixels", [render_digit(8, thickness=w) for w in widths])

means = [[sum(pixel) / len(rows) for pixel in zip(*rows)] for rows in by_digit]
show("The mean image of each digit", means)
a, b = min(combinations(range(10), 2), key=lambda pair: dist(means[pair[0]], means[pair[1]]))
print(f"\nThe most alike pair: {a} and {b}")

blank = [float(not any(pixel)) for pixel in zip(*means)]
print(f"\n{sum(blank):.0f} of {len(blank)} pixels are blank in every image, marked @:")
print(digit_text(blank))
