"""The whole pure half as one flat file, for hosts that take a single text."""

from __future__ import annotations

import re

from .source import pure_statements, source_text

BUNDLE_HEADER = '"""purenet in one file, made by `purenet bundle`. To change it, edit purenet."""\n'


def bundle_text() -> str:
    text = source_text(pure_statements(keep_summaries=False))
    # Hosts limit the length of a text, and halving the indents saves a tenth.
    return BUNDLE_HEADER + re.sub(r"(?m)^( +)\1", r"\1", text)
