"""Lab 6: a convolution, and your own code reading digits.

A *filter* is a unit that sees only a small square window, and slides over the image with the same
weights. So what it learns in one place serves in all. Chapter 10 of docs/guide.md goes with this
lab.

An image of side×side pixels is one flat row, so the pixel at row y and column x is at the place
y·side + x. These are the places of a 3×3 image, and of its four 2×2 windows:

    0 1 2
    3 4 5        [0, 1, 3, 4]   [1, 2, 4, 5]   [3, 4, 6, 7]   [4, 5, 7, 8]
    6 7 8

The pixels under one window are a *patch*. Make each patch a row of its own, and a convolution is
your Dense layer on those rows, with a unit for each filter.
"""

from __future__ import annotations

import random

from .lab1 import Matrix, Pairs, Vector
from .lab5 import Dense, ReLU, read, train

Windows = list[list[int]]  # for each window, the places under it


def window_places(side: int, size: int, stride: int) -> Windows:
    """Step 1. Return the places under each size×size window of a side×side image.

    The first window is in the top left corner. The next is `stride` pixels to the right, and so
    on while the whole window fits; then start again `stride` pixels lower. Within a window, go
    row by row too. window_places(3, 2, 1) is the four lists at the top of this file.
    """
    starts = range(0, side - size + 1, stride)
    return [
        [y * side + x for y in range(top, top + size) for x in range(left, left + size)]
        for top in starts
        for left in starts
    ]


def patches(x: Matrix, windows: Windows) -> Matrix:
    """Step 2. Return a row for each patch: all the first image's, then the second's, and so on.

    For x = [[10, 20, 30]] and windows = [[0, 1], [1, 2]], that is [[10, 20], [20, 30]].
    """
    return [[image[place] for place in window] for image in x for window in windows]


def add_patches(d_patches: Matrix, windows: Windows, pixels: int) -> Matrix:
    """Step 3. The way back: return a row of `pixels` numbers for each image.

    `d_patches` has len(windows) rows for each image, in the order of step 2. Start each image from
    zeros, and add every entry to the place that it was cut from. A pixel that was in several
    patches reached the loss through each of them, so its gradients add up.

    For [[1, 2], [30, 40]], windows = [[0, 1], [1, 2]] and 3 pixels, that is [[1, 32, 40]].
    """
    images = [[0.0] * pixels for _ in range(len(d_patches) // len(windows))]
    for p, patch in enumerate(d_patches):
        for place, d in zip(windows[p % len(windows)], patch):
            images[p // len(windows)][place] += d
    return images


def reshaped(a: Matrix, width: int) -> Matrix:
    """Written for you: the same entries in the same order, cut into rows of this width."""
    flat = [v for row in a for v in row]
    return [flat[at : at + width] for at in range(0, len(flat), width)]


class Convolution(Dense):
    """self.w has a row for each pixel of a patch, and a column for each filter.

    To use what you wrote in lab 5, call Dense.forward(self, ...) and its like.
    """

    def __init__(self, side: int, size: int, filters: int, stride: int = 1) -> None:
        Dense.__init__(self, size * size, filters)
        self.windows = window_places(side, size, stride)
        self.pixels, self.filters = side * side, filters
        self.outputs = len(self.windows) * filters  # for each image

    def forward(self, x: Matrix) -> Matrix:
        """Step 4. Return a row of self.outputs numbers for each image.

        Dense.forward on the patches gives a row for each patch. `reshaped` can join those into a
        row for each image.
        """
        return reshaped(Dense.forward(self, patches(x, self.windows)), self.outputs)

    def gradients(self, x: Matrix, dz: Matrix) -> tuple[Matrix, Vector]:
        """Step 5. Return (dW, db), by Dense.gradients.

        Both x and dz come with a row for each image, and Dense needs a row for each patch: cut
        x into patches, and reshape dz into rows of self.filters numbers.
        """
        return Dense.gradients(self, patches(x, self.windows), reshaped(dz, self.filters))

    def backward(self, x: Matrix, z: Matrix, dz: Matrix) -> Matrix:
        """Step 6. Return dX, with a row of self.pixels numbers for each image.

        Reshape dz as in step 5. Dense.backward(self, x, z, that) gives the patches' gradient, and
        step 3 puts it back in place.
        """
        d_patches = Dense.backward(self, x, z, reshaped(dz, self.filters))
        return add_patches(d_patches, self.windows, self.pixels)


# The rest is written for you.


def show(images: Matrix, captions: list[str]) -> None:
    """Print 28×28 images side by side. Letters are tall, so every other row will do."""
    for y in range(0, 28, 2):
        rows = [image[y * 28 + 2 : y * 28 + 26] for image in images]
        print(*("".join(" .+#"[min(3, int(4 * v))] for v in row) for row in rows))
    print(*(caption.center(24) for caption in captions))


def main(training: Pairs, testing: Pairs) -> None:
    """Every sum here is done by code that you wrote. Try more filters, or a shorter stride."""
    random.seed(0)
    convolution = Convolution(side=28, size=7, filters=8, stride=3)
    layers = [convolution, ReLU(), Dense(convolution.outputs, 10)]
    train(layers, training, testing, epochs=5, rate=0.2)
    for start in (0, 3):
        pairs = testing[start : start + 3]
        captions = [f"{label}, read as {read(layers, image)}" for image, label in pairs]
        show([image for image, _ in pairs], captions)
