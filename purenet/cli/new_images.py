"""A saved model on new pictures: what `predict` and `evaluate` do with them."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..checks.inputs import ByteRows
from ..digits import DigitReader
from ..digits.page.paper import BLANK_IMAGE
from ..digits.reader.marks import marks_text
from ..files.images.folders import ImageFiles, pictures_in
from ..network import Sequential
from ..views.pictures import show_pictures
from ..views.terminal import BOLD, Screen, label_text
from . import explain
from .image_scores import TestSet, judge_images, judge_outputs, read_idx_test, read_test_folder

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..digits.reader.marks import Mark
    from ..tables.evaluation.scores import Scores


def answer_images(
    model: DigitReader, paths: list[str], screen: Screen, executor: Executor
) -> list[dict[str, Any]]:
    """A record for each picture. One that cannot be read has an `error`, and stops no other."""
    files = [file for path in paths for file in files_at(path)]
    records = []
    images = [ImageFiles([Path(path)], [path]) for path in files]
    for path, marks in zip(files, executor.map(find_marks, [model] * len(files), images)):
        record = {"kept": {"file": path}, "prediction": None, "text": None, "probabilities": None}
        if not isinstance(marks, Exception):
            records.append({**record, **show_marks(model, path, marks, screen)})
        elif len(files) == 1:
            raise marks
        else:
            Screen(sys.stderr).say(f"purenet: {explain(marks)}")
            records.append({**record, "error": explain(marks)})
    if all("error" in record for record in records):
        raise ValueError("none of the pictures could be read")
    return records


def files_at(path: str) -> list[str]:
    files = list(map(str, pictures_in(path))) if os.path.isdir(path) else [path]
    if not files:
        raise ValueError(f"{path} has no PNG or JPEG files in it")
    return files


def find_marks(model: DigitReader, images: ImageFiles) -> list[Mark] | Exception:
    """Those of the one image, or why it has none."""
    name = images.names[0]
    try:
        return model.reading().marks(images[0], name) or ValueError(f"{name} {BLANK_IMAGE}")
    except (ValueError, OSError) as error:
        return error


def show_marks(
    model: DigitReader, path: str, marks: list[Mark], screen: Screen
) -> dict[str, object]:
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
        test_set = read_test_folder(model, folder, screen, executor)
        return judge_images(screen, model, test_set, executor)[0]
    if not isinstance(model, Sequential):
        raise ValueError(f"{folder} is a folder, but the model reads tables: give it a CSV file")
    idx = read_idx_test(folder, screen)
    if not idx:
        raise ValueError(f"{folder} has no IDX files, and a bare network reads no other images")
    images = ByteRows(idx[0], len(idx[0][0]))
    test_set, outputs = TestSet(images, list(idx[1])), model.predict(images)
    return judge_outputs(screen, test_set, range(model.sizes[-1]), outputs, False)[0]
