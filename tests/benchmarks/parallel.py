"""Whole commands with 1 worker and with 2. It needs Linux, and two idle cores."""

import os
import random
import shutil
import struct
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from purenet.files import read_image_folder
from purenet.files.images.idx import read_idx_bytes
from purenet.parallel.sizes import picture_seconds

from ..cli.test_images import write_picture
from ..helpers.pages import drawn

WINE = "wine-quality/winequality-red.csv"
PICTURE_SECONDS = 20  # so many of the folder's pictures are used


def peak_megabytes(session):
    """Of each process in this session."""
    peaks = {}
    for pid in filter(str.isdecimal, os.listdir("/proc")):
        with suppress(OSError, IndexError):  # it has just ended
            if os.getsid(int(pid)) == session:
                status = Path("/proc", pid, "status").read_text()
                peaks[pid] = int(status.split("VmHWM:")[1].split()[0]) / 1024
    return peaks


def measured(*args):
    """The seconds of a command, and the sum of its processes' peak megabytes."""
    command = [sys.executable, "-m", "purenet", *map(str, args)]
    env, peaks = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}, {}  # as installed
    start = time.perf_counter()
    process = subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, start_new_session=True)
    while process.returncode is None:
        peaks.update(peak_megabytes(process.pid))
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.2)
    assert not process.returncode, command
    return time.perf_counter() - start, sum(peaks.values())


def write_mnist_part(source, folder):
    folder.mkdir()
    for split, count in [("train", 4_000), ("test", 1_000)]:
        images, labels = (part[:count] for part in read_idx_bytes(source, split))
        head = struct.pack(">4I", 0x803, count, 28, 28)
        (folder / f"{split}-images-idx3-ubyte").write_bytes(head + b"".join(images))
        head = struct.pack(">2I", 0x801, count)
        (folder / f"{split}-labels-idx1-ubyte").write_bytes(head + bytes(labels))


def write_pictures(source, folder):
    if not source:
        for number in range(300):
            write_picture(
                folder / "abc"[number % 3] / f"{number}.png", drawn(number % 3, 100 + number // 3)
            )
        return
    images, labels = read_image_folder(source)
    seconds = 0
    for number in random.Random(0).sample(range(len(labels)), len(labels)):
        path, place = images.paths[number], folder / f"class {labels[number]}"
        place.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, place / f"{number}{path.suffix}")
        if (seconds := seconds + picture_seconds(path)) > PICTURE_SECONDS:
            return


def rows(options):
    yield (
        "job",
        "seconds, 1 worker",
        "2 workers",
        "ratio",
        "MB, 1",
        "MB, 2",
        "serial share",
        "estimate, 4 cores",
        "8 cores",
    )
    with tempfile.TemporaryDirectory() as top:
        mnist, pictures, model = Path(top, "mnist"), Path(top, "pictures"), Path(top, "m.json")
        write_mnist_part(options.data / "mnist", mnist)
        write_pictures(options.pictures, pictures)
        count, wine = len(read_image_folder(pictures)[1]), options.data / WINE
        measured("train", "--conv", "--per-class", 1, "--workers", 2)  # to compile the modules
        for job, command in {
            "`--conv`, 4,000 MNIST images": ["train", mnist, "--conv", "--epochs", 2],
            "`--handwriting`": ["train", "--handwriting"],
            "`--folds 5`, red wine": ["train", wine, "--folds", 5],
            f"`train`, {count} pictures": ["train", pictures, "--save", model],
            "`evaluate`, the same": ["evaluate", model, pictures],
            "`predict`, the same": ["predict", model, pictures],
        }.items():
            (one, one_mb), (two, two_mb) = [measured(*command, "--workers", n) for n in (1, 2)]
            serial = 2 * two / one - 1  # by Amdahl's law, n cores take serial + (1 - serial) / n
            estimates = [f"{1 / (serial + (1 - serial) / n):.1f}" for n in (4, 8)]
            times = f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}"
            yield job, *times, f"{one_mb:.0f}", f"{two_mb:.0f}", f"{serial:.0%}", *estimates
