import json
import shutil
import unittest

import purenet

from ..helpers.common import ROOT, FolderCase, needs, python

FOLDERS = ("purenet", "docs", "examples", "tests", ".ci")


def files_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    return sorted(path.relative_to(folder) for path in files)


@needs("build", "setuptools.command.bdist_wheel")
@unittest.skipUnless(shutil.which("git"), "git is not on PATH")
class Installing(FolderCase):
    def setUp(self):
        super().setUp()
        self.source = self.folder / "source"
        for name in FOLDERS:
            shutil.copytree(ROOT / name, self.source / name)
        for name in ("pyproject.toml", "README.md", "MANIFEST.in"):
            shutil.copy(ROOT / name, self.source)

    def check(self, requirement):
        target = self.folder / "installed"
        offline = ["--no-index", "--no-build-isolation"]
        python("-m", "pip", "install", *offline, "--target", target, requirement)
        self.assertEqual(files_in(target / "purenet"), files_in(ROOT / "purenet"))
        (metadata,) = target.glob(f"purenet-{purenet.__version__}.dist-info/METADATA")
        self.assertIn("Classifier: Typing :: Typed", metadata.read_text("utf-8"))
        script = shutil.which("purenet", path=target / "bin")
        args = ["train", "--per-class", 30, "--json", "--report", "page.html"]
        printed = python(*args, program=script, cwd=self.folder, PYTHONPATH=str(target))
        self.assertGreater(json.loads(printed)["accuracy"], 0.6)

    def test_from_a_wheel(self):
        python("-m", "build", "--no-isolation", "--wheel", cwd=self.source)
        self.check(next((self.source / "dist").glob("*.whl")))

    def test_the_source_distribution_is_the_whole_project(self):
        python("-m", "build", "--no-isolation", "--sdist", cwd=self.source)
        (archive,) = (self.source / "dist").glob("*.tar.gz")
        shutil.unpack_archive(archive, self.folder / "unpacked")
        (root,) = (self.folder / "unpacked").iterdir()
        for name in FOLDERS:
            self.assertEqual(files_in(root / name), files_in(ROOT / name))
        python("-m", "unittest", "-k", "version_1", "tests.saving.test_models", cwd=root)
        self.check(archive)

    def test_from_a_git_url(self):
        who = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        for args in (["init"], ["add", "."], [*who, "commit", "-m", "test"]):
            python(*args, program="git", cwd=self.source)
        self.check(f"git+{self.source.as_uri()}")
