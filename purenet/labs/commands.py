"""The labs' command line: start one, check it, and run it."""

from __future__ import annotations

import argparse
import io
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any

from ..cli import explain
from ..digits import make_digits
from ..files.images.idx import read_idx_split
from .checks import LABS
from .solutions.lab1 import Pairs
from .starters import solution, starter
from .trials import error_lines, failure

COMMAND, FOLDER = "python -m purenet.labs", "my_labs"
TITLES = "\n".join(f"  {number}  {lab.title}" for number, lab in LABS.items())
WELCOME = f"""Write a neural network yourself, in six labs:

{TITLES}

  {COMMAND} start 1    copy lab 1 to {FOLDER}/lab1.py, for you to fill in
  {COMMAND} check 1    check it, step by step
  {COMMAND} run 1      see it at work on digits"""


def main(argv: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    args = parser().parse_args(argv)
    try:
        if args.command is None:
            print(WELCOME)
        elif args.command == "start":
            start(args.lab, args.folder, args.solved)
        elif args.command == "check":
            check(args.lab, args.folder)
        else:
            run(args.lab, args.folder, args.data)
    except KeyboardInterrupt:
        sys.exit("\nStopped.")
    except (ValueError, OSError) as error:
        sys.exit(explain(error))


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        COMMAND, description=WELCOME, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = top.add_subparsers(dest="command")
    start, check, run = map(commands.add_parser, ("start", "check", "run"))
    for command in (start, check, run):
        command.add_argument("lab", type=int, choices=list(LABS))
        command.add_argument("--folder", type=Path, default=FOLDER, help=f"default: {FOLDER}")
    start.add_argument("--solved", action="store_true", help="copy the solution instead")
    run.add_argument("data", nargs="?", help="MNIST's folder; without it, digits are drawn")
    return top


def command_for(verb: str, number: int, folder: Path) -> str:
    return f"{COMMAND} {verb} {number}" + (folder != Path(FOLDER)) * f' --folder "{folder}"'


def start(number: int, folder: Path, solved: bool) -> None:
    path = folder / f"lab{number}.py"
    if path.exists():
        sys.exit(f"{path} is there already, and was left as it is. To start again, rename it.")
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text(solution(number) if solved else starter(number), "utf-8")
    print(f"Wrote {path}." + (not solved) * " Open it in an editor, and do step 1.")
    print(f"Then: {command_for('check', number, folder)}")


def check(number: int, folder: Path) -> None:
    load_earlier(number, folder)
    print(f"Lab {number}: {LABS[number].title}")
    lines, passed = report(number, load(number, folder), folder)
    print(*lines, sep="\n")
    if not passed:
        sys.exit(1)
    print(f"All steps pass. See your code at work: {command_for('run', number, folder)}")


def run(number: int, folder: Path, data: str | None) -> None:
    load_earlier(number, folder)
    lab = load(number, folder)
    if not report(number, lab, folder)[1]:
        sys.exit(f"Lab {number} does not pass yet. See why: {command_for('check', number, folder)}")
    training, testing = digit_pairs(data)
    try:
        lab["main"](training, testing)
    except Exception as error:
        sys.exit("\n".join(error_lines(error, folder)))
    if number + 1 in LABS:
        print(f"Next: {command_for('start', number + 1, folder)}")
    else:
        print("That was the last lab. Next, change the layers in its `main`, or run it on MNIST.")
        print("Or read purenet's layers.py and network.py: you have written the heart of both.")


def report(number: int, lab: dict[str, Any], folder: Path) -> tuple[list[str], bool]:
    """A line for each step as far as the first that fails, and whether all passed."""
    lines: list[str] = []
    steps = LABS[number].steps
    for step, (name, trials) in enumerate(steps, 1):
        heading = f"  step {step} of {len(steps)}, {name}:"
        try:
            why = next(filter(None, (failure(trial, lab, folder) for trial in trials())), None)
        except NotImplementedError:
            return [*lines, f"{heading} not written yet. Do it next, in lab{number}.py."], False
        if why:
            return [*lines, f"{heading} not right yet", *(f"      {line}" for line in why)], False
        lines.append(f"{heading} ok")
    return lines, True


def load_earlier(number: int, folder: Path) -> None:
    """A fault in an earlier lab would show up here as a baffling one, so rule those out first."""
    for earlier in LABS[number].builds_on:
        if not (folder / f"lab{earlier}.py").exists():
            sys.exit(
                f"Lab {number} builds on lab {earlier}, which is not in {folder}. Do it first: "
                f"{command_for('start', earlier, folder)}\nTo skip it, add --solved to that."
            )
        if not report(earlier, load(earlier, folder), folder)[1]:
            sys.exit(
                f"Lab {number} builds on lab {earlier}, which does not pass yet. "
                f"See why: {command_for('check', earlier, folder)}"
            )


def load(number: int, folder: Path) -> dict[str, Any]:
    """The names in a student's file. Later labs can then import it."""
    path = folder / f"lab{number}.py"
    if not path.exists():
        sys.exit(f"There is no {path}. To make it: {command_for('start', number, folder)}")
    spec = ModuleSpec(path.stem, SourceFileLoader(path.stem, str(path)))  # for its tracebacks
    module = sys.modules[path.stem] = module_from_spec(spec)
    try:
        exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:  # an exit() in the file must not pass for success
        sys.exit("\n".join([f"Python could not load {path}:", *error_lines(error, folder)]))
    return vars(module)


def digit_pairs(folder: str | None) -> tuple[Pairs, Pairs]:
    """Training and test examples of 28×28 pixels: MNIST's, or drawn to its size and centred."""
    if folder:
        splits: list[Any] = [read_idx_split(folder, split) for split in ("train", "test")]
    else:
        splits = [make_digits(n, seed, 28, shift=0, scale=1.1) for seed, n in enumerate((100, 30))]
    training, testing = (list(zip(*split)) for split in splits)
    if any(len(image) != 784 or label not in range(10) for image, label in training + testing):
        raise ValueError(f"the labs need 28x28 images of ten classes, as in MNIST: not {folder}")
    return training, testing
