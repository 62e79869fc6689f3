"""The curves of training, and what they say about this run."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ..curves import Curve, curves_drawing
from ..svg import BLUE, GREY, ORANGE
from .markup import bullets, card, remark

if TYPE_CHECKING:
    from ...tables.evaluation.results import Results

FEW_EPOCHS = 10  # with fewer, the loss is also drawn batch by batch


def training_cards(
    results: Results, losses: Sequence[float], batches: int, noun: str
) -> Iterator[str]:
    history, kept = results["history"], results.get("kept_epoch")
    epochs = len(history.get("loss", []))
    note = "How wrong the network is as it learns: lower is better."
    if results["task"] == "regression":
        note += " It is measured on scaled targets, not in their units."
    if not epochs:
        note += " Training stopped in its first epoch, so there is no validation or accuracy curve."
        curves = [Curve("training, by batch", losses, BLUE).averaged(100)]
        yield card("Loss", curves_drawing(curves, "loss", "batch").element("loss"), remark(note))
        return

    watched = "test" if noun == "image" else "validation"

    def chart(key: str, title: str, behind: Sequence[Curve] = ()) -> str:
        curves = [*behind, Curve("training", history[key], BLUE)]
        curves.append(Curve(watched, history.get("val_" + key, []), ORANGE))
        drawing = curves_drawing([c for c in curves if c.points], title, kept_epoch=kept)
        return drawing.element(f"{title} by epoch")

    by_batch = []
    if epochs < FEW_EPOCHS and batches:
        losses = losses[: epochs * batches] if kept else losses  # not the finishing passes
        by_batch = [Curve("training, by batch", losses, GREY, step=1 / batches).averaged(100)]
    note += " " + validation_note(results, noun)
    gap = gap_note(results, watched)
    yield card("Loss", chart("loss", "loss", by_batch), bullets([gap] if gap else []), remark(note))
    if results["task"] == "multilabel":
        note = (
            "Each label counts by itself here, so this is higher than the accuracy on whole rows."
        )
        yield card("Labels right", chart("accuracy", "labels right"), remark(note))
    elif "accuracy" in history:
        note = f"The share of {noun}s answered right. An epoch is one pass through them."
        yield card("Accuracy", chart("accuracy", "accuracy"), remark(note))


def validation_note(results: Results, noun: str) -> str:
    is_watched = bool(results["history"].get("val_loss"))
    if noun == "image" and is_watched:
        return "The test curve follows up to 2,000 test images. Nothing is chosen by it."
    if noun == "image":
        return "There is no validation curve, as no test image is one of a known class."
    if not is_watched:
        return "There is no validation curve: that takes about 100 training rows, and three epochs."
    note = "Validation rows are held back from the training rows, to choose when to stop."
    if results["kept_epoch"] == len(results["history"]["loss"]):
        return f"{note} They did best in the last epoch."
    return (
        f"{note} They did best in epoch {results['kept_epoch']}, so later epochs were thrown away. "
        "Any finishing passes, on all the training rows, began from there."
    )


def gap_note(results: Results, watched: str) -> str:
    """What the distance between the two losses means, at the epoch that the legend gives."""
    training, held = results["history"]["loss"], results["history"].get("val_loss")
    if not held:
        return ""
    k = (results.get("kept_epoch") or len(training)) - 1
    best = held.index(min(held))
    pair = f"The {watched} loss, {held[k]:.3g}, is %s the training loss, {training[k]:.3g}"
    slack = max(0.2 * training[k], 0.02 * training[0])  # two tiny losses are close at any ratio
    if held[k] < training[k] - slack:
        return (
            f"{pair % 'below'}, so there is no sign of overfitting. The training figure is a mean "
            "over the epoch, while the network was still learning; the other is taken at its end."
        )
    if held[k] <= training[k] + slack:
        return f"{pair % 'close to'}: the network does about as well on what it has not seen."
    if held[k] > held[best] + slack:
        return (
            f"{pair % 'above'}, and has risen since epoch {best + 1}: the network is overfitting. "
            "Train for fewer epochs, or on more data."
        )
    return (
        f"{pair % 'above'}: some of what was learned holds only for the training data, or the two "
        f"sets differ. More data like the {watched} set may narrow the gap."
    )
