"""A saved model on new pictures: what `predict` and `evaluate` do with them."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING, Any

from ..checks.inputs import ByteRows
from ..digits import DigitReader
from ..digits.page.paper import BLANK_IMAGE
from ..digits.reader.marks import marks_text
from ..files import read_image
from ..files.images.folders import pictures_in
from ..network import Sequential
from ..views.pictures import show_pictures
from ..views.terminal import BOLD, Screen, label_text
from . import explain
from .image_scores import TestSet, judge_images, judge_outputs, read_idx_test, read_test_folder

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..tables.evaluation.scores import Scores


def answer_images(model: DigitReader, paths: list[str], screen: Screen) -> list[dict[str, Any]]:
    """A record for each picture. One that cannot be read has an `error`, and stops no other."""
    files = [file for path in paths for file in files_at(path)]
    records = []
    for path in files:
        record = {"kept": {"file": path}, "prediction": None, "text": None, "probabilities": None}
        try:
            records.append({**record, **read_picture(model, path, screen)})
        except (ValueError, OSError) as error:
            if len(files) == 1:
                raise
            Screen(sys.stderr).say(f"purenet: {explain(error)}")
            records.append({**record, "error": explain(error)})
    if all("error" in record for record in records):
        raise ValueError("none of the pictures could be read")
    return records


def files_at(path: str) -> list[str]:
    files = list(map(str, pictures_in(path))) if os.path.isdir(path) else [path]
    if not files:
        raise ValueError(f"{path} has no PNG or JPEG files in it")
    return files


def read_picture(model: DigitReader, path: str, screen: Screen) -> dict[str, object]:
    marks = model.reading().marks(read_image(path), path)
    if not marks:
        raise ValueError(f"{path} {BLANK_IMAGE}")
    text, least = marks_text(marks), min(max(mark["probabilities"]) for mark in marks)
    detail = f"{'' if len(marks) == 1 else 'lowest '}probability {least:.1%}"
    screen.say(f"{path}: {text.replace(chr(10), ' / ')} ({detail})", BOLD)
    captions = ["?" if mark["unsure"] else label_text(mark["label"]) for mark in marks]
    pictures = [mark["picture"] for mark in marks]
    show_pictures(screen, list(zip(pictures, captions if marks[1:] else ["what it saw"])))
    if marks[1:] or marks[0]["before"]:
        return {"text": text}
    return {
        "prediction": None if marks[0]["unsure"] else marks[0]["label"],
        "text": text,
        "probabilities": dict(zip(model.classes_, marks[0]["probabilities"])),
    }


def evaluate_images(
    model: object, folder: str, screen: Screen, executor: Executor | None = None
) -> Scores:
    if isinstance(model, DigitReader):
        return judge_images(screen, model, read_test_folder(model, folder, screen, executor))[0]
    if not isinstance(model, Sequential):
        raise ValueError(f"{folder} is a folder, but the model reads tables: give it a CSV file")
    idx = read_idx_test(folder, screen)
    if not idx:
        raise ValueError(f"{folder} has no IDX files, and a bare network reads no other images")
    images = ByteRows(idx[0], len(idx[0][0]))
    test_set, outputs = TestSet(images, list(idx[1])), model.predict(images)
    return judge_outputs(screen, test_set, range(model.sizes[-1]), outputs, False)[0]
