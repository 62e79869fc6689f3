"""Reading up to a limit."""

from __future__ import annotations

from typing import IO, AnyStr

PIECE = 1 << 20


def read_at_most(file: IO[AnyStr], count: int) -> AnyStr:
    """As `file.read(count)`, which on Windows takes that much memory even for a short file."""
    pieces = [file.read(min(count, PIECE))]
    while pieces[-1] and (count := count - len(pieces[-1])):
        pieces.append(file.read(min(count, PIECE)))
    return pieces[0][:0].join(pieces)
