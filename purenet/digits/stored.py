"""A reader's part of a saved model: everything but the network."""

from __future__ import annotations

from ..support.entries import entry, plain_copy
from .reader import DigitReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..network import MLP


def reader_entries(reader: DigitReader) -> dict[str, Any]:
    return {"kind": "digit_reader", "settings": reader.settings, "about": reader.about}


def stored_reader(data: dict[str, Any], net: MLP) -> DigitReader:
    reader = DigitReader(net, entry(data, "settings", dict))
    reader.about = plain_copy(entry(data, "about", dict))
    return reader
