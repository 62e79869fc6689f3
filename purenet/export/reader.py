"""What an exported digit reader adds to its network, which it calls as `outputs_for`."""

from __future__ import annotations

from ..digits import DigitReader
from ..saving.entries import plain_copy

READER = '''
READING = Reading(SETTINGS, CLASSES, outputs_for)

def read(image):
    """The digits in an image: a line of text for each line, and ? for what is unsure."""
    return marks_text(READING.marks(image, "the image"))

def predict_proba(rows):
    """For each image of one digit (rows of greys, or a flat square row), the probabilities."""
    return READING.probabilities(rows)

def predict(rows):
    """The digit in each image."""
    return [CLASSES[argmax(row)] for row in predict_proba(rows)]
'''


def reader_code(reader: DigitReader) -> tuple[dict[str, object], str]:
    """The constants by name, and the code that uses them."""
    return {"SETTINGS": plain_copy(reader.settings), "CLASSES": list(reader.classes_)}, READER
