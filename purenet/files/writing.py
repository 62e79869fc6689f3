"""Writing a file so that nothing is lost: all of the new text arrives, or the old file stays."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable
from pathlib import Path


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Write beside the file, then swap the finished copy in."""
    data = text.encode("utf-8", "backslashreplace")
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device cannot be swapped
        Path(path).write_bytes(data)
        return
    check_writable(path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".purenet-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def check_writable(path: str | os.PathLike[str], inputs: Iterable[str] = ()) -> None:
    """Raise now if writing `path` later would fail, or would destroy one of the `inputs`."""
    name, target = os.fspath(path), Path(os.path.realpath(path))
    if target.is_dir() or name.endswith(("/", os.sep)):
        raise ValueError(f"{name!r} is a folder: name a file in it")
    if not target.parent.is_dir():
        raise ValueError(f"cannot write {name}: its folder does not exist. Create it first")
    for source in map(Path, inputs):
        is_data = source.is_dir() and "ubyte" in target.name.lower()
        if target.exists() and (is_data or (source.exists() and target.samefile(source))):
            raise ValueError(f"{name} is an input, and would be overwritten: choose another name")
    if target.is_file():
        open(target, "ab").close()  # fails if it is read-only, or if Excel holds it
    elif not os.path.exists(path):
        open(target, "xb").close()
        target.unlink()
