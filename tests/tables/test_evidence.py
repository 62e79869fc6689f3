"""Decisions that rest on a table's values, whatever its columns are called."""

import random
import unittest

from purenet import Classifier, Regressor
from purenet.tables.cells.dates import days_in
from purenet.tables.cells.parsing import amount_in, category_texts, lacks_number
from purenet.tables.evaluation.experiment import Experiment
from purenet.tables.models.trainer import settings_for


def reasons(table):
    return {role["name"]: role.get("why") for role in Experiment(table).table.roles}


def sides(table, key):
    experiment = Experiment(table)
    experiment.split()
    return [{key(table[i]) for i in side} for side in experiment.splits[0]]


def visits(key, spread):
    rng, table = random.Random(0), []
    for k in range(30):
        usual, answer = rng.gauss(0, 1), rng.choice("ab")
        table += [{"dier": key(k), "m": rng.gauss(usual, spread), "y": answer} for _ in range(5)]
    return table


class Leaks(unittest.TestCase):
    def test_rows_with_alike_measurements_stay_with_their_owner(self):
        for key in ("D-{}".format, lambda k: 1000 + 7 * k):
            kept, held = sides(visits(key, 0.05), lambda row: row["dier"])
            self.assertFalse(kept & held)

    def test_a_town_is_learned_from(self):
        self.assertIsNone(reasons(visits("town {}".format, 3))["dier"])

    def test_a_quantity_is_no_owner(self):
        table = [{"n": i % 30, "m": i % 30 + i / 999, "y": i % 30 > 14} for i in range(150)]
        self.assertIsNone(reasons(table)["n"])

    def test_copies_made_of_categories_stay_together(self):
        rng = random.Random(0)
        rows = [{f"q{j}": rng.choice("abcd") for j in range(7)} for _ in range(60)]
        kept, held = sides(3 * rows, lambda row: tuple(row.values())[:-1])
        self.assertFalse(kept & held)

    def test_clocks_and_milliseconds_do_not_give_sorted_classes_away(self):
        for stamp in (lambda i: f"{8 + i // 60}:{i % 60:02}", lambda i: 17 * 10**11 + 9999 * i):
            table = [{"m": i * 7 % 11, "t": stamp(i), "y": "ab"[i // 40]} for i in range(80)]
            self.assertEqual(reasons(table)["t"], "id")


class Kinds(unittest.TestCase):
    def kind_of(self, cells):
        table = [{"a": cell, "b": i % 7, "y": i * i % 31 / 2} for i, cell in enumerate(cells)]
        return Experiment(table).table.roles[0]["kind"]

    def test_billions_are_not_dates(self):
        self.assertEqual(self.kind_of([10**9 + 10**7 * i for i in range(90)]), "number")

    def test_tags_are_words(self):
        rng, tags = random.Random(0), ["war", "drama", "noir", "crime", "jazz", "comedy"]
        self.assertEqual(self.kind_of([";".join(rng.sample(tags, 3)) for _ in range(60)]), "words")

    def test_the_label_comes_before_pictures_with_no_blank_corner(self):
        table = [[i % 2] + [(7 * i + j) % 256 for j in range(256)] for i in range(30)]
        self.assertEqual(Experiment(table).targets, [0])


class Spellings(unittest.TestCase):
    def test_short_words_have_one_spelling_and_genes_keep_theirs(self):
        self.assertEqual(
            category_texts(["Ja", "Ja", "JA", "ok", "ok", "OK"]), 3 * ["Ja"] + 3 * ["ok"]
        )
        self.assertEqual(category_texts(["J", "J", "j", "N"]), ["J", "J", "J", "N"])
        for genes in (["AA", "Aa", "aa"], ["AB", "Ab", "aB", "ab"]):
            self.assertEqual(category_texts(genes), genes)

    def test_currencies_before_the_number(self):
        amounts = [amount_in(cell, ".") for cell in ("kr 12.50", "Rs. 300", "A$1,200", "Lot 5")]
        self.assertEqual(amounts, [(12.5, "kr"), (300, "Rs."), (1200, "A$"), None])

    def test_a_small_table_has_numbers_with_units_too(self):
        table = [{"size": f"{40 + 7 * i} sqm", "net": f"{3 + i % 3}G", "y": i} for i in range(10)]
        self.assertEqual(
            [role["kind"] for role in Experiment(table).table.roles], ["number", "category"]
        )

    def test_spreadsheet_errors_among_numbers(self):
        self.assertTrue(all(map(lacks_number, ["#####", "#Н/Д", "#GETTING_DATA", "Err:502"])))
        self.assertFalse(lacks_number("#12"))

    def test_east_asian_dates(self):
        for cell in ("1970年1月3日", "1970년 1월 3일"):
            self.assertEqual(days_in(cell, False), 2)


class Wrapper:
    def __init__(self, values):
        self.values = values

    def __array__(self):
        return self.values


class Estimators(unittest.TestCase):
    def test_objects_that_only_become_arrays(self):
        given = [[1.0], [2.0], [4.0]], [1.0, 3.0, 2.0], [1, 2, 1]
        plain, wrapped = [Regressor(2, epochs=1).fit(*g) for g in (given, map(Wrapper, given))]
        self.assertEqual(plain.predict(given[0]), list(wrapped.predict(Wrapper(given[0]))))

    def test_pixels_get_their_own_network_unless_one_is_asked_for(self):
        rows = [[(i * 15 + j) % 256 for j in range(256)] for i in range(24)]
        plans = Classifier(2, epochs=1).fit(rows, [0, 1] * 12).columns_
        for asked, used in [(None, (128, 64)), ((64,), (64,))]:
            settings = settings_for(plans, 24, "softmax", Classifier(asked).get_params())
            self.assertEqual(settings["hidden_sizes"], used)
