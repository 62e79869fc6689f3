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

from ..helpers.common import ROOT, python, snippets

OUR_IMPORT = re.compile(r"(?m)^from (purenet\S*) import (\([^)]*\)|.*)$")
PRINT_RESULT = "\nimport json\nprint(json.dumps(result))\n"

bundle_made_once = functools.cache(bundle_text)

PYODIDE = """
const { loadPyodide } = require("pyodide");
loadPyodide().then((pyodide) => {
  pyodide.mountNodeFS("/project", process.argv[2]);
  pyodide.runPython("import sys; sys.dont_write_bytecode = True; sys.path.insert(0, '/project')");
  globalThis.pyodide = pyodide;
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
    return OUR_IMPORT.sub("", script)


def bundle_of(*names, fast=False):
    return bundle_made_once(names, fast)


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


def recipe(word, language="py"):
    """The code in docs/sandboxes.md that has this word."""
    page = (ROOT / "docs" / "sandboxes.md").read_text("utf-8")
    (code,) = [code for code in snippets(page, language) if word in code]
    return code


def run_guest(host, script):
    names = {}
    exec(recipe(f"from {host} import"), names)
    return names["run_guest"](script)


def in_smolagents(script):
    """Its guests are handed `purenet`, so our imports become assignments."""

    def assignments(found):
        return "\n".join(f"{n} = {found[1]}.{n}" for n in re.findall(r"\w+", found[2]))

    return run_guest("smolagents", OUR_IMPORT.sub(assignments, script) + "\nresult")


def in_restricted_python(script):
    return run_guest("RestrictedPython", script)
