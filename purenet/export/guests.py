"""What a host hands to sandboxed code: the public names of the pure core, and no module of ours.

A module would bring all that it has imported, and a package its `files`, `views` and `cli`.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from types import ModuleType, SimpleNamespace

import purenet

from .. import digits
from .source import book_names


def public_names() -> SimpleNamespace:
    """A new stand-in for the package, with `MLP`, `digits.make_digits`, `matrix.matmul`, etc."""
    package = stand_in(purenet, [*purenet.__all__, "__version__"])
    for module, names in {"digits": digits.__all__, **book_names()}.items():
        setattr(package, module, stand_in(getattr(purenet, module), names))
    return package


def stand_in(module: ModuleType, names: Iterable[str]) -> SimpleNamespace:
    return SimpleNamespace(**{name: getattr(module, name) for name in names})


def guest_import(
    name: str,
    globals: object = None,
    locals: object = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> object:
    """An `__import__` that gives the public names, and `math`, which exports need."""
    package = public_names()
    parts = {f"purenet.{n}": v for n, v in vars(package).items() if isinstance(v, SimpleNamespace)}
    modules = {"math": math, "purenet": package, **parts}
    if level or name not in modules:
        raise ImportError(f"{name!r} cannot be imported here: choose from {', '.join(modules)}")
    return modules[name if fromlist else name.partition(".")[0]]
