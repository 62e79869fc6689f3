"""Pictures of what a reader has learned: its first weights, and what its filters find."""

from __future__ import annotations

from ..convolution import Conv2D
from ..digits.features import DIRECTION_CELLS
from ..matrix import transpose
from .pictures import as_ink, colour_pixels, is_colour
from .sheet import Gallery, Picture, doubled, show_sheet
from .terminal import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..checks.types import Row, Vector
    from ..digits import DigitReader
    from ..network import Sequential

MOST_UNITS = 128


def first_weights(net: Sequential) -> list[Picture]:
    """The weights of each unit or filter in the first layer, numbered from 1."""
    return [(weights, str(k)) for k, weights in enumerate(transpose(net.weights[0]), 1)]


def network_galleries(reader: DigitReader, picture: Row, caption: str) -> list[Gallery]:
    """The first layer's weights; and of each convolution, its maps of this picture."""
    net, units = reader.net, first_weights(reader.net)
    scaled = " Each is scaled to its largest value."
    if len(units) > MOST_UNITS:
        scaled += f" These are the first {MOST_UNITS} of {len(units):,}."
    units, effect = units[:MOST_UNITS], "on blue excites it, and on orange quiets it."
    if reader.settings["features"] == "colours":
        note = f"Each looks for the colours that it shows; mid-grey is a weight of zero.{scaled}"
        shown = [(around_half(weights), name) for weights, name in units]
        return [Gallery("First-layer weights", note, shown), *feature_maps(net, picture, caption)]
    if isinstance(net.layers[0], Conv2D):
        note = f"Each filter slides over the image. Ink {effect}{scaled}"
        return [Gallery("Learned filters", note, units, True), *feature_maps(net, picture, caption)]
    note = f"What each unit looks for. Ink {effect}"
    if reader.settings["features"] == "directions":
        units = [(directions_picture(weights), name) for weights, name in units]
        note = (
            "This network sees which way the edges of strokes face. Each unit has eight small maps "
            f"of the image, each placed the way that its edges face. Such an edge {effect}"
        )
    return [Gallery("First-layer weights", note + scaled, units, True)]


def feature_maps(net: Sequential, picture: Row, caption: str) -> list[Gallery]:
    galleries = []
    for k, (layer, (output,)) in enumerate(zip(net.layers, net.layer_outputs([picture])), 1):
        if isinstance(layer, Conv2D):
            maps = [(output[c :: layer.units], str(c + 1)) for c in range(layer.units)]
            note = (
                f"One image ({caption}), then where in it each filter finds its pattern. Each map "
                "is scaled to its largest value, and is blank if the filter finds nothing."
            )
            pictures = [(as_ink(picture), "image"), *maps]
            galleries.append(Gallery(f"Feature maps of layer {k}", note, pictures, True))
    return galleries


def directions_picture(weights: Row) -> Vector:
    """A unit's weights on the eight direction maps, each placed the way that its edges face."""
    side, ways = DIRECTION_CELLS, [7, 3, 6, 1, None, 0, 5, 2, 4]
    maps = [[0.0] * side * side if way is None else weights[way::8] for way in ways]
    cells = range(3 * side)
    return [
        maps[y // side * 3 + x // side][y % side * side + x % side] for y in cells for x in cells
    ]


def show_filters(screen: Screen, net: Sequential) -> None:
    """A convolutional network's first filters, with grey for a weight of zero."""
    if isinstance(net.layers[0], Conv2D):
        screen.heading("Learned filters (the darker or denser, the higher the weight)")
        show_sheet(screen, [(as_greys(weights), name) for weights, name in first_weights(net)])


def as_greys(weights: Row) -> Vector:
    if is_colour(weights):
        weights = [sum(rgb) for rgb in colour_pixels(weights)]
    return doubled(around_half(weights))


def around_half(weights: Row) -> Vector:
    peak = max(map(abs, weights)) or 1.0
    return [0.5 + weight / (2 * peak) for weight in weights]
