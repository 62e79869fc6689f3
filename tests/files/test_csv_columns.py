"""Choosing columns by what people type, and writing cells that a spreadsheet will not run."""

from __future__ import annotations

import csv
import io
import unittest

from purenet.files.table.reading import csv_text, name_key, select_columns

NAMES = ["id", "Sepal Length", "mass [kg]", "1", "a, b", "2-3", "x:y", "Class1", "Class2"]


class SelectionTest(unittest.TestCase):
    def test_specs(self) -> None:
        for spec, chosen in {
            "ID, sepal_length": ["id", "Sepal Length"],
            "2": ["Sepal Length"],
            "8-9": ["Class1", "Class2"],
            "x:y:class1": ["x:y", "Class1"],
            "id:2": ["id", "Sepal Length"],
            "class*,Class1,": ["Class1", "Class2"],
            "*[kg]": ["mass [kg]"],
            "1,2-3,a, b,x:y": ["1", "2-3", "a, b", "x:y"],
        }.items():
            with self.subTest(spec):
                self.assertEqual(select_columns(spec, NAMES), chosen)

    def test_mistakes(self) -> None:
        for spec, message in {
            "sepal lenght": "did you mean 'Sepal Length'",
            "0": "columns 1 to 9",
            "8-99": "no column '8-99'",
            "9-8": "backwards",
            "z*": "no column",
            "": "no column",
        }.items():
            with self.subTest(spec), self.assertRaisesRegex(ValueError, message):
                select_columns(spec, NAMES)

    def test_names_that_differ_only_in_case(self) -> None:
        self.assertEqual(select_columns("AB", ["ab", "AB"]), ["AB"])
        self.assertRaisesRegex(ValueError, "exactly", select_columns, "Ab", ["ab", "AB"])

    def test_name_key(self) -> None:
        self.assertEqual(name_key(" Med\xa0Inc "), name_key("MEDINC"))
        self.assertNotEqual(name_key("x_1_12"), name_key("x_11_2"))


class WritingTest(unittest.TestCase):
    def test_formulas_stay_text_and_numbers_stay_numbers(self) -> None:
        formulas = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "-inf"]
        harmless = ["-3.5", "-1e-05", "-3,5", "-", 'a,"b"', "x=1"]
        text = csv_text(["=h"], [formulas, harmless, [-3.5, 2, None, "a\r=1"]])
        self.assertEqual(
            list(csv.reader(io.StringIO(text))),
            [["'=h"], ["'" + cell for cell in formulas], harmless, ["-3.5", "2", "", "a\n=1"]],
        )
