import json
import shutil
import unittest

from ..support import ROOT, FolderCase, needs, python


@needs("build", "setuptools")
@unittest.skipUnless(shutil.which("git"), "git is not on PATH")
class Installing(FolderCase):
    def setUp(self):
        super().setUp()
        self.source = self.folder / "source"
        shutil.copytree(ROOT / "purenet", self.source / "purenet")
        for name in ("pyproject.toml", "README.md"):
            shutil.copy(ROOT / name, self.source)

    def check(self, requirement):
        target = self.folder / "installed"
        offline = ["--no-index", "--no-build-isolation"]
        python("-m", "pip", "install", *offline, "--target", target, requirement)
        for name in ("py.typed", "views/pad.html"):
            self.assertTrue((target / "purenet" / name).exists())
        script = shutil.which("purenet", path=target / "bin")
        args = ["train", "--per-class", 30, "--json", "--report", "page.html"]
        printed = python(*args, program=script, cwd=self.folder, PYTHONPATH=str(target))
        self.assertGreater(json.loads(printed)["accuracy"], 0.6)

    def test_from_a_wheel(self):
        python("-m", "build", "--no-isolation", "--wheel", cwd=self.source)
        self.check(next((self.source / "dist").glob("*.whl")))

    def test_from_a_git_url(self):
        who = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        for args in (["init"], ["add", "."], [*who, "commit", "-m", "test"]):
            python(*args, program="git", cwd=self.source)
        self.check(f"git+{self.source.as_uri()}")
