"""A saved model, set up as the options of `predict` or `evaluate` ask."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from ..files import load_model
from .new_rows import set_threshold


def open_model(args: Namespace) -> Any:
    model = load_model(args.model)
    set_threshold(model, args.threshold)
    net = getattr(model, "net_", None) or getattr(model, "net", model)  # an estimator's, a reader's
    net.fast = not args.plain
    return model
