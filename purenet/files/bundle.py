"""The whole pure half as one flat file, for hosts that take a single text."""

from __future__ import annotations

from .source import pure_statements, source_text

BUNDLE_HEADER = '"""purenet in one file, made by `purenet bundle`. To change it, edit purenet."""\n'


def bundle_text() -> str:
    return BUNDLE_HEADER + source_text(pure_statements(keep_summaries=False))
