"""The reader behind the pad: its lessons, their undoing, and the file that keeps them.

A taught reader's `about["pad"]` holds its `origin`, a checksum of the model that the lessons began
from, and the `lessons` themselves, so that a later pad can go on rehearsing them.
"""

from __future__ import annotations

import json
import os
import time
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ...checks.arguments import check_rows
from ...digits import DigitReader
from ...digits.features import picture_length
from ...files.models import load_model, model_text, save_model
from ...saving.dicts import from_dict
from ...saving.entries import entry, require
from ..terminal import Screen, counted

Drawing = tuple[list[list[float]], list[str]]  # the picture and the label of each mark

MOST_UNDOS = 50
LOCK_SECONDS = 30  # a lock that is held for longer was left by a pad that crashed


class TaughtReader:
    """A `reader` that is saved to `path`, if there is one, after each change."""

    def __init__(self, reader: DigitReader, name: str, path: str | None, screen: Screen) -> None:
        self.reader, self.name, self.path, self.screen = reader, name, path, screen
        self.origin = origin_of(reader)
        self.undos: deque[tuple[str, Drawing]] = deque(maxlen=MOST_UNDOS)  # with the model before
        self.unsaved: list[Drawing] = []
        self.stored = model_text(reader)  # what the file held, when this pad last looked
        self.learned, self.is_saved = 0, True

    def teach(self, drawing: Drawing) -> None:
        self.learn(drawing)
        self.learned += len(drawing[1])
        self.save()

    def learn(self, drawing: Drawing) -> None:
        before = model_text(self.reader)
        self.reader.teach(*drawing)
        taught = [[[round(v, 2) for v in picture], k] for picture, k in self.reader.lessons.taught]
        # Sorted, as their order would spell out the numbers that were drawn.
        self.reader.about["pad"] = {"origin": self.origin, "lessons": sorted(taught)}
        self.undos.append((before, drawing))
        self.unsaved.append(drawing)

    def undo(self) -> list[str]:
        """The labels of the lesson taken back: none, if another pad has since built on it."""
        if not self.undos:
            return []
        before, (_, labels) = self.undos.pop()
        was_unsaved = bool(self.unsaved and self.unsaved.pop())
        restored = with_lessons(from_dict(json.loads(before)))
        self.switch_to(restored)
        self.save()
        if self.reader is not restored and not was_unsaved:
            return []
        self.learned -= len(labels)
        return labels

    def switch_to(self, reader: DigitReader) -> None:
        reader.lessons.rehearsal = self.reader.lessons.rehearsal  # it takes a second to render
        reader.net.fast, self.reader = self.reader.net.fast, reader

    def save(self) -> None:
        if self.path is None:
            return
        try:
            with locked(self.path):
                self.merge(self.path)
                save_model(self.reader, self.path)
        except (OSError, ValueError) as error:
            self.is_saved = False
            self.screen.say(f"Cannot save, but will try again: {error}")
        else:
            self.stored, self.unsaved, self.is_saved = model_text(self.reader), [], True

    def merge(self, path: str) -> None:
        """If another pad has saved since, go on from its model, and teach that what it lacks."""
        theirs = saved_lessons(path, self.origin)
        if theirs and model_text(theirs) != self.stored:
            drawings, self.unsaved, self.stored = self.unsaved, [], model_text(theirs)
            self.switch_to(theirs)
            self.undos.clear()
            for drawing in drawings:
                self.learn(drawing)

    def status(self) -> str:
        lessons = counted(self.learned, "lesson") if self.learned else "No new lessons"
        if not self.is_saved:
            return f"{lessons}, NOT SAVED: see the terminal"
        if not self.learned:
            return lessons
        if self.path is None:
            return f"{lessons}, not kept without --save"
        return f"{lessons}, saved in {os.path.basename(self.path)}"


def load_reader(path: str) -> DigitReader:
    reader = load_model(path)
    if not isinstance(reader, DigitReader):
        raise ValueError(f"{path} does not read images: make one with train --save MODEL")
    if reader.settings["features"] == "colours":
        raise ValueError(f"{path} reads colour photos: use predict, or train --frame drawing")
    try:
        return with_lessons(reader)
    except (TypeError, ValueError):
        raise ValueError(f"the lessons in {path} are damaged: restore a copy") from None


def with_lessons(reader: DigitReader) -> DigitReader:
    """The reader, set to rehearse the lessons that were saved with it."""
    if "pad" in reader.about:
        entry(reader.about["pad"], "origin", int)
        for picture, k in entry(reader.about["pad"], "lessons", list):
            (picture,) = check_rows([picture], "a lesson", picture_length(reader.settings))
            require(isinstance(k, int) and 0 <= k < len(reader.classes_), "a lesson's class")
            reader.lessons.taught.append((picture, k))
    return reader


def origin_of(reader: DigitReader) -> int:
    """A number that tells models apart, and that lessons do not change."""
    if "pad" in reader.about:
        return int(reader.about["pad"]["origin"])
    return zlib.crc32(repr([reader.classes_, reader.net.biases]).encode())


def saved_lessons(path: str, origin: int | None) -> DigitReader | None:
    """The reader in the file, if there is one yet. It must have been taught from `origin`."""
    if not os.path.isfile(path) or not os.path.getsize(path):
        return None
    reader = load_reader(path)
    if origin not in (None, origin_of(reader)):
        raise ValueError(
            f"{path} holds another model, which would be lost: "
            "leave MODEL out to go on from it, or --save under another name"
        )
    return reader


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Pads that share a file take turns. Only one process can succeed in making a folder."""
    lock, deadline = Path(os.path.realpath(path) + ".lock"), time.monotonic() + LOCK_SECONDS
    while time.monotonic() < deadline:
        with suppress(FileExistsError):
            lock.mkdir()
            break
        time.sleep(0.05)
    try:
        yield
    finally:
        with suppress(OSError):
            lock.rmdir()
