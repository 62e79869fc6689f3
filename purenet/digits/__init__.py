"""Digits to learn from and a reader for real ones.

glyphs, strays -> pen -> render -> examples            draw them
paper -> ruling -> pieces -> grouping -> cutting       find them on a page
normalize -> features -> marks -> reader               read them
recipes -> training, teaching                          train a reader
"""

from .reader.digit_reader import DigitReader
from .reader.training import train_reader
from .render.writer import digit_text, make_digits, render_digit

__all__ = ["DigitReader", "digit_text", "make_digits", "render_digit", "train_reader"]
