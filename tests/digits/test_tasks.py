import pickle

from purenet import to_dict
from purenet.cli.image_scores import read_test_folder
from purenet.digits import train_reader
from purenet.files import read_image_folder
from purenet.views.terminal import Screen

from ..cli.test_images import write_picture
from ..helpers.common import FolderCase
from ..helpers.pages import drawn


class Backwards:
    """An executor that does the last task first, and pickles all that would cross to a process."""

    def __init__(self):
        self.sizes = []

    def map(self, function, *columns):
        sent = [pickle.dumps((function, task)) for task in zip(*columns)]
        self.sizes += map(len, sent)
        results = [pickle.dumps(do(*task)) for do, task in map(pickle.loads, sent[::-1])]
        return map(pickle.loads, results[::-1])


class Executors(FolderCase):
    def test_rendering_gives_one_result(self):
        executor, small = Backwards(), {"per_class": 51, "hidden": [4], "epochs": 1}
        self.assertEqual(
            to_dict(train_reader(executor=executor, **small)), to_dict(train_reader(**small))
        )
        self.assertEqual(len(executor.sizes), 3)  # two chunks of digits, and one of other marks
        self.assertRaisesRegex(TypeError, "Executor", train_reader, executor=2)

    def test_a_folder_gives_one_result_and_its_pictures_stay_where_they_are(self):
        for name, digit in [("ring", 0), ("hook", 7)]:
            for height in (30, 36):
                write_picture(self.folder / name / f"{height}.png", drawn(digit, height))
        data, executor = read_image_folder(self.folder), Backwards()
        reader = train_reader(*data, hidden=[4], epochs=1, executor=executor)
        self.assertEqual(to_dict(reader), to_dict(train_reader(*data, hidden=[4], epochs=1)))
        self.assertLess(max(executor.sizes[:4]), 1000)
        sets = [read_test_folder(reader, self.folder, Screen(None), e) for e in (executor, None)]
        self.assertEqual(vars(sets[0]), vars(sets[1]))
