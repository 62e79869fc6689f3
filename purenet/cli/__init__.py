"""The command line: read the arguments, run one command's module, and explain any failure."""

from __future__ import annotations

import errno
import gc
import sys
from argparse import Namespace
from importlib import import_module

from ..views.terminal import Screen, is_closed_pipe, printable
from .arguments import parse_arguments
from .failures import explain
from .streams import abandon_broken_streams, is_standard_output, prepare_streams, write_result

__all__ = ["explain", "main"]


def main(argv: list[str] | None = None) -> None:
    prepare_streams()
    try:
        run(parse_arguments(argv))
    except KeyboardInterrupt:
        Screen(sys.stderr).show("", "Stopped.")
        sys.exit(130)
    except (ValueError, TypeError, OSError, MemoryError) as error:
        if is_closed_pipe(error) and getattr(error, "filename", None) == "standard output":
            sys.exit(1)  # as in `purenet predict ... | head`
        message, aside = f"purenet: {printable(explain(error))}", Screen(sys.stderr)
        sys.exit("\n".join(aside.wrapped(message)) if aside.live else message)
    finally:
        gc.enable()
        abandon_broken_streams()


def run(args: Namespace) -> None:
    if args.command != "draw":
        gc.disable()  # short commands make no cycles, and the collector would walk all the data
    # With --json or /dev/stdout, standard output is the result alone. A person may watch the rest.
    watched = sys.stderr if sys.stderr.isatty() else None
    files = [getattr(args, name, None) for name in ("save", "report", "output")]
    is_taken = args.json or any(map(is_standard_output, filter(None, files)))
    screen = Screen(watched if is_taken else sys.stdout)
    result = import_module(f".{args.command}", __name__).run(args, screen)
    if args.json and result is not None:
        import json

        write_result(json.dumps(result) + "\n")
    if screen.failure and screen.failure.errno in (errno.ENOSPC, errno.EDQUOT):
        raise OSError(errno.ENOSPC, None, "standard output")
