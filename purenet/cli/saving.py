"""Keeping a trained model: its place is tried before the training, and has others behind it.

files/ is imported only when there is something to write, which keeps start-up short.
"""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from .failures import explain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..saving.dicts import Model
    from .progress import Progress

NOWHERE = "Nor could the model be saved in this folder, the temporary folder or your home folder"


class Keeper:
    def __init__(self, args: Namespace) -> None:
        if args.save is not None or args.report is not None:
            check_outputs(args)
        self.wanted: str | None = args.save
        self.place: str | None = None  # where the model is
        self.trouble = self.text = ""

    @contextmanager
    def keeping(self, model: Model, progress: Progress) -> Iterator[None]:
        """Save before the test, which may fail or be killed; and after it, with its score."""
        self.keep(model, is_final=False)
        try:
            progress.model_is_safe = True
            yield
        finally:
            progress.model_is_safe = False  # until it is on disk
            self.keep(model, is_final=True)
            if self.place != self.wanted:
                where = f"The model is in {self.place} instead" if self.place else NOWHERE
                raise OSError(f"{self.trouble}. {where}")
            if self.place:
                progress.screen.heading(f"Saved the model to {self.place}")
            if self.place and progress.interrupted and progress.screen.failure:
                stop = f"Stopped early by {progress.interrupted}"
                progress.aside().say(f"{stop}; what was learned is in {self.place}")

    def keep(self, model: Model, is_final: bool) -> None:
        if self.wanted is None:
            return
        from ..files.models import model_text
        from ..files.writing import is_stream, write_text

        if is_stream(self.wanted) and not is_final:  # it cannot take a second version
            return
        text = model_text(model)
        if self.place and text == self.text:
            return
        self.text = text
        try:
            write_text(self.place or self.wanted, text, "model")
            self.place = self.place or self.wanted
        except (OSError, ValueError) as error:
            if not self.place:  # else it is safe already, and lacks only its score
                beside = "" if is_stream(self.wanted) else os.path.dirname(self.wanted)
                self.trouble, self.place = explain(error), rescue(text, beside or os.curdir)


def check_outputs(args: Namespace) -> None:
    from ..files.writing import check_writable, is_one_file

    if args.save and args.report and is_one_file(args.save, args.report):
        raise ValueError("--save and --report name the same file: give each its own")
    inputs = [source for source in (args.data, args.test) if source]
    for path, kind in [(args.save, "model"), (args.report, "report")]:
        if path is not None:
            check_writable(path, inputs, kind)


def rescue(text: str, first_choice: str) -> str | None:
    """Write a model under a new name, in the first folder that will take it."""
    import tempfile

    from ..files.writing import write_text

    for folder in (first_choice, os.curdir, None, os.path.expanduser("~")):
        with suppress(OSError):
            handle, path = tempfile.mkstemp(".json", "purenet-model-", folder)
            os.close(handle)
            try:
                write_text(path, text)
                return os.path.abspath(path)
            except OSError:
                os.remove(path)
    return None
