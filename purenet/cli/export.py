"""`purenet export`: write a saved model as a Python file."""

from __future__ import annotations

from argparse import Namespace

from ..export.model import export_text
from ..files import load_model
from ..files.writing import check_writable, write_text
from ..views.terminal import Screen


def run(args: Namespace, screen: Screen) -> None:
    check_writable(args.output, [args.model], "export")
    text = export_text(load_model(args.model))
    write_text(args.output, text, "export")
    screen.say(f"Wrote {args.output} ({len(text):,} characters). It defines predict(rows).")
