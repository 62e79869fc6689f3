"""Minus signs, decimal points and commas: marks too plain for the network, told by their place.

Specks, scraps of printed lines and bits of broken digits look much the same. So a sign must be in
the digits' own pen, stand clear of them, and be the only such mark in its gap.
"""

from __future__ import annotations

from .normalize import ink_moments
from .pieces import gap_across, gap_down, ink_distance, usual_height

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .pieces import Piece

    Sign = tuple[str, Piece, Piece]  # its text, its ink, and the ink that it stands in front of


def find_signs(pieces: list[Piece]) -> list[Sign]:
    height = usual_height(pieces)
    signs = []
    for mark in [piece for piece in pieces if piece.height < 0.5 * height]:
        near = [a for a in pieces if a is not mark and gap_across(a, mark) < 0.8 * height]
        near = [a for a in near if gap_down(a, mark) < 0.3 * height]
        near.sort(key=lambda a: gap_across(a, mark))
        digits = [a for a in near if a.height > 0.65 * height and a.top < mark.top]
        before = [a for a in digits if a.left + a.right < mark.left + mark.right]
        after = [a for a in digits if a not in before]
        is_alone = all(a.height > 0.65 * height or gap_across(a, mark) > 0 for a in near)
        text = sign_text(mark, before[:1] + after[:1]) if after and is_alone else ""
        if text:
            signs.append((text, mark, after[0]))
    followers = [sign[2] for sign in signs]
    return [sign for sign in signs if followers.count(sign[2]) == 1]


def sign_text(mark: Piece, digits: list[Piece]) -> str:
    """What a mark is, if anything, in front of one digit or between two."""
    top = sum([a.top for a in digits]) / len(digits)
    height = sum([a.height for a in digits]) / len(digits)
    is_faint = mark.peak < 0.75 * min([a.peak for a in digits])
    if is_faint or min([ink_distance(a, mark) for a in digits]) < 0.12 * height:
        return ""
    depth = ((mark.top + mark.bottom) / 2 - top) / height
    pen, gap = min([a.pen() for a in digits]), min([gap_across(a, mark) for a in digits])
    is_between = len(digits) == 2
    if mark.height < min(mark.width / 1.7, 0.3 * height):
        highest = 0.3 if is_between else 0.15  # above that, it may be the cap of a 5
        is_placed = highest < depth < 0.75 and gap >= 0
        is_sized = 0.25 < mark.width / height < 1 and mark.pen() > 0.6 * pen
        return "-" if is_placed and is_sized else ""
    is_placed = is_between and 0.68 < depth < 1.25 and gap > -0.1 * height
    if not is_placed or mark.mass < 0.45 * pen * pen * mark.peak:
        return ""
    _, _, _, wide, high = ink_moments(mark.grid())
    return "," if high > 1.5 * wide else "." if wide < 1.5 * high else ""


def sign_before(digit: Piece, signs: list[Sign]) -> str:
    """The sign of the ink that this digit begins with."""
    for text, _, ink in signs:
        if digit.left == ink.left and gap_down(digit, ink) < 0:
            return text
    return ""
