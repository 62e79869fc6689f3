"""A reader's part of a saved model: everything but the network."""

from __future__ import annotations

from ..digits.reader.digit_reader import DigitReader
from .entries import entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..network import Sequential


def reader_entries(reader: DigitReader) -> dict[str, Any]:
    return {
        "kind": "digit_reader",
        "settings": reader.settings,
        "classes": reader.classes_,
        "about": reader.about,
    }


def stored_reader(data: dict[str, Any], net: Sequential) -> DigitReader:
    classes = entry(data, "classes", list) if data["version"] > 1 else None
    reader = DigitReader(net, entry(data, "settings", dict), classes)
    reader.about = entry(data, "about", dict)
    return reader
