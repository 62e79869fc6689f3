"""Pictures of what a reader has learned: its first weights, and what its filters find."""

from __future__ import annotations

from math import isqrt

from ..convolution import Conv2D
from ..digits.features import DIRECTION_CELLS
from ..matrix import transpose
from .pictures import colour_pixels, is_colour
from .sheet import Gallery, Picture, doubled, show_sheet
from .terminal import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..checks.types import Row, Vector
    from ..digits import DigitReader
    from ..network import Sequential

MOST_UNITS = 128
EFFECT = "on blue raises its output, and on orange lowers it."
COLOURS = "It seeks the colours that it shows; mid-grey is a weight of zero."


def first_weights(net: Sequential) -> list[Picture]:
    """The weights of each unit or filter in the first layer, numbered from 1."""
    return [(weights, str(k)) for k, weights in enumerate(transpose(net.weights[0]), 1)]


def network_galleries(reader: DigitReader, picture: Row, caption: str) -> list[Gallery]:
    """The first layer's weights; or each convolution's filters, and their maps of this picture."""
    net = reader.net
    if isinstance(net.layers[0], Conv2D):
        return convolution_galleries(net, picture, caption)
    heading, unit, units = "First-layer weights", "unit", first_weights(net)
    if len(net.weights) == 1:
        heading, unit = "Weights of each class", "class"
        units = [(weights, str(name)) for (weights, _), name in zip(units, reader.classes_)]
    note = f"What each {unit} looks for. Ink {EFFECT}"
    if reader.settings["features"] == "colours":
        note = f"What each {unit} looks for. {COLOURS}"
    if reader.settings["features"] == "directions":
        units = [(directions_picture(weights), name) for weights, name in units]
        note = (
            f"This network sees which way the edges of strokes face. Each {unit} has eight small "
            f"maps of the image, each placed the way that its edges face. Such an edge {EFFECT}"
        )
    note += " Each is scaled to its largest value."
    if len(units) > MOST_UNITS:
        note += f" These are the first {MOST_UNITS} of {len(units):,}."
    shown = [(around_half(w) if is_colour(w) else w, name) for w, name in units[:MOST_UNITS]]
    return [Gallery(heading, note, shown, True)]


def convolution_galleries(net: Sequential, picture: Row, caption: str) -> list[Gallery]:
    galleries: list[Gallery] = []
    weights, made = iter(net.weights), 0  # `made` is the side of the last convolution's maps
    for layer, shape, (output,) in zip(net.layers, net.shapes, net.layer_outputs([picture])):
        if not isinstance(layer, Conv2D):
            continue
        (side, _, channels), filters = shape, transpose(next(weights))
        maps: list[Picture] = [(output[c :: layer.units], str(c + 1)) for c in range(layer.units)]
        if galleries:
            pooled = f", which pooling has shrunk from {made}×{made}" * (side != made)
            note = (
                f"This layer reads the {channels} maps of convolution {len(galleries)}, not the "
                f"image. They are {side}×{side}{pooled}. So each of its {layer.units} filters has "
                f"a patch for each of those maps, tiled here. What lies {EFFECT}"
            )
            filters = [tiled(one, channels) for one in filters]
        else:
            effect = COLOURS if channels > 1 else f"Ink {EFFECT}"
            note = f"This layer reads the image ({caption}), which is {side}×{side}. "
            note += f"Each of its {layer.units} filters slides over that. {effect}"
            filters = [around_half(one) if channels > 1 else one for one in filters]
            maps.insert(0, (picture, "image"))
        made = isqrt(len(output) // layer.units)
        note += " " + maps_note(layer, side, made)
        galleries.append(Gallery(f"Convolution {len(galleries) + 1}", note, maps, True, filters))
    return galleries


def maps_note(layer: Conv2D, side: int, made: int) -> str:
    note = "Under each filter is its map: where it finds its pattern, or blank if nowhere."
    if made < side:
        reasons = [f"moves {layer.stride} places at a time"] * (layer.stride > 1)
        reasons += ["must stay inside the edges"] * (layer.padding == "valid")
        note += (
            f" The maps shrink to {made}×{made}, as a {layer.size}×{layer.size} filter "
            f"{' and '.join(reasons)}."
        )
    return note + " Each picture is scaled to its largest value."


def tiled(weights: Row, channels: int) -> Vector:
    """A filter's patch for each channel, in a square of them with gaps between."""
    size, across = isqrt(len(weights) // channels), 1 + isqrt(channels - 1)
    side = across * (size + 1) - 1
    picture = [0.0] * side * side
    for at, weight in enumerate(weights):
        (y, x), (row, column) = divmod(at // channels, size), divmod(at % channels, across)
        picture[(row * (size + 1) + y) * side + column * (size + 1) + x] = weight
    return picture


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
