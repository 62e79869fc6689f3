"""What the tests of workers share."""

import atexit
import functools
import multiprocessing
import os
import random
import sys
import tempfile
from unittest import mock

from purenet import Conv2D, Dense, Flatten, MaxPool2D, Sequential

from .common import FolderCase, python


def conv_net(output="softmax", **options):
    layers = [Conv2D(6, 3, "relu"), MaxPool2D(2), Flatten(), Dense(8, "tanh"), Dense(3, output)]
    return Sequential(layers, input_shape=(8, 8, 1), **options)


def bars(count):
    """8x8 images, whose label says which row is bright."""
    rng, labels = random.Random(0), [i % 3 for i in range(count)]
    return [[rng.random() / 4 + (i // 8 == 3 * k) for i in range(64)] for k in labels], labels


@functools.cache
def compiled_modules():
    """A folder of bytecode, without which each new process might spend its time compiling."""
    folder = tempfile.TemporaryDirectory()
    modules = "purenet.cli.image_job, purenet.parallel.gradients, purenet.parallel.processes"
    python(
        "-c",
        f"import {modules}, {__package__}.tasks",
        PYTHONPYCACHEPREFIX=folder.name,
        PYTHONDONTWRITEBYTECODE="",
    )
    atexit.register(folder.cleanup)
    return folder.name


class WorkerCase(FolderCase):
    def setUp(self):
        super().setUp()
        if sys.dont_write_bytecode:
            self.use(mock.patch.dict(os.environ, PYTHONPYCACHEPREFIX=compiled_modules()))

    def tearDown(self):
        self.assertEqual(multiprocessing.active_children(), [])
