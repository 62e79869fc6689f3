"""Where the table sits among the rows of a file.

People write around their data: a title above, a row of units under the header, a total and a
source below. The clue to all of them is contrast. We learn from rows further down which columns
hold numbers or dates; a row with words in those columns is not data. Whatever we skip, we note.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...tables.cells.parsing import is_missing
from ...tables.cells.text import name_key
from .cells import Unclear, shape_of, shown, tidy
from .splitting import Row, filled, usual_width
from .totals import find_totals

TOP_ROWS = 120  # how far down we look for the header
SUMMARY = re.compile(r"(?i)((grand )?totals?|average|mean):?")
REMARK = re.compile(r"(?i)(sources?|notes?) ?:|(generated|exported|copyright|end of) |[*©] ?\w")


class Layout(NamedTuple):
    """The header's cells, if there is one, the rows of data, and what was skipped."""

    header: list[str] | None
    rows: list[Row]
    notes: list[str]


class Profile:
    """What the data rows look like, judged from a few that lie well below any title."""

    def __init__(self, top: list[Row]) -> None:
        self.top = top
        uncommented = [row for row in top if not row.cells[0].startswith("# ")] or top
        self.width = usual_width(uncommented)
        even = [row.cells for row in uncommented if len(row.cells) == self.width]
        sample = even[len(even) // 2 :][-20:]
        self.usual_fill = sorted(map(fill, sample))[len(sample) // 2]
        self.columns = list(zip(*sample))
        self.shapes: dict[int, str] = {}  # by position, for the columns of numbers or dates
        for i, column in enumerate(self.columns):
            shapes = Counter(map(shape_of, set(column)))
            shape = max("number", "date", key=shapes.__getitem__)
            if shapes[shape] > 3 * shapes["text"]:
                self.shapes[i] = shape

    def values(self, cells: list[str]) -> dict[int, str]:
        """The cells that are the number or date their column calls for, by position."""
        return {i: cell for i, cell in enumerate(cells) if shape_of(cell) == self.shapes.get(i)}

    def labels(self, cells: list[str]) -> int:
        """How many cells hold something else where a number or date is called for."""
        typed = ((cells[i], shape) for i, shape in self.shapes.items() if i < len(cells))
        return sum(shape_of(cell) not in (shape, "empty") for cell, shape in typed)

    def is_words(self, cells: list[str]) -> bool:
        """Whether the row has words, and no values, where numbers or dates are called for."""
        return self.labels(cells) > 0 and not self.values(cells)

    def spans(self, cells: list[str]) -> bool:
        """Whether the row stretches across the table, as a title does not."""
        # A header may lack the empty cell that a separator at the end of each row makes.
        reaches = not any(any(column) for column in self.columns[len(cells) :])
        return reaches and not any(cells[self.width :]) and 2 * fill(cells) > self.usual_fill

    def is_comment(self, cells: list[str]) -> bool:
        """Whether the row is a # comment, rather than data such as #ff0000."""
        if not cells[0].startswith("#"):
            return False
        if len(cells) != self.width:
            return True
        return cells[0].startswith("# ") and self.is_words(tidy(cells))


def fill(cells: list[str]) -> int:
    """How many cells are filled. The first always counts: pandas leaves its index unnamed."""
    return 1 + sum(map(bool, cells[1:]))


def find_expected(top: list[Row], expected: Sequence[str], start: int) -> int | None:
    """The position of the row that holds most of the expected names, if any does."""
    wanted = set(map(name_key, expected))
    found = [wanted.intersection(map(name_key, row.cells)) for row in top]
    best = max(range(len(top)), key=lambda i: len(found[i]))
    words = sum(shape_of(name) == "text" for name in found[best])
    # One match may be chance, as when a column is named after a category.
    likely = best == start and all(shape_of(cell) != "number" for cell in top[best].cells)
    return best if found[best] == wanted or words > 1 or (words and likely) else None


def find_top(profile: Profile) -> int:
    """The position of the table's first row, be it header or data."""
    spanning = (i for i, row in enumerate(profile.top) if profile.spans(row.cells))
    start = next(spanning, 0)
    for i in spanning:  # comments, subtitles and group names give way to the names below them
        upper, lower = profile.top[start], profile.top[i]
        fuller = len(set(lower.cells) - {""}) - len(set(upper.cells) - {""})
        set_apart = lower.line > upper.line + 1 and fuller >= 0
        gives_way = fuller > 0 or set_apart or profile.is_comment(upper.cells)
        if not (gives_way and profile.is_words(lower.cells)):
            break
        start = i
    return start


def numbers_are_names(values: dict[int, str], profile: Profile) -> bool | None:
    """Whether a first row's numbers name the columns, as 0, 1, 2 or years do. None if unsure."""
    if len(values) < 2 or not all(map(str.isdecimal, values.values())):
        return False
    run = list(map(int, values.values()))
    steps = {after - before for before, after in zip(run, run[1:])}
    below = [cell for i in values for cell in profile.columns[i] if cell]
    year = re.compile(r"(19|20)\d\d").fullmatch
    one_way = min(steps) > 0 or max(steps) < 0
    if one_way and all(map(year, values.values())):
        years_below = sum(bool(year(cell)) for cell in below)
        if 2 * years_below < len(below):
            return True if steps <= {1, -1, 5, 10} else None
    if run == list(range(len(run))):
        fractions = any("." in cell or "," in cell for cell in below)
        if fractions or len(run) > 2:
            return True if fractions and len(run) > 2 else None
    return None if len(run) > 4 and len(steps) == 1 and one_way else False


def is_header(row: Row, profile: Profile, predicting: bool) -> bool:
    """Whether the table's first row names the columns. A row that could be either is refused."""
    labels, values = profile.labels(row.cells), profile.values(row.cells)
    others = [cells for line, cells in profile.top if line > row.line and cells != row.cells]
    below = zip(*(cells for cells in others if len(cells) == profile.width))
    again = sum(cell in column for cell, column in zip(row.cells, below) if cell)
    if labels > len(values) and not (labels == 1 and again):  # a lone label may be a typo
        return True
    if predicting:  # the names that the model knows are not here
        return False
    if not profile.shapes:  # all text: categories come again further down, and names do not
        are_names = all(cell.isidentifier() for cell in row.cells)  # settles a tie
        return 2 * again < len(row.cells) + are_names
    verdict = numbers_are_names(values, profile)
    if verdict is None or (labels and not verdict):
        problem = f"line {row.line}, {shown(' '.join(row.cells))}, could be column names or data"
        raise Unclear(f"{problem}; say which with", ("header", True), ("header", False))
    return verdict


def find_first_data(profile: Profile, start: int, sure: bool) -> int:
    """Where a table without a header begins. Unless `sure`, refuse a title open to doubt."""
    for i, (line, cells) in enumerate(profile.top[: start + 1]):
        if profile.is_comment(cells):
            continue
        if i == start or fill(cells) > 1 or profile.values(cells):
            return i
        # "price" above 1,5 and 2,5 may as well name one column with decimal commas.
        adjacent = len(cells) == 1 and profile.top[start].line == line + 1
        if not sure and adjacent and (profile.width == 2 or cells[0].isidentifier()):
            raise Unclear(
                f"line {line}, {shown(cells[0])}, is one cell above rows of {profile.width}; say "
                "whether it is a title or names the only column, with",
                ("header", False),
                ("separator", "tab"),
            )
    return start + 1


def is_units(cells: list[str], profile: Profile) -> bool:
    """Whether a row under the header gives units: no values, and no text but theirs."""
    texts = {i: cell for i, cell in enumerate(cells) if not is_missing(cell)}
    if not texts or len(cells) < 2 or any(cell[0].isdigit() for cell in texts.values()):
        return False
    units = all(i in profile.shapes or cell[0] in "-([" for i, cell in texts.items())
    return units and not profile.values(cells) and any(i in profile.shapes for i in texts)


def is_footer(rows: list[Row], profile: Profile) -> bool:
    """Whether the last of the rows is a remark, or a summary that need not add up."""
    cells = tidy(rows[-1].cells)
    i, label = next((i, cell) for i, cell in enumerate(cells) if cell)
    if SUMMARY.fullmatch(label) and len(rows) > 20:
        # It is a summary, unless the word is one of the column's categories.
        return not any(row.cells[i : i + 1] == rows[-1].cells[i : i + 1] for row in rows[:-1])
    if len(cells) == 1 < profile.width:
        return shape_of(label) == "text"
    return bool(REMARK.match(label)) and (len(cells) != profile.width or fill(cells) == 1)


def check_widths(rows: list[Row], width: int) -> None:
    """Refuse a short or long row, since nothing shows which of its cells have moved."""
    for line, cells in rows:
        if len(cells) != width:
            other = next((f"line {row.line}" for row in rows if len(row.cells) == width), None)
            raise Unclear(
                f"line {line}, starting {shown(cells[0])}, has {len(cells)} cell(s) where "
                f"{other or 'the header'} has {width}; give every row the same number, put "
                "quotes around cells that hold the separator, or check",
                ("separator", None),
            )


def find_asides(body: list[Row], names: list[str] | None, profile: Profile) -> list[Row]:
    """Comments, repeated headers, and the titles of further sections."""
    asides = []
    for before, row, after in zip(body[:1] + body, body, body[1:] + body[-1:]):
        set_apart = len(row.cells) == 1 < profile.width and row.line > before.line + 1
        is_lone = (set_apart or after.cells == names) and fill(row.cells) == 1 < profile.width
        is_title = is_lone and shape_of(row.cells[0]) == "text"
        if is_title or row.cells == names or profile.is_comment(row.cells):
            asides.append(row)
    return asides


def without(rows: list[Row], unwanted: list[Row]) -> list[Row]:
    lines = {row.line for row in unwanted}
    return [row for row in rows if row.line not in lines]


def skipped(rows: list[Row], what: str) -> list[str]:
    """A note on rows that were left out, if there are any."""
    if not rows:
        return []
    more = f" and {len(rows) - 1} more" if len(rows) > 1 else ""
    return [f"Skipped line {rows[0].line}{more}: {what}."]


def fill_short_rows(rows: list[Row]) -> list[str]:
    """Some programs leave out the empty cells at a row's end. Put them back, if most rows do."""
    width = usual_width(rows[1:])
    head = next((row for row in rows[:TOP_ROWS] if len(row.cells) >= width), rows[0])
    most = len(head.cells)
    if most <= width or sum(len(r.cells) == most and any(r.cells[width:]) for r in rows) < 2:
        return []
    short = [k for k, r in enumerate(rows) if r.line > head.line and width <= len(r.cells) < most]
    for k in short:
        rows[k] = Row(rows[k].line, [*rows[k].cells, *[""] * most][:most])
    return [f"{len(short):,} rows end early: their last cells count as empty."]


def find_layout(lines: list[Row], header: bool | None, expected: Sequence[str] | None) -> Layout:
    """Tell the header and the data from what surrounds them."""
    rows = filled(lines)
    notes = fill_short_rows(rows)
    comments = next((i for i, row in enumerate(rows) if not row.cells[0].startswith("#")), 0)
    offset = max(0, comments - 1)  # the last comment may be the header
    top = [Row(line, tidy(cells)) for line, cells in rows[offset : offset + TOP_ROWS]]
    profile = Profile(top)
    start = find_top(profile)
    known = find_expected(top, expected, start) if expected and header is not False else None
    if known is not None:
        start, has_header = known, True
    else:
        has_header = is_header(top[start], profile, bool(expected)) if header is None else header
    if not has_header:
        start = find_first_data(profile, start, sure=header is False)
    start += offset
    notes += skipped(rows[:start], "above the table")
    names = rows[start].cells if has_header else None
    body = rows[start + has_header :]
    if names and len(body) > 1 and is_units(tidy(body[0].cells), profile):
        notes += skipped([body.pop(0)], "units under the header")

    asides = find_asides(body, names, profile)
    notes += skipped(asides, "a comment, a title or a repeated header")
    body = without(body, asides)
    totals = find_totals(body, [i for i, shape in profile.shapes.items() if shape == "number"])
    notes += skipped(totals, "a total or subtotal")
    body = without(body, totals)

    footers: list[Row] = []
    while len(body) > 1 and len(footers) < TOP_ROWS and is_footer(body, profile):
        footers.insert(0, body.pop())
    notes += skipped(footers, "a total or remark below the table")

    if not body:
        raise Unclear(
            "the file has no rows of data; if its one row is data, use", ("header", False)
        )
    check_widths(body, profile.width)
    if names:  # which may differ from the rows in empty cells at the end, and in no other way
        unnamed = (cell.strip() for row in body for cell in row.cells[len(names) :])
        if any(unnamed) or any(tidy(names[profile.width :])):
            check_widths(body, len(names))
    # In predicting, each row of empty cells gets its answer, so that the rows stay in step.
    blank, last = [""] * profile.width, body[-1].line if expected else 0
    for line, cells in without(lines, rows):
        is_between = line < last and (len(cells) or 1) == len(blank)
        if line > rows[start].line and (is_between or cells == blank == [""]):
            body.append(Row(line, blank))
    return Layout(names, sorted(body), notes)
