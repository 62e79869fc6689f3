"""Run a script in each sandbox, and bring back the variable `result`."""

import functools
import io
import json
import re
import shutil
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from purenet.export.bundle import bundle_text

from ..helpers.common import ROOT, python

PRINT_RESULT = "\nimport json\nprint(json.dumps(result))\n"

PYODIDE = """
const { loadPyodide } = require("pyodide");
loadPyodide().then((pyodide) => {
  pyodide.mountNodeFS("/project", process.argv[2]);
  pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path.insert(0, '/project')");
  pyodide.runPython(require("fs").readFileSync(process.argv[1], "utf8"));
});
"""
IN_A_PAGE = """async (script) => {
  const pyodide = await (await import("/pyodide.mjs")).loadPyodide();
  pyodide.unpackArchive(await (await fetch("/purenet.zip")).arrayBuffer(), "zip");
  return pyodide.runPython(script);
}"""


def works(program, *args):
    path = shutil.which(program)
    return bool(path) and not subprocess.run([path, *args], capture_output=True).returncode


def needs_program(program):
    return unittest.skipUnless(works(program, "-c", "pass"), f"{program} is not on PATH")


def has_pyodide():
    return works("node", "-e", "require.resolve('pyodide')")


def without_imports(script):
    return re.sub(r"(?m)^from purenet\S* import (\([^)]*\)|.*)$", "", script)


@functools.cache
def bundle_of(*names):
    return bundle_text(names)


def bundled(script, *names):
    return bundle_of(*names) + without_imports(script)


def in_program(script, program, *flags, after=()):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "script.py")
        path.write_text(script + PRINT_RESULT, encoding="utf-8")
        return json.loads(python(*flags, path, *after, program=program, PYTHONPATH=str(ROOT)))


def in_pyodide(script):
    return in_program(script, "node", "-e", PYODIDE, after=[ROOT])


def in_chromium(script):
    """Pyodide on a page whose every request is answered here, from the npm package's files."""
    from playwright.sync_api import sync_playwright

    folder = Path(python("-p", "require.resolve('pyodide')", program="node").strip()).parent
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for path in (ROOT / "purenet").rglob("*.py"):
            files.write(path, path.relative_to(ROOT))

    def answer(route):
        name = route.request.url.rsplit("/", 1)[1]
        if (folder / name).is_file():
            route.fulfill(path=folder / name)
        elif name == "purenet.zip":
            route.fulfill(body=archive.getvalue())
        else:
            route.fulfill(body="<!doctype html>", content_type="text/html")

    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.route("**/*", answer)
        page.goto("http://localhost/")
        return json.loads(page.evaluate(IN_A_PAGE, script + "\nimport json\njson.dumps(result)"))


def in_monty(script, seconds=None, **inputs):
    from pydantic_monty import Monty

    with Monty() as pool, pool.checkout(limits={"max_feed_duration_secs": seconds}) as session:
        return session.feed_run(script + "\nresult", inputs=inputs)


def in_smolagents(script):
    from smolagents import LocalPythonExecutor

    executor = LocalPythonExecutor(additional_authorized_imports=["purenet", "purenet.*"])
    executor.send_tools({})
    return executor(script + "\nresult").output


def in_restricted_python(script):
    from RestrictedPython import Guards, compile_restricted, safe_builtins

    def only_purenet(name, *args):
        if name.split(".")[0] != "purenet":
            raise ImportError(name)
        return __import__(name, *args)

    names = {
        "__builtins__": dict(safe_builtins, __import__=only_purenet),
        "_getattr_": Guards.safer_getattr,
        "_getitem_": lambda holder, key: holder[key],
        "_getiter_": iter,
        "_unpack_sequence_": Guards.guarded_unpack_sequence,
    }
    exec(compile_restricted(script), names)
    return names["result"]
