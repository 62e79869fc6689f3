"""Decisions that rest on a table's values, whatever its columns are called."""

import datetime
import random
import re
import unittest

from purenet import Classifier, Regressor
from purenet.tables.cells.dates import days_in
from purenet.tables.cells.parsing import amount_in, category_texts, lacks_number
from purenet.tables.cells.text import SMALL_LETTERS, lowered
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


class Names(unittest.TestCase):
    def test_no_input_is_dropped_or_retyped_on_its_name_alone(self):
        rng = random.Random(0)
        columns = {
            "NO2": lambda: rng.randrange(90),
            "household": lambda: rng.randrange(1, 9),
            "subject": lambda: rng.choice(["art", "music", "biology", "maths", "law", "Latin"]),
            "lines_of_code": lambda: rng.randrange(5000),
            "jobs_created": lambda: rng.randrange(20_000, 60_000),
            "spend_to_date": lambda: rng.randrange(20_000, 60_000),
            "revenue": lambda: rng.randrange(10**9, 13 * 10**8),
            "store_id": lambda: rng.randrange(6),
            "y": rng.random,
        }
        table = [{name: make() for name, make in columns.items()} for _ in range(200)]
        for rows in (table, [list(row.values()) for row in table]):
            kinds = [role["kind"] for role in Experiment(rows).table.roles]
            self.assertEqual(kinds, ["number"] * 2 + ["category"] + ["number"] * 5)

    def test_a_row_number_is_an_id_under_any_name(self):
        table = [{"rivi": i, "m": i * 7 % 11, "y": "ab"[i // 20 % 2]} for i in range(80)]
        self.assertEqual(reasons(table)["rivi"], "id")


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

    def test_case_and_spaces_need_no_help_from_the_host(self):
        class Ascii(str):  # as on MicroPython
            def lower(self):
                return "".join(c.lower() if c.isascii() else c for c in self)

        text = "ПРИВЕТ Ёж ҐЇ ΣΟΦΟΣ ΆΣ, ÉÄŁŠŽŐ İȘ ẞ ĐƯỜNG ՀԱՅ ＡＢ 猫\u3000\xa0×"
        self.assertEqual(lowered(Ascii(text)).split(" "), re.split(r"\s", text.lower()))
        self.assertEqual([c for c, s in SMALL_LETTERS.items() if c.lower() not in (c, s)], [])

    def test_times_of_day(self):
        for cell in ("3:00 p.m.", "3:00PM", "15:00:00", datetime.time(15)):
            self.assertEqual(amount_in(cell, "."), (15, ":"))
            self.assertEqual(days_in(f"1970-01-02 {cell}", True), 1.625)
        self.assertEqual(days_in("1970-01-02 12:00 a.m.", True), 1)

    def test_one_instant_gets_one_answer_in_every_zone(self):
        rows = [[f"2024-01-{1 + i // 24:02}T{i % 24:02}:00+01:00"] for i in range(96)]
        model = Regressor((4,), epochs=3).fit(rows, [i % 24 for i in range(96)])
        same = ["09:00+01:00", "08:00Z", "08:00:00.000 UTC", "13:30+0530", "03:00-05", "09:00"]
        *answers, other = model.predict([[f"2024-01-03 {t}"] for t in [*same, "09:00Z"]])
        self.assertLess(max(answers) - min(answers), 1e-6)
        self.assertGreater(abs(other - answers[0]), 1e-3)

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
