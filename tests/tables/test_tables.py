"""What the library decides about a table, and whether its scores are honest."""

import datetime
import json
import math
import random
from unittest import mock

from purenet import Classifier, Regressor, from_dict, to_dict, train_test_split
from purenet.export.model import export_text
from purenet.tables.cells.dates import calendar_date, days_in, shows_day_first
from purenet.tables.cells.parsing import amount_in
from purenet.tables.cells.text import words_in
from purenet.tables.columns.encoding import encode_columns, input_rows
from purenet.tables.evaluation.experiment import Experiment, evaluate_table, train_table
from purenet.tables.evaluation.scores import score_classes, score_values

from ..helpers.common import Case, brief_linear_model, fruit, random_rows

SMALL = {"hidden_sizes": (8,), "epochs": 8}
EPOCH = datetime.date(1970, 1, 1)


def table(count, seed=0, **makers):
    """Dict rows. Each maker gives a column's cell, from the row's number and a generator."""
    rng = random.Random(seed)
    return [{name: make(i, rng) for name, make in makers.items()} for i in range(count)]


def noise(i, rng):
    return round(rng.gauss(0, 1), 4)


def day(i):
    return datetime.date(2015, 1, 1) + datetime.timedelta(i)


def kinds(rows, **options):
    roles = Experiment(rows, **options).table.roles
    return {role["name"]: role.get("why", role["kind"]) for role in roles}


def sides(rows, key, **options):
    """For each trial, the keys of its training rows and of its test rows."""
    experiment = Experiment(rows, **options)
    experiment.split()
    return [[{key(rows[i]) for i in side} for side in trial] for trial in experiment.splits]


class Cells(Case):
    def test_amounts(self):
        for text, wanted in {
            "90.4 sqm": (90.4, "sqm"),
            "-3°C": (-3, "°C"),
            "12m2": (12, "m2"),
            "5 e": (5, "e"),
            "USD 1,200": (1200, "USD"),
            "1e-3": (0.001, ""),
            "-": None,
            "12:30": (12.5, ":"),
            "1,200 sq ft": (1200, "sq ft"),
            "3 Old Main St": None,
            "1-2": None,
            "5$5": None,
            "1,23": None,
        }.items():
            self.assertEqual(amount_in(text, "."), wanted, text)

    def test_dates_agree_with_the_standard_library(self):
        rng = random.Random(0)
        forms = [
            "%Y-%m-%d",
            "%Y%m%d",
            "%d/%m/%Y",
            "%d.%m.%Y",
            "%d %b %Y",
            "%a, %B %d, %Y",
            "%Y %b %d",
        ]
        for days in [rng.randrange(-20_000, 30_000) for _ in range(200)] + [11016, 11017]:
            date = EPOCH + datetime.timedelta(days)
            self.assertEqual(calendar_date(days), (date.year, date.month, date.day))
            for cell in [date, *map(date.strftime, forms)]:
                self.assertEqual(days_in(cell, True), days, cell)
            self.assertEqual(days_in(date.strftime("%m/%d/%Y 6:00 PM"), False), days + 0.75)
        for text in (
            "2023-02-29",
            "13/13/2020",
            "1.2.10",
            "10.0.0.1",
            "May",
            "A-1-2020",
            ":",
            "1:",
        ):
            self.assertIsNone(days_in(text, True), text)

    def test_the_order_of_day_and_month_follows_the_evidence(self):
        self.assertIs(shows_day_first(["01/02/2024", "13/02/2024"]), True)
        self.assertIs(shows_day_first(["01/02/2024", "02/13/2024"]), False)
        self.assertIs(shows_day_first([f"01/{m:02}/2024" for m in range(1, 9)]), True)
        self.assertIsNone(shows_day_first(["01/02/2024", "2024-02-13"]))

    def test_words(self):
        self.assertEqual(
            words_in("Win £5: call 08001234, WIN 猫"),
            ["########", ",", "5", ":", "call", "win", "£", "猫"],
        )


class Deciding(Case):
    def setUp(self):
        self.use(brief_linear_model())

    def test_the_kinds_of_columns(self):
        rows = table(
            120,
            id=lambda i, r: i,
            CustomerNo=lambda i, r: r.randrange(10**6),
            customers=lambda i, r: r.randrange(50),
            patient_age=lambda i, r: r.randrange(50),
            store_id=lambda i, r: r.randrange(6),
            price=lambda i, r: f"${r.random():.2f}",
            size=lambda i, r: f"{r.randrange(200)} sqm",
            network=lambda i, r: r.choice(["3G", "4G"]),
            seen=lambda i, r: str(day(r.randrange(300))),
            timestamp=lambda i, r: 1_700_000_000 + 977 * i,
            remark=lambda i, r: " ".join(
                r.choices(["a", "good", "bad", "dull", "film", "plot"], k=6)
            ),
            y=lambda i, r: "ab"[i // 60],
        )
        wanted = [
            "id",
            "id",
            "number",
            "number",
            "number",
            "number",
            "number",
            "category",
            "date",
        ]
        self.assertEqual(list(kinds(rows).values()), [*wanted, "sorted like the answers", "words"])

    def test_fit_ignores_an_id_and_unifies_spellings(self):
        rows = table(100, id=lambda i, r: i, x=noise)
        model = Classifier(**SMALL).fit(
            rows, ["Yes", "yes", "Yes", "YES "] * 12 + ["no"] * 51 + [""]
        )
        self.assertEqual(model.classes_, ["Yes", "no"])
        for words in ("id (id)", "numeric=", "Left out 1 row"):
            self.assertIn(words, " ".join(from_dict(to_dict(model)).notes_))
        self.assertEqual(model.score(rows, [y.upper() for y in model.predict(rows)]), 1)

    def test_the_target_is_found(self):
        rows = table(30, Label=lambda i, r: i % 2, x=noise)
        self.assertEqual(Experiment(rows).targets, ["Label"])
        rng = random.Random(0)
        pixels = [[i % 3, *(rng.randrange(256) for _ in range(299)), 0] for i in range(40)]
        model, results = train_table(pixels, hidden_sizes=(2,))
        self.assertEqual((results["target"], results["importance"]), ([0], []))
        self.assertEqual({plan.get("scale") for plan in model.columns_}, {255, None})

    def test_a_repeating_number_is_a_category_too_if_its_answers_jump_about(self):
        rng = random.Random(0)
        rents = {rng.randrange(10**5): rng.uniform(5, 15) for _ in range(15)}
        rows = table(300, PLZ=lambda i, r: r.choice(list(rents)), age=lambda i, r: r.randrange(30))
        for row in rows:
            row["rent"] = rents[row["PLZ"]] + 3 * row["age"] + rng.gauss(0, 0.2)
        model, results = train_table(rows, **SMALL)
        self.assertLess(results["mae"], 1)
        self.assertEqual(["values" in plan for plan in model.columns_], [True, False])

    def test_one_odd_row_does_not_make_a_count_a_category(self):
        rows = table(900, people=lambda i, r: i % 200 * 2 if i else 101)
        y = [6.0 if i == 0 else row["people"] / 100 for i, row in enumerate(rows)]
        self.assertNotIn("values", Regressor((2,), epochs=1).fit(rows, y).columns_[0])

    def test_a_wiggly_column_gets_quantiles_and_a_smooth_one_does_not(self):
        rows = table(1000, a=noise, b=noise)
        y = [math.sin(9 * row["a"]) + row["b"] ** 2 / 4 for row in rows]
        for quantiles, wanted in [(None, [True, False]), (0, [False, False])]:
            model = Regressor((2,), epochs=1, quantiles=quantiles).fit(rows, y)
            self.assertEqual(["knots" in plan for plan in model.columns_], wanted)

    def test_many_categories_are_learned_without_dense_rows(self):
        rows = table(1500, town=lambda i, r: f"town{i % 250}", y=lambda i, r: "ab"[i % 250 % 2])
        model, results = train_table(rows, hidden_sizes=(4,), epochs=4, batch_size=64)
        self.assertGreater(results["accuracy"], 0.95)
        self.assertEqual(len(input_rows(encode_columns(model.columns_, rows), 250)[0]), 1)

    def test_free_text_is_learned_and_exported(self):
        def review(i, rng):
            words = [f"w{rng.choice('abcdefghijklm')}{rng.choice('abcdefghij')}" for _ in range(5)]
            return " ".join([*words, ["Great!", "awful"][i % 2]])

        rows = table(120, text=review, day=lambda i, r: str(day(i)), y=lambda i, r: i % 2)
        model, results = train_table(rows, **SMALL)
        self.assertGreater(results["accuracy"], 0.9)
        names = {}
        exec(export_text(model), names)
        self.assert_close(names["predict_proba"](rows[:5]), model.predict_proba(rows[:5]), 1e-5)

    def test_weekdays_and_holidays_are_learned_and_the_latest_rows_tested(self):
        def rides(i, rng):
            is_off = day(i).weekday() > 4 or (day(i).month, day(i).day) in [(12, 25), (11, 5)]
            return rng.gauss(40 if is_off else 100, 2)

        rows = table(1461, when=lambda i, r: day(i).strftime("%m/%d/%Y"), rides=rides)
        random.Random(0).shuffle(rows)
        [(train, test)] = sides(rows, lambda row: days_in(row["when"], False))
        self.assertLess(max(train), min(test))
        model, results = train_table(rows, **SMALL)
        self.assertEqual((results["split"], results["r2"] > 0.95), ("latest", True))
        christmas, before = model.predict([{"when": "2018-12-25"}, {"when": "2018-12-18"}])
        self.assertLess(christmas, before - 20)
        for train, test in sides(rows, lambda row: days_in(row["when"], False), folds=3):
            self.assertLess(max(train), min(test))

    def test_a_forecast_does_not_parse_its_dates_for_each_trial(self):
        rows = table(200, when=lambda i, r: day(i).strftime("%m/%d/%Y"), rides=lambda i, r: i / 3)
        with mock.patch("purenet.tables.cells.kinds.days_in", wraps=days_in) as parse:
            self.assertEqual(train_table(rows, **SMALL)[1]["split"], "latest")
        self.assertLess(parse.call_count, 8 * len(rows))

    def test_a_date_of_birth_does_not_hold_the_youngest_out(self):
        births = dict.fromkeys(["Date of Birth", "DOB"], "random")
        for name, split in {**births, "visit": "latest"}.items():
            rows = table(100, **{name: lambda i, r: day(-97 * i), "y": lambda i, r: r.random()})
            self.assertEqual(train_table(rows, hidden_sizes=(2,), epochs=1)[1]["split"], split)

    def test_the_hour_is_learned(self):
        rows = table(
            300, at=lambda i, r: f"{day(i // 24)} {i % 24}:30", y=lambda i, r: i % 24 in (8, 17)
        )
        self.assertEqual(
            train_table(rows, hidden_sizes=(8,), epochs=10, batch_size=16)[1]["accuracy"], 1
        )


class Splitting(Case):
    def assert_apart(self, rows, key, **options):
        trials = sides(rows, key, **options) + sides(rows, key, folds=3, **options)
        x, x_test, _, _ = train_test_split(rows, [row["y"] for row in rows], **options)
        for train, test in [*trials, (set(map(key, x)), set(map(key, x_test)))]:
            self.assertTrue(test and not train & test)

    def test_copies_stay_together_even_under_new_ids(self):
        rows = 3 * table(40, a=noise, b=noise, y=lambda i, r: r.choice("pq"))
        rows = [{"id": i, **row} for i, row in enumerate(rows)]
        self.assert_apart(rows, lambda row: (row["a"], row["b"]))

    def test_a_persons_rows_stay_together(self):
        for name, options in [
            ("patient_id", {}),
            ("customer", {}),
            ("mouseId", {}),
            ("site", {"group": "site"}),
        ]:
            makers = {name: lambda i, r: 100 + i % 15, "x": lambda i, r: r.randrange(99) / 10}
            rows = table(300, **makers, y=lambda i, r: "ab"[i % 15 % 2])
            self.assert_apart(rows, lambda row, name=name: row[name], **options)

    def test_so_do_those_of_people_who_seldom_return(self):
        rows = table(90, patient=lambda i, r: f"P{i % 60}", x=noise, y=lambda i, r: r.choice("ab"))
        self.assert_apart(rows, lambda row: row["patient"])

    def test_early_stopping_holds_whole_groups_out(self):
        rows, seen = table(140, patient=lambda i, r: i // 20, x=noise), []
        labels = [i % 2 for i in range(140)]
        model = Classifier(group="patient", **SMALL)
        model.fit(rows, labels, callback=lambda now: seen.append(now["rows"]) or True)
        self.assertEqual(seen, [120])


class Reporting(Case):
    def test_results_are_plain_data_and_name_what_the_model_leans_on(self):
        rows = table(150, id=lambda i, r: i, a=noise, b=noise)
        rows = [dict(row, y="up" if row["b"] > 0 else "down") for row in rows]
        model, results = train_table(rows, **SMALL)
        self.assertEqual(json.loads(json.dumps(results)), results)
        b, a = results["importance"]
        self.assertEqual((b["column"], b["drop"] > 0.3, abs(a["drop"]) < 0.05), ("b", True, True))
        self.assertEqual(results["columns"][0], {"name": "id", "kind": "ignored", "why": "id"})
        self.assertEqual((results["roc"][0], results["roc"][-1]), ([0, 0], [1, 1]))
        self.assertEqual((results["threshold"], results["yes"]), (0.5, ["up"]))
        self.assertEqual(
            evaluate_table(model, rows)["accuracy"], model.score(rows, [r["y"] for r in rows])
        )
        self.assertNotIn("rests on", " ".join(results["notes"]))

    def test_a_score_that_rests_on_a_possible_id_is_pointed_out(self):
        rows = table(150, x=noise, tunnus=lambda i, r: r.randrange(10**6))
        rows = [dict(row, y=row["tunnus"] > 500_000) for row in rows]
        self.assertRegex(
            " ".join(train_table(rows, **SMALL)[1]["notes"]), "'tunnus' alone gives.*ignore="
        )

    def test_folds_test_each_row_once(self):
        rows = [dict(row, fruit=label) for row, label in zip(*fruit(60))]
        results = train_table(rows, folds=3, **SMALL)[1]
        self.assertEqual((results["rows"], results["training_rows"]), (60, 60))
        self.assert_close(sum(results["folds"]) / 3, results["accuracy"])

    def test_a_class_with_no_test_rows_is_still_listed(self):
        scores = score_classes(["b"], ["b"], ["a", "b"], classes=["c"])
        self.assertEqual([c["count"] for c in scores["classes"]], [0, 1, 0])
        self.assertEqual(scores["confusion"], [[0, 0, 0], [0, 1, 0], [0, 0, 0]])

    def test_intervals(self):
        truth, said = [1] * 100, [1] * 80 + [0] * 20
        self.assert_close(score_classes(truth, said, truth)["interval"], [0.711, 0.867], 0.002)
        self.assert_close(score_classes(truth, truth, truth)["interval"], [0.963, 1], 0.001)
        tens = [list(range(i, i + 10)) for i in range(0, 100, 10)]
        self.assertLess(score_classes(truth, said, truth, tens)["interval"][0], 0.5)
        rng, zeros, covered = random.Random(0), [[0.0]] * 60, 0
        for _ in range(100):
            low, high = score_values(random_rows(rng, 60, 1), zeros, zeros, ["y"])["interval"]
            covered += low < 0.7979 < high  # the mean size of a standard normal number
        self.assertTrue(88 <= covered < 100, covered)
