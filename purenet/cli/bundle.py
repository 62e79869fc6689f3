"""`purenet bundle`: write the library as one Python file."""

from __future__ import annotations

from argparse import Namespace

from ..files.models.bundle import bundle_text
from ..files.writing import write_text
from ..views.terminal import Screen


def run(args: Namespace, screen: Screen) -> None:
    text = bundle_text(getattr(args, "names", []))
    write_text(args.output, text)
    screen.say(f"Wrote {args.output} ({len(text):,} characters).")
