"""Writing a file so that nothing is lost: all of the new text arrives, or the old file stays."""

from __future__ import annotations

import errno
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from .pieces import read_at_most

# How to know each kind of file that we write, or that an earlier purenet did.
MARKS = {
    "model": rb'(?s)\s*\{.*?"format"\s*:\s*"purenet"',
    "report": rb"(?s)<!doctype html>.{,400}<title>purenet: ",
    "predictions file": rb'\[\{[^\n]*?"prediction": |([^\n]*?[,;])?"?prediction(_|"?[,;\r\n])',
    "export": rb'"""A trained \w+, exported by purenet',
    "bundle": rb"[^\n]*ade by `purenet bundle",
}
MAX_MODEL_BYTES = 300_000_000  # room for the largest network allowed


def write_text(path: str | os.PathLike[str], text: str, kind: str | None = None) -> None:
    """Write beside the file, then swap the finished copy in. It may replace its own `kind`."""
    data = text.encode("utf-8", "backslashreplace")
    with blamed_on(path):
        if is_stream(path):
            number = descriptor(path)
            with open(path if number is None else os.dup(number), "wb") as stream:
                stream.write(data)
            return
        check_writable(path, kind=kind)
        target = Path(os.path.realpath(path))
        with draft_beside(target, data) as draft:
            os.replace(draft, target)


def check_writable(
    path: str | os.PathLike[str], inputs: Iterable[str] = (), kind: str | None = None
) -> None:
    """Rehearse `write_text`: raise now if it would fail later, or would destroy another file."""
    name, target = os.fspath(path), Path(os.path.realpath(path))
    if target.is_dir() or name.endswith(("/", os.sep)):
        raise ValueError(f"{name!r} is a folder: name a file in it")
    for source in map(Path, inputs):
        is_data = source.is_dir() and "ubyte" in target.name.lower()
        if target.is_file() and (is_data or (source.exists() and target.samefile(source))):
            raise ValueError(f"{name} is an input, and would be overwritten: choose another name")
    if is_stream(path):
        return
    if not target.parent.is_dir():
        raise ValueError(f"cannot write {name}: its folder does not exist. Create it first")
    with blamed_on(path), existing(target):
        if kind and not is_empty_or(kind, target):
            reason = f"it holds something other than a purenet {kind}, which would be lost"
            raise FileExistsError(errno.EEXIST, reason)
        open(target, "ab").close()  # fails if it is read-only
        os.replace(target, target)  # fails on Windows if any program has it open
        with draft_beside(target, b"room"):
            pass


def is_one_file(first: str, second: str) -> bool:
    """Only the disk knows: it may ignore case, accents or a final dot."""
    if is_stream(first) or is_stream(second):
        return False
    try:
        with existing(Path(os.path.realpath(first))):
            return os.path.samefile(first, second)
    except OSError:
        return False


def is_empty_or(kind: str, target: Path) -> bool:
    with open(target, "rb") as file:
        data = read_at_most(file, MAX_MODEL_BYTES if kind == "model" else 1_000_000)
    data = data.removeprefix(b"\xef\xbb\xbf")
    return not data.strip() or bool(re.match(MARKS[kind], data))


def is_stream(path: str | os.PathLike[str]) -> bool:
    """A pipe, a device or an open stream, none of which can be swapped."""
    is_special = os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)
    return is_special or descriptor(path) is not None


def descriptor(path: str | os.PathLike[str]) -> int | None:
    """The open stream that a name such as /dev/stdout stands for. A log may lie behind it."""
    link = Path(path).absolute()
    for _ in range(8):
        if link.name.isdecimal() and os.path.realpath(link.parent) == os.path.realpath("/dev/fd"):
            return int(link.name)
        if link.is_symlink():
            link = link.parent / link.readlink()
    return None


@contextmanager
def draft_beside(target: Path, data: bytes) -> Iterator[Path]:
    draft = target.with_name(f".purenet-{os.urandom(6).hex()}.tmp")
    with ExitStack() as afterwards:
        try:
            file = open(draft, "xb")  # noqa: SIM115
        except PermissionError:
            raise OSError(None, "its folder is read-only, so it cannot be replaced safely")
        afterwards.callback(draft.unlink, missing_ok=True)
        with file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft


@contextmanager
def existing(target: Path) -> Iterator[None]:
    """Have the file exist for a moment, if it does not."""
    with ExitStack() as afterwards:
        if not target.exists():
            target.touch(exist_ok=False)
            afterwards.callback(target.unlink)
        yield


@contextmanager
def blamed_on(path: str | os.PathLike[str]) -> Iterator[None]:
    """Errors name the file that was asked for, and not a draft."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
