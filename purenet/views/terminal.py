"""The terminal: colour and block characters where they work, plain ASCII everywhere else."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

BOLD, DIM, RED, GREEN, CYAN = "1", "2", "31", "32", "36"  # all legible on light and on dark
WIDTH = 79


def printable(text: str) -> str:
    """Text from a user's file, with anything that could steer a terminal spelled out."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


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


class Screen:
    """Prints to a stream, or nowhere if there is none. `notes` collects what was decided."""

    def __init__(self, stream: TextIO | None) -> None:
        self.stream = stream
        self.live = stream is not None and stream.isatty()
        self.fancy = stream is not None and self.live and supports_blocks(stream)
        self.notes: list[str] = []
        self.bar_shown_at = 0.0

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.fancy and style else text

    def show(self, *lines: str) -> None:
        """Print lines that we made ourselves, in place of the progress bar."""
        if self.stream:
            wipe = "\r" + " " * WIDTH + "\r" if self.bar_shown_at else ""
            self.bar_shown_at = 0.0
            print(wipe + "\n".join(line.rstrip() for line in lines), file=self.stream, flush=True)

    def say(self, text: str, style: str = "") -> None:
        """Print a sentence, which may quote the user's text, wrapped to the width."""
        lines = [""]
        for word in printable(text).split(" "):
            if lines[-1].strip() and len(lines[-1]) + len(word) > WIDTH:
                lines.append("  ")
            lines[-1] += word + " "
        self.show(*(self.paint(line.rstrip(), style) for line in lines))

    def heading(self, text: str) -> None:
        self.show("")
        self.say(text, BOLD)

    def note(self, text: str) -> None:
        self.notes.append(text)
        self.say(text)

    def table(self, rows: Sequence[Sequence[str]]) -> None:
        """Names on the left, figures aligned on the right, under a header row."""
        widths = [max(map(len, column)) for column in zip(*rows)]
        lines = [
            "  ".join(["", row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
            for row in rows
        ]
        self.show(self.paint(lines[0], DIM), *lines[1:])

    def bar(self, label: str, share: float, detail: str = "") -> None:
        """Redraw the progress bar, at most twenty times a second. A pipe gets none."""
        if self.stream and self.live and time.monotonic() - self.bar_shown_at > 0.05:
            self.bar_shown_at = time.monotonic()
            full, empty = "━─" if self.fancy else "#."
            done = round(30 * share)
            bar = self.paint(full * done, CYAN) + self.paint(empty * (30 - done), DIM)
            self.stream.write(f"\r  {label:<14} {bar} {share:4.0%}  {detail:<22}")
            self.stream.flush()
