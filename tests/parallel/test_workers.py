import multiprocessing
import os
import subprocess
import sys
import time
from multiprocessing.context import SpawnProcess
from unittest import mock

from purenet import MLP, parallel, to_dict, train_table
from purenet.digits import train_reader
from purenet.files import read_image_folder
from purenet.parallel.workers import Workers

from ..cli.test_images import write_picture
from ..helpers.common import ROOT, fruit, python, write_idx_folder
from ..helpers.pages import drawn
from ..helpers.tasks import call, stop_self
from ..helpers.workers import WorkerCase, bars, conv_net

SLEEPERS = """
from purenet.parallel.workers import Workers
from tests.helpers.tasks import announce_and_sleep
list(Workers(2).map(announce_and_sleep, [600, 600]))
"""


def fruit_table(count):
    return [{**row, "fruit": label} for row, label in zip(*fruit(count))]


class Pool(WorkerCase):
    def test_tasks_run_elsewhere_in_order_and_outlast_signals(self):
        with Workers(2) as workers:
            self.assertEqual(list(workers.map(pow, range(9), [2] * 9)), [i * i for i in range(9)])
            pids = set(workers.map(stop_self, ["SIGINT", "SIGTERM"]))
            self.assertEqual(pids, {child.pid for child in multiprocessing.active_children()})
            shared = []  # it is sent once for each map, so each worker goes on with its own copy
            for _ in range(2):
                lists = workers.map(list.__iadd__, [shared] * 6, [[0]] * 6)
                self.assertEqual(list(map(len, lists)).count(1), 2)

    def test_a_failure_is_told_and_ends_those_that_are_busy(self):
        for tasks, kind, words in [
            ([(time.sleep, 600), (os._exit, 3)], ChildProcessError, r"died \(exit code 3\)"),
            ([(time.sleep, 600), (len, 3)], ChildProcessError, "failed with TypeError"),
            ([(time.sleep, 600), (int, "x")], ValueError, "^invalid literal"),
        ]:
            with self.assertRaisesRegex(kind, words), Workers(2) as workers:
                list(workers.map(call, *zip(*tasks)))

    def test_busy_workers_end_with_a_parent_that_is_killed(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([sys.executable, "-S", "-c", SLEEPERS], cwd=ROOT, **pipes) as parent:
            self.assertIn(b"asleep", parent.stdout.readline())
            parent.kill()
            # The pipes stay open for as long as any worker lives.
            self.assertEqual(parent.communicate(timeout=60)[1], b"")

    def test_a_script_needs_no_guard_and_runs_once(self):
        code = ["from purenet.parallel.workers import Workers", "print('once')"]
        script = self.write("script.py", [*code, "print(*Workers(2).map(abs, [-1, -2]))"])
        self.assertEqual(python("-S", script, PYTHONPATH=str(ROOT)).split(), ["once", "1", "2"])

    def test_where_none_can_start_one_process_does_it_all(self):
        nets = conv_net(), conv_net()
        write_idx_folder(self.folder, 1)
        with mock.patch.object(SpawnProcess, "start", side_effect=PermissionError("no")):
            with self.assertWarnsRegex(UserWarning, r"cannot start here \(no\)"):
                parallel.fit(nets[0], *bars(16), epochs=1, workers=2)
            notes = self.cli_json("train", "--conv", self.folder, "--epochs", 1, "--workers", 2)
        parallel.fit(nets[1], *bars(16), epochs=1, workers=1)
        self.assertEqual(nets[0].weights, nets[1].weights)
        self.assertEqual(" ".join(notes["notes"]).count("orkers"), 1)
        self.assert_refuses("workers", parallel.fit, nets[0], *bars(16), workers=0)
        self.cli_refuses("one process", "train", "--plain", "--workers", 2)


class SameResults(WorkerCase):
    def test_rendering(self):
        small = {"per_class": 60, "hidden": [4], "epochs": 1}
        reader = parallel.train_reader(workers=2, **small)
        self.assertEqual(to_dict(reader), to_dict(train_reader(**small)))

    def test_folds(self):
        table, small = fruit_table(40), {"folds": 3, "epochs": 3, "hidden_sizes": [4]}
        model, results = parallel.train_table(table, "fruit", workers=2, **small)
        alone, wanted = train_table(table, "fruit", **small)
        self.assertEqual((to_dict(model), results), (to_dict(alone), wanted))

    def test_pictures(self):
        for name, digit in [("ring", 0), ("hook", 7)]:
            for height in (18, 21):
                ink = drawn(digit, height, 3, (32, 32), (4, 4))
                write_picture(self.folder / "data" / name / f"{height}.png", ink)
        data, model = self.folder / "data", self.folder / "m.json"
        images, labels = read_image_folder(data)
        reader = train_reader(images, labels, frame="whole", hidden=[4], epochs=1)
        self.assertEqual(
            parallel.read_images(reader, images, workers=2), [*map(reader.read, images)]
        )
        self.write("data/ring/broken.png", ["not a picture"])
        train = ["train", data, "--frame", "whole", "--hidden", 4, "--epochs", 1, "--save", model]
        for command in (train, ["evaluate", model, data], ["predict", model, data]):
            runs = []
            for count in (1, 2):
                with mock.patch.object(SpawnProcess, "start", counted_start):
                    STARTED.clear()
                    run = self.cli_json(*command, "--workers", count)
                self.assertEqual(len(STARTED), 2 * (count - 1))
                runs.append({**run, "seconds": 0} if isinstance(run, dict) else run)
            self.assertEqual(*runs)
            self.assertIn("broken.png", str(runs[1]))


STARTED = []


def counted_start(process, usual=SpawnProcess.start):
    STARTED.append(process)
    usual(process)


class Chosen(Exception):
    pass


class DefaultSize(WorkerCase):
    def chosen(self, cores, job, *args, **options):
        """How many processes the job would start first."""

        def start(workers, count):
            raise Chosen(count)

        machine = mock.patch("purenet.parallel.workers.usable_cores", lambda: cores)
        try:
            with machine, mock.patch.object(Workers, "start", start):
                job(*args, **options)
        except Chosen as stop:
            return stop.args[0]
        return 0

    def test_short_jobs_and_dense_networks_start_nothing(self):
        """Nor does the default run: see tests/cli/test_images.py."""
        self.assertEqual(self.chosen(16, parallel.fit, conv_net(), *bars(16), epochs=1), 0)
        folds = {"folds": 3, "epochs": 1}
        self.assertEqual(self.chosen(16, parallel.train_table, fruit_table(40), **folds), 0)
        long = {"epochs": 10**9, "callback": lambda now: True}
        for count in (None, 4):
            self.assertEqual(
                self.chosen(16, parallel.fit, MLP([64, 3]), *bars(64), workers=count, **long), 0
            )

    def test_long_jobs_take_the_cores_that_gain(self):
        for cores, helpers in [(1, 0), (4, 3), (64, 7)]:
            long = {"epochs": 10**9, "callback": lambda now: True}
            self.assertEqual(
                self.chosen(cores, parallel.fit, conv_net(), *bars(64), **long), helpers
            )
        self.assertEqual(self.chosen(4, self.cli, "train", "--handwriting"), 4)
        lines = [f"{i % 97},{i % 89},{i % 2}" for i in range(6000)]
        table = self.write("t.csv", ["a,b,label", *lines])
        self.assertEqual(self.chosen(2, self.cli, "train", table, "--folds", 5), 2)
        self.assertEqual(self.chosen(128, Workers(99).map, abs, range(99)), 32)
        for name in "ab":
            (self.folder / name).mkdir()
            for number in range(3):
                (self.folder / name / f"{number}.jpg").write_bytes(bytes(2_000_000))
        self.assertEqual(self.chosen(3, self.cli, "train", self.folder), 3)
