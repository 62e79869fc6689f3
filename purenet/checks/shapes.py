"""The sizes of a network, its layers and its weights."""

from __future__ import annotations

from .arguments import as_list, check_count, check_name, check_numbers, check_rows, is_sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from .types import Data, Matrix, Row, Rows, Shape, Vector

MAX_PARAMETERS = 10_000_000
MAX_PATCH_ENTRIES = 20_000_000


def size_of(shape: Shape) -> int:
    """How many numbers an example of this shape has."""
    return shape[0] * size_of(shape[1:]) if shape else 1


def check_input_shape(shape: Any) -> Shape:
    if shape is None:
        raise TypeError(
            "Sequential needs input_shape: the length of a row, or (height, width, channels)"
        )
    sizes = as_list(shape, "input_shape") if is_sequence(shape) else [shape]
    if not 1 <= len(sizes) <= 3:
        raise ValueError(f"input_shape must be a number or (height, width, channels), not {shape}")
    return tuple([check_count(n, "input_shape") for n in sizes] + [1] * (len(sizes) == 2))


def check_sizes(values: Any) -> list[int]:
    """The number of units in each layer, inputs first."""
    sizes = [check_count(n, "a layer's size") for n in as_list(values, "sizes")]
    if len(sizes) < 2:
        raise ValueError(f"sizes needs the inputs and the outputs, as in [4, 8, 3], not {sizes}")
    check_parameters(sum([(n + 1) * m for n, m in zip(sizes, sizes[1:])]))
    return sizes


def check_shapes(weights: list[Matrix], biases: list[Vector]) -> list[int]:
    """The layer sizes of a network whose weights and biases fit together."""
    if not weights or len(weights) != len(biases):
        raise ValueError(
            f"got {len(weights)} weight matrices and {len(biases)} bias vectors: "
            "give one of each for every layer"
        )
    sizes = [len(weights[0])] + [len(b) for b in biases]
    for layer, w in enumerate(weights):
        if len(w) != sizes[layer] or set(map(len, w)) != {sizes[layer + 1]}:
            raise ValueError(
                f"weights[{layer}] does not fit the biases and the layer before it: it needs a row "
                f"for each input and {sizes[layer + 1]} numbers in a row, one for each unit "
                "(transpose PyTorch's matrices)"
            )
    return sizes


def check_parameters(count: int) -> None:
    if count > MAX_PARAMETERS:
        raise ValueError(
            f"the layers make {count:,} parameters, past the limit of {MAX_PARAMETERS:,}: "
            "use fewer or smaller layers"
        )


def check_flat(shape: tuple[int, ...]) -> int:
    if len(shape) > 1:
        raise ValueError(f"it needs a flat row, not an image of shape {shape}: put Flatten() first")
    return shape[0]


def check_image(shape: Shape, side: int, padding: str) -> Shape:
    """An image's shape, which a window of this side fits."""
    if len(shape) != 3:
        raise ValueError(
            f"it needs an image, not a flat row of {shape[0]}: put it before Flatten and "
            "Dense, and give input_shape=(height, width, channels)"
        )
    if check_name(padding, "padding", ("valid", "same")) == "valid" and side > min(shape[:2]):
        raise ValueError(
            f"a window of {side}x{side} does not fit its {shape[0]}x{shape[1]} input: "
            "use a smaller window, or fewer layers that shrink the image"
        )
    return shape


def check_window_count(entries: int) -> None:
    if entries > MAX_PATCH_ENTRIES:
        raise ValueError(
            f"its windows hold over {MAX_PATCH_ENTRIES:,} numbers for each image: "
            "use smaller images or windows, or a longer stride"
        )


def check_result(layer: Any, method: str, result: Any, like: Any, width: int = 0) -> Any:
    """What a layer's method gave must be shaped `like` this: zip would cut it short in silence."""
    if layer.connected and isinstance(like, list) and like:
        width = width or len(like[0])
        is_rows = is_sequence(result) and len(result) == len(like) and is_sequence(result[-1])
        if not (is_rows and len(result[-1]) == width):
            name = f"{type(layer).__name__}.{method}"
            raise ValueError(f"{name} must give {len(like)} rows of {width}: see docs/library.md")
    return result


def check_output(layer: Any, x: Rows, output: Any) -> Any:
    before, after = layer.connected or ((), ())
    return check_result(layer, "forward", output, x, size_of(after) * (before != after))


def check_pair(layer: Any, pair: Any) -> Any:
    """What `gradients` gave."""
    if not layer.connected:
        return pair
    if not (len(pair or ()) == 2 and len(pair[1]) == len(layer.b)):
        raise ValueError(f"{type(layer).__name__}.gradients must give (dw, db), shaped as w and b")
    return check_result(layer, "gradients", pair[0], layer.w), pair[1]


def check_connect(layer: Any, shape: Any) -> Shape:
    """What `connect` gave, and the weights that it set."""
    if not is_sequence(shape) or (len(layer.w) and not is_sequence(layer.w[0])):
        raise ValueError("connect must return a shape, such as (8,), and any w must be rows")
    return tuple(shape)


def float_parameters(weights: Data, biases: Data) -> tuple[list[Matrix], list[Vector]]:
    """A copy of a network's weights and biases, as finite floats."""
    w = [as_list(m, f"weights[{i}]") for i, m in enumerate(as_list(weights, "weights"))]
    w = [as_floats(m and check_rows(m, f"weights[{i}]")) for i, m in enumerate(w)]
    b = [check_numbers(v, f"biases[{i}]") for i, v in enumerate(as_list(biases, "biases"))]
    return w, as_floats(b)


def as_floats(rows: Matrix) -> Matrix:
    return [list(map(float, row)) for row in rows]


def check_one_each(values: Any, count: int) -> list[Any]:
    """A network's weights, or its biases."""
    each = as_list(values, "weights")
    if len(each) != count:
        raise ValueError(f"{count} layers learn, not {len(each)}: give {count}")
    return each


def check_fit(pairs: Iterable[tuple[Rows, Row]], shapes: list[Shape]) -> None:
    """Each layer's (w, b) against its rows and columns of weights and its count of biases."""
    for i, ((w, b), (k, n, units)) in enumerate(zip(pairs, shapes)):
        if isinstance(w, list) and (len(w) != k or set(map(len, w)) - {n}):
            raise ValueError(f"weights[{i}] must have {k} rows of {n} numbers")
        if len(b) != units:
            raise ValueError(f"biases[{i}] must have {units} numbers")
