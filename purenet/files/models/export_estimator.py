"""What an exported estimator adds to its network, which it calls as `outputs_for`."""

from __future__ import annotations

from typing import Any

from ...support.entries import plain_copy
from ...tables.estimators import Classifier, Regressor

CLASSIFIER = '''
def predict_proba(rows):
    """For each row (a dict by column name, or a list), a probability for each of CLASSES."""
    return outputs_for(encode_rows(COLUMNS, rows))

def predict(rows):
    """The label for each row."""
    return decode_labels(CLASSES, predict_proba(rows), THRESHOLD)
'''

REGRESSOR = '''
def predict(rows):
    """The value for each row (a dict by column name, or a list)."""
    return decode_values(TARGETS, outputs_for(encode_rows(COLUMNS, rows)))
'''


def estimator_code(model: Classifier | Regressor) -> tuple[dict[str, Any], str]:
    """The constants by name, and the code that uses them."""
    if isinstance(model, Regressor):
        return plain_copy({"COLUMNS": model.columns_, "TARGETS": model.targets_}), REGRESSOR
    constants = {"COLUMNS": model.columns_, "CLASSES": model.classes_, "THRESHOLD": model.cutoff()}
    return plain_copy(constants), CLASSIFIER
