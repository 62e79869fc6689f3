"""Signals, closed pipes and failed saves cost no model, and no other file is harmed."""

import builtins
import contextlib
import errno
import io
import itertools
import os
import re
import signal
import subprocess
import sys
import unittest
from unittest import mock

import purenet
from purenet import MLP, Classifier
from purenet.cli.progress import Progress
from purenet.cli.table_job import TableJob
from purenet.files import load_model, save_model
from purenet.views.progress import ProgressBar
from purenet.views.terminal import Screen

from ..helpers.common import ROOT, FolderCase, brief_linear_model, fruit

posix_only = unittest.skipUnless(os.name == "posix", "needs a POSIX system")
PIPE = subprocess.PIPE


class Terminal(io.StringIO):
    def isatty(self):
        return True


class CommandCase(FolderCase):
    def setUp(self):
        super().setUp()
        self.use(brief_linear_model())
        rows, labels = fruit(40)
        lines = [f"{row['weight']},{row['skin']},{label}" for row, label in zip(rows, labels)]
        self.data = self.write("data.csv", ["weight,skin,fruit", *lines])
        self.model = self.folder / "m.json"
        self.train = ["train", self.data, "--hidden", 4, "--epochs", 3]

    def start(self, *args, env=(), **streams):
        process = subprocess.Popen(
            [sys.executable, "-S", "-m", "purenet", *map(str, args)],
            env={**os.environ, "PYTHONPATH": str(ROOT), **dict(env)},
            cwd=self.folder,
            **{"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, **streams},
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def finish(self, process):
        """The exit code, the output, and the errors."""
        out, errors = process.communicate(timeout=120)
        self.assertNotRegex(errors.decode(), "Traceback|Errno|Exception ignored")
        return process.returncode, out, errors.decode()

    def into_a_closed_pipe(self, *args):
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "wb") as pipe:
            return self.finish(self.start(*args, stdout=pipe))

    def after_training(self, action):
        def train(job, progress, usual=TableJob.train):
            history = usual(job, progress)
            action()
            return history

        return mock.patch.object(TableJob, "train", train)

    def files(self):
        return sorted(os.listdir(self.folder))


class Stopping(CommandCase):
    def test_a_closed_pipe_stops_the_training_and_keeps_the_model(self):
        code, _, errors = self.into_a_closed_pipe(*self.train[:-1], 100, "--save", "m.json")
        self.assertEqual((code, load_model(self.model).net_.epochs), (0, 10))
        self.assertRegex(errors, r"Stopped early by the closing of the output;[^$]*m.json")

    def test_a_closed_pipe_ends_predictions_quietly(self):
        self.cli(*self.train, "--save", self.model)
        for more in ([], ["--json"]):
            code, _, errors = self.into_a_closed_pipe("predict", self.model, self.data, *more)
            self.assertEqual((code, errors), (1, ""))

    @posix_only
    def test_a_closed_standard_output(self):
        closed = {"preexec_fn": lambda: os.close(1)}
        self.assertEqual(self.finish(self.start(*self.train, "--save", "m.json", **closed))[0], 0)
        self.assertEqual(load_model(self.model).net_.epochs, 3)
        code, _, errors = self.finish(self.start("predict", self.model, self.data, **closed))
        self.assertEqual((code, "it is closed" in errors), (1, True))

    def test_each_signal_ends_as_ctrl_c_does(self):
        names = ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"]
        for stop in [getattr(signal, name) for name in names if hasattr(signal, name)]:
            self.addCleanup(signal.signal, stop, signal.signal(stop, lambda *_: self.fail()))

            def twice(progress, now, stop=stop, usual=Progress.__call__):
                if now["epoch"] == 2:
                    signal.raise_signal(stop)
                    signal.raise_signal(stop)
                return usual(progress, now)

            def in_the_test(job, stop=stop):
                self.assertEqual(load_model(self.model).net_.epochs, 3)  # safe even from a kill
                signal.raise_signal(stop)
                signal.raise_signal(stop)

            with self.subTest(stop.name):
                with mock.patch.object(Progress, "__call__", twice):
                    run = self.cli_json(*self.train, "--save", self.model)
                self.assertIn("Stopped by", " ".join(run["notes"]))
                self.assertEqual(load_model(self.model).net_.epochs, 2)
                self.assertEqual(load_model(self.model).about["test_accuracy"], run["accuracy"])
                with mock.patch.object(TableJob, "test", in_the_test):
                    self.cli_refuses("130", *self.train, "--save", self.model)

    def test_an_ignored_signal_stays_ignored(self):
        self.addCleanup(
            signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.SIG_IGN)
        )
        with self.after_training(lambda: signal.raise_signal(signal.SIGTERM)):
            self.assertNotIn("Stopped", self.cli(*self.train))

    @posix_only
    def test_a_terminal_that_closes(self):
        ours, theirs = os.openpty()
        process = self.start(*self.train[:-1], 10**6, "--save", "m.json", stdout=theirs)
        os.close(theirs)
        with open(ours, "rb", buffering=0) as terminal:
            shown = b""
            while b"epoch" not in shown:
                shown += terminal.read(1000)
        process.send_signal(signal.SIGHUP)
        self.assertEqual(self.finish(process)[0], 0)
        self.assertIsInstance(load_model(self.model), Classifier)


class FailedSaves(CommandCase):
    def test_the_model_goes_elsewhere_and_the_report_is_written(self):
        taken = self.after_training(lambda: self.write("m.json", ["someone else's"]))
        with taken, self.assertRaises(SystemExit) as caught:
            self.cli(*self.train, "--save", self.model, "--report", self.folder / "r.html")
        (spare,) = self.folder.glob("purenet-model-*.json")
        self.assertIn(f"The model is in {spare} instead", str(caught.exception))
        self.assertIn("test_accuracy", load_model(spare).about)
        self.assertEqual(self.model.read_text(), "someone else's\n")
        self.assertIn("r.html", self.files())

    def test_a_folder_that_vanishes(self):
        (inner := self.folder / "inner").mkdir()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        with self.after_training(inner.rmdir):
            self.cli_refuses("The model is in", *self.train, "--save", inner / "m.json")
        self.assertIsInstance(load_model(self.files()[1]), Classifier)

    def test_a_full_disk_is_called_that(self):
        full = mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "?"))
        self.addCleanup(full.stop)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        home = dict.fromkeys(["HOME", "USERPROFILE"], str(self.folder))
        with self.after_training(full.start), mock.patch.dict(os.environ, home):
            self.cli_refuses("Nor could the model be saved", *self.train, "--save", self.model)
        with self.after_training(self.fail):
            self.cli_refuses("m.json: the disk is full", *self.train, "--save", self.model)
        self.assertEqual(self.files(), ["data.csv"])

    def test_a_read_only_folder_is_found_before_the_training(self):
        def no_new_files(path, mode="r", *args, usual=builtins.open, **options):
            if "x" in mode:  # root could write there whatever the folder's permissions
                raise PermissionError(errno.EACCES, "Permission denied")
            return usual(path, mode, *args, **options)

        self.model.touch()
        with mock.patch("builtins.open", no_new_files), self.after_training(self.fail):
            self.cli_refuses("folder is read-only", *self.train, "--save", self.model)

    def test_a_file_that_is_open_elsewhere(self):
        save_model(MLP([1, 2]), self.model)
        with open(self.model):
            if os.name == "nt":
                with self.after_training(self.fail):
                    self.cli_refuses("another program", *self.train, "--save", self.model)
            else:
                self.assertIn("Saved", self.cli(*self.train, "--save", self.model))


class OtherFiles(CommandCase):
    def test_a_file_replaces_only_its_own_kind_or_an_empty_one(self):
        save_model(MLP([1, 2]), bare := self.folder / "bare.json")
        self.cli(*self.train, "--save", self.model)
        commands = {
            "model": [*self.train, "--save"],
            "report": [*self.train, "--report"],
            "predictions": ["predict", self.model, self.data, "--output"],
            "export": ["export", bare],
            "bundle": ["bundle"],
        }
        self.write("csv", ["name,predictions made", "a,1"])
        self.write("json", ['{"format": "other"}'])
        self.write("html", ["<!doctype html><title>Mine</title>"])

        def writing(kind, name):
            return [*commands[kind], self.folder / name, *["softmax"] * (kind == "bundle")]

        for kind in commands:
            (self.folder / kind).touch()
            self.cli(*writing(kind, kind))
            self.cli(*writing(kind, kind))
        before = {name: (self.folder / name).read_bytes() for name in self.files()}
        for kind, name in itertools.product(commands, [*commands, "csv", "json", "html"]):
            if kind != name:
                self.cli_refuses("would be lost", *writing(kind, name))
        self.assertRaises(FileExistsError, save_model, MLP([1, 2]), self.folder / "csv")
        self.assertEqual({name: (self.folder / name).read_bytes() for name in self.files()}, before)

    def test_earlier_models_may_be_replaced(self):
        for old in (ROOT / "tests" / "fixtures" / "v1").glob("[!a]*.json"):
            self.model.write_bytes(old.read_bytes()[:200])  # even damaged ones
            save_model(MLP([1, 2]), self.model)
            self.assertIsInstance(load_model(self.model), MLP)

    def test_two_names_for_one_file(self):
        (self.folder / "probe").touch()
        twin = "m.out" if (self.folder / "PROBE").exists() else "M.out"  # by whether case counts
        both = ["--save", self.folder / "M.out", "--report", self.folder / twin]
        self.cli_refuses("the same file", *self.train, *both)
        self.assertEqual(self.files(), ["data.csv", "probe"])

    @posix_only
    def test_a_log_behind_standard_output_is_added_to(self):
        self.cli(*self.train, "--save", self.model)
        predict = ["predict", self.model, self.data]
        log = self.write("log.txt", ["yesterday"])
        with open(log, "a") as stream:
            self.finish(self.start(*predict, "--output", "/dev/stdout", stdout=stream))
        self.assertEqual(log.read_text(), "yesterday\n" + self.cli(*predict))


class Output(CommandCase):
    def test_predictions_are_utf_8_whatever_the_console(self):
        lines = [f"{i},{'Łódź' if i < 10 else '東京'}" for i in range(20)]
        data = self.write("towns.csv", ["x,town", *lines])
        self.cli("train", data, "--numeric", "x", "--epochs", 20, "--save", self.model)
        process = self.start("predict", self.model, data, env={"PYTHONIOENCODING": "cp1252"})
        self.cli("predict", self.model, data, "--output", self.folder / "out.csv")
        printed = self.finish(process)[1].decode("utf-8")
        self.assertIn("probability_Łódź,probability_東京\n", printed)
        self.assertEqual(printed, (self.folder / "out.csv").read_bytes().decode("utf-8-sig"))

    def test_a_long_run_says_once_how_long_it_will_take(self):
        for step, told in [(12.0, ["60 minutes"]), (0.01, [])]:
            screen = Screen(io.StringIO())
            bar, now = ProgressBar(screen), {"epoch": 1, "epochs": 3, "rows": 100, "loss": 1.0}
            with mock.patch("purenet.views.progress.monotonic") as clock:
                for seen in range(1, 6):
                    clock.return_value = 1000 + step * seen
                    bar({**now, "seen": seen})
            said = re.findall(r"about (.*)\.", screen.stream.getvalue())
            self.assertEqual(said, told)

    def test_with_json_the_length_goes_to_standard_error(self):
        with mock.patch("purenet.views.progress.monotonic", itertools.count(0, 100).__next__):
            self.cli_json(*self.train)
        self.assertEqual(self.errors.count("This will take"), 1)

    def test_it_fits_a_narrow_terminal(self):
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        for command in [
            "train data.csv --epochs 3 --save m.json",
            "evaluate m.json data.csv",
            "train data.csv --epochs 3 --target weight --folds 2",
            "train --per-class 3 --hidden 8 --epochs 1",
        ]:
            terminal = Terminal()
            with mock.patch.dict(os.environ, COLUMNS="40"), contextlib.redirect_stdout(terminal):
                purenet.cli.main(command.split())
            lines = re.sub(r"\x1b\[[\d;]*m", "", terminal.getvalue()).splitlines()
            self.assertEqual([line for line in lines if len(line) > 40], [], command)

    def test_the_version(self):
        self.assertEqual(
            self.finish(self.start("--version"))[1].split()[1].decode(), purenet.__version__
        )
