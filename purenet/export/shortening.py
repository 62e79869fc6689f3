"""The same program in fewer characters, since pasted text costs its user: short names, no spaces.

All that a caller can see is kept: public names, their arguments and attributes, and messages.
"""

from __future__ import annotations

import ast
import contextlib
import keyword
import re
from collections import Counter
from itertools import product
from string import ascii_letters

from .scopes import rename, spelled_in
from .source import names_defined, walk

SHORT_NAMES = [*ascii_letters, *map("".join, product(ascii_letters, repeat=2))]
OWN = "own "  # marks a variable that is yet to get its short name
STRING_OR_SPARE = re.compile(
    r"""('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")"""
    r"|(?<!\w) | (?!\w)"  # a space beside a sign
    r"|(?<=\d\.)0(?!\w| \w)|(?<![\w.])0(?=\.\d*[1-9])"  # the 0 of 1.0, and of 0.5
)
OLD_TARGETS = re.compile(  # before 3.11, `unparse` writes `for (a, b) in` and `(a, b) =`
    r"""('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")"""
    r"|(?<=\bfor )\((\w+(?:, \w+)+)\)(?= in )|^\(([\w.]+(?:, [\w.]+)+)\)(?= = )"
)


def shorten_names(function: ast.FunctionDef, public: set[str], keywords: set[str]) -> None:
    """Respell the variables in a function that `enclosed` made."""
    shared = names_defined(*function.body) | {arg.arg for arg in function.args.args}
    classes = [node for node in function.body if isinstance(node, ast.ClassDef)]
    methods = {m: c.name for c in classes for m in c.body if isinstance(m, ast.FunctionDef)}
    functions = [node for node in function.body if isinstance(node, ast.FunctionDef)]
    # Callers give arguments by name, to what is public.
    kept = {node: arguments_of(node) & keywords for node in [*functions, *methods]}
    kept.update({node: arguments_of(node) for node in functions if node.name in public})
    seen = [node for node, owner in methods.items() if owner in public]
    kept.update({node: arguments_of(node) - {"self"} for node in seen})
    fixed = {function.name, *public, *(c.name for c in classes if c.bases)}.union(*kept.values())
    # A function's own variables step aside first, to leave the shared names a free choice.
    for node, arguments in kept.items():
        own = set(spelled_in(node.args, *node.body)) - shared - arguments
        rename({name: OWN + name for name in own}, node.args, *node.body)
    names = spelled_in(function)
    members = names_defined(*(part for c in classes for part in c.body))  # Monty refuses a clash
    uses = [name for name in names if name in shared - fixed]
    rename(shortest(uses, [*names, *members]), function)
    for node in kept:
        names = spelled_in(node.args, *node.body)
        rename(shortest([name for name in names if OWN in name], names), node.args, *node.body)


def shorten_attributes(code: ast.Module, public: set[str]) -> None:
    """Respell the long names of methods and attributes that only private classes have.

    Short ones stay, since a caller's own objects may have them too, as in `frame.columns`.
    """
    nodes, owners = walk(code), [n for n in code.body if isinstance(n, ast.ClassDef)]
    kept = {node.value for node in nodes if isinstance(node, ast.Constant)}  # as for getattr
    kept |= {name for kind in (int, float, str, bytes, list, dict, set) for name in dir(kind)}
    private: set[str] = set()
    places = [(node, "attr") for node in nodes if isinstance(node, ast.Attribute)]
    for owner in owners:
        methods = [node for node in owner.body if isinstance(node, ast.FunctionDef)]
        stored = [n for n in walk(owner) if isinstance(getattr(n, "ctx", None), ast.Store)]
        names = {n.attr for n in stored if isinstance(n, ast.Attribute)} | names_defined(*methods)
        (kept if owner.name in public or owner.bases else private).update(names)
        kept |= names_defined(*(node for node in owner.body if node not in methods))
        places += [(method, "name") for method in methods]  # type: ignore[misc]
    uses = [getattr(*place) for place in places]
    private = {name for name in private - kept if len(name) > 7 and name[0] != "_"}
    new_names = shortest([name for name in uses if name in private], [*uses, *map(str, kept)])
    for (node, field), name in zip(places, uses):
        setattr(node, field, new_names.get(name, name))


def arguments_of(node: ast.AST) -> set[str]:
    lists = [child for child in walk(node) if isinstance(child, ast.arguments)]
    return {arg.arg for each in lists for arg in each.args + each.kwonlyargs}


def shortest(uses: list[str], in_use: list[str]) -> dict[str, str]:
    """A new name for each, with the shortest for those most used."""
    taken = {*in_use, *keyword.kwlist}
    free = (name for name in SHORT_NAMES if name not in taken)
    return {name: next(free) for name, _ in Counter(uses).most_common()}


def without_brackets(code: str) -> str:
    """A line such as `a,b=(b,a)` or `return(a,b)`, without the brackets around its tuple."""
    if found := re.fullmatch(r"([\w.,]+=|return)\((.*)\)", code):
        bare = found[1] + " " * (found[1] == "return" and found[2][:1].isalnum()) + found[2]
        with contextlib.suppress(SyntaxError):
            if ast.dump(ast.parse(bare)) == ast.dump(ast.parse(code)):
                return bare
    return code


def bare(found: re.Match[str]) -> str:
    return found[1] or found[2] or found[3]


def squeezed(text: str) -> str:
    """What `ast.unparse` wrote, on fewer lines and without the spaces that Python does not need."""
    lines: list[tuple[int, str, bool]] = []  # the depth, the code, and whether it is simple
    for line in filter(None, text.split("\n")):
        depth = (len(line) - len(line.lstrip())) // 4
        code = STRING_OR_SPARE.sub(
            lambda found: found[1] or "", OLD_TARGETS.sub(bare, line.strip())
        )
        code = without_brackets(code)
        simple = not code.endswith(":") and not code.startswith("@")
        if simple and lines and lines[-1][0] == depth and lines[-1][2]:
            code = f"{lines.pop()[1]};{code}"
        lines.append((depth, code, simple))
    depths, parts = [0, *(line[0] for line in lines), 0], []
    for before, (depth, code, simple), after in zip(depths, lines, depths[2:]):
        is_whole_block = simple and before < depth > after
        parts.append(code if is_whole_block else "\n" + " " * depth + code)
    return "".join(parts).lstrip() + "\n"
