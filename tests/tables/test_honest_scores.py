"""What a score rests on, and what stands beside it."""

import pickle
import types
from unittest import mock

from purenet import evaluate_table, from_dict, to_dict, train_table
from purenet.export.model import export_text

from ..helpers.common import Case
from ..helpers.sizes import fewer_epochs, unless_full_size
from .test_tables import SMALL, day, noise, table

MEMORIZING = {"hidden_sizes": (16,), "epochs": 8, "early_stopping": False, "dropout": 0}


def random_labels(count=100, seed=0):
    """With so many inputs that a model can learn the rows by heart."""
    makers = {f"x{j}": noise for j in range(40)}
    return table(count, seed, **makers, y=lambda i, r: r.choice("ab"))


class Chance(Case):
    def test_random_labels_score_at_chance_on_every_path(self):
        # Shuffling all 40 columns, to find their importance, would take most of the time.
        self.use(mock.patch("purenet.tables.evaluation.importance.MOST_SHUFFLED", 1))
        rows = random_labels()
        dated = [{"on": day(i), **row} for i, row in enumerate(rows)]
        for data, options in [
            (rows, {}),
            (rows, {"folds": 2}),
            (rows, {"test": random_labels(60, 1)}),
            (rows[:50] * 2, {"folds": 2}),
            (dated, {}),
            (dated, {"folds": 2}),
        ]:
            with self.subTest(list(options), dated=data is dated):
                model, results = train_table(data, **MEMORIZING, **options)
                self.assertLess(max(results["accuracy"], results["linear_accuracy"]), 0.71)
                self.assertGreater(evaluate_table(model, data)["accuracy"], 0.85)

    def test_any_executor_gives_the_same_results(self):
        def through_pickles(function, jobs):
            sent = [pickle.loads(pickle.dumps((function, job))) for job in jobs]
            crossed.extend(sent)
            return [pickle.loads(pickle.dumps(f(job))) for f, job in sent[::-1]][::-1]

        rows, crossed = table(40, a=noise, y=noise), []
        pool = types.SimpleNamespace(map=through_pickles)
        here, there = [train_table(rows, folds=2, executor=e, **SMALL)[1] for e in (None, pool)]
        self.assertEqual((here, len(crossed)), (there, 2))


class Beside(Case):
    def test_the_linear_model_is_linear(self):
        rows = [dict(r, y=r["a"] * r["b"] > 0) for r in table(200, a=noise, b=noise)]
        results = train_table(rows, hidden_sizes=(16,))[1]
        self.assertGreater(results["accuracy"], results["linear_accuracy"] + 0.2)
        rows = [dict(row, y=2 * row["a"] + i % 2, z=i % 2) for i, row in enumerate(rows[:80])]
        results = train_table(rows, "y", ignore="z", epochs=1)[1]
        self.assert_close(
            [results["linear_mae"], results["targets"][0]["linear_mae"]], [0.5] * 2, 0.1
        )

    def test_the_linear_model_is_used_where_it_is_better(self):
        rows = table(360, **{f"x{j}": noise for j in range(9)})
        rows = [dict(row, x8=sum(row.values()) + row["x8"]) for row in rows]
        with unless_full_size(fewer_epochs(0.25, "purenet.tables.models.trainer")):
            model, results = train_table(rows[:60], test=rows[60:])
        self.assertEqual((model.net_.sizes, results["mae"]), ([8, 1], results["linear_mae"]))

    def test_a_column_that_gives_the_answer_away_is_named(self):
        rows = table(90, x=noise, why=lambda i, r: ["", "moved", "price"][i % 3])
        rows = [dict(row, left=bool(row["why"])) for row in rows]
        self.assertIn("'why' alone gives", " ".join(train_table(rows, **SMALL)[1]["notes"]))
        rows = [dict(row, left=row["left"] and row["x"] > -1) for row in rows]
        self.assertNotIn("alone gives", " ".join(train_table(rows, **SMALL)[1]["notes"]))

    def test_a_declared_missing_value_is_remembered(self):
        rows = table(60, x=lambda i, r: i % 9 or -200, y=lambda i, r: i % 9 + r.random())
        model, results = train_table(rows, missing=[-200], **SMALL)
        self.assertNotIn("recurs", " ".join(results["notes"]))
        exported = {}
        exec(export_text(model), exported)
        for predict in (from_dict(to_dict(model)).predict, exported["predict"]):
            wanted = model.predict([{"x": None}])
            self.assert_close(predict([{"x": "-200.0"}, {"x": -200}]), wanted * 2, 1e-5)

    def test_a_missing_zero_may_still_be_a_class(self):
        rows = table(30, x=lambda i, r: i % 5, y=lambda i, r: i % 2)
        self.assertEqual(train_table(rows, missing=0, epochs=1)[0].classes_, [0, 1])

    def test_tested_rows_and_words(self):
        def remark(i, rng):
            return " ".join([*rng.sample("abcdefghij", 4), ["awful", "great"][i % 2]])

        rows = table(100, id=lambda i, r: f"N{i}", text=remark, y=lambda i, r: i % 2 or i % 10 == 0)
        rows = [dict(row, y="up" if row["y"] else "down") for row in rows]
        model, results = train_table(rows, **SMALL)
        self.assertEqual([one["words"][0] for one in results["words"]], ["awful", "great"])
        for one in results["tested"]:
            row = rows[one["row"]]
            self.assertEqual((one["id"], one["truth"]), (row["id"], [row["y"]]))
            self.assertEqual(one["predicted"], model.predict([row]))
            self.assertEqual(
                one.get("text"), row["text"] if one["truth"] != one["predicted"] else None
            )
