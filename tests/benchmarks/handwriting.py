"""How well do models trained on rendered digits alone read real ones?

    python -m tests.benchmarks.handwriting MNIST_FOLDER [TABLE ...]

`recipes` trains both recipes for each seed through the command line, and scores each model on
MNIST's test split, on print, and on marks that are no digits. `papers` puts the test digits on
the papers of scenes.py, and reads the files. Needs NumPy, SciPy, Pillow and fontconfig.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from purenet.digits.reader.marks import UNSURE_BELOW
from purenet.files import load_model, read_image
from purenet.files.images.idx import read_idx_split

from .scenes import PAPERS, blank_page, letter, scene, scribble, sign

LETTERS = "AEFHKMNRVWXYkmwx"


@cache
def trained(folder, *flags):
    """The reader that the command saves, its own test's accuracy, and the processor seconds."""
    before, model = sum(os.times()[2:4]), folder / "model.json"
    command = [sys.executable, "-m", "purenet.train", *map(str, flags), "--save", model, "--json"]
    scores = json.loads(subprocess.check_output(command))
    return load_model(model), scores["accuracy"], sum(os.times()[2:4]) - before


def fonts(size):
    """The installed faces of the DejaVu and Liberation families."""
    paths = subprocess.check_output(["fc-list", "--format=%{file}\n"], text=True).splitlines()
    paths = [path for path in paths if "DejaVuS" in path or "Liberation" in path]
    return [ImageFont.truetype(path, size) for path in sorted(paths)]


def printed_digits():
    for font in fonts(24) + fonts(64):
        for digit in range(10):
            page = Image.new("L", (2 * font.size, 2 * font.size), 255)
            ImageDraw.Draw(page).text((font.size // 2, font.size // 3), str(digit), 0, font)
            yield np.array(page), digit


def recipes(options, folder, images, labels):
    rng, faces, count = np.random.default_rng(5), fonts(110), options.count
    scribbles = [scribble(rng) for _ in range(count)]
    letters = [letter(rng.choice(faces), LETTERS[i % len(LETTERS)], rng) for i in range(count)]
    yield (
        "recipe",
        "seed",
        "CPU s",
        "rendered",
        "MNIST",
        "print",
        "digits ?",
        "scribbles ?",
        "letters ?",
    )
    for recipe, flags in (("default", []), ("handwriting", ["--handwriting"])):
        for seed in range(options.seeds):
            reader, own, seconds = trained(folder, *flags, "--seed", seed)
            outputs = np.array(reader.predict_proba(images))
            shares = [
                own,
                np.mean(outputs.argmax(1) == labels),
                reader.score(*zip(*printed_digits())),
            ]
            shares.append(np.mean(outputs.max(1) < UNSURE_BELOW))
            shares += [np.mean([reader.read(m) == "?" for m in ms]) for ms in (scribbles, letters)]
            yield recipe, seed, f"{seconds:.1f}", *(f"{share:.2%}" for share in shares)


def papers(options, folder, images, labels):
    model, rng = options.model, np.random.default_rng(5)
    reader = load_model(model) if model else trained(folder, "--handwriting", "--seed", 0)[0]
    cases = [(paper, "0", (0.1, 0.6)) for paper in PAPERS]
    cases += [(paper, "0000", (0.1, 0.6)) for paper in PAPERS[:3]]
    cases += [("plain", "0000", (-0.08, 0.1))]
    cases += [("ruled", form, (0.1, 0.6)) for form in ("-00", "0.0", "0,0")]
    yield "paper", "form", "tidy", "rough", "ms a picture"
    for paper, form, gaps in cases:
        shares, seconds = [], []
        for is_rough in (False, True):
            hits = []
            for _ in range(options.count // (1 + is_rough) // min(len(form), 2)):
                text, marks = "", []
                for character, i in zip(form, rng.integers(len(labels), size=len(form))):
                    is_digit = character == "0"
                    text += str(labels[i]) if is_digit else character
                    marks.append(
                        np.reshape(images[i], (28, 28)) if is_digit else sign(text[-1], rng)
                    )
                (folder / "scene").write_bytes(scene(paper, marks, rng, is_rough, gaps))
                image, start = read_image(folder / "scene"), time.process_time()
                hits.append(reader.read(image) == text)
                seconds.append(time.process_time() - start)
            shares.append(f"{np.mean(hits):.1%}")
        yield (
            paper + ", touching" * (gaps[0] < 0),
            form,
            *shares,
            f"{1000 * np.mean(seconds):.0f}",
        )
    hits = [reader.read(blank_page(rng)) == "" for _ in range(options.count // 2)]
    yield "plain", "blank", "", f"{np.mean(hits):.1%}", ""


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("mnist", type=Path, help="a folder of MNIST's IDX files")
    parser.add_argument("tables", nargs="*", default=["recipes", "papers"])
    parser.add_argument("--count", type=int, default=500, help="pictures of each kind")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument(
        "--model", type=Path, help="a saved reader for `papers`; default: train one"
    )
    options = parser.parse_args()
    images, labels = read_idx_split(options.mnist, "test")
    with tempfile.TemporaryDirectory() as folder:
        for name in options.tables:
            table = {"recipes": recipes, "papers": papers}[name]
            for i, row in enumerate(table(options, Path(folder), images, labels)):
                print("|", " | ".join(map(str, row)), "|", flush=True)
                if i == 0:
                    print("| --- " * len(row) + "|")


if __name__ == "__main__":
    main()
