"""What a lesson rehearses. tests/outside/test_pad_page.py teaches a flagged 1 to a real reader."""

import unittest
from unittest import mock

from purenet.digits.reader import teaching
from purenet.matrix import argmax

from ..helpers.pages import drawn
from ..views.test_pad import stroke_reader


@mock.patch.object(teaching, "REHEARSED_PER_CLASS", 2)
class Rehearsing(unittest.TestCase):
    def test_the_right_answer_replaces_a_wrong_lesson_and_no_other(self):
        reader = stroke_reader()
        for image, label in [(drawn(7), 8), (drawn(0), 0), (drawn(7, height=38), 7)]:
            reader.fit([image], [label])
        self.assertEqual([label for _, label in reader.lessons.taught], [0, 7])

    def test_only_a_reader_of_digits_is_held_to_their_true_classes(self):
        settings, names = stroke_reader().settings, list("0123456789")
        with mock.patch.object(
            teaching, "recipe_digits", return_value=([[0.0]] * 10, [*range(10)], [])
        ):
            for answers, wanted in [([*range(7), 8, 8, 9], [*range(10)]), ([3] * 10, [3] * 10)]:
                outputs = [[float(k == answer) for k in range(10)] for answer in 2 * answers]
                net = mock.Mock(predict=lambda _, outputs=outputs: outputs)
                targets = teaching.Rehearsal(net, settings, names).y
                self.assertEqual(list(map(argmax, targets)), 2 * wanted)
