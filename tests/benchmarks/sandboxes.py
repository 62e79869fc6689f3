"""Training speed in each host that is installed.

`python -m tests.benchmarks.sandboxes penguins.csv species` measures training in slices.
"""

import importlib.util
import os
import random
import sys
from pathlib import Path

from ..outside import hosts, slices

SETUP = """
from purenet import MLP, SGD, Adam, LayerAdam, fit
from purenet.digits import make_digits, train_reader
x, y = make_digits(32)
table = [[v - 0.3 + i / 999 for v in row[100:108]] for i, row in enumerate(x)]
result = 1
"""
JOBS = {  # each takes the number of epochs
    "digits, momentum": "fit(MLP([256, 64, 10]), x, y, optimizer=SGD(0.01, 0.9), epochs={})",
    "digits, LayerAdam": "fit(MLP([256, 64, 10]), x, y, optimizer=LayerAdam(), epochs={})",
    "digits, Adam": "fit(MLP([256, 64, 10]), x, y, optimizer=Adam(), epochs={})",
    "table, LayerAdam": "fit(MLP([8, 64, 32, 10]), table, y, optimizer=LayerAdam(), epochs={})",
}


def cpu_seconds():
    """Of this process, and of those that it has started and waited for."""
    return sum(os.times()[:4])


def seconds_for(run, job):
    start = cpu_seconds()
    run(SETUP + job)
    return cpu_seconds() - start


def speeds(run):
    """From the difference between a long run and an empty one, so that start-up does not count."""
    idle = min(seconds_for(run, "") for _ in range(3))
    for job in JOBS.values():
        epochs = 4
        while (seconds := seconds_for(run, job.format(epochs)) - idle) < 0.5 + idle / 2:
            epochs *= 3
        yield f"{320 * epochs / seconds:,.0f}"
    yield f"{seconds_for(run, 'train_reader()') - idle:.1f}"


def rows(options):
    names = [f"python3.{minor}" for minor in (9, 15)] + ["pypy3"]
    full = {n: lambda s, n=n: hosts.in_program(s, n) for n in names if hosts.works(n, "-c", "0")}
    if hosts.has_pyodide():
        full["Pyodide"] = hosts.in_pyodide
    small = {}
    if hosts.works("micropython", "-c", "0"):
        heap = ["-X", "heapsize=64M"]
        small["MicroPython"] = lambda s: hosts.in_program(hosts.bundled(s), "micropython", *heap)
    if importlib.util.find_spec("pydantic_monty"):
        small["Monty"] = lambda s: hosts.in_monty(hosts.bundled(s))
    yield "host", *(f"{job}: rows a second" for job in JOBS), "train_reader(), seconds"
    for name, run in {**full, **small}.items():
        yield name, *speeds(run)


def in_slices(path, target):
    """Five random splits, each with a fifth held out."""
    header, *lines = Path(path).read_text("utf-8").splitlines()
    for seed in range(5):
        random.Random(seed).shuffle(lines)
        parts = lines[len(lines) // 5 :], lines[: len(lines) // 5]
        start = cpu_seconds()
        sliced, whole = slices.accuracies(*("\n".join([header, *part]) for part in parts), target)
        each = (cpu_seconds() - start) / slices.SLICES
        print(f"slices {sliced:.1%}, one run {whole:.1%}, under {each:.2f} s a call", flush=True)


if __name__ == "__main__":
    in_slices(*sys.argv[1:])
