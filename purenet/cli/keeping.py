"""Keeping a trained model: its place is tried before the training, and has others behind it."""

from __future__ import annotations

import os
import tempfile
from argparse import Namespace
from contextlib import suppress
from typing import TYPE_CHECKING

from ..files.models.saving import model_text
from ..files.writing import check_writable, is_one_file, is_stream, write_text
from .failures import explain

if TYPE_CHECKING:
    from ..support.dicts import Model


class Keeper:
    """`place` is where the model is, once `keep` has been called."""

    def __init__(self, args: Namespace) -> None:
        inputs = [source for source in (args.data, args.test) if source]
        for path, kind in [(args.save, "model"), (args.report, "report")]:
            if path is not None:
                check_writable(path, inputs, kind)
        if args.save and args.report and is_one_file(args.save, args.report):
            raise ValueError("--save and --report name the same file: give each its own")
        self.wanted: str | None = args.save
        self.place: str | None = None
        self.trouble = self.text = ""

    def keep(self, model: Model, is_final: bool) -> None:
        """Save the model as it is now. A stream gets only the final one."""
        if self.wanted is None or (is_stream(self.wanted) and not is_final):
            return
        text = model_text(model)
        if self.place and text == self.text:
            return
        try:
            write_text(self.place or self.wanted, text, "model")
            self.place = self.place or self.wanted
        except (OSError, ValueError) as error:
            if not self.place:  # else it is safe already, and lacks only its test score
                self.trouble, self.place = explain(error), rescue(text, self.wanted)
        self.text = text

    def confess(self) -> None:
        """Raise if the model is not where it was wanted."""
        if self.place != self.wanted:
            where = f"The model is in {self.place} instead" if self.place else NOWHERE
            raise OSError(f"{self.trouble}. {where}")


NOWHERE = "Nor could the model be saved in this folder, the temporary folder or your home folder"


def rescue(text: str, wanted: str) -> str | None:
    """Write a model under a new name, in the first folder that will take it."""
    beside = [] if is_stream(wanted) else [os.path.dirname(wanted) or os.curdir]
    for folder in [*beside, os.curdir, None, os.path.expanduser("~")]:
        with suppress(OSError):
            handle, path = tempfile.mkstemp(".json", "purenet-model-", folder)
            os.close(handle)
            try:
                write_text(path, text)
                return os.path.abspath(path)
            except OSError:
                os.remove(path)
    return None
