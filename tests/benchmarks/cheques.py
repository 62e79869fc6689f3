"""How many real cheque amounts does a saved reader get wholly right?

    python -m tests.benchmarks.cheques MODEL ORAND-CAR-2014-coco

The folder is from the repository Fzkuji/Labeled_ORAND-CAR-A. Its labels have no signs.
"""

import json
import re
import sys
import time
from pathlib import Path

from purenet.files import load_model, read_image


def held_out_amounts(folder):
    """The files of `train2017` that nothing was tuned on, and their digits."""
    coco = json.loads((folder / "annotations" / "instances_train2017.json").read_text())
    boxes = sorted(coco["annotations"], key=lambda box: box["bbox"][0] + box["bbox"][2] / 2)
    for i, image in enumerate(sorted(coco["images"], key=lambda image: image["file_name"])):
        if i >= 160 and i // 20 % 2 == 0:
            digits = [str(box["category_id"]) for box in boxes if box["image_id"] == image["id"]]
            yield folder / "images" / "train2017" / image["file_name"], "".join(digits)


if __name__ == "__main__":
    reader, outcomes = load_model(sys.argv[1]), []
    for path, digits in held_out_amounts(Path(sys.argv[2])):
        text = re.sub(r"[^\d?]", "", reader.read(read_image(path)))
        outcomes.append("right" if text == digits else "doubted" if "?" in text else "wrong")
    for outcome in ("right", "doubted", "wrong"):
        print(f"{outcome}: {outcomes.count(outcome) / len(outcomes):.1%}")
    print(f"{len(outcomes)} amounts in {time.process_time():.0f} CPU seconds")
