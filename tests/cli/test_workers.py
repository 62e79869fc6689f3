"""Shared training keeps the model however it ends, and leaves no process and no traceback.

`finish` returns only when every worker has ended, since they all hold standard error open.
"""

import multiprocessing
import os
import signal
from unittest import mock

from purenet import parallel, to_dict
from purenet.cli.progress import Progress
from purenet.files import load_model
from purenet.files.images.idx import read_idx_bytes
from purenet.parallel import gradients

from ..helpers.archives import zipped
from ..helpers.common import python, write_idx_folder
from ..helpers.tasks import run_out_of_memory
from ..helpers.workers import WorkerCase
from .test_nothing_lost import CommandCase, posix_only


class SharedRuns(CommandCase, WorkerCase):
    def setUp(self):
        super().setUp()
        write_idx_folder(self.folder, 1)
        self.train = ["train", self.folder, "--conv", "--hidden", 4, "--workers", 2]

    def test_the_zip_app_gives_the_librarys_model_and_tells_the_number(self):
        zipped(self.folder / "p.pyz")
        files = ["--save", "m.json", "--report", "r.html", "--epochs", 2]
        shown = python("-I", "-S", "p.pyz", *self.train, *files, cwd=self.folder)
        for text in (shown, (self.folder / "r.html").read_text("utf-8")):
            self.assertIn("2 workers share each batch", text)
        data, same = read_idx_bytes(self.folder, "train"), {"hidden": [4], "epochs": 2}
        reader = parallel.train_reader(*data, framed=True, conv=True, workers=2, **same)
        self.assertEqual(to_dict(load_model(self.model).net), to_dict(reader.net))

    @posix_only
    def test_a_signal_to_every_process(self):
        for stop in (signal.SIGINT, signal.SIGTERM):
            more = ["--epochs", 60, "--save", "m.json"]
            process = self.start(*self.train, *more, start_new_session=True)
            while b"epoch" not in (line := process.stdout.readline()):
                self.assertTrue(line)
            os.killpg(process.pid, stop)
            code, out, _ = self.finish(process)
            self.assertEqual((code, b"Stopped by" in out), (0, True))
            self.assertIn(load_model(self.model).net.epochs, range(6, 60))
            self.model.unlink()

    def test_a_closed_pipe(self):
        code, _, errors = self.into_a_closed_pipe(*self.train, "--epochs", 30, "--save", "m.json")
        self.assertEqual((code, load_model(self.model).net.epochs), (0, 3))
        self.assertIn("Stopped early by the closing of the output", errors)

    def test_a_worker_that_dies_or_raises(self):
        def kill():
            for child in multiprocessing.active_children():
                child.kill()

        def break_it():
            gradients.backpropagate_share = run_out_of_memory

        self.addCleanup(setattr, gradients, "backpropagate_share", gradients.backpropagate_share)
        for harm, words in [(kill, "a worker process died"), (break_it, "failed with MemoryError")]:

            def call(progress, now, harm=harm, usual=Progress.__call__):
                if (now["epoch"], now["seen"]) == (2, now["rows"]):
                    harm()
                return usual(progress, now)

            with mock.patch.object(Progress, "__call__", call):
                self.cli_refuses(words, *self.train, "--epochs", 9, "--save", self.model)
            self.assertEqual(load_model(self.model).net.epochs, 3)
            self.model.unlink()
        self.cli_refuses("failed with", *self.train, "--save", self.model)  # before the first step
        self.assertFalse(self.model.exists())
