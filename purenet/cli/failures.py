"""What went wrong, in words that name the remedy."""

from __future__ import annotations

import errno

REMEDIES: dict[int | None, str] = {
    errno.EACCES: "if it is open in Excel or another program, close it; or check its permissions",
    errno.EEXIST: "choose another name, or delete it first",
    errno.EROFS: "choose another folder",
    errno.EBADF: "it is closed, so send it to a file or a pipe",
}


def explain(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "out of memory: use fewer rows or a smaller network"
    if not isinstance(error, OSError):
        return str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        place = f"{error.filename}: " if error.filename else ""
        return f"{place}the disk is full; free some space, or write to another disk"
    if not error.filename:
        return str(error)
    return f"{error.filename}: {error.strerror}; {REMEDIES.get(error.errno, 'check the path')}"
