"""Reading one line: of all the ways to group its fragments, take the one that scores best.

A *reading* is a chain of runs that uses each fragment once, and its score is the product of
theirs. Dynamic programming finds the best (Viterbi's method). Adding up the scores of all readings
in the same way, from both ends, gives the probability of each run (the forward-backward method),
and so shows where another reading is nearly as good.
"""

from __future__ import annotations

from math import exp, inf, log

from ..page.cutting import candidate_runs, cut_line, run_ink, with_shared_walls
from .scorer import score_run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ..page.cutting import Fragment
    from ..page.pieces import Piece
    from ..page.text_lines import Line

    Classify = Callable[[Piece], list[float]]  # the reader's probability of each class

CLEAR_DIGIT = 0.995  # a piece that is this surely one digit is not cut, which saves time
CLOSE_RIVAL = 0.6  # as a share of the best reading's probability


class Run:
    """The fragments from `start` to `end`, read as one `kind`. A score is a logarithm."""

    def __init__(self, start: int, end: int, ink: Piece, kind: str, score: float) -> None:
        self.start, self.end, self.ink, self.kind, self.score = start, end, ink, kind, score
        self.meanings: Sequence[tuple[object, float]] = [("." if kind == "," else kind, 1.0)]
        self.probability = 0.0  # that the true reading has this run
        self.rivals: list[object] = []  # other meanings that are nearly as likely


def read_line(line: Line, classify: Classify) -> list[Run]:
    """The runs of the best reading, from left to right."""
    whole = cut_line(line, line.pieces)
    chances = [score_run(line, whole, i, i + 1)["digit"] for i in range(len(whole))]
    fragments = cut_line(line, [a.piece for a, p in zip(whole, chances) if p > CLEAR_DIGIT])
    runs = []
    for start, end in candidate_runs(line, fragments):
        runs += scored_runs(line, fragments, start, end, classify)
    weigh_runs(runs, len(fragments))
    best = best_reading(runs, len(fragments))
    for run in best:
        run.rivals = close_rivals(run, runs, fragments)
    return best


def scored_runs(
    line: Line, fragments: list[Fragment], start: int, end: int, classify: Classify
) -> list[Run]:
    """What these fragments may be together. Any one alone may be noise, so a reading exists.

    A letter is offered to the reader as a digit is: it may doubt it, or have been taught it.
    """
    chances, ink = score_run(line, fragments, start, end), run_ink(fragments[start:end])
    against = (chances.pop("wrong") + 0.01) ** 0.25  # part of the way from chances to odds
    digit, letter, runs = chances.pop("digit"), chances.pop("letter"), []
    if len(line.tall) > 1 and 0.8 < ink.height / line.height < 1.15:
        chances["noise"] /= 50  # ink of the digits' own size is not lightly passed over
    for kind in sorted(chances):
        if chances[kind] > 0.01 or (kind == "noise" and end == start + 1):
            runs.append(Run(start, end, ink, kind, log((chances[kind] + 1e-6) / against)))
    if digit + letter > 0.01:
        classes, walled = classify(ink), with_shared_walls(line, fragments[start:end])
        if digit > 0.2 and walled.mass > 1.1 * ink.mass:
            classes, ink = max(
                [(classes, ink), (classify(walled), walled)], key=lambda a: max(a[0])
            )
        score = log((digit * max(classes) ** 2 + 0.1 * letter) / against)
        runs.append(Run(start, end, ink, "digit", score))
        doubt = 0.45 * letter / (digit + letter)  # the reader must be surer of what looks odd
        runs[-1].meanings = list(enumerate(classes)) + [("letter", doubt)]
    return runs


def best_reading(runs: list[Run], count: int) -> list[Run]:
    best: list[tuple[float, list[Run]]] = [(-inf, []) for _ in range(count + 1)]
    best[0] = (0.0, [])
    for run in runs:  # in the order of their starts
        score, chain = best[run.start]
        if score + run.score > best[run.end][0]:
            best[run.end] = (score + run.score, chain + [run])
    return best[count][1]


def weigh_runs(runs: list[Run], count: int) -> None:
    """Give each run the share of all readings' scores that goes through it."""
    before, after = [0.0] + [-inf] * count, [-inf] * count + [0.0]
    for run in runs:
        before[run.end] = log_of_sum(before[run.end], before[run.start] + run.score)
    for run in runs[::-1]:
        after[run.start] = log_of_sum(after[run.start], after[run.end] + run.score)
    for run in runs:
        run.probability = exp(before[run.start] + run.score + after[run.end] - after[0])


def log_of_sum(a: float, b: float) -> float:
    return max(a, b) + log(1 + exp(-abs(a - b)))


def close_rivals(run: Run, runs: list[Run], fragments: list[Fragment]) -> list[object]:
    """What else this ink may well be. Readings that differ only in a cut's place agree."""
    votes: dict[object, float] = {}
    for other in runs:
        shared = fragments[max(run.start, other.start) : min(run.end, other.end)]
        weight = other.probability * sum([fragment.ink.mass for fragment in shared])
        for meaning, share in other.meanings if shared else []:
            votes[meaning] = votes.get(meaning, 0.0) + weight * share
    own = votes.pop(max(run.meanings, key=lambda pair: pair[1])[0])
    return [meaning for meaning in votes if votes[meaning] > CLOSE_RIVAL * own]
