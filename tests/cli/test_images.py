import io
import signal
import zlib
from unittest import mock

from purenet.checks.inputs import check_inputs
from purenet.cli.progress import Progress
from purenet.digits import make_digits, render_digit, train_reader
from purenet.files import load_model, save_model
from purenet.files.images.idx import read_idx_split
from purenet.parallel.workers import Workers
from purenet.views.pictures import show_pictures
from purenet.views.terminal import Screen

from ..files.test_png import header, png_bytes
from ..helpers.common import FolderCase, few_test_digits, write_idx_folder
from ..helpers.pages import drawn, number, on_paper, quick_reader


def png(rows):
    body = zlib.compress(b"".join(bytes([0, *row]) for row in rows))
    return png_bytes([(b"IHDR", header(len(rows[0]), len(rows))), (b"IDAT", body)])


def write_picture(path, ink):
    path.parent.mkdir(parents=True, exist_ok=True)
    page = on_paper(ink, lambda x, y: 0.9 - 0.2 * x)
    path.write_bytes(png([[round(255 * tone) for tone in row] for row in page]))


class Images(FolderCase):
    def test_the_default_run_then_a_png(self):
        model, page = self.folder / "m.json", self.folder / "r.html"
        too_short_to_share = mock.patch.object(Workers, "start", side_effect=AssertionError)
        with too_short_to_share, mock.patch("purenet.parallel.workers.usable_cores", lambda: 16):
            shown = self.cli("train", "--save", model, "--report", page)
        self.assertTrue(shown.isascii() and "\x1b" not in shown and "\r" not in shown)
        self.assertLessEqual(max(len(line) for line in shown.splitlines() if "/" not in line), 80)
        for words in (
            "label",
            "parameters",
            "Loss",
            "Test loss",
            "Test accuracy",
            "Confusion",
            "mistakes",
        ):
            self.assertIn(words, shown)
        self.assertGreaterEqual(load_model(model).about["test_accuracy"], 0.99)
        self.assertIn("the most confident first", page.read_text("utf-8"))

        ink = render_digit(7, seed=1, size=40)
        rows = [
            [230] * 30 + [230 - round(200 * v) for v in ink[at : at + 40]]
            for at in range(0, 1600, 40)
        ]
        (self.folder / "seven.png").write_bytes(png(rows))
        (self.folder / "blank.png").write_bytes(png([[255] * 30] * 30))
        self.assertEqual(
            self.cli_json("predict", model, self.folder / "s*.png")[0]["prediction"], 7
        )
        self.assertIn("what it saw", self.cli("predict", model, self.folder / "seven.png"))
        self.cli_refuses("blank.png", "predict", model, self.folder / "blank.png")

    def test_a_batch_gives_text_and_outlives_a_bad_file(self):
        save_model(quick_reader(), model := self.folder / "m.json")
        write_picture(self.folder / "in" / "a.PNG", number("274"))
        self.write("in/b.jpg", ["not a picture"])
        self.write("in/notes.txt", ["nor this"])
        write_picture(self.folder / "in" / "more" / "c.png", drawn(7))
        records = self.cli_json("predict", model, self.folder / "in")
        answers = [(r["text"], r["prediction"], "error" in r) for r in records]
        self.assertEqual(answers, [("274", None, False), (None, None, True), ("7", 7, False)])
        self.assertIn("b.jpg", self.errors)
        self.cli("predict", model, self.folder / "in", "--output", self.folder / "out.csv")
        self.assertIn(",,274,", (self.folder / "out.csv").read_text("utf-8"))

    def test_a_negative_digit_is_text_alone(self):
        save_model(quick_reader(), model := self.folder / "m.json")
        write_picture(self.folder / "a.png", number("-4", pace=0.8))
        (record,) = self.cli_json("predict", model, self.folder / "a.png")
        self.assertEqual((record["text"], record["prediction"]), ("-4", None))

    def test_a_folder_of_classes(self):
        for name, digit in [("ring", 0), ("sieben ä", 7)]:
            for height in range(16, 22):
                ink = drawn(digit, height, 3, (32, 32), (4, 4))
                write_picture(self.folder / "data" / name / f"{height}.png", ink)
        self.write("data/ring/bad.png", ["?"])
        self.write("data/ring/._16.png", ["macOS metadata"])
        model, data = self.folder / "m.json", self.folder / "data"
        small = ["--hidden", 8, "--epochs", 2, "--report", self.folder / "r.html"]
        trained = self.cli_json("train", data, *small, "--save", model)
        self.assertEqual(
            (trained["accuracy"], load_model(model).classes_), (1, ["ring", "sieben ä"])
        )
        self.assertEqual(sum("bad.png" in note or "._" in note for note in trained["notes"]), 1)
        self.assertNotIn(self.folder.name, (self.folder / "r.html").read_text("utf-8"))
        scores = self.cli_json("evaluate", model, data)
        self.assertEqual((scores["accuracy"], scores["rows"]), (1, 12))
        self.cli_refuses("subfolder", "train", data / "ring")

    def test_a_digit_reader_is_evaluated_on_a_test_folder(self):
        save_model(quick_reader(), model := self.folder / "m.json")
        for place, ink in [("train/0", drawn(2)), ("test/7", drawn(7)), ("test/42", number("42"))]:
            write_picture(self.folder / place / "a.png", ink)
        write_picture(self.folder / "test" / "7" / "blank.png", [[0.0] * 40] * 40)
        scores = self.cli_json("evaluate", model, self.folder)
        self.assertAlmostEqual(scores["accuracy"], 2 / 3)
        self.assertNotIn(self.folder.name, " ".join(scores["notes"]))

    def test_the_curve_watches_a_fair_sample_of_a_sorted_test_file(self):
        write_idx_folder(self.folder, 20)
        path = self.folder / "t10k-labels-idx1-ubyte"
        labels = path.read_bytes()
        path.write_bytes(labels[:8] + bytes((n + 1) % 10 for n in labels[8:68]) + labels[68:])
        with mock.patch("purenet.cli.image_job.WATCHED", 60):  # the first 60 are all mislabelled
            run = self.cli_json("train", self.folder, "--hidden", 16, "--report", self.folder / "r")
        self.assertAlmostEqual(run["history"]["val_accuracy"][-1], run["accuracy"], delta=0.15)

    def test_an_idx_folder(self):
        write_idx_folder(self.folder, 40)
        model = self.folder / "m.json"
        trained = self.cli_json(
            "train", self.folder, "--hidden", 32, "--epochs", 8, "--save", model
        )
        self.assertGreater(trained["accuracy"], 0.6)
        self.assertEqual(
            self.cli_json("evaluate", model, self.folder)["accuracy"], trained["accuracy"]
        )
        labels = self.folder / "t10k-labels-idx1-ubyte"
        self.cli_refuses("overwritten", "train", self.folder, "--save", labels)
        labels.write_bytes(labels.read_bytes()[:-5])
        self.cli_refuses("t10k-labels", "train", self.folder)

    def test_idx_images_stay_bytes_and_learn_as_floats_do(self):
        write_idx_folder(self.folder, 10)
        with mock.patch("purenet.data.check_inputs", wraps=check_inputs) as spy:
            self.cli("train", self.folder, "--hidden", 8, "--save", self.folder / "m")
        self.assertEqual({type(row) for row in spy.call_args[0][0].rows}, {bytes})
        x, y = read_idx_split(self.folder, "train")
        floats = train_reader(x, y, framed=True, hidden=[8])
        self.assert_close(load_model(self.folder / "m").net.predict(x), floats.net.predict(x), 0.02)

    def test_the_handwriting_recipe_with_a_report(self):
        self.use(few_test_digits())
        args = ["--handwriting", "--per-class", 30, "--hidden", 48, "--batch-size", 10]
        self.assertGreater(
            self.cli_json("train", *args, "--report", self.folder / "r")["accuracy"], 0.5
        )

    def test_options_that_do_not_apply_are_refused(self):
        self.cli_refuses("--target is for tables", "train", "--target", "y")
        self.cli_refuses("--handwriting is for rendered", "train", self.folder, "--handwriting")
        self.cli_refuses("past the limit", "train", "--per-class", 10**9)

    def test_ctrl_c_keeps_what_was_learned(self):
        listen = Progress.__call__

        def interrupting(progress, now):
            if now["epoch"] == 5:
                signal.raise_signal(signal.SIGINT)
                signal.raise_signal(signal.SIGINT)  # an impatient second press loses nothing
            return listen(progress, now)

        self.use(few_test_digits())
        args = ["--per-class", 30, "--epochs", 10**6, "--save", self.folder / "m"]
        with mock.patch.object(Progress, "__call__", interrupting):
            self.assertIn("Ctrl-C", self.cli("train", *args))
        self.assertGreater(load_model(self.folder / "m").score(*make_digits(10, seed=3)), 0.7)


class Terminal(FolderCase):
    def shown(self, encoding, **env):
        stream = io.TextIOWrapper(io.BytesIO(), encoding)
        stream.isatty = lambda: True
        with mock.patch.dict("os.environ", {"TERM_PROGRAM": "any", **env}, clear=True):
            screen = Screen(stream)
        screen.bar("epoch", 0.5)
        show_pictures(screen, [(render_digit(3), "three")])
        return stream.buffer.getvalue()

    def test_colour_only_where_it_is_welcome(self):
        self.assertIn(b"\x1b[", self.shown("utf-8"))
        for plain in (self.shown("ascii"), self.shown("utf-8", NO_COLOR="1")):
            self.assertTrue(plain.isascii() and b"\x1b" not in plain and b"50%" in plain)
