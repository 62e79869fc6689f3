"""The drawing pad, in Chromium and in Firefox."""

import functools
import time
import unittest
from argparse import Namespace
from unittest import mock

from purenet import from_dict, to_dict
from purenet.cli.draw import choose_reader
from purenet.digits import train_reader
from purenet.digits.reader import teaching
from purenet.digits.reader.teaching import REHEARSED_PER_CLASS
from purenet.files import save_model
from purenet.views.pad.lessons import load_reader
from purenet.views.terminal import Screen

from ..helpers.common import needs
from ..views.test_pad import PadCase, bar, stroke_reader
from .browsers import CHROMIUM, DESK, FIREFOX, PHONE, SIDEWAYS, Chromium, Firefox, InBrowser


@functools.cache
def handwriting_reader():
    return train_reader(handwriting=True, per_class=300)


class Pad(InBrowser):
    def open_pad(self, size=DESK):
        self.browser.resize(*size)
        self.browser.open(f"http://127.0.0.1:{self.port}/")
        self.shows("model", "strokes.json")

    def becomes(self, expression, wanted):
        deadline = time.monotonic() + 20
        while (got := self.browser.run(expression)) != wanted and time.monotonic() < deadline:
            time.sleep(0.02)
        self.assertEqual(got, wanted, expression)

    def shows(self, name, words):
        self.becomes(f"document.getElementById('{name}').textContent", words)

    def box(self, selector):
        return self.browser.run(
            f"document.querySelector('{selector}').getBoundingClientRect().toJSON()"
        )

    def draw(self, *points, pointer="mouse"):
        pad = self.box("#pad")
        self.browser.drag([(pad["x"] + x, pad["y"] + y) for x, y in points], pointer)

    def middle(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, selector):
        self.browser.drag([self.middle(selector)], "touch")

    def press(self, *keys):
        for key in keys:
            self.browser.press(key)

    def says(self, name, words):
        """Wait for these words, and then for the page to be idle."""
        self.becomes(
            f"$('{name}').textContent.includes({words!r}) || $('{name}').textContent", True
        )
        self.becomes("asking", False)

    def draw_ones(self, *places):
        for x in places:
            self.draw((x, 50), (x, 250))
        self.becomes("!asking && marks?.length", len(places))

    def test_a_small_digit_in_a_corner_reads_as_a_large_one_does(self):
        self.open_pad()
        readings = []
        for size in (20, 300):
            self.draw((5, 5), (5 + size, 5), (5 + size // 2, 5 + size))
            self.becomes("!asking && marks?.length", 1)
            readings.append(self.browser.run("marks[0].picture"))
            self.browser.press("Escape")
            self.shows("answer", "")
        self.assert_close(*readings, 0.1)

    def test_a_number_is_read_scored_and_taught(self):
        self.open_pad()
        self.draw_ones(100, 220)
        self.shows("answer", "11")
        self.browser.press("1")
        self.shows("question", "So far: 1. Digit 2 of 2?")
        self.press("4", "Enter")
        self.shows("lessons", "2 lessons, saved in mine.json")
        self.shows("score", "Read right: 0 of 1 you named")
        self.becomes("$('message').textContent.split('.')[0]", "It took your 14 for 11")
        self.assertEqual(self.saved_classes(), [1, 4])
        self.draw((100, 50), (100, 250))
        self.shows("message", "")  # the old verdict is gone

    def test_signs_count_in_the_score(self):
        self.open_pad()
        self.draw((60, 150), (150, 150))
        self.draw((220, 50), (220, 250))
        self.shows("answer", "-1")
        self.press("-", "1")
        self.says("message", "It read your -1. Learned.")
        self.draw_ones(100, 220)
        self.press("1")
        self.tap("#signs :nth-child(2)")
        self.press("1", "Enter")
        self.says("message", "It took your 1.1 for 11.")
        self.shows("score", "Read right: 1 of 2 you named")

    def test_running_the_same_command_again_keeps_the_lessons_and_the_score(self):
        save_model(stroke_reader(), self.folder / "hw.json")
        args = Namespace(model=str(self.folder / "hw.json"), save=str(self.file))
        self.open_pad()
        self.draw_ones(100)
        self.press("1")
        self.says("message", "Learned.")
        self.stop()
        self.draw((50, 50), (250, 250))
        self.becomes("$('offline').hidden", False)
        self.press("5")
        self.says("message", "not answering")
        self.start(choose_reader(args, Screen(None))[0])
        self.shows("answer", "?")
        self.shows("message", "")  # neither "not answering" nor "another model"
        self.pad_on_the_file(load_reader(self.file)).teach(bar(3))  # a second pad
        self.press("5", "Enter")
        self.shows("lessons", "1 lesson, saved in mine.json")
        self.shows("score", "Read right: 1 of 2 you named")
        self.assertEqual(self.saved_classes(), [1, 3, 5])

    def test_it_asks_before_learning_against_a_sure_answer(self):
        self.reader.net.biases[0] = [3.0 * (digit == 1) for digit in range(10)]
        self.open_pad()
        self.draw_ones(100)
        self.browser.double_click(*self.middle("#meant :nth-child(9)"))
        self.says("question", "sure of the 1. Did you mean 8?")
        self.press("Escape")
        self.draw_ones(100, 220)
        self.browser.double_click(*self.middle("#meant :nth-child(2)"))
        self.says("message", "It read your 11.")
        self.draw_ones(100, 220)
        self.browser.double_click(*self.middle("#meant :nth-child(5)"))
        self.says("question", "sure of the 1. Did you mean 44?")
        self.press("Control+z")
        self.shows("question", "So far: 4. Digit 2 of 2?")
        self.assertEqual(self.saved_classes(), [1, 1])

    def test_undo_restores_the_model_the_file_the_score_and_the_drawing(self):
        save_model(self.reader, self.file)
        self.open_pad()
        files, readings = [], []
        for digit in "84":
            self.draw_ones(100)
            files.append(self.file.read_bytes())
            readings.append(self.browser.run("marks[0].probabilities"))
            self.press(digit, "Enter")
            self.says("message", f"your {digit}")
        self.assertNotEqual(*readings)
        for digit, undo in [
            ("4", lambda: self.press("Control+z")),
            ("8", lambda: self.tap("#undo")),
        ]:
            undo()
            self.says("message", f"The lesson {digit} is undone.")
            self.assertEqual(self.file.read_bytes(), files.pop())
            self.assertEqual(self.browser.run("marks[0].probabilities"), readings.pop())
        self.shows("score", "Read right: 0 of 0 you named")
        self.becomes("$('undo').disabled", True)

    def test_touching_digits_are_not_taught_as_one(self):
        self.reader.net.biases[0] = [15.0 * (digit == 7) for digit in range(10)]
        self.open_pad()
        for label, right in [("1", 200), ("7", 300)]:  # misread; wide, and read as its first digit
            self.draw((100, 50), (right, 50), (150, 250))
            self.shows("answer", "7")
            self.press(label)
            self.says("question", label)
            self.press("0")
            self.says("question", f"So far: {label}0. Any more digits?")
            self.tap("#done")
            self.says("message", "It could not tell the digits apart")
        self.shows("score", "Read right: 0 of 2 you named")
        self.assertFalse(self.file.exists())

    def test_ink_stops_at_the_edge_and_starts_again_there(self):
        self.open_pad()
        edge = self.browser.run("pad.clientHeight")
        self.draw((100, edge - 100), (140, edge + 100), (300, edge + 50), (400, edge - 50))
        wanted = [[(100, edge - 100), (120, edge)], [(350, edge), (400, edge - 50)]]
        self.assert_close(self.browser.run("strokes"), wanted, 1)

    def test_a_failed_save_is_not_called_learned(self):
        self.file.write_text("notes")
        self.open_pad()
        self.draw_ones(100)
        self.press("1")
        self.shows("message", "It read your 1. The lesson could NOT be saved: see the terminal.")

    def test_thats_all_is_a_full_sized_button_with_room_around_it(self):
        self.open_pad(PHONE)
        self.draw_ones(60, 180)
        self.press("1")
        self.shows("done", "That's all")
        for size in (PHONE, SIDEWAYS, DESK):
            self.assert_legible(size)
            button = self.box("#done")
            self.assertGreaterEqual(button["height"], 44)
            self.assertGreaterEqual(self.box("#meant")["top"] - button["bottom"], 4)
        self.tap("#done")
        self.says("message", "It found too many digits")

    def test_a_flagged_one_leaves_the_sevens_readable(self):
        self.stop()
        self.start(from_dict(to_dict(handwriting_reader())))
        self.open_pad()
        with mock.patch.object(teaching, "REHEARSED_PER_CLASS", REHEARSED_PER_CLASS):
            for count, drop in enumerate((22, 28, 18), 1):
                self.draw((100, 50 + drop), (180, 50), (168, 250))
                self.press("1", "Enter")
                self.says("lessons", f"{count} lesson")
        self.draw((100, 84), (180, 50), (174, 250))
        self.becomes("!asking && marks?.[0]?.label", "1")
        for right, foot in [(225, 145), (200, 160), (190, 150)]:
            self.press("Escape")
            self.draw((100, 50), (right, 50), (foot, 250))
            self.becomes("!asking && marks?.[0]?.label", "7")

    def test_doubt_shows_and_what_cannot_be_read_is_not_wiped(self):
        self.open_pad()
        self.draw((50, 50))
        self.browser.press("5")
        self.shows("message", "There is no digit here to score. Draw more, or clear it.")
        self.assertEqual(self.browser.run("[strokes.length, tries.length]"), [1, 0])
        self.browser.press("c")
        self.draw((50, 50), (250, 250))
        self.shows("answer", "?")
        self.browser.press("c")
        self.draw((120, 50), (170, 250))
        self.becomes("$('sureness').textContent.split(':')[0]", "a weak guess")
        self.assertEqual(self.browser.run("$('answer').firstChild.className"), "weak")

    def test_a_server_that_hangs_stops_and_comes_back_with_another_model(self):
        self.open_pad(PHONE)
        self.draw((100, 50), (100, 200))
        self.browser.press("1")
        self.shows("lessons", "1 lesson, saved in mine.json")
        self.draw((100, 50), (100, 200))
        self.shows("answer", "1")
        with self.server.busy:
            self.draw((100, 60), (100, 210))
            self.shows("answer", "")
        self.shows("answer", "1")

        self.stop()
        self.draw((100, 60), (100, 220))
        self.becomes("$('offline').hidden", False)
        self.shows("sureness", "no answer")
        self.assertLess(self.box("#offline")["bottom"], PHONE[1])
        self.shows("score", "Read right: 1 of 1 you named")
        self.start(stroke_reader(["<b>", *"abcdefghi"]))
        self.shows("answer", "a")
        self.shows("score", "Read right: 0 of 0 you named")
        self.becomes("[$('offline').hidden, $('meant').firstChild.firstChild.data]", [True, "<b>"])

    def test_a_phone_shows_everything_either_way_up(self):
        self.open_pad(PHONE)
        self.draw((340, 50), (340, 200), pointer="touch")
        self.shows("answer", "1")
        for width, height in (SIDEWAYS, DESK, PHONE):
            self.assert_legible((width, height))
            for selector in ("#pad", "#answer", "#meant :last-child", "#lessons", "#clear"):
                self.assertLessEqual(self.box(selector)["bottom"], height, selector)
            button, pad = self.box("#meant button"), self.box("#pad")
            self.assertGreaterEqual(min(button["width"], button["height"]), 44)
            self.assertGreaterEqual(min(pad["width"], pad["height"]), 260)
        self.assertLess(self.browser.run("strokes[0][0][0]"), 300)  # it was kept on the paper
        self.tap("#meant :nth-child(2)")
        self.shows("message", "It read your 1. Learned.")
        self.tap("#reset")
        self.shows("score", "Read right: 0 of 0 you named")


@needs("playwright")
@unittest.skipUnless(CHROMIUM, "needs chromium on PATH")
class InChromium(Pad, PadCase):
    kind = Chromium


@needs("websockets")
@unittest.skipUnless(FIREFOX, "needs firefox on PATH")
class InFirefox(Pad, PadCase):
    kind = Firefox
