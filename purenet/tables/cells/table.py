"""A table in one shape, whatever it came as: lists, dicts, an array, pandas, Polars or a file."""

from __future__ import annotations

from ...checks.arguments import as_list, is_sequence, pick, shown
from .parsing import name_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Union

    from .kinds import Role
    from .parsing import Cell

    Name = Union[str, int]


class Table:
    """Columns by name, or by position from 0. `lines` numbers the rows for messages."""

    def __init__(self, names: list[Name], columns: list[list[Cell]], lines: list[int]) -> None:
        self.names, self.columns, self.lines = names, dict(zip(names, columns)), lines
        self.named, self.row_word = True, "row"
        self.declared: list[Name] = []  # the columns that a frame marks as categories
        self.roles: list[Role] = []  # once they are decided
        self.decimal: str | None = None  # a file's decimal mark
        self.doubts: dict[Name, str] = {}  # why a file's column cannot be read as numbers
        self.gaps: dict[Name, int] = {}  # a dict row that lacks this key
        self.sets: dict[Name, set[Cell]] = {}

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
            columns = [pick(column, rows) for column in columns]
        part = Table(names, columns, self.lines if rows is None else pick(self.lines, rows))
        part.named, part.row_word, part.decimal = self.named, self.row_word, self.decimal
        part.declared, part.roles, part.doubts = self.declared, self.roles, self.doubts
        if rows is None:
            part.gaps, part.sets = self.gaps, self.sets
        return part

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
        if isinstance(wanted, (str, int)):
            wanted = [wanted]
        wanted = [] if wanted is None else as_list(wanted, argument)
        found = [name for name in self.find(wanted) if name is not None]
        if len(found) < len(wanted):
            absent = shown(wanted[self.find(wanted).index(None)])
            raise ValueError(
                f"there is no column {absent} for {argument}=: choose from {shown(self.names)}"
            )
        return found


def unwrapped(values: Any) -> Any:
    """An array whose `tolist` gives usable cells, if the values are or can become an array."""
    if hasattr(values, "__array__") and not hasattr(values, "shape"):
        values = values.__array__()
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
        rows = [row.to_dict() if hasattr(row, "iloc") else row for row in as_list(data, "rows")]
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
