"""The trials of lab 6."""

from __future__ import annotations

from collections.abc import Iterator

from ... import matrix
from ...convolution import Conv2D, Windows
from ..solutions.lab1 import Matrix
from ..trials import Step, Trial
from .inputs import numbers

PLACE = "A place is y * side + x, with the image's side and not the window's size."
AS_GIVEN = "Take the windows, and the places in each, in the order that they are given."


def windows_of(side: int, size: int, stride: int) -> Windows:
    return Windows((side, side, 1), size, stride, "valid")


def window_places() -> Iterator[Trial]:
    for (side, size, stride), hint in [
        ((2, 2, 1), "The last window starts at side - size, so range must stop one after that."),
        ((2, 1, 1), "The windows go left to right first, and then down."),
        ((3, 2, 1), PLACE),
        ((4, 2, 2), "Windows start `stride` apart, both ways. Pixels within one are 1 apart."),
        ((5, 2, 2), "Leave out a window that would hang over the edge."),
        ((13, 4, 3), "Take every window that fits, however large the image and the window are."),
    ]:
        places = windows_of(side, size, stride).places
        turned = [[p % side * side + p // side for p in window] for window in places]
        narrow = [[p // side * size + p % side for p in window] for window in places]
        mistakes = [
            (turned, "x and y are swapped: go along a row first, and then down."),
            (narrow, PLACE),
        ]
        yield Trial(f"window_places{side, size, stride}", places, hint, mistakes)


def patches() -> Iterator[Trial]:
    for m, windows, hint in [
        (1, windows_of(2, 2, 1), "A patch is [image[place] for place in window]."),
        (1, windows_of(3, 2, 1), "Return one flat list of patches, a row for each window."),
        (2, windows_of(2, 1, 1), "All of the first image's patches come before the second's."),
        (5, windows_of(3, 2, 1), "Go through every image, however many there are."),
    ]:
        x = numbers(m, windows.size)
        yield Trial(f"patches({x}, {windows.places})", matrix.patches(x, windows), hint)
    yield Trial("patches([[10, 20, 30]], [[2, 1], [0, 1]])", [[30, 20], [10, 20]], AS_GIVEN)


def add_patches() -> Iterator[Trial]:
    for m, windows, hint in [
        (1, windows_of(2, 2, 1), "Return a matrix, with a row of `pixels` numbers for each image."),
        (1, windows_of(3, 2, 1), "Where windows overlap, add: use += and not =."),
        (2, windows_of(2, 1, 1), "Each image needs its own row of zeros, and its own patches."),
        (5, windows_of(3, 2, 1), "Row p is window p % len(windows) of image p // len(windows)."),
    ]:
        d = numbers(m * len(windows.places), len(windows.places[0]))
        code = f"add_patches({d}, {windows.places}, {windows.size})"
        yield Trial(code, matrix.add_patches(d, windows), hint)
    yield Trial("add_patches([[1, 2], [30, 40]], [[2, 1], [0, 1]], 4)", [[30, 42, 1, 0]], AS_GIVEN)


def convolutions() -> Iterator[tuple[str, Conv2D, Matrix, Matrix]]:
    """The lines that make the student's layer and its x; the engine's layer; x; and a dZ."""
    for m, side, filters, stride in [
        (1, 2, 1, 1),
        (1, 3, 1, 1),
        (2, 3, 2, 1),
        (1, 5, 1, 2),
        (4, 3, 5, 1),
    ]:
        layer, x = Conv2D(filters, 2, stride=stride), numbers(m, side * side, 20)
        down, across, _ = layer.connect((side, side, 1))
        layer.w, layer.b = numbers(4, filters), numbers(1, filters, 10)[0]
        code = (
            f"layer = Convolution(side={side}, size=2, filters={filters}, stride={stride})\n"
            f"layer.w, layer.b = {layer.w}, {layer.b}\nx = {x}\n"
        )
        yield code, layer, x, numbers(m, down * across * filters, 30)


def forward() -> Iterator[Trial]:
    for code, layer, x, _ in convolutions():
        z = layer.forward(x)
        hint = "Call Dense.forward(self, patches(x, self.windows)), and reshape what it gives."
        unjoined = [(matrix.reshaped(z, layer.units), "Reshape that into rows of self.outputs.")]
        yield Trial(code + "layer.forward(x)", z, hint, unjoined)


def gradients() -> Iterator[Trial]:
    for code, layer, x, dz in convolutions():
        hint = "Give Dense.gradients the patches of x, and reshaped(dz, self.filters)."
        yield Trial(code + f"layer.gradients(x, {dz})", layer.gradients(x, dz), hint)


def backward() -> Iterator[Trial]:
    for code, layer, x, dz in convolutions():
        hint = "Give Dense.backward reshaped(dz, self.filters), and give add_patches its result."
        code += f"layer.backward(x, layer.forward(x), {dz})"
        yield Trial(code, layer.backward(x, layer.forward(x), dz), hint)


STEPS: list[Step] = [
    ("window_places", window_places),
    ("patches", patches),
    ("add_patches", add_patches),
    ("Convolution.forward", forward),
    ("Convolution.gradients", gradients),
    ("Convolution.backward", backward),
]
