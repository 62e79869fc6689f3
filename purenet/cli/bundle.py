"""`purenet bundle`: write the library as one Python file."""

from __future__ import annotations

from argparse import Namespace

import purenet

from ..export.bundle import bundle_text
from ..files.writing import check_writable, write_text
from ..views.terminal import Screen


def run(args: Namespace, screen: Screen) -> None:
    if args.output in purenet.__all__:
        raise ValueError(f"name the file first, as in: purenet bundle out.py {args.output}")
    check_writable(args.output, kind="bundle")
    text = bundle_text(args.names, args.fast)
    write_text(args.output, text, "bundle")
    screen.say(f"Wrote {args.output} ({len(text):,} characters).")
