"""The terminal: colour and block characters where they work, plain ASCII everywhere else."""

from __future__ import annotations

import errno
import os
import time
import unicodedata
from collections.abc import Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

BOLD, DIM, RED, GREEN, CYAN = "1", "2", "31", "32", "36"  # all legible on light and on dark
WIDTH = 79  # at most
# Invisible, but part of spelling: joiners, marks of direction, and the tags in a flag's emoji.
SPELLING = {*"\u200c\u200d\u200e\u200f", *map(chr, range(0xE0020, 0xE0080))}


def printable(text: str) -> str:
    """Text from a user's file, with anything that could steer a terminal spelled out."""

    def is_harmless(c: str) -> bool:
        return c.isprintable() or c == "\n" or c in SPELLING or unicodedata.category(c) == "Zs"

    return "".join(c if is_harmless(c) else ascii(c)[1:-1] for c in text)


def label_text(label: object, limit: int = 24) -> str:
    """A name or label on one line, short enough for a table."""
    text = printable(str(label).replace("\n", "\\n"))
    return text if len(text) <= limit else text[: limit - 2] + ".."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def supports_blocks(stream: TextIO) -> bool:
    old_windows = os.name == "nt" and not {"WT_SESSION", "TERM_PROGRAM"} & set(os.environ)
    unwanted = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or old_windows
    return not unwanted and "utf" in (stream.encoding or "").lower()


def width_of(stream: TextIO) -> int:
    """The room for a line: one less than the terminal has, as some wrap on the last column."""
    try:
        columns = int(os.environ.get("COLUMNS") or os.get_terminal_size(stream.fileno()).columns)
    except (OSError, ValueError):
        columns = 0
    return max(24, min(WIDTH, (columns or 80) - 1))


def is_closed_pipe(error: Exception | None) -> bool:
    """Whether a write failed because its reader has gone. Windows calls that a bad argument."""
    return getattr(error, "errno", None) in (errno.EPIPE, errno.EINVAL)


class Screen:
    """Prints to a stream, or nowhere if there is none. `notes` collects what was decided.

    Commentary is never worth the work that it describes: a failed write is only kept, as `failure`.
    """

    def __init__(self, stream: TextIO | None) -> None:
        self.stream = stream
        self.live = stream is not None and stream.isatty()
        self.fancy = stream is not None and self.live and supports_blocks(stream)
        self.notes: list[str] = []
        self.width, self.bar_shown_at = width_of(stream) if stream else WIDTH, 0.0
        self.failure: OSError | None = None

    def write(self, text: str) -> None:
        if self.stream and not self.failure:
            try:
                self.stream.write(text)
                self.stream.flush()
            except OSError as error:
                self.failure = error

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.fancy and style else text

    def show(self, *lines: str) -> None:
        """Print lines that we made ourselves, in place of the progress bar."""
        wipe = "\r" + " " * self.width + "\r" if self.bar_shown_at else ""
        self.bar_shown_at = 0.0
        if any(len(line) > self.width and "\x1b" not in line for line in lines):
            lines = tuple(line.removeprefix("  ") for line in lines)  # no room for an indent
        self.write(wipe + "\n".join(line.rstrip() for line in lines) + "\n")

    def wrapped(self, text: str, gap: str = " ", indent: str = "  ") -> list[str]:
        """Lines that fit, broken only at a `gap`, so that a file's name stays whole."""
        lines = [""]
        for word in text.split(gap):
            if lines[-1].strip() and len(lines[-1]) + len(word) > self.width:
                lines.append(indent)
            lines[-1] += word + gap
        return [line.rstrip() for line in lines]

    def say(self, text: str, style: str = "") -> None:
        """Print a sentence, which may quote the user's text, wrapped to the width."""
        self.show(*(self.paint(line, style) for line in self.wrapped(printable(text))))

    def heading(self, text: str) -> None:
        self.show("")
        self.say(text, BOLD)

    def note(self, text: str) -> None:
        self.notes.append(text)
        self.say(text)

    def table(self, rows: Sequence[Sequence[str]]) -> None:
        """Names on the left, figures aligned on the right, under a header row.

        Columns that do not fit follow as a table of their own.
        """
        widths = [max(map(len, column)) for column in zip(*rows)]
        count = len(widths)
        while count > 2 and sum(widths[:count]) + 2 * count > self.width:
            count -= 1
        left = max(4, min(widths[0], self.width - 2 - sum(2 + w for w in widths[1:count])))
        lines = [
            "  ".join(
                ["", label_text(name, left).ljust(left), *map(str.rjust, rest, widths[1:count])]
            )
            for name, *rest in rows
        ]
        self.show(self.paint(lines[0], DIM), *lines[1:])
        if count < len(widths):
            self.table([[row[0], *row[count:]] for row in rows])

    def bar(self, label: str, share: float, detail: str = "") -> None:
        """Redraw the progress bar, at most twenty times a second. A pipe gets none."""
        if self.live and time.monotonic() - self.bar_shown_at > 0.05:
            self.bar_shown_at = time.monotonic()
            full, empty = "━─" if self.fancy else "#."
            length = self.width - (23 if self.width < 59 else 51)  # a narrow one has no detail
            done, room = round(length * share), self.width - 23 - length
            bar = self.paint(full * done, CYAN) + self.paint(empty * (length - done), DIM)
            self.write(f"\r  {label[:14]:<14} {bar} {share:4.0%} {detail:<{room}.{room}}")
