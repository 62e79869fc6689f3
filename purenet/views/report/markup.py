"""The report's pieces of HTML. Users' text is escaped here, on its way in, and nowhere else."""

from __future__ import annotations

import pkgutil
import re
from collections.abc import Iterable, Sequence
from html import escape

from ..findings import Finding
from ..pictures import is_colour
from ..sheet import Gallery
from ..svg import STYLE, ink_png, isolated, one_line, signed_png

MOST_ON_A_SHEET = {"<tr>": 24, "<li>": 12, "<figure>": 32, "<dt>": 12, "<svg": 2}  # of each tag


def safe(value: object) -> str:
    return escape(one_line(value))


def page(title: str, facts: Iterable[tuple[str, str]], parts: dict[str, list[str]]) -> str:
    """A whole page, with the cards of each part under its name. An empty part is left out."""
    style = (pkgutil.get_data(__name__, "style.css") or b"").decode()
    body = "".join(
        f'<div class="cards"><h2>{safe(name)}</h2>{"".join(cards)}</div>\n'
        for name, cards in parts.items()
        if cards
    )
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{safe(title)}</title>\n<style>\n{style}{STYLE}\n</style>\n</head>\n<body>\n"
        f"<h1>{safe(title)}</h1>\n{definitions(facts)}\n{body}</body>\n</html>\n"
    )


def card(heading: str, *parts: str, wide: bool = False) -> str:
    """One that might not fit on a sheet of paper is marked as long."""
    body = "".join(parts)
    letters = len(re.sub("<[^>]*>", "", body))
    long = letters > 2500 or any(body.count(tag) > most for tag, most in MOST_ON_A_SHEET.items())
    kinds = " ".join(["wide"] * wide + ["long"] * long)
    return f'<section class="{kinds}"><h3>{safe(heading)}</h3>{body}</section>\n'


def finding_card(finding: Finding, note: str = "") -> str:
    return card(finding.heading, bullets(finding.lines), table(finding.table), remark(note))


def remark(words: str) -> str:
    return words and f"<p>{safe(words)}</p>"


def definitions(pairs: Iterable[tuple[str, str]]) -> str:
    items = "".join(f"<div><dt>{safe(k)}</dt><dd>{safe(v)}</dd></div>" for k, v in pairs)
    return f"<dl>{items}</dl>"


def bullets(lines: Sequence[str]) -> str:
    return f"<ul>{''.join(f'<li>{safe(line)}</li>' for line in lines)}</ul>" if lines else ""


def table(rows: Sequence[Sequence[str]], names: int = 1) -> str:
    """The first row is the head. The first `names` cells of a row may wrap; figures may not."""

    def row(cells: Sequence[str]) -> str:
        tags = ["th"] * names + ["td"] * len(cells)
        return f"<tr>{''.join(f'<{t}>{safe(cell)}</{t}>' for t, cell in zip(tags, cells))}</tr>"

    if not rows:
        return ""
    return (
        f"<table><thead>{row(rows[0])}</thead><tbody>{''.join(map(row, rows[1:]))}</tbody></table>"
    )


def gallery(shown: Gallery) -> str:
    def image(pixels: Sequence[float]) -> str:
        source = signed_png if shown.is_signed and not is_colour(pixels) else ink_png
        return f'<img alt="" src="{source(pixels)}">'

    tops = [""] * (len(shown.pictures) - len(shown.filters)) + list(map(image, shown.filters))
    figures = "".join(
        f"<figure>{top}{image(pixels)}<figcaption>{safe(name)}</figcaption></figure>"
        for top, (pixels, name) in zip(tops, shown.pictures)
    )
    longest = max(len(name) for _, name in shown.pictures)
    size = "wordy" if longest > 40 else "small" if longest < 6 else ""
    body = f'<div class="gallery {size}{" maps" * bool(shown.filters)}">{figures}</div>'
    return card(shown.heading, remark(shown.note), body, wide=True)


def with_names_isolated(html: str, names: Iterable[object]) -> str:
    """Names turn up in notes, lists and captions. Fence those that run right to left in all."""
    fenced = {text: isolated(text) for text in map(safe, names) if isolated(text) != text}
    pattern = "|".join(map(re.escape, sorted(fenced, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({pattern})(?!\w)", lambda m: fenced[m[0]], html) if fenced else html
