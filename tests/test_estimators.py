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

from .support import Case, fruit, random_rows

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
            [(0, 1), (False, True), ("b", "a"), (-1.5, 7.0), (3, "x")]
        ):
            labels = [no, yes, yes, no]
            self.assertEqual(
                repr(Classifier(seed=seed).fit(XOR, labels).predict(XOR)), repr(labels)
            )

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
            "row 0, column 'weight'", self.model.predict, [dict(rows[0], weight="8o")]
        )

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

    def test_pickling(self):
        twin = pickle.loads(pickle.dumps(self.model))
        self.assertEqual(twin.predict_proba(self.rows), self.model.predict_proba(self.rows))

    def test_refusals(self):
        self.assert_refuses("call fit first", Classifier().predict, XOR)
        self.assert_refuses("unknown parameter", Classifier().set_params, layers=3)
        for words, rows, labels in [
            ("labels[1] holds None", XOR, [0, None, 1, 1]),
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
