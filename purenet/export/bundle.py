"""The pure core, or what some of its names need, as one file for hosts that take a single text."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from difflib import get_close_matches

import purenet

from .. import digits
from .scopes import PREFIX, enclosed, keywords_in, names_from_outside, rename, spelled_in
from .shortening import shorten_attributes, shorten_names, shortest, squeezed
from .small_hosts import for_small_hosts
from .source import Files, book_names, names_defined, needed_by, pure_files, source_text, walk

MOST_NAMES = 180  # in one function: with the built-ins, MicroPython has room for 255
LACKED = ("bytearray",)  # by Monty, where nothing then calls them
# `to_dict` and `from_dict` know every kind of model, but a reader would double the length.
NO_READER = """
class DigitReader: pass
def stored_reader(*given): raise NotImplementedError("for this model, bundle DigitReader too")
reader_entries = stored_reader
"""


def bundle_text(names: Sequence[str] = (), fast: bool = False) -> str:
    """With no names, everything. With names, the lanes stay out unless it is to be `fast`."""
    files = dict(pure_files(False, lanes := fast or not names))
    headline = {*purenet.__all__, *digits.__all__}
    public = headline.union(*book_names(lanes).values())
    files["network.py"] = for_small_hosts(files["network.py"])
    if names:
        check_names(names, public)
        public = headline | set(names)
        if not set(names) & set(digits.__all__):
            files = {
                path: body
                for path, body in files.items()
                if not path.startswith(("digits/", "saving/readers"))
            }
            files, public = {"digits": ast.parse(NO_READER).body, **files}, public - {"DigitReader"}
    files = needed_by(set(names or public), files, whole_classes=True)
    pieces = in_pieces(files)
    code = ast.Module([node for piece in pieces for node in piece], [])
    keywords = keywords_in(code)
    bases = {ast.unparse(b) for n in code.body if isinstance(n, ast.ClassDef) for b in n.bases}
    calls = [n for n in walk(code) if isinstance(n, ast.Call)]
    spread = {ast.unparse(n.func) for n in calls if any(not word.arg for word in n.keywords)}
    shorten_attributes(code, public | bases)
    needs = list(map(names_from_outside, pieces))
    offered: set[str] = set()
    program = ast.parse(
        "".join(
            f"try: {name}\nexcept NameError: {name} = None\n"
            for name in LACKED
            if name in set().union(*needs)
        )
    ).body
    for i, piece in enumerate(pieces):
        results = names_defined(*piece) & public.union(*needs[i + 1 :])
        function, call = enclosed(piece, offered, results, public, {})
        shorten_names(function, public | bases | spread, keywords)
        program += [function, call]
        offered |= results
    carried = [name for name in spelled_in(*program) if name.startswith(PREFIX)]
    rename({name: PREFIX + short for name, short in shortest(carried, []).items()}, *program)
    command = " ".join(["purenet bundle OUT.py", *names, *["--fast"] * fast])
    return f"# Made by `{command}`. To change it, edit purenet.\n" + squeezed(source_text(program))


def check_names(names: Sequence[str], public: set[str]) -> None:
    for name in names:
        if name not in public:
            by_case = {known.lower(): known for known in public}
            near = get_close_matches(name.lower(), by_case, 1)
            raise ValueError(
                f"a bundle has no {name!r}: "
                + (f"did you mean {by_case[near[0]]}? It takes" if near else "give")
                + " names such as MLP fit Classifier to_dict from_dict, with spaces between them"
            )


def in_pieces(files: Files) -> list[list[ast.stmt]]:
    """The statements, in as few runs of whole files as will each fit in a function."""
    pieces: list[list[ast.stmt]] = [[]]
    known = names_defined(*(node for body in files.values() for node in body))
    names: set[str] = set()
    for body in files.values():
        own = names_defined(*body) | names_from_outside(body) & known
        if len(names | own) > MOST_NAMES:
            pieces.append([])
            names = set()
        pieces[-1] += body
        names |= own
    return pieces
