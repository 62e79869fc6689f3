"""A table in one shape, whatever it came as: lists, dicts, an array, pandas, Polars or a file."""

from __future__ import annotations

from ...checks.arguments import as_list, is_sequence, pick, plain, shown
from .parsing import category_text, loose_spelling
from .text import name_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Union

    from .kinds import Role
    from .parsing import Cell

    Name = Union[str, int]


class Table:
    """Columns by name, or by position from 0. `lines` numbers the rows for messages.

    A column is a list of cells; or `bytes`, where a file holds pixels.
    """

    def __init__(self, names: list[Name], columns: list[Any], lines: list[int]) -> None:
        self.names, self.columns, self.lines = names, dict(zip(names, columns)), lines
        self.named, self.row_word = True, "row"
        self.flags = False  # whether messages name the command line's options, or Python's
        self.declared: list[Name] = []  # the columns that a frame marks as categories
        self.roles: list[Role] = []  # once they are decided
        self.decimal = ""  # a file's decimal mark, if it is given or shown
        self.doubts: dict[Name, str] = {}  # why a file's column needs one
        self.gaps: dict[Name, int] = {}  # a dict row that lacks this key
        self.sets: dict[Name, set[Cell]] = {}
        self.days: dict[Any, dict[Cell, float | None]] = {}  # dates that it or a part has parsed

    def distinct(self, name: Name) -> set[Cell]:
        if name in self.gaps:
            row = self.place(self.gaps[name])
            raise ValueError(f"{row} has no column {shown(name)}: add it, as None if it is unknown")
        if name not in self.sets:
            try:
                self.sets[name] = set(self.columns[name])
            except TypeError:
                raise TypeError(
                    f"column {shown(name)} holds lists or dicts, but each cell of the argument "
                    "must be a string or a number: give each of their values a column"
                )
        return self.sets[name]

    def part(self, names: list[Name], rows: list[int] | None = None) -> Table:
        columns = [self.columns[name] for name in names]
        if rows is not None:
            columns = [(bytes if type(c) is bytes else list)(pick(c, rows)) for c in columns]
        part = Table(names, columns, self.lines if rows is None else pick(self.lines, rows))
        for key in ("named", "row_word", "flags", "declared", "roles", "decimal", "doubts", "days"):
            setattr(part, key, getattr(self, key))
        if rows is None:
            part.gaps, part.sets = self.gaps, dict(self.sets)
        return part

    def option(self, name: str, value: Any = None) -> str:
        return option_text(self.flags, name, value)

    def place(self, row: int) -> str:
        return f"{self.row_word} {self.lines[row]}"

    def find(self, wanted: list[Name]) -> list[Name | None]:
        """Our spelling of each name: as written if possible, or regardless of case and spacing."""
        loose: dict[str, Name | None] = {}
        for name in set(self.names) - set(wanted):
            loose[name_key(name)] = None if name_key(name) in loose else name
        return [name if name in self.columns else loose.get(name_key(name)) for name in wanted]

    def chosen(self, wanted: Any, argument: str) -> list[Name]:
        """The columns that an argument names."""
        wanted = one_or_more(wanted, argument)
        found = [name for name in self.find(wanted) if name is not None]
        if len(found) < len(wanted):
            absent, option = shown(wanted[self.find(wanted).index(None)]), self.option(argument)
            raise ValueError(
                f"there is no column {absent} for {option}: choose from {shown(self.names)}"
            )
        return found


def one_or_more(values: Any, name: str) -> list[Any]:
    values = [] if values is None else plain(values)
    return [values] if isinstance(values, (str, int, float)) else as_list(values, name)


def option_text(flags: bool, name: str, value: Any = None) -> str:
    """An option as a message names it: task="regression", or with `flags` --task regression."""
    if flags:
        value = {"True": "yes", "False": "no", "None": ""}.get(str(value), value)
        return f"--{name.replace('_', '-')} {value}".strip()
    return f'{name}="{value}"' if isinstance(value, str) else f"{name}={value}".replace("None", "")


def without_missing(data: Any, missing: Any) -> Table:
    """The table, with None in place of the values that are declared to be missing."""
    table = as_table(data)
    table = table.part(table.names)
    keys = {loose_spelling(category_text(value)) for value in one_or_more(missing, "missing")}
    for name in table.names if keys else []:
        cells = table.columns[name]
        known = {cell for cell in cells if not isinstance(cell, (list, dict))}
        if blank := {cell for cell in known if loose_spelling(category_text(cell)) in keys}:
            table.columns[name] = [None if cell in blank else cell for cell in cells]
            table.sets.pop(name, None)
    return table


def unwrapped(values: Any) -> Any:
    """An array whose `tolist` gives usable cells, if the values are or can become an array."""
    if hasattr(values, "__array__") and not hasattr(values, "shape"):
        values = getattr(values, "__array__")()  # noqa: B009 (RestrictedPython refuses the dot)
    kind = getattr(getattr(values, "dtype", None), "kind", "")
    if kind == "c":
        raise ValueError("Complex data not supported: give each part a column of its own")
    if kind in ("M", "m") and not hasattr(values, "iloc"):  # or they come as nanoseconds
        return values.astype("datetime64[us]" if kind == "M" else "timedelta64[us]")
    return values


def as_table(data: Any) -> Table:
    if isinstance(data, Table):
        return data
    data = unwrapped(data)
    if hasattr(data, "columns") and hasattr(data, "dtypes"):  # pandas or Polars
        names = list(data.columns)
        if len(set(names)) < len(names):
            raise ValueError("the table has two columns with one name: rename one")
        table = Table(names, [data[name].to_list() for name in names], list(range(len(data))))
        types = [str(dtype).lower()[:4] for dtype in data.dtypes]
        table.declared = [name for name, kind in zip(names, types) if kind in ("cate", "enum")]
    else:
        rows = [r.to_dict() if hasattr(r, "iloc") else plain(r) for r in as_list(data, "rows")]
        table = table_of_dicts(rows) if rows and isinstance(rows[0], dict) else table_of_lists(rows)
    for name in table.names:
        if not isinstance(name, (str, int)):
            raise TypeError(f"a column is named {shown(name)}: name columns with text")
    return table


def table_of_dicts(rows: list[dict[Name, Cell]]) -> Table:
    names, gaps = list(rows[0]), {}
    keys = set(names)
    for i, row in enumerate(rows):
        if not isinstance(row, dict):
            raise TypeError(f"row {i} is {shown(row)}, but row 0 is a dict: make them all dicts")
        if set(row) != keys:
            gaps.update({name: i for name in names if name not in row and name not in gaps})
            gaps.update({name: 0 for name in row if name not in keys})
    names += [name for name in gaps if name not in keys]
    table = Table(names, [[row.get(n) for row in rows] for n in names], list(range(len(rows))))
    table.gaps = gaps
    return table


def table_of_lists(rows: list[Any]) -> Table:
    for i, row in enumerate(rows):
        if not is_sequence(row):
            raise ValueError(
                f"row {i} is {shown(row)}, but a row is a list or a dict. Reshape your data: "
                "for one row use [row], and for one column [[v] for v in values]"
            )
        if len(row) != len(rows[0]):
            raise ValueError(f"row {i} has {len(row)} cells, but there must be {len(rows[0])}")
    columns = list(map(list, zip(*[as_list(row, "a row") for row in rows])))
    table = Table(list(range(len(columns))), columns, list(range(len(rows))))
    table.named = False
    return table


def listed(names: list[Any], most: int = 12) -> str:
    texts = [str(name) if len(str(name)) <= 40 else str(name)[:38] + ".." for name in names[:most]]
    return ", ".join(texts) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
