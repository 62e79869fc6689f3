import math
import pickle
import random

from purenet import (
    Classifier,
    Regressor,
    StandardScaler,
    from_dict,
    one_hot,
    to_dict,
    train_test_split,
)

from ..helpers.common import Case, flat, fruit, random_rows
from ..helpers.sizes import fewer_epochs, unless_full_size

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]]
QUICK = {"hidden_sizes": (12,), "epochs": 20}


class Classifying(Case):
    @classmethod
    def setUpClass(cls):
        cls.rows, cls.labels = fruit(200)
        cls.model = Classifier(**QUICK).fit(cls.rows, cls.labels)

    def test_text_columns_and_missing_cells(self):
        self.assertGreater(self.model.score(*fruit(100, seed=1)), 0.97)
        self.assertEqual(self.model.classes_, ["apple", "lemon", "orange"])

    def test_xor_with_labels_given_back_as_they_came(self):
        for seed, (no, yes) in enumerate(
            [(0, 1), (False, True), ("b", "a"), (-1.5, 7.0), (3, "x"), (" a", "NA")]
        ):
            labels = [no, yes, yes, no]
            model = Classifier(seed=seed, epochs=60 if seed else None).fit(XOR, labels)
            self.assertEqual(repr(model.predict(XOR)), repr(labels))

    def test_several_labels_a_row(self):
        labels = [[a == b, "yes" if a else "no", 0] for a, b in XOR]
        self.assertEqual(repr(Classifier().fit(XOR, labels).predict(XOR)), repr(labels))

    def test_one_hot_labels_come_back_one_hot(self):
        model = Classifier(**QUICK).fit([[i % 2] for i in range(24)], one_hot([0, 1, 2] * 8))
        self.assertEqual(list(map(sum, model.predict([[0], [1]]))), [1, 1])
        self.assertEqual(from_dict(to_dict(model)).predict([[0]]), model.predict([[0]]))

    def test_a_category_may_be_spelled_another_way(self):
        rows = [[f"{i % 14:03}", str(i % 2 == 0)] for i in range(56)]
        model = Classifier(**QUICK).fit(rows, [i % 14 < 7 for i in range(56)])
        self.assertEqual(model.predict_proba([[7, 0]]), model.predict_proba([["007", "False"]]))

    def test_the_order_of_keys_makes_no_difference(self):
        turned = [dict(reversed(row.items())) for row in self.rows]
        other = Classifier(**QUICK).fit(turned, self.labels)
        self.assertEqual(other.predict_proba(self.rows), self.model.predict_proba(turned))

    def test_tomorrows_rows(self):
        rows = [
            {"weight": 88, "skin": "furry", "width": 7, "extra": 1},
            {"weight": None, "skin": " Smooth", "width": math.nan},
        ]
        self.assertEqual(self.model.predict(rows), ["lemon", "apple"])
        self.assertEqual(self.model.predict([]), [])
        self.assert_refuses("no column 'skin'", self.model.predict, [{"weight": 1, "width": 1}])
        self.assert_refuses(
            "row 1 has no column 'skin'", self.model.predict, [rows[0], {"weight": 1, "width": 1}]
        )

    def test_a_stray_word_tomorrow_costs_its_cell_and_a_note(self):
        row = self.rows[0]
        answers = self.model.predict_proba([dict(row, weight="8o"), dict(row, weight=None)])
        self.assertEqual(answers[0], answers[1])
        self.assertIn("row 0, column 'weight': '8o' is unreadable", " ".join(self.model.notes_))
        self.model.predict([row])
        self.assertEqual(self.model.notes_, self.model.fit_notes_)

    def test_numbers_written_as_text_are_numbers(self):
        texts = [{k: "" if v is None else str(v) for k, v in row.items()} for row in self.rows]
        model = Classifier(**QUICK).fit(texts, self.labels)
        self.assertEqual(model.predict_proba(self.rows), self.model.predict_proba(self.rows))

    def test_awkward_columns_and_rare_classes_do_no_harm(self):
        def table(seed):
            rng = random.Random(seed)
            rows = [[0.1, 1.7e9 + rng.uniform(0, 1e6), rng.gauss(0, 1)] for _ in range(400)]
            labels = [f"{t > 1.7005e9} {z > 0}" for _, t, z in rows]
            for row in rows[::25]:
                row[2] *= 1e9
            return rows, labels

        rows, labels = table(0)
        model = Classifier().fit([*rows, rows[1]], [*labels, "lonely"])
        self.assertGreater(model.score(*table(1)), 0.94)
        self.assertIn("lonely", model.classes_)

    def test_a_class_of_one_in_a_hundred_is_found(self):
        rows = random_rows(random.Random(0), 600, 2)
        rows[:6] = [[a / 3 + 5, b] for a, b in rows[:6]]
        model = Classifier(**QUICK).fit(rows, [1] * 6 + [0] * 594)
        self.assertEqual(model.predict([[5, 0], [0, 0]]), [1, 0])

    def test_threshold_and_class_weight(self):
        rows, labels = [[i % 2] for i in range(80)], [i % 8 < 2 for i in range(80)]
        model = Classifier(dropout=0).fit(rows, labels)
        self.assertEqual(model.predict([[0]]), [False])
        self.assertEqual(model.set_params(threshold=0.2).predict([[0]]), [True])
        model.set_params(class_weight="balanced").fit(rows, labels)
        self.assert_close(model.predict_proba([[0]]), [0.5, 0.5], 0.05)

    def test_a_failed_fit_leaves_no_untrained_network_to_answer(self):
        model = Classifier(class_weight={"pear": 2})
        self.assert_refuses("choose from apple", model.fit, self.rows, self.labels)
        self.assert_refuses("call fit first", model.predict, self.rows)

    def test_pickling(self):
        twin = pickle.loads(pickle.dumps(self.model))
        self.assertEqual(twin.predict_proba(self.rows), self.model.predict_proba(self.rows))

    def test_refusals(self):
        self.assert_refuses("call fit first", Classifier().predict, XOR)
        self.assert_refuses("unknown parameter", Classifier().set_params, layers=3)
        for words, rows, labels in [
            ("labels[1] is {}", XOR, [0, {}, 1, 1]),
            ("two classes", XOR, [1, 1, 1, 1]),
            ("same length", XOR, [0, 1]),
            ("empty", [], []),
            ("row 1 has 1 cells", [[1, 2], [3]], [0, 1]),
            ("row 0 has no column 'b'", [{"a": 1}, {"a": 2, "b": 3}], [0, 1]),
            ("row 30, column 0: '1o'", [[i] for i in range(30)] + [["1o"]], [0, 1] * 15 + [0]),
            ("Regressor", [[i] for i in range(50)], [i / 7 for i in range(50)]),
        ]:
            self.assert_refuses(words, Classifier().fit, rows, labels)


class Regressing(Case):
    def test_a_line(self):
        x, x_test, y, y_test = train_test_split([[i] for i in range(200)], range(0, 400, 2))
        with unless_full_size(fewer_epochs(0.3, "purenet.tables.models.trainer")):
            self.assertGreater(Regressor().fit(x, y).score(x_test, y_test), 0.999)

    def test_targets_keep_their_units_and_shape(self):
        x = [[i] for i in range(60)]
        model = Regressor((16,)).fit(x, [[1.7e9 + 1000 * i, 1e-6 * i, 5] for i in range(60)])
        ((late, tiny, constant),) = model.predict([[30]])
        self.assert_close([(late - 1.7e9) / 1000, tiny * 1e6, constant], [30, 30, 5], 1)

    def test_wild_targets_do_not_spoil_the_rest(self):
        x = random_rows(random.Random(0), 300, 2)
        y = [3 * a - b for a, b in x]
        model = Regressor((16,)).fit(x, [1e9 if i % 50 == 0 else v for i, v in enumerate(y)])
        self.assertGreater(model.score(x, y), 0.97)

    def test_a_line_runs_on_beyond_the_training_rows_and_says_so(self):
        for x in (range(1, 101), [round(1.07**i, 2) for i in range(100)]):
            model = Regressor((8,), epochs=10).fit([[v] for v in x], [2 * v for v in x])
            self.assert_close(model.predict([[3 * x[-1]]])[0] / x[-1], [6], 0.1)
            flags = model.row_warnings([[50]] * 20 + [[3 * x[-1]]])
            self.assertEqual([bool(row) for row in flags], [False] * 20 + [True])

    def test_only_a_column_with_outliers_is_squashed(self):
        x = [[i, 1e6 if i == 7 else i % 9 + 0.5] for i in range(60)]
        model = Regressor((2,), epochs=1).fit(x, [i % 7 for i in range(60)])
        self.assertEqual([plan["squash"] for plan in model.columns_], [False, True])

    def test_a_changed_scale_is_noted_in_either_direction(self):
        rows = [{"income": 1500.5 * i} for i in range(60)]
        model = Regressor((2,), epochs=1).fit(rows, range(60))
        for factor, words in [(1000, "times larger"), (0.001, "times smaller"), (1, None)]:
            model.predict([{"income": factor * row["income"]} for row in rows])
            said = " ".join(model.notes_)
            self.assertTrue(words in said if words else "times" not in said, said)

    def test_a_skewed_target_adds_up_despite_a_typo_and_is_never_negative(self):
        rng = random.Random(0)
        x = [[rng.random()] for _ in range(600)]
        y = [rng.lognormvariate(7, 1) if rng.random() < v / 2 else 0 for (v,) in x]
        model = Regressor((8,), epochs=8).fit([*x, [0.5]], [*y, 1e8])
        self.assert_close(sum(model.predict(x)) / sum(y), [1], 0.1)
        self.assertIn("typo (row 600)", " ".join(model.notes_))
        self.assertGreaterEqual(min(model.predict([[v] for v in range(-9, 9)])), 0)


class Options(Case):
    """Each option must make a difference, and the one that it promises."""

    rows, labels = fruit(130)

    def fitted(self, **options):
        return Classifier((6,), **{"epochs": 6, **options}).fit(self.rows, self.labels)

    def batches(self, model, rows, labels):
        seen = []
        model.fit(rows, labels, callback=lambda now: seen.append((now["rows"], now["seen"])))
        return seen

    def test_each_changes_the_weights(self):
        usual = self.fitted(batch_size=32).net_.weights
        self.assertEqual(self.fitted(batch_size=32).net_.weights, usual)
        changes = {"dropout": 0, "weight_decay": 0, "learning_rate": 0.01, "seed": 1, "epochs": 7}
        for name, value in {**changes, "batch_size": 16, "early_stopping": False}.items():
            with self.subTest(name):
                other = self.fitted(**{"batch_size": 32, name: value})
                self.assertNotEqual(other.net_.weights, usual)

    def test_weight_decay_shrinks_the_weights(self):
        small, large = (flat(self.fitted(weight_decay=d).net_.weights) for d in (5, 0))
        self.assertLess(sum(map(abs, small)), sum(map(abs, large)) / 2)

    def test_it_stops_early_on_noise_and_finishes_on_all_the_rows(self):
        rng = random.Random(0)
        rows, labels = random_rows(rng, 120, 12), [rng.random() < 0.5 for _ in range(120)]
        model = Classifier((16,), epochs=45, batch_size=32)
        seen = self.batches(model, rows, labels)
        self.assertEqual((seen[0], seen[-1]), ((108, 32), (120, 120)))
        self.assertEqual(len(model.history_["loss"]), model.kept_epoch_ + 45 // 4)
        model.set_params(early_stopping=False, epochs=3)
        self.assertEqual(self.batches(model, rows, labels)[3::4], [(120, 120)] * 3)

    def test_a_callback_stops_the_finishing_pass_too(self):
        seen = []
        Classifier().fit(
            self.rows, self.labels, callback=lambda now: seen.append(1) or seen[9:] > []
        )
        self.assertEqual(len(seen), 10)

    def test_columns_as_asked(self):
        model = self.fitted(ignore="skin", categorical=["weight"], epochs=1)
        self.assertEqual([p["kind"] for p in model.columns_], ["ignored", "category", "number"])

    def test_quantiles_let_a_small_network_follow_a_wiggle(self):
        x = [[i / 300] for i in range(300)]
        y = [math.sin(40 * v) for (v,) in x]
        with_them, without = (Regressor((4,), epochs=15, quantiles=q).fit(x, y) for q in (40, 0))
        self.assertGreater(with_them.score(x, y), without.score(x, y) + 0.5)

    def test_the_loss_chooses_between_the_mean_and_the_median(self):
        x, y = [[i % 2] for i in range(90)], [10 * (i % 10 < 4) for i in range(90)]
        for loss, wanted in [("mse", 4), ("mae", 0)]:
            self.assert_close(Regressor((4,), loss=loss).fit(x, y).predict([[0]]), [wanted], 0.7)

    def test_sample_weights(self):
        x, y = [[i % 2] for i in range(120)], [i % 4 < 2 for i in range(120)]
        weights = [3 if label else 1 for label in y]
        model = Classifier((4,), dropout=0).fit(x, y, sample_weight=weights)
        self.assert_close(model.predict_proba([[0]]), [0.25, 0.75], 0.05)
        model = Regressor((4,), loss="mse").fit(x, [4 * v for v in y], sample_weight=weights)
        self.assert_close(model.predict([[0]]), [3], 0.3)
        self.assert_refuses("above zero", model.fit, x, y, [0] * 120)


class InSlices(Case):
    def test_slices_carried_as_a_dict_end_as_one_long_run_does(self):
        rows, labels = fruit(150)
        model = Classifier((16,))
        for _ in range(25):
            model = from_dict(to_dict(model.partial_fit(rows, labels)))
        whole, test = Classifier((16,)).fit(rows, labels), fruit(200, 1)
        self.assertGreaterEqual(model.score(*test), whole.score(*test) - 0.01)

    def test_each_slice_sees_a_new_order(self):
        rows, labels = fruit(64)
        model, losses = Classifier((4,), learning_rate=0, dropout=0), []
        for _ in range(4):
            model.partial_fit(rows, labels, callback=lambda now: losses.append(now["batch_loss"]))
            model = from_dict(to_dict(model))
        self.assertEqual(len(set(losses)), len(losses))

    def test_classes_that_come_later(self):
        x = [[0.0], [1.0]] * 8
        model = Classifier((4,)).partial_fit(x, [0, 1] * 8)
        self.assert_refuses("classes=", model.partial_fit, x, [0, 2] * 8)
        model = Classifier((4,)).partial_fit(x, [0, 1] * 8, classes=[0, 1, 2])
        self.assertEqual(model.partial_fit(x, [0, 2] * 8, epochs=60).predict(x[:2]), [0, 2])

    def test_a_regressor_goes_on(self):
        x = [[i / 50 - 1] for i in range(100)]
        y, model = [abs(v) for (v,) in x], Regressor((16,))
        scores = [model.partial_fit(x, y, epochs=4).score(x, y) for _ in range(8)]
        self.assertGreater(scores[-1], max(scores[0], 0.97))


class Preprocessing(Case):
    def test_a_split_loses_nothing_and_keeps_proportions(self):
        y = [0] * 80 + [1] * 19 + [2]
        for seed in range(10):
            x, x_test, y_train, y_test = train_test_split(range(100), y, seed=seed, stratify=True)
            self.assertEqual(sorted(x + x_test), list(range(100)))
            self.assertEqual([y[i] for i in x + x_test], y_train + y_test)
            self.assertEqual([y_test.count(k) for k in range(3)], [16, 4, 0])

    def test_the_scaler_is_exact_on_a_constant_and_can_be_undone(self):
        x = [[1234.567, i] for i in range(7)]
        scaler = StandardScaler().fit(x)
        self.assert_close(scaler.transform([[1234.567, 7]]), [0, 2])
        self.assert_close(scaler.inverse_transform(scaler.transform(x)), x)

    def test_one_hot_with_given_categories(self):
        self.assertEqual(one_hot(["b", "z"], ["a", "b"]), [[0, 1], [0, 0]])
        self.assertEqual(one_hot([2], 3), [[0, 0, 1]])
