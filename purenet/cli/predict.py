"""`purenet predict`: one answer for each row of a CSV file, or for each PNG image."""

from __future__ import annotations

import glob
import json
import os
import sys
from argparse import Namespace
from typing import Any

from ..digits import DigitReader
from ..files import load_model
from ..files.table.reading import csv_text
from ..files.writing import check_writable, write_text
from ..tables.estimators import Classifier
from ..tables.targets import decode_labels
from ..views.terminal import Screen, counted, printable
from .decisions import chosen
from .evaluate import predict_answers
from .new_images import answer_images
from .new_rows import NewRows, plans_of
from .roles import named_like_id

Record = dict[str, Any]  # "prediction", and perhaps "probabilities" and "kept" cells


def run(args: Namespace, screen: Screen) -> list[Record] | None:
    paths = [path for pattern in args.inputs for path in expand(pattern)]
    if args.output is not None:
        check_writable(args.output, [args.model, *paths])
    model = load_model(args.model)
    if isinstance(model, DigitReader):
        records = answer_images(model, paths, screen)
    else:
        aside = Screen(sys.stderr)  # standard output is the table alone
        records = [record for path in paths for record in answer_rows(model, path, args, aside)]
    if args.output is not None:
        write_text(args.output, json.dumps(records) if args.json else as_csv(model, records))
        screen.say(f"Wrote {counted(len(records), 'prediction')} to {args.output}")
    elif not args.json and not isinstance(model, DigitReader):
        text = as_csv(model, records)
        sys.stdout.write(printable(text) if screen.live else text)
    return records


def expand(pattern: str) -> list[str]:
    """The files that a wildcard stands for, since Windows leaves that to the program."""
    return [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern)) or [pattern]


def answer_rows(model: Any, path: str, args: Namespace, screen: Screen) -> list[Record]:
    new = NewRows(path, args, model, plans_of(model), screen)
    table, rows = new.table, new.rows()
    ids = {new.found.get(name) for name in new.about.get("ids", [])}
    ids |= set(filter(named_like_id, table.names)) - {new.found[name] for name in new.used}
    wanted = ids | set(chosen(args.keep, table))
    kept = {name: table.raw(name) for name in table.names if name in wanted}
    records: list[Record] = [
        {"kept": {name: cells[i] for name, cells in kept.items()}} for i in range(len(rows))
    ]
    if isinstance(model, Classifier):
        outputs, classes = model.predict_proba(rows), model.classes_
        names = target_names(model, len(classes)) if isinstance(classes[0], list) else classes
        answers = decode_labels(classes, outputs, model.cutoff())
        for record, answer, row in zip(records, answers, outputs):
            record.update(prediction=answer, probabilities=dict(zip(names, row)))
    else:
        for record, answer in zip(records, predict_answers(model, rows)):
            record["prediction"] = answer if len(answer) > 1 else answer[0]
    return records


def target_names(model: Any, count: int) -> list[str]:
    names = getattr(model, "about", {}).get("targets", [])
    return list(names) if len(names) == count else [str(j + 1) for j in range(count)]


def as_csv(model: Any, records: list[Record]) -> str:
    """The kept columns, then the prediction for each target, then the probabilities."""
    kept = list(dict.fromkeys(name for record in records for name in record["kept"]))
    first = records[0]
    several = isinstance(first["prediction"], list)
    ours = ["prediction"]
    if several:
        ours = [f"prediction_{name}" for name in target_names(model, len(first["prediction"]))]
    texts = ["text"] if "text" in first else []
    classes = list(
        dict.fromkeys(c for record in records for c in record.get("probabilities") or ())
    )
    ours += texts + [f"probability_{name}" for name in classes]
    rows = (
        [
            *map(record["kept"].get, kept),
            *(record["prediction"] if several else [record["prediction"]]),
            *map(record.get, texts),
            *(round(p[c], 6) if (p := record.get("probabilities")) else None for c in classes),
        ]
        for record in records
    )
    return csv_text([f"input_{name}" if name in ours else name for name in kept] + ours, rows)
