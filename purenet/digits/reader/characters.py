"""The characters of a page in reading order, with the spaces and signs between them."""

from __future__ import annotations

from ..page.cutting import cut_line
from ..page.pieces import Piece, gap_across, gap_down, join_pieces
from ..page.text_lines import Line, arrange_lines, starts_a_number
from .scorer import score_run
from .search import read_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..page.writing import Writing
    from .search import Classify, Run

    Character = tuple[Piece, str, bool]  # its ink, the text before it, and whether it is in doubt

SIGN_TEXTS = ("", "-", ".", ",", "-.", "-,")


def page_characters(writing: Writing, classify: Classify) -> list[Character]:
    characters: list[Character] = []
    lines = page_lines(writing, classify)
    if len(lines) > 2 and is_sideways(writing.pieces[:8], classify):
        raise ValueError("seems to lie on its side: turn it upright")
    for line in lines:
        runs = read_line(line, classify)
        places = [i for i, run in enumerate(runs) if is_shown(run, line)]
        starts = starts_a_number([runs[i].ink for i in places]) if places else []
        for i, last, is_new in zip(places, [-1] + places, starts):
            space = " " * is_new if last >= 0 else "\n" * bool(characters)
            sign, is_unsure = sign_before(runs[i], runs[last + 1 : i], line)
            is_unsure = is_unsure or runs[i].kind != "digit" or bool(runs[i].rivals)
            characters.append((runs[i].ink, space + sign, is_unsure))
    return characters


def sign_before(digit: Run, between: list[Run], line: Line) -> tuple[str, bool]:
    """The sign among the runs in front of a digit, and whether it is in doubt."""
    near = [run for run in between if gap_across(run.ink, digit.ink) < line.height]
    text = "".join([run.kind for run in near if run.kind != "noise"])
    if text not in SIGN_TEXTS:
        return "", True
    return text, any(rival in (".", "-", "noise") for run in near for rival in run.rivals)


def is_shown(run: Run, line: Line) -> bool:
    """Ink of the digits' size is passed over only if it is clearly a sign or noise."""
    may_be_digit = any(isinstance(rival, int) for rival in run.rivals)
    return run.kind in ("digit", "fraction") or (
        may_be_digit and run.ink.height > 0.4 * line.height
    )


def page_lines(writing: Writing, classify: Classify) -> list[Line]:
    size = (writing.sheet.height, writing.sheet.width)
    lines: list[Line] = []
    for pieces in arrange_lines(writing.pieces):
        if lines and are_halves(lines[-1].pieces, pieces, size, classify):
            pieces = lines.pop().pieces + pieces
        lines.append(Line(pieces, size))
    return lines


def are_halves(
    upper: list[Piece], lower: list[Piece], size: tuple[int, int], classify: Classify
) -> bool:
    """Do two short lines, one just above the other, read better as one broken digit?"""
    a, b = join_pieces(upper), join_pieces(lower)
    height = b.bottom - a.top
    if max(gap_down(a, b), gap_across(a, b)) > height / 4 or max(a.width, b.width) > 1.5 * height:
        return False
    scores = []
    for pieces in (upper, lower, upper + lower):
        line = Line(pieces, size)
        chance = score_run(line, cut_line(line, pieces), 0, len(pieces))["digit"]
        scores.append(chance * max(classify(join_pieces(pieces))))
    return scores[2] > max(0.2, 0.8 * scores[0] * scores[1])


def is_sideways(pieces: list[Piece], classify: Classify) -> bool:
    """Is the reader far surer of the pieces after a quarter turn?

    The user is asked to turn the page, as 86096 turned the wrong way is a clear 96098.
    """
    pieces = [piece for piece in pieces if piece.length > pieces[0].length / 2]
    if sum([piece.height < piece.width < 4 * piece.height for piece in pieces]) < max(
        3, 0.6 * len(pieces)
    ):
        return False
    turns = [[Piece([(w * x, -w * y, t) for y, x, t in a.cells]) for a in pieces] for w in (1, -1)]
    doubts = [sum([1 - max(classify(piece)) for piece in each]) for each in [pieces] + turns]
    return min(doubts[1:]) < min(doubts[0] / 2, 0.25 * len(pieces))
