"""What an exported estimator adds to its network, which it calls as `outputs_for`."""

from __future__ import annotations

from ..saving.entries import plain_copy
from ..tables.models.estimators import Classifier, Regressor

BLANKED = "without_missing(rows, DECLARED)"

OUTPUTS = """
def outputs_of(columns):
    width = sum(map(input_count, COLUMNS))
    return [outputs_for([dense_row(row, width)])[0] for row in input_rows(columns, width)]
"""

CLASSIFIER = '''
def predict_proba(rows):
    """For each row (a dict by column name, or a list), a probability for each of CLASSES."""
    return outputs_of(encode_columns(COLUMNS, {rows}))

def predict(rows):
    """The label for each row."""
    return decode_labels(CLASSES, predict_proba(rows), THRESHOLD)
'''

REGRESSOR = '''
def predict(rows):
    """The value for each row (a dict by column name, or a list)."""
    columns = encode_columns(COLUMNS, {rows})
    return decode_values(TARGETS, outputs_of(columns), columns)
'''


def estimator_code(model: Classifier | Regressor) -> tuple[dict[str, object], str]:
    """The constants by name, and the code that uses them."""
    constants: dict[str, object] = {"COLUMNS": model.columns_}
    if isinstance(model, Regressor):
        constants["TARGETS"], code = model.targets_, REGRESSOR
    else:
        constants.update(CLASSES=model.labels_, THRESHOLD=model.cutoff())
        code = CLASSIFIER
    if model.missing:
        constants["DECLARED"] = model.missing
    return plain_copy(constants), OUTPUTS + code.format(rows=BLANKED if model.missing else "rows")
