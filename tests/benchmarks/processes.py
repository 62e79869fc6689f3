"""Whole processes, from start to exit: wall time and peak memory. Needs Linux."""

import json
import os
import subprocess
import sys
import tempfile
from statistics import median

from .peers import PEERS, save_digits

# A child's peak memory starts from its parent's, so a small go-between starts it and reports.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def measured(*args):
    """The seconds, megabytes and printed lines of `python ARGS`."""
    command = [sys.executable, "-S", "-c", MEASURE, sys.executable, *map(str, args)]
    env = {**os.environ, "KERAS_BACKEND": "jax", "PYTHONDONTWRITEBYTECODE": ""}  # as installed
    *lines, last = subprocess.check_output(command, env=env, text=True).splitlines()
    return (*map(float, last.split()), lines)


def digits(options):
    runs = {name: [] for name in ("purenet", *PEERS)}
    for seed in [0, *range(5)]:  # the first round only warms the disk cache
        with tempfile.TemporaryDirectory() as folder:
            save_digits(path := os.path.join(folder, "digits.npz"), seed)
            commands = {name: ["tests.benchmarks.peers", name, seed, path] for name in PEERS}
            commands["purenet"] = ["purenet.train", "--json", "--seed", seed]
            for name, command in commands.items():
                seconds, megabytes, lines = measured("-m", *command)
                runs[name].append((seconds, megabytes, json.loads(lines[-1])["accuracy"]))
    yield "seeds 0-4", "median seconds", "MB", "accuracy"
    for name, results in runs.items():
        seconds, megabytes, scores = zip(*results[1:])
        spread = f"{min(scores):.1%} to {max(scores):.1%}"
        yield name, f"{median(seconds):.2f}", f"{median(megabytes):.0f}", spread
