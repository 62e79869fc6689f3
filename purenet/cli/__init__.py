"""The command line: read the arguments, run one command's module, and explain any failure."""

from __future__ import annotations

import gc
import io
import os
import sys
from importlib import import_module

from ..views.terminal import Screen, printable
from .arguments import parse_arguments


def main(argv: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # any label survives any console
    args = parse_arguments(argv)
    if args.command != "draw":
        gc.disable()  # short commands make no cycles, and the collector would walk all the data
    try:
        # With --json, standard output is the result alone; a person may still watch the rest.
        watched = sys.stderr if sys.stderr.isatty() else None
        screen = Screen(watched if args.json else sys.stdout)
        result = import_module(f".{args.command}", __name__).run(args, screen)
        if args.json and result is not None:
            import json

            print(json.dumps(result))
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        sys.exit(130)
    except BrokenPipeError:  # as in `purenet predict ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (ValueError, TypeError, OSError, MemoryError) as error:
        sys.exit(f"purenet: {printable(explain(error))}")
    finally:
        gc.enable()


def explain(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "out of memory: use fewer rows or a smaller network"
    if not isinstance(error, OSError) or not error.filename:
        return str(error)
    remedy = "check the path"
    if isinstance(error, PermissionError):
        remedy = "if it is open in Excel or another program, close it; or check its permissions"
    return f"{error.filename}: {error.strerror}; {remedy}"
