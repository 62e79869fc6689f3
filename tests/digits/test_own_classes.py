"""Choosing a frame for a user's photos, and learning their colours."""

import base64
import random
import re
import runpy
import zlib
from unittest import mock

from purenet.digits import train_reader
from purenet.digits.colour import frame_colours
from purenet.digits.reader.framing import trial_sample
from purenet.files import load_model, read_image, read_image_folder

from ..files.test_png import png_bytes
from ..helpers.common import Case, FolderCase

APPLES = {"red": (200, 40, 40), "green": (40, 121, 40)}  # equally bright
SMALL = {"hidden": [8], "epochs": 1}


def apple(colour, rng, side=40):
    radius = rng.uniform(5, 9)
    cx, cy = (rng.uniform(10, side - 10) for _ in "xy")
    return [
        [colour if (x - cx) ** 2 + (y - cy) ** 2 < radius**2 else (250,) * 3 for x in range(side)]
        for y in range(side)
    ]


def lamp(place, rng):
    """In greys: the same bright spot on a noisy ground, at the top or at the bottom."""
    top = 3 if place == "top" else 20
    return [
        [250 if 0 <= y - top < 6 and 4 <= x < 10 else rng.randrange(40, 46) for x in range(14)]
        for y in range(30)
    ]


def write_colours(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    body = zlib.compress(b"".join(b"\0" + b"".join(map(bytes, row)) for row in rows))
    size = len(rows[0]).to_bytes(4, "big") + len(rows).to_bytes(4, "big")
    path.write_bytes(png_bytes([(b"IHDR", size + bytes([8, 2, 0, 0, 0])), (b"IDAT", body)]))


class Frames(Case):
    def test_classes_that_differ_by_place_are_taken_whole(self):
        rng, labels = random.Random(0), ["top", "bottom"] * 4
        images = [lamp(place, rng) for place in labels]
        reader = train_reader(images, labels, **SMALL)
        self.assertEqual([reader.settings[k] for k in ("frame", "features")], ["whole", "pixels"])
        self.assertEqual(reader.score([lamp(place, rng) for place in labels], labels), 1)
        chosen = train_reader(images[:2], labels[:2], frame="object", **SMALL)
        self.assertEqual(chosen.settings["frame"], "object")
        self.assert_refuses("drawing", train_reader, images, labels, frame="square")
        self.assert_refuses("photos", train_reader, frame="whole")

    def test_the_trial_is_small_and_holds_the_rare_class(self):
        labels = ["usual"] * 1000 + ["rare"] * 5
        self.assertEqual(trial_sample(list(range(1005)), labels)[-6:], [59, *range(1000, 1005)])
        self.assertEqual(len(trial_sample(list(range(5000)), list(range(500)) * 10)), 120)

    def test_a_thing_is_centred_and_keeps_its_shape(self):
        bar = [[(1, 0, 0) if y < 2 and x < 4 else (0, 0, 1) for x in range(12)] for y in range(9)]
        self.assertEqual(frame_colours(bar, 4, 1.0)[::3], [0] * 4 + [1] * 8 + [0] * 4)


class Colours(FolderCase):
    def setUp(self):
        super().setUp()
        self.rng, self.data = random.Random(1), self.folder / "apples"
        for name, colour in APPLES.items():
            for number in range(4):
                write_colours(self.data / name / f"{number}.png", apple(colour, self.rng))

    def test_apples_are_learned_saved_exported_and_shown(self):
        model, page, code = (self.folder / name for name in ("m.json", "r.html", "m.py"))
        args = ["--hidden", 8, "--epochs", 1, "--save", model, "--report", page]
        self.assertIn("in colour; --frame", " ".join(self.cli("train", self.data, *args).split()))
        reader, fresh = load_model(model), [apple(c, self.rng) for c in APPLES.values()]
        self.assertEqual(reader.predict(fresh), list(APPLES))
        self.assertEqual(self.cli_json("evaluate", model, self.data)["accuracy"], 1)
        self.assertEqual(self.cli_json("predict", model, self.data / "red")[0]["prediction"], "red")
        self.cli("export", model, code)
        self.assertEqual(runpy.run_path(str(code))["predict"](fresh), list(APPLES))
        greys = list(read_image(self.data / "red" / "0.png"))
        self.assert_refuses("image 0 has only greys", reader.predict, [greys])
        self.cli_refuses("colour photos", "draw", model, "--port", 0)

        sources = re.findall(r"data:image/png;base64,([^\"]+)", page.read_text("utf-8"))
        (self.folder / "sample.png").write_bytes(base64.b64decode(sources[0]))
        shown = [plane[8][8] for plane in read_image(self.folder / "sample.png").colours]
        self.assertIn(tuple(shown), APPLES.values())

    @mock.patch("purenet.digits.reader.training.ENOUGH_EXAMPLES", 64)
    def test_a_convolution_takes_colours_and_a_frame_can_be_chosen(self):
        args = ["--conv", "--frame", "whole", "--epochs", 1, "--report", self.folder / "r.html"]
        self.assertIn("whole in colour", self.cli_json("train", self.data, *args)["notes"][1])
        self.cli_refuses("--frame is for photos", "train", "--frame", "whole")

    def test_the_library_keeps_a_folders_colours(self):
        images, labels = read_image_folder(self.data)
        self.assertEqual(train_reader(images, labels, **SMALL).score(images, labels), 1)
