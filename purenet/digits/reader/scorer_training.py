"""Training the scorer: render lines, cut them as a page's are cut, and label the runs.

No user has to run this. After a change to the renderer, the cutting or the features, `python -m
tests.benchmarks.scorer` rewrites scorer_weights.py.
"""

from __future__ import annotations

from ...matrix import add_row, column_sums, product
from ...network import MLP
from ...optimizers import Adam
from ...rng import Rng
from ...training import fit
from ..page.cutting import candidate_runs, cut_line
from ..page.grids import blur_grid
from ..page.pieces import ink_pieces
from ..page.text_lines import Line
from ..render.handwritten_lines import render_line
from .scorer import RUN_KINDS, ZERO_WEIGHT, run_features

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..page.grids import Grid

# Most runs are wrong, and every part of a fraction or of noise is a run: a sample will do.
SHARES_KEPT = {"wrong": 0.2, "fraction": 0.15, "noise": 0.4}


def train_scorer(lines: int = 24_000, epochs: int = 16, seed: int = 0) -> MLP:
    x, y = [], []
    for number in range(lines):
        features, labels = line_examples(Rng(seed, number))
        x += features
        y += labels
    net = MLP([len(x[0]), 64, 32, len(RUN_KINDS)], seed=seed)
    shift = [-total / len(x) for total in column_sums(x)]  # centred inputs learn far better
    optimizer = Adam(0.006, final_rate=0.0, weight_decay=0.05)
    fit(net, add_row(x, shift), y, optimizer=optimizer, epochs=epochs, batch_size=256, seed=seed)
    first = net.layers[0]
    first.b = add_row(product([shift], net.weights[0]), first.b)[0]  # it now takes them uncentred
    return net


def scorer_layers(net: MLP) -> list[tuple[list[tuple[float, str]], list[float]]]:
    """The network as scorer_weights.py holds it, with each weight rounded to one character."""
    layers = []
    for weights, biases in zip(net.weights, net.biases):
        units = []
        for column in zip(*weights):
            step = round(max(map(abs, column)) / (ord("~") - ZERO_WEIGHT), 5) + 1e-5
            text = "".join([chr(ZERO_WEIGHT + round(weight / step)) for weight in column])
            units.append((round(step, 5), text))
        layers.append((units, [round(bias, 3) for bias in biases]))
    return layers


def line_examples(rng: Rng) -> tuple[Grid, list[int]]:
    """The features and kinds of runs from one rendered line."""
    ink, owners, kinds = render_line(rng)
    ink = blur_grid(ink) if rng.random() < 0.5 else ink
    line = Line(ink_pieces(ink, 0.02), (len(ink), len(ink[0])))
    fragments = cut_line(line, [piece for piece in line.pieces if rng.random() < 0.15])
    shares = []  # for each fragment, its ink from each symbol
    for fragment in fragments:
        share = [0.0] * (len(kinds) + 1)
        for y, x, tone in fragment.ink.cells:
            share[owners[y][x]] = share[owners[y][x]] + tone
        shares.append(share[:-1])
    runs = candidate_runs(line, fragments)
    totals: list[float] = list(map(sum, zip(*shares)))
    inks: Grid = [list(map(sum, zip(*shares[start:end]))) for start, end in runs]
    matches = [symbol_matches(held, totals, kinds) for held in inks]
    bests = list(map(max, zip(*matches)))
    features, labels = [], []
    for (start, end), held, match in zip(runs, inks, matches):
        kind = run_kind(held, totals, match, bests, kinds)
        if kind and rng.random() < SHARES_KEPT.get(kind, 1):
            features.append(run_features(line, fragments, start, end))
            labels.append(RUN_KINDS.index(kind))
    return features, labels


def symbol_matches(held: list[float], totals: list[float], kinds: list[str]) -> list[float]:
    """For each symbol, its intersection over union with a run. A join may go with either digit."""
    mass = sum([ink * (0.3 if kind == "join" else 1) for ink, kind in zip(held, kinds)])
    return [ink and ink / (mass + total - min(ink, mass)) for ink, total in zip(held, totals)]


def run_kind(
    held: list[float], totals: list[float], match: list[float], bests: list[float], kinds: list[str]
) -> str:
    """A run is a symbol if no other matches it much better. It is "" if it is a near miss."""
    for kind, names in (("noise", ("noise", "join")), ("fraction", ("fraction",))):
        if sum([ink for ink, name in zip(held, kinds) if name in names]) >= 0.8 * sum(held):
            return kind
    best = match.index(max(match))
    signs = [i for i, kind in enumerate(kinds) if kind in ".,-" and i != best and bests[i] > 0.6]
    if any(held[i] > totals[i] / 2 for i in signs):
        return "wrong"  # a point has so little ink that a digit with it would still match well
    if kinds[best] not in ("noise", "join", "fraction"):
        if match[best] > max(0.6, bests[best] - 0.04):
            return kinds[best]
        if match[best] > max(0.5, bests[best] - 0.12):
            return ""
    return "wrong"
