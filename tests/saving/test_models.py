"""Saved and exported models."""

import ast
import copy
import io
import json
import os
import random
import types
from unittest import mock

from examples.batch_norm import BatchNorm
from purenet import (
    MLP,
    Classifier,
    Conv2D,
    Dense,
    Dropout,
    Flatten,
    MaxPool2D,
    Sequential,
    from_dict,
    to_dict,
)
from purenet.export.model import export_text
from purenet.files import load_model, save_model
from purenet.files.pieces import read_at_most

from ..export.test_bundle import globals_read, spoil
from ..helpers.common import ROOT, FolderCase, answers, small_models


def every_model():
    layers = [Conv2D(2, 2, "relu", 2, "same"), MaxPool2D(2), Flatten(), Dropout(0.5), Dense(2)]
    image = [i % 7 / 7 for i in range(30)]
    return {**small_models(), "convolution": (Sequential(layers, (3, 5, 2)), [image, image[::-1]])}


MODELS = every_model()


def exported(model):
    module = types.ModuleType("exported")
    exec(export_text(model), vars(module))
    return module


def places(data):
    """Every (container, key) in nested data, but only the start of a long list."""
    for key in list(data) if isinstance(data, dict) else range(min(len(data), 3)):
        yield data, key
        if isinstance(data[key], (dict, list)):
            yield from places(data[key])


class Saving(FolderCase):
    def test_every_kind_comes_back_exactly(self):
        for name, (model, rows) in MODELS.items():
            with self.subTest(name):
                save_model(model, self.folder / name)
                twin = load_model(self.folder / name)
                self.assertEqual(repr(answers(twin, rows)), repr(answers(model, rows)))
                self.assertEqual(to_dict(twin), to_dict(model))

    def test_parameters_come_back(self):
        model = Classifier((3,), epochs=1, class_weight={1: 2.0}).fit([[0], [1]], [0, 1])
        save_model(model, self.folder / "m")
        self.assertEqual(load_model(self.folder / "m").get_params(), model.get_params())

    def test_version_1_files_keep_their_answers(self):
        self.assert_keep_their_answers(ROOT / "tests" / "fixtures" / "v1", 9)

    def test_version_2_files_keep_their_answers(self):
        self.assert_keep_their_answers(ROOT / "tests" / "fixtures" / "v2", 6)

    def test_version_3_files_keep_their_answers(self):
        self.assert_keep_their_answers(ROOT / "tests" / "fixtures" / "v3", 4)

    def assert_keep_their_answers(self, folder, count):
        cases = json.loads((folder / "answers.json").read_text())
        self.assertGreaterEqual(len(cases), count)
        for name, case in cases.items():
            with self.subTest(name):
                model = load_model(folder / f"{name}.json", parts=[BatchNorm])
                self.assert_close(answers(model, case["rows"]), case["answers"], 1e-7)

    def test_damage_is_refused_clearly_or_is_harmless(self):
        rng, refused = random.Random(0), 0
        junk = [None, "x", -1, 1e999, 10**400, [], {}, [[]], [None], True]
        for model, rows in MODELS.values():
            whole = to_dict(model)
            for _ in range(60):
                data = copy.deepcopy(whole)
                holder, key = rng.choice(list(places(data)))
                if rng.random() < 0.3:
                    del holder[key]
                else:
                    holder[key] = rng.choice(junk)
                try:
                    self.assertEqual(len(from_dict(data).predict(rows)), len(rows))
                except ValueError:
                    refused += 1
                except TypeError as error:  # a column lost its name, so dict rows do not fit
                    self.assertIn("column names", str(error))
        self.assertGreater(refused, 250)

    def test_other_files_are_refused(self):
        good = json.dumps(to_dict(MLP([1, 2])))
        for words, text in [
            ("newer", good.replace('"version": 3', '"version": 4')),
            ("damaged", good[:-9]),
            ("damaged", "[" * 100_000),
            ("not a purenet model", "{}"),
        ]:
            self.assert_refuses(words, load_model, self.write("m", [text]))
        os.truncate(self.folder / "m", 301_000_000)
        self.assert_refuses("limit", load_model, self.folder / "m")

    def test_reading_in_pieces_stops_at_the_limit(self):
        with mock.patch("purenet.files.pieces.PIECE", 3):
            for count in range(10):
                self.assertEqual(read_at_most(io.StringIO("1234567"), count), "1234567"[:count])

    def test_a_failed_save_leaves_the_old_file_and_no_litter(self):
        path = self.write("m", [old := '{"format": "purenet"}'])
        with mock.patch("os.fsync", side_effect=OSError(28, "full")), self.assertRaises(OSError):
            save_model(MLP([1, 2]), path)
        self.assertEqual((path.read_text(), os.listdir(self.folder)), (old + "\n", ["m"]))


class Exporting(FolderCase):
    def test_every_kind_agrees_with_its_source_and_needs_only_math(self):
        for name, (model, rows) in MODELS.items():
            with self.subTest(name):
                text, module = export_text(model), types.ModuleType("exported")
                exec(text, vars(module))
                spoil(vars(module), keep=("predict", "predict_proba"))
                self.assert_close(answers(module, rows), answers(model, rows), 1e-5)
                self.assertEqual(globals_read(text), set())
                nodes = list(ast.walk(ast.parse(text)))
                imports = [n for n in nodes if isinstance(n, (ast.Import, ast.ImportFrom))]
                self.assertEqual([node.module for node in imports], ["math"])

    def test_a_long_one_is_shortened_and_still_agrees(self):
        model, rows = MODELS["classifier"]
        module = types.ModuleType("exported")
        with mock.patch("purenet.export.model.LONG", 0):
            exec(text := export_text(model), vars(module))
        self.assertNotIn("encode_columns", text)
        self.assert_close(answers(module, rows), answers(model, rows), 1e-5)

    def test_it_holds_only_what_the_model_needs(self):
        nodes = ast.walk(ast.parse(export_text(MODELS["mlp"][0])))
        names = {getattr(node, "name", None) for node in nodes}
        self.assertLessEqual({"Tanh", "product_"}, names)
        self.assertFalse(names & {"ReLU", "Conv2D", "transposed_", "Packed", "Table", "MLP"})

    def test_names_and_labels_stay_data(self):
        nasty = ['"""\nraise SystemExit #', "\\'{0}%s é猫"]
        rows = [{nasty[0]: text, nasty[1]: i} for i, text in enumerate(nasty)]
        self.assertEqual(exported(Classifier((4,)).fit(rows, nasty)).predict(rows), nasty)
