"""Framing a user's pictures, and finding by trial which frame suits them.

A frame is good if it makes the pictures of one class look alike. So each picture of a sample is
held out in turn, and given the class of its nearest neighbour among the rest. That ranks the
frames much as training a network on each would, in a fraction of the time.
"""

from __future__ import annotations

from ..colour import is_colourful
from ..features import picture_features
from ..seeing import see_image

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Union

    from ..features import ImageSettings
    from ..page.grids import Grid, Image
    from .marks import ClassName
    from .tasks import TaskRunner

    Framed = Union[list[float], Exception]  # a picture, or why there is none
    FrameScores = list[tuple[ImageSettings, float]]

TRIAL_PICTURES, TRIAL_CLASSES = 120, 30


def frame_images(
    candidates: list[ImageSettings], images: Sequence[Image], numbers: list[int], runner: TaskRunner
) -> list[list[Framed]]:
    """For each of these images, its picture by each of the candidates."""
    names = images.names if hasattr(images, "names") else None
    tasks = [(candidates, images[n : n + 1], names[n] if names else f"image {n}") for n in numbers]
    return runner.run(frame_one_image, tasks)


def frame_one_image(
    candidates: list[ImageSettings], images: Sequence[Image], name: str
) -> list[Framed]:
    """`images` is a slice of one, so that a folder's picture is read by whoever does the task."""
    try:
        image = images[0]
    except (ValueError, OSError) as error:
        return [error] * len(candidates)
    results: list[Framed] = []
    for settings in candidates:
        try:
            results.append(see_image(settings, image, name))
        except ValueError as error:
            results.append(error)
    return results


def trial_sample(order: list[int], labels: list[ClassName]) -> list[int]:
    """The first few of each class, since a rare class must be told apart too."""
    members: dict[ClassName, list[int]] = {}
    for number in order:
        if labels[number] in members or len(members) < TRIAL_CLASSES:
            members.setdefault(labels[number], []).append(number)
    share = TRIAL_PICTURES // max(1, len(members))
    return sorted([number for numbers in members.values() for number in numbers[:share]])


def choose_frame(
    candidates: list[ImageSettings], framed: list[list[Framed]], labels: list[ClassName]
) -> tuple[int, FrameScores]:
    """The place of the best candidate, and the score of each that applies. A tie goes to the one
    that frames more pictures, and then to the earlier."""
    ranks, scores = [], []
    for place, settings in enumerate(candidates):
        results = [(results[place], label) for results, label in zip(framed, labels)]
        usable = [(picture, label) for picture, label in results if isinstance(picture, list)]
        if settings["features"] != "colours" or any(is_colourful(p) for p, _ in usable):
            x = [picture_features(settings, picture) for picture, _ in usable]
            hits = nearest_neighbour_hits(x, [label for _, label in usable])
            ranks.append((hits, len(usable), -place))
            scores.append((settings, hits / max(1, len(labels))))
    return -max(ranks)[2], scores


def nearest_neighbour_hits(x: Grid, labels: list[ClassName]) -> int:
    """How many rows have the label of the nearest other row.

    >>> nearest_neighbour_hits([[0.0], [1.0], [3.0]], ["a", "a", "b"])
    2
    """
    neighbours: list[list[tuple[float, bool]]] = [[] for _ in x]
    for i, row in enumerate(x):
        for j in range(i):
            distance = sum([(a - b) * (a - b) for a, b in zip(row, x[j])])
            for end in (i, j):  # of two that are equally near, the wrong one counts
                neighbours[end].append((distance, labels[i] == labels[j]))
    return sum([min(others)[1] for others in neighbours if others])
