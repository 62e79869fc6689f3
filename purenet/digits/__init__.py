"""Digits to learn from and a reader for real ones.

glyphs -> pen -> render draw them; paper -> normalize -> features -> reader read them.
"""

from .reader import DigitReader
from .render import digit_text, make_digits, render_digit

__all__ = ["DigitReader", "digit_text", "make_digits", "render_digit"]
