"""`purenet predict`: one answer for each row of a CSV file, or for each picture."""

from __future__ import annotations

import glob
import json
import os
import sys
from argparse import Namespace
from typing import TYPE_CHECKING, Any

from ..digits import DigitReader
from ..files.table.reading import CsvTable, csv_text
from ..files.writing import check_writable, write_text
from ..tables.columns.labels import decode_labels
from ..tables.columns.roles import named_like_id
from ..tables.evaluation.bare_networks import as_estimator
from ..tables.models.estimators import Classifier
from ..views.terminal import Screen, counted, printable
from .loading import open_model
from .new_images import answer_images
from .new_rows import NewRows, about_file, chosen, inputs_of, show_notes
from .streams import output_is_data, write_result
from .workers import workers_for

if TYPE_CHECKING:
    from ..tables.evaluation.importance import Model

Record = dict[str, Any]  # "prediction" and "kept"; perhaps "probabilities", "text", "warnings"
KIND = "predictions file"
BYTE_ORDER_MARK = "\ufeff"  # without which Excel does not take a file for UTF-8


def run(args: Namespace, screen: Screen) -> list[Record] | None:
    paths = [path for pattern in args.inputs for path in expand(pattern)]
    if args.output is not None:
        check_writable(args.output, [args.model, *paths], KIND)
    output_is_data()
    model = open_model(args)
    records, table = [], None
    if isinstance(model, DigitReader):
        with workers_for(args, Screen(sys.stderr).say) as workers:
            records = answer_images(model, paths, screen, workers)
    else:
        model = as_estimator(model)
        for path in paths:
            # Standard output is the table alone, so notes go aside.
            new = NewRows(path, args, model, inputs_of(model), Screen(sys.stderr))
            with about_file(path):
                records += answer_rows(model, new, args.keep)
            table = table or new.table
    if args.output is not None:
        text = json.dumps(records) if args.json else as_csv(model, records, table)
        write_text(args.output, text if text.isascii() else BYTE_ORDER_MARK + text, KIND)
        screen.say(f"Wrote {counted(len(records), 'prediction')} to {args.output}")
    elif table and not args.json:
        print_csv(as_csv(model, records, table), table, screen)
    return records


def print_csv(text: str, table: CsvTable, screen: Screen) -> None:
    if screen.live:
        text = printable(text)
    elif table.marks_encoding and not text.isascii():
        text = BYTE_ORDER_MARK + text
    write_result(text)


def expand(pattern: str) -> list[str]:
    """The files that a wildcard stands for, since Windows leaves that to the program."""
    return [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern)) or [pattern]


def answer_rows(model: Model, new: NewRows, keep: list[str] | None) -> list[Record]:
    table, rows = new.table, new.renamed()
    ids = {new.found.get(str(name)) for name in model.about.get("ids", [])}
    ids |= set(filter(named_like_id, table.names)) - {new.found[name] for name in new.used}
    wanted = ids | set(chosen(keep, table))
    kept = {name: table.raw(name) for name in table.names if name in wanted}
    records: list[Record] = [
        {"kept": {name: cells[i] for name, cells in kept.items()}} for i in range(len(rows.lines))
    ]
    columns, warnings = model.read(rows)
    if isinstance(model, Classifier):
        outputs, classes = model.outputs(columns), model.labels_
        names = target_names(model, len(classes)) if isinstance(classes[0], list) else classes
        answers = decode_labels(classes, outputs, model.cutoff())
        for record, answer, row in zip(records, answers, outputs):
            record.update(prediction=answer, probabilities=dict(zip(names, row)))
    else:
        for record, answer in zip(records, model.values_for(columns)):
            is_one = isinstance(answer, list) and len(answer) == 1
            record["prediction"] = answer[0] if is_one else answer
    show_notes(new.screen, model.notes_[len(model.fit_notes_) :])
    for record, reasons in zip(records, warnings):
        if reasons:
            record["warnings"] = reasons
    return records


def target_names(model: object, count: int) -> list[str]:
    names = getattr(model, "about", {}).get("targets", [])
    return list(names) if len(names) == count else [str(j + 1) for j in range(count)]


def as_csv(model: object, records: list[Record], table: CsvTable | None) -> str:
    """The kept columns, the predictions, the probabilities and warnings, in the input's style."""
    kept = list(dict.fromkeys(name for record in records for name in record["kept"]))
    first = records[0]
    several = isinstance(first["prediction"], list)
    ours = ["prediction"]
    if several:
        ours = [f"prediction_{name}" for name in target_names(model, len(first["prediction"]))]
    texts = ["text"] if "text" in first else []
    classes = list(dict.fromkeys(c for r in records for c in r.get("probabilities") or ()))
    warnings = ["warnings"] if any("warnings" in record for record in records) else []
    ours += texts + [f"probability_{name}" for name in classes] + warnings
    rows = (
        [
            *map(record["kept"].get, kept),
            *(record["prediction"] if several else [record["prediction"]]),
            *map(record.get, texts),
            *(round(p[c], 6) if (p := record.get("probabilities")) else None for c in classes),
            *("; ".join(record.get(key, [])) for key in warnings),
        ]
        for record in records
    )
    header = [f"input_{name}" if name in ours else name for name in kept] + ours
    if table and (table.separator == ";" or table.decimal == ","):
        return csv_text(header, rows, ";", table.decimal or ",")
    return csv_text(header, rows)
