"""The scorer: a small network that says what a run of fragments is, but not which digit.

It sees the run's shape, and its size and place in the line. It learned from rendered lines alone
(scorer_training.py). Its weights come with purenet and serve every reader, so that no reader has
to train it or save it.
"""

from __future__ import annotations

from math import log

from ...activations import softmax
from ...matrix import add_row, product
from ..features import direction_maps
from ..page.cutting import run_ink, run_pieces
from ..page.normalize import frame_upright, ink_moments
from ..page.pieces import gap_across, gap_down, ink_distance
from .scorer_weights import SCORER_LAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..page.cutting import Fragment
    from ..page.grids import Grid
    from ..page.pieces import Piece
    from ..page.text_lines import Line

# "wrong" is part of a character, or parts of several. "noise" is specks, box edges and the like.
RUN_KINDS = ("wrong", "digit", "letter", "fraction", "noise", ".", ",", "-")
ZERO_WEIGHT = 83  # the code of the character that stands for 0; its neighbours are a step apart
SCORER: list[tuple[Grid, list[float]]] = []  # each layer's weights and biases, once they are needed


def score_run(line: Line, fragments: list[Fragment], start: int, end: int) -> dict[str, float]:
    return kind_chances(run_features(line, fragments, start, end))


def kind_chances(row: list[float]) -> dict[str, float]:
    """The probability of each kind, for a run with these features."""
    if not SCORER:
        SCORER.extend([(unpack_weights(units), biases) for units, biases in SCORER_LAYERS])
    for weights, biases in SCORER:
        sums = add_row(product([row], weights), biases)[0]
        row = [max(0.0, total) for total in sums]
    return dict(zip(RUN_KINDS, softmax(list(sums))))


def unpack_weights(units: list[tuple[float, str]]) -> Grid:
    levels = [[step * (code - ZERO_WEIGHT) for code in range(127)] for step, _ in units]
    rows = zip(*[text for _, text in units])
    return [[level[ord(letter)] for level, letter in zip(levels, row)] for row in rows]


def run_features(line: Line, fragments: list[Fragment], start: int, end: int) -> list[float]:
    """Lengths are in the line's heights."""
    run, height = fragments[start:end], line.height
    ink = run_ink(run)
    grid = ink.grid()
    _, _, slant, wide, high = ink_moments(grid)
    top, bottom = line.top_and_bottom(ink)
    pen = line.pen * line.peak  # the ink in a cut across one stroke
    ratios = [ink.height / height, ink.width / height, 3 * wide / height, 3 * high / height]
    ratios += [ink.mass / pen / height / 2, ink.mass / pen / ink.length, 8 * line.pen / height]
    ratios += [(ink.peak / line.peak) ** 3, wide / high]
    features = [log(ratio) for ratio in ratios] + [2 * slant, 2 * line.slant]
    features += [3 * (ink.top - top) / height, 3 * (ink.bottom - bottom) / height]
    features.append(min(ink.top, line.size[0] - ink.bottom) < 2)  # it runs off the page
    features.append(min(ink.left, line.size[1] - ink.right) < 2)
    features += looseness(run, height)
    own = run_pieces(run)
    sides = [fragments[max(0, start - 8) : start][::-1], fragments[end : end + 8]]
    for facing, others in zip((1, 0), sides):
        rest = [a for a in others if a.piece in own]  # what was cut off on this side
        cut, mass = rest[0].cuts[facing] if rest else 0.0, sum([a.ink.mass for a in rest])
        features += [bool(rest), cut / pen / 2, min(2, mass / pen / height)]
        features += neighbour_features(ink, [a.piece for a in others if a.piece not in own], height)
    features = [max(-3.0, min(3.0, float(value))) for value in features]
    return features + direction_maps(frame_upright(grid, 14, 0.9), 14)


def looseness(run: list[Fragment], height: int) -> list[float]:
    """Is the run in several pieces? Then how far off, and how large, is the second largest?"""
    pieces = run_pieces(run)
    if len(pieces) == 1:
        return [0.0] * 5
    parts = [run_ink([a for a in run if a.piece is piece]) for piece in pieces]
    main, other = sorted(parts, key=lambda part: (-part.mass, part.left))[:2]
    lengths = [ink_distance(main, other), gap_across(main, other), gap_down(main, other)]
    return [len(parts) - 1, 2 * other.mass / main.mass] + [4 * a / height for a in lengths]


def neighbour_features(ink: Piece, pieces: list[Piece], height: int) -> list[float]:
    """Where the next piece on one side lies, specks apart."""
    pieces = [piece for piece in pieces if piece.length > 0.25 * height]
    if not pieces:
        return [0.0] * 5
    near = pieces[0]
    lengths = [gap_across(ink, near), near.top - ink.top, near.bottom - ink.bottom]
    return [1.0, 2 * log(near.height / height)] + [3 * length / height for length in lengths]
