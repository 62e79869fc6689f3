"""The standard streams, made the same on every system."""

from __future__ import annotations

import io
import os
import sys


def prepare_streams() -> None:
    # A stream that the shell closed becomes one that is empty to read, and fails when written.
    for name, mode in [("stdin", "r"), ("stdout", "w"), ("stderr", "w")]:
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.open(os.devnull, os.O_RDONLY), mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # any label survives any console


def output_is_data() -> None:
    """A file or a pipe gets UTF-8 and the same line ends everywhere, whatever the console."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def is_standard_output(path: str) -> bool:
    from ..files.writing import descriptor

    return descriptor(path) == 1


def write_result(text: str) -> None:
    """Print what the command was run for. Unlike a line of commentary, it must arrive."""
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        raise OSError(error.errno, error.strerror, "standard output") from None


def abandon_broken_streams() -> None:
    """Or Python would try once more to flush them as it exits, and complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
