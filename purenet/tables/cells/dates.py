"""Dates as a count of days, and what a calendar says about each day."""

from __future__ import annotations

from .parsing import amount_in, hours_in
from .text import DIGITS, is_digits, tokens, trimmed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from .parsing import Cell

# How each month begins in English, German, French and Spanish.
MONTHS = (
    "jan,jän,ene feb,fév mar,mär apr,avr,abr may,mai jun,juin jul,juil aug,aoû,ago sep "
    "oct,okt nov dec,dez,déc,dic"
)
MONTH_NUMBERS = {start: k + 1 for k, row in enumerate(MONTHS.split()) for start in row.split(",")}
DATE_WORDS = ["t", "st", "nd", "rd", "th", "de", "mon", "tue", "wed", "thu", "fri", "sat", "sun"]


def day_number(year: int, month: int, day: int) -> int:
    """Days since 1970 began. Counting from March puts the leap day at a year's end."""
    y, m = year - (month < 3), (month + 9) % 12
    return 365 * y + y // 4 - y // 100 + y // 400 + (153 * m + 2) // 5 + day - 719469


def calendar_date(days: int) -> tuple[int, int, int]:
    """The reverse of `day_number`."""
    year = 1971 + days * 400 // 146097
    while day_number(year, 3, 1) > days:
        year -= 1
    since_march = days - day_number(year, 3, 1)
    m = (5 * since_march + 2) // 153
    return year + (m > 9), (m + 2) % 12 + 1, since_march - (153 * m + 2) // 5 + 1


def days_in(cell: Cell, day_first: bool, zone: float | None = None) -> float | None:
    """The cell's date in days since 1970, with the time of day as a fraction; or None.

    A time that gives its offset from UTC is moved into the `zone`, itself hours from UTC.

    >>> days_in("2 Jan 1970 6:00 PM", True), days_in("01/02/70", False), days_in(19700102, True)
    (1.75, 1.0, 1.0)
    """
    text = trimmed(str(getattr(cell, "start_time", cell))).lower()  # a period of pandas has one
    amount = amount_in(text, ".")
    if amount and not amount[1]:
        if 19000000 < amount[0] < 22000000:
            return days_written(f"{text[:4]}-{text[4:6]}-{text[6:8]}", False)
        if 10_000 < amount[0] < 80_000:  # a spreadsheet's serial number, for models of version 2
            return amount[0] - 25569
        seconds = amount[0] / 1000 if amount[0] > 1e11 else amount[0]  # Unix time
        return seconds / 86400 if 1e8 < seconds < 5e9 else None
    head, _, tail = text.partition(":")
    date, hours = head.rstrip(DIGITS) if tail else text, None if tail else 0.0
    if is_digits(tail[:1]):
        half = tail.lstrip(DIGITS + ":.,").replace(".", "").replace(" ", "")[:2]
        hours = hours_in(f"{head[len(date) :]}:{tokens(tail)[0]}{half * (half in ('am', 'pm'))}")
    days, offset = days_written(date, day_first) if len(text) < 50 else None, utc_offset(text)
    if days is None or hours is None:
        return None
    return days + (hours if zone is None or offset is None else hours - offset + zone) / 24


def utc_offset(cell: Cell) -> float | None:
    """The hours that follow a time, as in 09:00+01:00, 09:00 GMT-0530 or 09:00Z."""
    tail = str(cell).strip().lower().partition(":")[2]
    for sign, mark in [(1, "+"), (-1, "-")]:
        digits = tail.partition(mark)[2].replace(":", "").split(" ")[0]
        if is_digits(digits):
            return sign * (int(digits[:-2]) + int(digits[-2:]) / 60 if digits[2:] else int(digits))
    return 0.0 if tail[-1:] == "z" or tail[-3:] in ("utc", "gmt") else None


def days_written(text: str, day_first: bool) -> float | None:
    pieces = tokens(text)
    parts, named = [p for p in pieces if p[0] in DIGITS], 0
    for p in pieces:
        month = MONTH_NUMBERS.get(p[:3], MONTH_NUMBERS.get(p[:4], 0))
        named = month or named
        if not (month or p[0] in DIGITS + "-/.,年月日년월일" or p[:3] in DATE_WORDS):
            return None
    year_first = bool(parts) and len(parts[0]) == 4
    if named and len(parts) in (1, 2):
        parts = (parts[::-1] if year_first else parts)[::-1] + ["1"]
        parts = [parts[0], str(named), parts[1]]
    elif year_first and len(parts) == 2 and len(parts[1]) == 2 and "." not in pieces:
        parts.append("1")
    elif len(parts) == 3 and not year_first:
        if "." in pieces and len(parts[2]) < 4 and len(parts[0] + parts[1]) < 4:
            return None  # a version, such as 1.2.10
        parts = parts[::-1] if day_first or "." in pieces else [parts[2], parts[0], parts[1]]
    if len(parts) != 3 or len(parts[0]) not in (2, 4):
        return None
    year, month, day = [int(part) for part in parts]
    if year < 100:
        year += 2000 if year < 50 else 1900
    days = day_number(year, month, day)
    is_real = 1500 < year < 2500 and calendar_date(days) == (year, month, day)
    return float(days) if is_real else None


def shows_day_first(
    cells: Iterable[Cell], read: Callable[[Cell, bool], float | None] = days_in
) -> bool | None:
    """Whether 01/02/2024 is in February, if the dates show it. Monthly dates share their day."""
    heads = {cell.split(" ")[0] for cell in cells if isinstance(cell, str) and cell[4:5] != "-"}
    readings = [(read(head, True), read(head, False)) for head in heads]
    votes = sum([(a is not None) - (b is not None) for a, b in readings])
    if not votes and len(heads) > 5:
        days = [{calendar_date(int(r[k] or 0))[2] for r in readings} for k in (0, 1)]
        votes = (len(days[0]) == 1) - (len(days[1]) == 1)
    return votes > 0 if votes else None


def date_text(days: float) -> str:
    """As ISO 8601 writes it, with the time unless that is midnight."""
    whole, minutes = divmod(round(days * 1440), 1440)
    year, month, day = calendar_date(whole)
    return f"{year}-{month:02}-{day:02}" + f" {minutes // 60:02}:{minutes % 60:02}" * (minutes > 0)


def calendar_words(days: float) -> list[str]:
    """The weekday, month and hour; then names for the day itself, by which holidays are known."""
    whole = int(days // 1)
    weekday, hour = (whole + 3) % 7, int(24 * (days - whole) + 0.001)
    _, month, day = calendar_date(whole)
    words = [f"weekday {weekday}", f"month {month}", f"hour {hour}", f"day {day}"]
    words += [f"{month}-{day}", f"{month}-week {(day - 1) // 7}"]
    words.append(f"{month}-weekday {weekday} #{(day - 1) // 7}")
    return words + [f"{month}-weekday {weekday} last"] * (calendar_date(whole + 7)[1] != month)
