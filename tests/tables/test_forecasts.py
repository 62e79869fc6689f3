"""Dated tables: how they are split, and what is learned from time."""

from purenet import Regressor, train_table

from ..helpers.common import Case, brief_linear_model
from .test_tables import SMALL, day, kinds, noise, sides, table


def stores(count, weeks, name="customer"):
    makers = {name: lambda i, r: f"Firm{i % count}", "date": lambda i, r: day(i // count * 7)}
    return table(count * weeks, **makers, y=lambda i, r: 10 * (i % count) + r.random())


class Splits(Case):
    def test_customers_with_dates_are_inputs_tested_on_the_latest_rows(self):
        rows = stores(15, 10)
        results = train_table(rows, **SMALL)[1]
        self.assertEqual(results["period"], [str(day(56)), str(day(63))])
        self.assertGreater(results["r2"], 0.9)
        self.assertNotIn("ignore=", " ".join(results["notes"]))

    def test_patients_with_one_diagnosis_stay_together_despite_their_dates(self):
        rows = [dict(row, y=row["y"] % 20 < 10) for row in stores(15, 6, "patient")]
        [(train, test)] = sides(rows, lambda row: row["patient"])
        self.assertTrue(test and not train & test)

    def test_the_split_is_apart_from_the_inputs(self):
        rows = stores(3, 20)
        for options, is_latest in [
            ({"ignore": "date"}, True),
            ({"categorical": "date"}, True),
            ({"split": "random"}, False),
        ]:
            [(train, test)] = sides(rows, lambda row: row["date"], **options)
            self.assertEqual(max(train) < min(test), is_latest)
        rows = table(60, month=lambda i, r: i % 12, year=lambda i, r: i * 7 % 5, y=noise)
        [(train, test)] = sides(rows, lambda r: (r["year"], r["month"]), split=["year", "month"])
        self.assertEqual((max(train), min(test)), ((3, 11), (4, 0)))

    def test_tied_dates_leave_the_test_its_size(self):
        rows = table(300, i=noise, on=lambda i, r: day(min(i, 90) + (i > 293)), y=noise)
        [(_, test)] = sides(rows, lambda row: (row["on"], row["i"]))
        self.assertEqual((len(test), min(test)[0]), (60, day(90)))

    def test_rows_in_order_of_a_number_are_pointed_out(self):
        rows = table(60, year=lambda i, r: 2000 + i // 4, x=noise, y=lambda i, r: i + r.random())
        self.assertRegex(" ".join(train_table(rows, **SMALL)[1]["notes"]), "of 'year'.*split=")


class Learning(Case):
    def setUp(self):
        self.use(brief_linear_model())

    def fitted(self, y, **options):
        rows = [{"on": day(i), "x": i * 7 % 11} for i in range(len(y))]
        return Regressor(**SMALL | options).fit(rows, [v + row["x"] for v, row in zip(y, rows)])

    def test_a_steady_trend_runs_on_and_one_that_has_ended_does_not(self):
        for y, wanted in [(range(100), 150), ([min(i, 40) for i in range(100)], 40)]:
            self.assert_close(self.fitted(y).predict([{"on": day(150), "x": 0}]), [wanted], 12)

    def test_the_model_has_learned_from_the_rows_that_it_was_tested_on(self):
        rows = table(100, on=lambda i, r: day(i), y=lambda i, r: 50 * (i >= 80) + r.random())
        model, results = train_table(rows, hidden_sizes=(8,), epochs=25)
        self.assertGreater(results["mae"], 45)
        self.assertGreater(model.predict(rows[-1:])[0], 25)

    def test_the_season_is_an_input_once_a_whole_year_is_known(self):
        plans = [self.fitted([0] * days, epochs=1).columns_[0] for days in (200, 365)]
        self.assertEqual([plan["season"] for plan in plans], [False, True])

    def test_words_among_dates_are_learned(self):
        rows = table(120, free=lambda i, r: ["Ready", "Soon", day(i)][i % 3], y=lambda i, r: i % 3)
        self.assertEqual(kinds(rows)["free"], "date")
        model, results = train_table(rows, **SMALL)
        self.assertEqual((results["accuracy"], model.row_warnings(rows[:2])), (1, [[], []]))
