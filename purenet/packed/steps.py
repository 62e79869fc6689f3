"""A network's steps, wrapped so that each gets the kind of matrix that it can work on."""

from __future__ import annotations

from ..checks.shapes import check_output, check_pair, check_result
from .floats import Floats
from .lanes import Lanes
from .packing import float_lanes
from .words import CAN_PACK, HAS_COMPRESS, HAS_LIBRARY, SUMPROD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..checks.types import Rows, Vector

    Step = Any  # a layer of the book, or one of the wrappers here
    BuiltIn = tuple[type, ...]  # the book's classes of layers

HAVE_PRODUCTS = ("Dense", "Conv2D")
STEEPEST = {"Sigmoid": 0.25, "Tanh": 1.0, "Softmax": 1.0}  # these work on floats, entry by entry
LEAST_WORK = 1100 if SUMPROD else 550  # sumprod makes floats twice as quick
FEWEST_USES = 8


def kind_of(step: Step, built_in: BuiltIn) -> str:
    """The name of a built-in layer's class. A layer of the user's own has none."""
    return type(step).__name__ if type(step) in built_in else ""


class Trusted:
    """A built-in step, the shapes of whose results need no checking."""

    connected = None

    def __init__(self, step: Step) -> None:
        self.step, self.learns = step, step.learns
        self.forward, self.backward = step.forward, step.backward

    def gradients(self, x: Lanes, d: Lanes) -> Any:
        return self.step.gradients(x, d)


class InFloats:
    """A Dense or Conv2D layer whose products are the tuned ones."""

    connected = None

    def __init__(self, step: Step) -> None:
        self.step, self.learns = step, step.learns

    def forward(self, x: Rows) -> Any:
        return self.step.forward(Floats(x))

    def backward(self, x: Rows, z: Rows, dz: Rows) -> Any:
        return self.step.backward(x, z, Floats(dz))

    def gradients(self, x: Rows, dz: Rows) -> Any:
        return self.step.gradients(Floats(x), dz)


def in_floats(steps: list[Step], built_in: BuiltIn) -> list[Step]:
    if not (CAN_PACK and HAS_COMPRESS and (HAS_LIBRARY or SUMPROD)):
        return steps
    pairs = [(step, kind_of(step, built_in)) for step in steps]
    return [
        InFloats(s) if kind in HAVE_PRODUCTS else Trusted(s) if kind else s for s, kind in pairs
    ]


class OnLists:
    """A step that has no twins. It gets real lists, and its results are packed again."""

    connected = None

    def __init__(self, step: Step, slope: float) -> None:
        self.step, self.learns, self.slope = step, step.learns, slope

    def forward(self, x: Lanes) -> Lanes:
        self.x = x.floats()
        self.output = check_output(self.step, self.x, self.step.forward(self.x))
        result = float_lanes(self.output, x.layout)
        result.variance += self.slope**2 * x.variance
        return result

    def backward(self, x: Lanes, output: Lanes, d: Lanes) -> Lanes:
        dx = self.step.backward(self.x, self.output, d.floats())
        return float_lanes(check_result(self.step, "backward", dx, self.x), d.layout)

    def gradients(self, x: Lanes, d: Lanes) -> Any:
        return check_pair(self.step, self.step.gradients(self.x, d.floats()))


class ListGradients(Trusted):
    """A step in lanes, for an optimizer that goes through the weights one by one."""

    def gradients(self, x: Lanes, d: Lanes) -> tuple[Rows, Vector]:
        dw, db = self.step.gradients(x, d)
        return dw.floats(), db


class Exit:
    """The last step, from lanes to the lists that a loss reads. It notes how noisy they are."""

    connected = None

    def learns(self, frozen: bool) -> bool:
        return False

    def forward(self, x: Lanes) -> Rows:
        self.noise, self.outputs = x.variance**0.5, x.floats()
        return self.outputs

    def backward(self, x: Lanes, output: Rows, d: Rows) -> Lanes:
        return float_lanes(d, x.layout, is_factor=True)


def in_lanes(steps: list[Step], built_in: BuiltIn, list_gradients: bool) -> list[Step]:
    result: list[Step] = []
    for step in steps:
        kind = kind_of(step, built_in)
        if not kind or kind in STEEPEST:
            result.append(OnLists(step, STEEPEST.get(kind, 1.0)))
        else:
            result.append(ListGradients(step) if list_gradients else Trusted(step))
    return result + [Exit()]


def lanes_pay(steps: list[Step], built_in: BuiltIn, rows: float, rows_per_packing: float) -> bool:
    """Lanes pay if the average layer has a few hundred multiply-adds to do in a batch, beyond two
    for each number that goes in or out; and if weights are used a few times for each packing."""
    products = products_of(steps, built_in)
    spare = rows * sum([m * (k * n - 2 * (k + n)) for m, k, n in products])
    uses = sum([(m * rows_per_packing - FEWEST_USES) * k * n for m, k, n in products])
    return CAN_PACK and spare > LEAST_WORK * len(products) and uses >= 0


def products_of(steps: list[Step], built_in: BuiltIn) -> list[tuple[int, int, int]]:
    """For one row, the (m, k, n) of each layer's product."""
    return [
        (len(step.windows.places) if hasattr(step, "windows") else 1, len(step.w), step.units)
        for step in steps
        if kind_of(step, built_in) in HAVE_PRODUCTS
    ]
