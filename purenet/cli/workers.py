"""The workers that a command's options ask for."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable

from ..parallel.workers import Workers


def workers_for(args: Namespace, say: Callable[[str], object]) -> Workers:
    if args.plain and (args.workers or 1) > 1:
        raise ValueError("--plain runs in one process: leave it out, or leave --workers out")
    return Workers(1 if args.plain else args.workers, say)
