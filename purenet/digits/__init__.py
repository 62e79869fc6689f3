"""Digits to learn from and a reader for real ones.

render/  strokes to pixels: glyphs -> pen -> writer -> handwritten_lines
page/    paper to ink: paper -> ruled_lines -> pieces -> text_lines -> cutting
reader/  ink to answers: scorer -> search -> characters -> marks; and training and teaching
"""

from .reader.digit_reader import DigitReader
from .reader.training import train_reader
from .render.writer import digit_text, make_digits, render_digit

__all__ = ["DigitReader", "digit_text", "make_digits", "render_digit", "train_reader"]
