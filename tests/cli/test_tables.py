import csv
import io
import random
from unittest import mock

from purenet import MLP, Classifier
from purenet.files import load_model, read_csv, save_model
from purenet.files.table import read_table
from purenet.tables.evaluation.experiment import train_table

from ..helpers.common import FolderCase, brief_linear_model, fruit, python

SMALL = ["--hidden", "8", "--epochs", "15"]


def fruit_lines(count=90, seed=0):
    rows, labels = fruit(count, seed)
    cells = [f"{r['weight']},{r['skin']},{r['width'] or 'NA'},{y}" for r, y in zip(rows, labels)]
    return ["weight,skin,width,fruit", *cells]


class Tables(FolderCase):
    def setUp(self):
        super().setUp()
        self.use(brief_linear_model())

    def train(self, lines, *args):
        self.model, self.data = self.folder / "model.json", self.write("data.csv", lines)
        result = self.cli_json("train", self.data, "--save", self.model, *SMALL, *args)
        self.said = " ".join(result["notes"])
        return result

    def predict(self, lines, *args):
        text = self.cli("predict", self.model, self.write("new.csv", lines), *args)
        return list(csv.DictReader(io.StringIO(text), delimiter=";" if ";" in lines[0] else ","))

    def guesses(self, lines):
        return [row["prediction"] for row in self.predict(lines)]

    def test_train_evaluate_predict(self):
        result = self.train([*fruit_lines(), "100,rough,7,", "100,rough,7,?"])
        self.assertEqual((result["accuracy"], result["rows"]), (1, 18))
        self.assertLess(result["baseline_accuracy"], 0.5)
        for words in ("fruit (the last", "Left out 2 rows", "Categories: skin", "missing cells"):
            self.assertIn(words, self.said)
        other = self.write("other.csv", [line.upper() for line in fruit_lines(40, 1)])
        self.assertGreater(self.cli_json("evaluate", self.model, other)["accuracy"], 0.95)
        self.assertIn("precision", self.cli("evaluate", self.model, other))
        self.assertEqual(
            self.guesses(["Width; SKIN ;weight", "7,5;rough;88,5", ";smooth;"]), ["lemon", "apple"]
        )
        self.assertEqual(self.guesses(["88,waxy,7"]), ["lemon"])
        self.assertIn("waxy", self.errors)
        self.cli_refuses(
            "no column skin", "predict", self.model, self.write("x", ["weight,width", "1,2"])
        )
        self.cli_refuses("needs the answers", "evaluate", self.model, self.folder / "new.csv")

    def test_a_separate_test_file(self):
        result = self.train(fruit_lines(), "--test", self.write("test.csv", fruit_lines(33, 1)))
        self.assertEqual(result["rows"], 33)
        self.assertIn("90 rows to train on", self.said)

    def test_no_header_and_the_target_first(self):
        self.train([f"{'ab'[i % 2]},{i % 2 + i / 100},{i % 7}" for i in range(40)], "--target", "1")
        self.assertEqual(self.guesses(["0.1,3", "1.3,3"]), ["a", "b"])
        self.assertEqual(self.guesses(["b,0.1,3", "a,1.3,3"]), ["a", "b"])

    def test_ids_dates_and_prose_cannot_fake_a_score(self):
        rng = random.Random(0)
        lines = ["ticket,userId,code,day,remark,noise,class"] + [
            f"{1000 + 3 * i},{i},A{i},2020-{1 + i // 25:02}-05,"
            f"this is what number {i} said,{rng.random():.3f},{'ab'[i // 100]}"
            for i in range(200)
        ]
        self.assertLess(self.train(lines)["accuracy"], 0.7)
        self.assertIn("ticket (id), userId (id), code (id), day (sorted like", self.said)
        self.assertEqual(self.predict(lines)[7]["code"], "A7")
        self.assertGreater(self.train(lines, "--numeric", "ticket")["accuracy"], 0.9)

    def test_dates_saved_as_numbers_are_dates(self):
        lines = [f"{17 * 10**8 + i % 9},{20240101 + i % 9},{i % 3},{i % 2}" for i in range(20)]
        self.train(["time,sold,x,y", *lines])
        self.assertIn("Dates: time, sold.", self.said)

    def test_ids_are_told_from_measurements(self):
        ids = {"Customer Number": 7919, "custid": 7907, "order_no": 311, "ref": 1}
        measures = {"income": 977, "amount_paid": 613}
        steps = {**ids, **measures}
        lines = [",".join([*steps, "patient", "timestamp", "zip", "y"])]
        for i in range(90):
            cells = [i * step for step in steps.values()]
            lines.append(
                ",".join(map(str, [*cells, i // 3, 17 * 10**8 + i, 9001 + i % 4, i // 45]))
            )
        self.train(lines, "--epochs", 1)
        self.assertIn(f"Numbers: {', '.join(measures)}, zip.", self.said)

    def test_text_with_a_long_tail_is_still_a_category(self):
        lines = [f"{'Oslo' if i % 4 == 0 else f'town {i}'},{'YNnN'[i % 4]}" for i in range(80)]
        self.assertEqual(self.train(["city,y", *lines])["accuracy"], 1)
        self.cli_refuses(
            "no column city", "predict", self.model, self.write("x", ["place", "Oslo"])
        )

    def test_targets_that_cannot_mean_what_they_say_are_refused(self):
        marks = self.write("x", ["n,a,b", *(f"{i % 7},{'x' * (i % 2)},x" for i in range(30))])
        self.cli_refuses("is always 'x'", "train", marks, "--target", "a,b")
        self.cli_refuses("two classes", "train", self.write("x", fruit_lines()), "--threshold", 0.9)

    def test_a_counter_may_be_the_only_input(self):
        result = self.train(["x,y", *(f"{x},{2 * x}" for x in range(200))])
        self.assertGreater(result["r2"], 0.99)
        self.assertLess(result["mae"], result["baseline_mae"] / 10)

    def test_few_whole_numbers_are_classes_unless_told_otherwise(self):
        lines = ["size,grade", *(f"{i / 10},{3 + i // 20}" for i in range(60))]
        self.assertEqual(self.train(lines)["task"], "classification")
        self.assertIn("whole numbers", self.said)
        self.assertEqual(load_model(self.model).classes_, [3, 4, 5])
        self.assertIn("mae", self.train(lines, "--task", "regression"))

    def test_several_targets(self):
        lines = ["a,b,is_a,is_b"]
        lines += [
            f"{i % 7},{i % 5},{int(i % 7 > 3)},{'yes' if i % 5 > 1 else 'no'}" for i in range(140)
        ]
        self.assertGreater(self.train(lines, "--target", "is_*")["f1"], 0.9)
        row = self.predict(["a,b", "6,0"])[0]
        self.assertEqual((row["prediction_is_a"], row["prediction_is_b"]), ("1", "no"))
        self.assertEqual(len(self.train(lines, "--target", "1-2")["targets"]), 2)
        self.cli_refuses("one model for each", "train", self.data, "--target", "a,is_b")

    def test_four_rows_are_learned_but_not_scored(self):
        result = self.train(
            ["a,b,xor", "0,0,0", "0,1,1", "1,0,1", "1,1,0"], "--epochs", 400, "--hidden", 16
        )
        self.assertIsNone(result["accuracy"])
        self.assertEqual(self.guesses(["a,b", "0,1", "1,1"]), ["1", "0"])

    def test_text_stays_text_and_numbers_stay_numbers(self):
        self.train(
            ["x,y", *(f"{i % 2}.5,{['=1+1', '<b>猫' + chr(27)][i % 2]}" for i in range(40))],
            "--report",
            self.folder / "r.html",
        )
        row = self.predict(["id,x,debt", "@cmd,0.5,-3"], "--keep", "debt")[0]
        self.assertEqual([row["id"], row["debt"], row["prediction"]], ["'@cmd", "-3", "'=1+1"])
        self.assertNotIn("<b>猫", (self.folder / "r.html").read_text("utf-8"))
        shown = python(
            "-m", "purenet", "evaluate", self.model, self.data, PYTHONIOENCODING="cp1252"
        )
        self.assertIn(r"<b>\u732b\x1b", shown)

    def test_a_typo_is_named(self):
        lines = [*fruit_lines(), "1o5,rough,7,lemon"]
        self.cli_refuses("line 92, column 'weight'", "train", self.write("t.csv", lines))
        self.assertEqual(self.train(lines, "--numeric", "weight")["rows"], 18)

    def test_bad_outputs_are_refused_before_any_work_and_nothing_is_lost(self):
        self.train(fruit_lines())
        before = self.data.read_bytes(), self.model.read_bytes()
        slow = ["train", self.data, "--epochs", 10**9]
        self.cli_refuses("overwritten", *slow, "--save", self.folder / "." / "data.csv")
        self.cli_refuses("does not exist", *slow, "--report", self.folder / "no" / "r.html")
        self.cli_refuses("is a folder", *slow, "--save", self.folder)
        self.cli_refuses("same file", *slow, "--save", self.model, "--report", self.model)
        self.cli_refuses("overwritten", "predict", self.model, self.data, "--output", self.data)
        self.cli_refuses("overwritten", "export", self.model, self.model)
        self.cli_refuses("absent.csv: ", "train", self.folder / "absent.csv")
        self.cli_refuses("past the limit", "train", self.data, "--hidden", "99999,99999")
        self.assertEqual((self.data.read_bytes(), self.model.read_bytes()), before)

    def test_the_library_and_the_command_line_give_one_answer(self):
        lines, paid = ["id,price,size,paid"], ["Yes", "no", "yes", "NO"]
        lines += [f'{i},"${1 + i * 37 % 50},100.50",{i % 17}.5 kg,{paid[i % 4]}' for i in range(60)]
        result = self.train(lines)
        ours = [r["probabilities"] for r in self.cli_json("predict", self.model, self.data)]
        for rows in (read_csv(self.data), list(csv.DictReader(lines))):
            model, results = train_table(rows, hidden_sizes=(8,), epochs=15)
            self.assertEqual(results["auc"], result["auc"])
            for same in (model, load_model(self.model)):
                self.assertEqual(same.predict_proba(rows), [list(p.values()) for p in ours])

    def test_thresholds_and_class_weights(self):
        rng = random.Random(0)
        xs = [rng.random() for _ in range(500)]
        lines = ["x,fault", *(f"{x:.3f},{int(x > 0.7 and rng.random() < 0.25)}" for x in xs)]
        brief = ["--epochs", 8, "--batch-size", 32]
        result = self.train(lines, *brief)
        self.assertGreater(result["auc"], 0.75)
        cut = self.said.split("never predicted rightly. With --threshold ")[1].split(",")[0]
        scores = self.cli_json("evaluate", self.model, self.data, "--threshold", cut)
        self.assertGreater(scores["classes"][1]["recall"], 0.3)
        self.assertEqual(self.guesses(["x", "0.95"]), ["0"])
        self.assertEqual(self.predict(["x", "0.95"], "--threshold", 0.05)[0]["prediction"], "1")
        self.assertIn("AUC", self.cli("evaluate", self.model, self.data))
        for weights in ("balanced", "1=12"):
            self.train(lines, *brief, "--class-weight", weights)
            self.assertEqual(self.guesses(["x", "0.95"]), ["1"])

    def test_folds_and_groups(self):
        lines = [f"{i // 5},{line}" for i, line in enumerate(fruit_lines(60)[1:])]
        result = self.train(lines, "--folds", 3, "--group", 1)
        self.assertEqual((result["rows"], len(result["folds"])), (60, 3))
        self.assertIn("one 'column1' stay", self.said)

    def test_tomorrows_odd_rows_are_flagged_and_stay_in_step(self):
        self.train(fruit_lines())
        rows = self.predict(["weight,skin,width", "90,rough,7", ",,", "n/k,rough,7", "9e4,rough,7"])
        self.assertEqual(
            [row["warnings"][:13] for row in rows], ["", "", "weight is unr", "weight is far"]
        )
        self.assertIn("line 4, column 'weight'", self.errors)

    def test_remedies_name_flags_and_work(self):
        lines = ["day,size,price"]
        lines += [
            f"2024-01-{1 + i % 28:02},{i}.5 kg,{'Ask' if i % 9 == 3 else 70 * i}" for i in range(90)
        ]
        self.cli_refuses("in --numeric", "train", self.write("t.csv", lines))
        self.assertGreater(self.train(lines, "--numeric", "1-3")["r2"], 0.99)
        self.assertIn("Numbers: day, size.", self.said)
        self.cli_refuses(
            "--decimal . or --decimal ,", "train", self.write("t", ["a;b", "1.234;5", "2;6"])
        )
        self.cli_refuses("--header yes or", "train", self.write("t", ["5.1x,3.5", "4.9,3.0"]))

    def test_a_users_text_is_not_taken_for_an_option(self):
        self.train(["target=x,y", *(f"{i % 7},{i % 2}" for i in range(20))], "--epochs", 1)
        self.assertIn("Numbers: target=x.", self.said)
        self.assertIn("--target chooses", self.said)

    def test_split_and_missing(self):
        lines = ["year,x,y", *(f"{2000 + i // 4},{i % 5},{i % 7 or -200}.0" for i in range(40))]
        options = "--epochs", 1, "--task", "regression"
        self.assertEqual(self.train(lines, *options)["split"], "random")
        self.assertIn("-200 recurs far outside the other values of y", self.said)
        result = self.train(lines, *options, "--split", "year", "--missing=-200")
        self.assertEqual([row["row"] for row in result["tested"] if row["row"] < 34], [])
        self.assertEqual(self.cli_json("evaluate", self.model, self.data)["rows"], 34)

    def test_predict_remembers_the_decimal_mark_and_notes_another_date_order(self):
        self.train(["x;y", *(f"{1 + i // 10}.{i % 10}00,5;{10 + i},5" for i in range(40))])
        self.assert_close(list(map(float, self.guesses(["x", "3.500"]))), [35.5], 0.1)
        self.train(["on,y", *(f"{1 + i}/01/2023,{i}.5" for i in range(20))], "--epochs", 1)
        self.predict(["on", "04/07/2023", "07/24/2023"])
        self.assertIn("those in 'on' have the month first", self.errors)

    def test_pixels_kept_as_bytes_give_what_lists_give(self):
        rng = random.Random(0)
        rows = [["ab"[i % 2], *(rng.randrange(256) for _ in range(260))] for i in range(30)]
        self.train([",".join(map(str, row)) for row in rows], "--epochs", 2)
        self.assertIsInstance(read_table(self.data).columns["column9"], bytes)
        as_dicts = read_csv(self.data)
        self.assertEqual([list(row.values()) for row in as_dicts], rows)
        model = train_table(as_dicts, hidden_sizes=(8,), epochs=2)[0]
        ours = [r["probabilities"]["a"] for r in self.cli_json("predict", self.model, self.data)]
        self.assert_close(ours, [row[0] for row in model.predict_proba(as_dicts)], 0.01)

    def test_standard_input(self):
        text = "\n".join(fruit_lines())
        with mock.patch("sys.stdin", io.StringIO(text)):
            self.cli("train", "-", *SMALL, "--save", self.folder / "m")
        with mock.patch("sys.stdin", io.StringIO(text)):
            self.assertEqual(self.cli_json("evaluate", self.folder / "m", "-")["rows"], 90)
        with mock.patch("sys.stdin", io.StringIO(text)):
            self.assertEqual(len(self.cli_json("predict", self.folder / "m", "-")), 90)

    def test_predictions_open_in_the_spreadsheet_that_saved_the_input(self):
        self.train(["\ufeffx;Stadt", *(f"{i % 2},5;{['Łódź', 'Köln'][i % 2]}" for i in range(40))])
        self.cli("predict", self.model, self.data, "--output", self.folder / "out.csv")
        written = (self.folder / "out.csv").read_text("utf-8")
        self.assertRegex(written, r"^\ufeffprediction;probability_Köln;.*\nŁódź;0,\d+;")
        piped = python("-m", "purenet", "predict", self.model, self.data, PYTHONIOENCODING="cp1252")
        self.assertEqual(piped, written)

    def test_wildcards_and_an_output_file(self):
        self.train(fruit_lines())
        self.write("part1.csv", fruit_lines(3)), self.write("part2.csv", fruit_lines(4))
        self.cli("predict", self.model, self.folder / "part*.csv", "--output", self.folder / "out")
        self.assertEqual(len((self.folder / "out").read_text().splitlines()), 8)

    def test_models_made_in_python(self):
        self.model = self.folder / "model.json"
        data = self.write("data.csv", fruit_lines())
        rows, labels = fruit(90)
        for table in (rows, [list(row.values()) for row in rows]):
            save_model(Classifier((8,), epochs=15).fit(table, labels), self.model)
            self.assertEqual(self.cli_json("evaluate", self.model, data)["accuracy"], 1)
        net = MLP([2, 1], output="linear")
        save_model(net, self.model)
        self.assert_close(float(self.guesses(["a,b", "1,2"])[0]), net.predict([[1, 2]]))
