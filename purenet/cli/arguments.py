"""Every command's arguments, in one place. docs/command-line.md is the longer account."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from .. import __version__

TASKS = ("classification", "regression", "multilabel")
COLUMN_OPTIONS = ("target", "ignore", "categorical", "numeric", "group", "split")
TABLE_OPTIONS = ("task", "loss", "threshold", "class_weight", "folds", "quantiles", "missing")
THRESHOLD_HELP = "for two classes: say the second from this probability; default: 0.5"
WORKERS_HELP = "processes to share the work; default: a core each, for a long job"
DATA_HELP = "a CSV file (- for standard input), or a folder of pictures (PNG, JPEG) or of IDX files"


def positive(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def layer_sizes(text: str) -> tuple[int, ...]:
    return () if text in ("", "0") else tuple(map(positive, text.split(",")))


def values(text: str) -> list[str]:
    return text.split(",")


def rate(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise ArgumentTypeError(f"{text!r} is not a number above 0, such as 0.01")
    return float(text)


def probability(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ArgumentTypeError(f"{text!r} is not a probability, such as 0.3")
    return float(text)


def class_weights(text: str) -> str | dict[str, float]:
    pairs = [part.rpartition("=") for part in text.split(",")]
    if text != "balanced" and not all(label for label, _, _ in pairs):
        raise ArgumentTypeError(f"{text!r} is neither balanced nor like yes=5,no=1")
    return text if text == "balanced" else {label: rate(weight) for label, _, weight in pairs}


def task(text: str) -> str:
    """The task that a word such as "classify" or "regress" stands for."""
    return next((name for name in TASKS if name[:5] == text.lower()[:5]), text)


def parse_arguments(argv: list[str] | None) -> Namespace:
    parser = ArgumentParser(prog="purenet", description="Neural networks in pure Python.")
    parser.add_argument("--version", action="version", version=f"purenet {__version__}")
    parser.set_defaults(json=False)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str) -> ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose)

    train = command("train", "train on rendered digits, a folder of pictures or a CSV file")
    add_training(train)
    predict = command("predict", "use a saved model on CSV files, or PNG and JPEG pictures")
    evaluate = command("evaluate", "score a saved model on data with known answers")
    export = command("export", "write a saved model as a Python file that needs only math")
    for each in (predict, evaluate, export):
        each.add_argument("model", metavar="MODEL", help="a file written by train --save")
    predict.add_argument("inputs", metavar="INPUT", nargs="+", help="files, folders or wildcards")
    predict.add_argument("--keep", metavar="COLUMNS", action="append", help="copy to the output")
    predict.add_argument("--output", metavar="FILE", help="write the predictions here")
    evaluate.add_argument("data", metavar="DATA", help=DATA_HELP)
    evaluate.add_argument("--target", metavar="COLUMNS", action="append", help="the answers")
    for each in (train, predict, evaluate):
        each.add_argument("--json", action="store_true", help="print the result as JSON alone")
        each.add_argument("--threshold", metavar="P", type=probability, help=THRESHOLD_HELP)
        each.add_argument("--workers", metavar="N", type=positive, help=WORKERS_HELP)
        add_reading(each)
    draw = command("draw", "draw digits in a browser, and see what the network makes of them")
    draw.add_argument("model", metavar="MODEL", nargs="?", help="default: train one first")
    draw.add_argument("--save", metavar="MODEL", help="keep what it learns from you in this file")
    draw.add_argument("--port", type=int, help="default: 8642, or the next that is free")
    for each in (train, predict, evaluate, draw):
        each.add_argument("--plain", action="store_true", help="run only the textbook code: slower")
    bundle = command("bundle", "write the library as one Python file, for sandboxes")
    for each in (export, bundle):
        each.add_argument("output", metavar="OUT.py", help="the file to write")
    bundle.add_argument(
        "names", metavar="NAME", nargs="*", help="carry only what these need, such as MLP fit"
    )
    bundle.add_argument("--fast", action="store_true", help="with names, keep the fast engine")
    return parser.parse_args((sys.argv[1:] if argv is None else argv) or ["--help"])


def add_training(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("data", metavar="DATA", nargs="?", help=f"{DATA_HELP}; default: rendered digits")
    add("--test", metavar="DATA", help="test on this, instead of holding a fifth out")
    add("--save", metavar="MODEL", help="save the model as JSON")
    add("--report", metavar="PAGE", help="write an HTML page about the run")
    add("--hidden", metavar="128,64", type=layer_sizes, help="units in each hidden layer")
    add("--epochs", metavar="N", type=positive, help="passes through the data")
    add("--batch-size", metavar="N", type=positive, help="examples for each step")
    add("--learning-rate", metavar="R", type=rate, help="Adam's rate at the start")
    add("--seed", metavar="N", type=int, default=0, help="one seed gives one result")

    add = parser.add_argument_group("images").add_argument
    add("--conv", action="store_true", help="a convolutional network")
    add("--frame", help="for photos: upright, drawing, object or whole; default: by a trial")

    add = parser.add_argument_group("rendered digits").add_argument
    add("--per-class", metavar="N", type=positive, help="how many of each digit")
    add("--handwriting", action="store_true", help="take a minute, and read real writing better")

    columns = "COLUMNS are names, positions from 1, ranges (3-7) or patterns (Class*), with commas"
    add = parser.add_argument_group("tables", columns).add_argument
    for name, purpose in [
        ("--target", "what to predict; default: label, target or the last column"),
        ("--ignore", "do not learn from these"),
        ("--categorical", "learn from these as categories"),
        ("--numeric", "learn from these as numbers; other cells count as missing"),
        ("--group", "rows that share this, such as a patient, are held out together"),
        ("--split", "test on the last rows by these, or random; default: by a date, if any"),
    ]:
        add(name, metavar="COLUMNS", action="append", help=purpose)
    add("--missing", metavar="VALUES", action="extend", type=values, help="these mean no value")
    add("--task", metavar="T", type=task, choices=TASKS, help=", ".join(TASKS))
    add("--loss", choices=("huber", "mse", "mae"), help="for regression; default: by the target")
    add("--class-weight", metavar="W", type=class_weights, help="balanced, or like yes=5,no=1")
    add("--folds", metavar="N", type=positive, help="cross-validate, for a steadier score")
    add("--quantiles", metavar="N", type=int, help="extra inputs for every number; 0 for none")


def add_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("CSV files (default: as the file shows)").add_argument
    add("--encoding", metavar="NAME", default="utf-8", help="such as cp1252; default: utf-8")
    add("--separator", metavar="S", help="such as ';', tab or space")
    add("--decimal", metavar="MARK", choices=(".", ","), help="'.' or ','")
    add("--header", choices=("yes", "no"), help="whether the first row names the columns")
