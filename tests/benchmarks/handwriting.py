"""How well do models trained on rendered digits alone read real ones?

    python -m tests.benchmarks.handwriting MNIST_FOLDER

Trains both recipes for three seeds through the command line, and scores each model on MNIST's
test split, on part of it as photograph-like PNG files, and on printed digits. Needs Pillow, and
fontconfig to find the fonts.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps

from purenet.files import read_idx

FAMILIES = (
    "C059",
    "Caladea",
    "Cantarell",
    "Carlito",
    "Comic Neue",
    "DejaVu Sans",
    "DejaVu Serif",
    "Fira Code",
    "FreeMono",
    "Lato",
    "Liberation Serif",
    "URW Gothic",
)


def purenet(module, *arguments):
    """A command's JSON answer, and the processor seconds that it took."""
    before = sum(os.times()[2:4])
    command = [sys.executable, "-m", module, *map(str, arguments), "--json"]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return json.loads(output), sum(os.times()[2:4]) - before


def file_accuracy(model, examples):
    """The share of (path, label) pairs that `purenet predict` gets right."""
    answers, _ = purenet("purenet", "predict", model, *[path for path, _ in examples])
    hits = [answer["prediction"] == label for answer, (_, label) in zip(answers, examples)]
    return sum(hits) / len(examples)


def printed_digits(folder):
    """Each digit in each installed family: regular, bold and italic, at 24 and 64 pixels."""
    faces = set()
    for family in FAMILIES:
        for style in ("regular", "bold", "italic"):
            command = ["fc-match", "--format=%{family[0]}\n%{file}", f"{family}:{style}"]
            found, path = subprocess.check_output(command, text=True).split("\n")
            if found == family:
                faces.add((family, path))
    examples = []
    for _, face in sorted(faces):
        for size in (24, 64):
            for digit in range(10):
                page = Image.new("L", (2 * size, 2 * size), 255)
                font = ImageFont.truetype(face, size)
                ImageDraw.Draw(page).text((size // 2, size // 3), str(digit), 0, font)
                examples.append((folder / f"print{len(examples)}.png", digit))
                page.save(examples[-1][0])
    print(f"{len(examples)} printed digits, {len(dict(faces))} families, {len(faces)} faces")
    return examples


def on_shaded_paper(digit, rng):
    """A light-on-dark digit enlarged 3 to 5 times, as dark ink anywhere on unevenly lit paper."""
    side = rng.randint(84, 140)
    ink = Image.new("L", (240, 200))
    place = (rng.randint(0, 240 - side), rng.randint(0, 200 - side))
    ink.paste(digit.resize((side, side), Image.BICUBIC), place)
    light = Image.frombytes("L", (2, 2), bytes(rng.randint(140, 255) for _ in range(4)))
    tones = ImageOps.invert(ink).point(lambda grey: 40 + grey * 215 // 255)
    return ImageChops.multiply(light.resize(ink.size, Image.BILINEAR), tones)


def mnist_files(mnist, folder, count):
    """The first test images as PNG files: as they are, and on shaded paper."""
    rows = read_idx(next(mnist.glob("t10k-images*")))[:count]
    labels = read_idx(next(mnist.glob("t10k-labels*")))
    rng = random.Random(0)
    plain, shaded = [], []
    for number, (row, label) in enumerate(zip(rows, labels)):
        digit = Image.frombytes("L", (28, 28), bytes(round(255 * tone) for tone in row))
        plain.append((folder / f"plain{number}.png", label))
        shaded.append((folder / f"shaded{number}.png", label))
        digit.save(plain[-1][0])
        on_shaded_paper(digit, rng).save(shaded[-1][0])
    return plain, shaded


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("mnist", type=Path, help="a folder of MNIST's IDX files")
    parser.add_argument("--files", type=int, default=1000, help="how many test images become PNGs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model = folder / "model.json"
        file_sets = [*mnist_files(options.mnist, folder, options.files), printed_digits(folder)]
        print("| recipe | seed | CPU s | rendered | MNIST | plain PNG | shaded PNG | print |")
        print("| --- " * 8 + "|")
        for recipe, flags in (("default", []), ("handwriting", ["--handwriting"])):
            for seed in range(3):
                trained, seconds = purenet("purenet.train", *flags, "--seed", seed, "--save", model)
                tested, _ = purenet("purenet", "evaluate", model, options.mnist)
                scores = [trained["accuracy"], tested["accuracy"]]
                scores += [file_accuracy(model, examples) for examples in file_sets]
                cells = " | ".join(f"{score:.1%}" for score in scores)
                print(f"| {recipe} | {seed} | {seconds:.1f} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
