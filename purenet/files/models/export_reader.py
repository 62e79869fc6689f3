"""What an exported digit reader adds to its network, which it calls as `outputs_for`."""

from __future__ import annotations

from typing import Any

from ...digits import DigitReader
from ...support.entries import plain_copy

READER = '''
def predict_proba(rows):
    """For each image (rows of greys, or one flat square row), the probability of each digit."""
    return outputs_for(images_to_features(SETTINGS, rows))

def predict(rows):
    """The digit in each image."""
    return [argmax(row) for row in predict_proba(rows)]
'''


def reader_code(reader: DigitReader) -> tuple[dict[str, Any], str]:
    """The constants by name, and the code that uses them."""
    return {"SETTINGS": plain_copy(reader.settings)}, READER
