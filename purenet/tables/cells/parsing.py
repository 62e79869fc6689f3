"""What one cell says: nothing, a number or a name. Files, the library and exports all ask here.

Python's `float` is the wrong judge of a number. It accepts `inf` and `1_000`, which nobody
means as measurements, and rejects `$1,200.50`, `12%` and `3,5`, which spreadsheets write every
day. So we respell each number the way Python writes it, and only then convert it.
"""

from __future__ import annotations

from math import isfinite

from .text import DIGITS, folded, is_capitals, is_digits, lowered, trimmed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, Optional, TypeVar

    T = TypeVar("T")
    Cell = Any  # text, a number, a date, None: whatever a table may hold
    Amount = Optional[tuple[float, str]]  # a number and its unit, if the cell holds one


def word_set(text: str) -> set[str]:
    return set(text.split())


# These mean "no value" in any column. Case counts: Na is sodium, and Nan is a name.
MISSING = word_set("? NA N/A n/a NaN nan NULL null <NA> NaT \\N #N/A #NV #N/B #N/D #SAKNAS")
# These, in any case, mean "no value" only among numbers: as text, None can be a real answer.
NO_NUMBER = word_set("na n/a n.a. nan -nan null none missing - -- – — . .. #getting_data")
CURRENCY_NAMES = (
    "R$ US$ CA$ AU$ NZ$ HK$ A$ C$ S$ CHF EUR GBP USD CAD AUD INR JPY Rs. Rs Rp kr. kr zł"
)
CURRENCIES = CURRENCY_NAMES.split() + list("$€£¥₹₩₽₺")
# The typographic minus and dash, thin spaces, and the full-width forms of East Asian keyboards.
LOOKALIKES = dict(zip("−–’\xa0\u2009\u202f０１２３４５６７８９．，－＋％", "--'   0123456789.,-+%"))


def is_missing(cell: Cell) -> bool:
    if isinstance(cell, (int, float)):
        return cell != cell
    text = trimmed(str(cell))
    if not isinstance(cell, str):
        return text in ("None", "<NA>", "jsnull") or bool(cell != cell)  # pandas, JavaScript; NaT
    is_error = text[:1] == "#" and text[-1] in "!?" and is_capitals(text) and " " not in text
    return not text or text in MISSING or is_error  # Excel's, in any language: #DIV/0!, #WERT!


def lacks_number(cell: Cell) -> bool:
    """Whether the cell is a way to write "no value" in a column of numbers."""
    text = trimmed(cell) if isinstance(cell, str) else ""
    is_error = text[:3] == "###" or text[:4] == "Err:" or text[:1] + text[2:3] == "#/"  # as in #N/V
    return is_missing(cell) or is_error or text.lower() in NO_NUMBER


def amount_in(cell: Cell, decimal: str) -> Amount:
    """The cell's finite number and its unit, reading text with the given decimal mark.

    >>> amount_in("$(1,200.50)", "."), amount_in("90,4 qm", ","), amount_in("1_000", ".")
    ((-1200.5, '$'), (90.4, 'qm'), None)
    """
    spelling, unit = cell, ""
    if type(cell) is float:
        return (cell, unit) if isfinite(cell) else None
    if isinstance(cell, str):
        if len(cell) > 400:  # the largest float has 309 digits
            return None
        bare = (cell[1:] if cell[:1] == "-" else cell).replace(".", "", int(decimal == "."))
        if not bare or bare.strip(DIGITS):
            spelling, unit = respell(cell, decimal)
    elif hasattr(cell, "seconds"):  # a duration
        spelling = cell.total_seconds()
    elif hasattr(cell, "hour") and not hasattr(cell, "year"):  # a time of day
        spelling, unit = cell.hour + cell.minute / 60 + cell.second / 3600, ":"
    try:
        number = float(spelling)
    except (TypeError, ValueError, OverflowError):
        return None
    return (number, unit) if isfinite(number) else None


def respell(cell: str, decimal: str) -> tuple[str | float | None, str]:
    """A number as Python writes it, or None; and its unit."""
    cell = "".join([LOOKALIKES.get(c, c) for c in cell])
    text, unit = trimmed(cell), ""
    if ":" in text:
        return hours_in(text), ":"
    for sign in CURRENCIES:
        if sign in text and not unit:
            before, after = text.split(sign, 1)
            if not before.strip("-+( ") or not after.strip("-) "):
                text, unit = before.strip() + after.strip(), sign
    if text == "-":  # a spreadsheet shows zero as a dash, with a currency or with padding
        return ("0" if unit or cell[-1] == " " else None), unit
    if text[:1] == "(" and text[-1] == ")":  # accountants' negatives: (5) and 5-
        text = "-" + text[1:-1]
    elif text[-1:] == "-":
        text = "-" + text[:-1]
    end = len(text) - len(text.lstrip(DIGITS + "+-., '"))
    text, rest = text[:end].strip(), text[end:]
    exponent = "e-2" if rest == "%" else ""
    if rest[:1] in "eE" and is_digits(rest[-1:]):
        exponent, rest = rest, ""
    elif rest and (unit or not is_unit(rest)):
        return None, ""
    sign = text[:1] if text[:1] in "+-" else ""
    parts = text[len(sign) :].split(decimal)
    parts[0] = without_thousands(parts[0], "," if decimal == "." else ".")
    is_sound = is_digits("".join(parts)) and "_" not in exponent
    return (sign + ".".join(parts) + exponent if is_sound else None), unit or rest


def hours_in(text: str) -> float | None:
    """8:30 is 8.5, and 3:00 p.m. is 15."""
    clock = text.rstrip("AaPpMm. ")
    parts, half = clock.split(":"), text[len(clock) :].lower().replace(".", "").replace(" ", "")
    if len(parts) > 3 or not all(map(is_digits, parts)) or half not in ("", "am", "pm"):
        return None
    hours = sum([float(part) / 60**k for k, part in enumerate(parts)])
    return hours % 12 + 12 * (half == "pm") if half else hours


def is_unit(text: str) -> bool:
    """Such as kg, m2, °C, km/h or sq ft."""
    return len(text.split()) <= 2 and text[0] not in "_/$" and not set(text[:-1]) & set(DIGITS)


def without_thousands(whole: str, mark: str) -> str:
    """The digits of 1,234,567, or of India's 12,34,567. Marks anywhere else stay, and spoil it."""
    groups = whole.replace(mark, " ").replace("'", " ").split(" ")
    sizes = [len(group) for group in groups]
    is_even = sizes[-1] == 3 and set(sizes[1:-1]) in (set(), {3}, {2} if mark == "," else {3})
    return "".join(groups) if is_even and 0 < sizes[0] < 4 and whole[0] != "0" else whole


def decimal_mark(cells: Iterable[Cell]) -> str:
    """The mark with which more of these cells are numbers; or "". 1.234 is one with either."""
    marked = sorted([c for c in cells if isinstance(c, str) and ("." in c or "," in c)])
    sample = marked[:: 1 + len(marked) // 200]
    points, commas = [len([c for c in sample if amount_in(c, mark)]) for mark in ".,"]
    if points == commas or 2 * max(points, commas) < len(sample):  # text, such as IP addresses
        return ""
    return "." if points > commas else ","


def is_whole(number: float) -> bool:
    return number % 1 == 0


def category_text(cell: Cell) -> str:
    """One text for each value, so that 3, 3.0 and "3" are one category."""
    if isinstance(cell, str):
        return trimmed(cell)
    if is_missing(cell):
        return ""
    amount = None if isinstance(cell, int) else amount_in(cell, ".")
    return str(int(amount[0])) if amount and is_whole(amount[0]) else str(cell)


def loose_spelling(text: str) -> str | float:
    """What "Male" shares with "male", "7" with "007" and "7,0", and "1" with "True"."""
    text = folded(text)
    text = {"true": "1", "false": "0"}.get(text, text)
    amount = amount_in(text, ".") or amount_in(text, ",")
    return amount[0] if amount and not amount[1] and abs(amount[0]) < 1e15 else text


def tally(values: Iterable[T]) -> dict[T, int]:
    counts: dict[T, int] = {}
    for value in values:
        counts[value] = counts.get(value, 0) + 1
    return counts


def by_frequency(counts: dict[T, int]) -> list[T]:
    return sorted(counts, key=lambda value: (-counts[value], str(value)))


def missing_texts(texts: Iterable[str]) -> set[str]:
    """Those that mean no value. Beside EU, or among other pairs of capitals, NA is a place."""
    missing = {text for text in texts if is_missing(text)}
    others = set(map(trimmed, set(texts) - missing))
    are_pairs = len(others) > 1 and all(len(t) == 2 and is_capitals(t) for t in others)
    are_places = are_pairs or others & {"EU", "EMEA", "APAC", "Europe", "Asia"}
    return missing - {"NA"} if are_places else missing


def one_spelling(texts: list[str], missing: Iterable[str]) -> list[str]:
    """Give Ja and JA their commonest spelling, and make the missing "". Aa and AA stay apart."""
    counts, meant = tally(texts), dict.fromkeys(missing, "")
    initials = {folded(text) for text in counts if text not in meant} <= set("yjsontfmw")
    are_genes = any(len(t) == 2 and lowered(t[0]) == t[0] and is_capitals(t[1]) for t in counts)
    spellings: dict[str, str] = {}
    for text in by_frequency(counts):
        key = folded(text)
        if text not in meant:
            folds = len(key) > 2 or (len(set(key)) == 2 and not are_genes) or initials
            meant[text] = spellings.setdefault(key if folds else trimmed(text), text)
    return [meant[text] for text in texts]


def category_texts(cells: list[Cell]) -> list[str]:
    texts = for_each(category_text, cells)
    return one_spelling(texts, missing_texts(set(texts)))


def spelled_as(known: list[Any], cells: list[Cell]) -> list[Any]:
    """Each cell as the known value that it spells; or else as text, which is "" if missing."""
    exact = {category_text(value): value for value in known}
    loose = {loose_spelling(text): exact[text] for text in sorted(exact)}

    def meant(cell: Cell) -> Any:
        text = category_text(cell)
        if text in exact:
            return exact[text]
        return "" if is_missing(text) else loose.get(loose_spelling(text), text)

    return for_each(meant, cells)


def for_each(function: Callable[[Cell], T], cells: list[Cell]) -> list[T]:
    """The function of each cell, worked out once for each distinct one."""
    results = {cell: function(cell) for cell in set(cells)}
    return [results[cell] for cell in cells]
