from unittest import mock

from ..helpers.common import FolderCase, write_idx_folder


class Plain(FolderCase):
    def assert_plain(self, *args):
        """The command reaches the fast engine, unless it is given --plain."""
        reached = AssertionError("the fast engine ran")
        training = mock.patch("purenet.training.FastEngine", side_effect=reached)
        with training, mock.patch("purenet.network.fast_outputs", side_effect=reached):
            self.assertRaisesRegex(AssertionError, "fast engine", self.cli, *args)
            self.cli(*args, "--plain")

    def test_images(self):
        write_idx_folder(self.folder, 2)
        model, small = self.folder / "m.json", ["--hidden", 0, "--epochs", 1]
        self.assert_plain("train", self.folder, *small, "--save", model)
        self.assert_plain("evaluate", model, self.folder)
        self.assert_plain("train", "--per-class", 2, *small, "--test", self.folder)

    def test_tables(self):
        self.write("t.csv", ["x,label"] + [f"{i % 7}.5,{'ab'[i % 7 > 3]}" for i in range(30)])
        table, model = self.folder / "t.csv", self.folder / "m.json"
        self.assert_plain("train", table, "--epochs", 1, "--folds", 2, "--save", model)
        self.assert_plain("predict", model, table)
        self.assert_plain("evaluate", model, table)
