"""The package as a zip, with bytecode: Python would compile its source twice in each process."""

import functools
import io
import marshal
import zipfile
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER

from .common import ROOT

UNCHECKED = MAGIC_NUMBER + bytes([1, 0, 0, 0]) + bytes(8)  # PEP 552's header: ignore the source


@functools.cache
def zip_bytes():
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("__main__.py", "import purenet.cli\npurenet.cli.main()\n")
        for path in (ROOT / "purenet").rglob("*"):
            name = path.relative_to(ROOT).as_posix()
            if "__pycache__" not in name:
                archive.write(path, name)
            if path.suffix == ".py":
                code = SourceFileLoader("", str(path)).get_code("")
                archive.writestr(name + "c", UNCHECKED + marshal.dumps(code))
    return content.getvalue()


def zipped(path):
    """Write a zip that can be imported from, or run. test_docs.py runs one that `zipapp` made."""
    path.write_bytes(zip_bytes())
    return str(path)
