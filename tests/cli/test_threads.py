"""The command line, called by a host that keeps the main thread for itself."""

from concurrent.futures import ThreadPoolExecutor

from ..helpers.common import FolderCase, brief_linear_model, few_test_digits
from .test_tables import SMALL, fruit_lines


class OffTheMainThread(FolderCase):
    def test_it_trains_as_on_the_main_one(self):
        self.use(brief_linear_model())
        self.use(few_test_digits())
        table = self.write("data.csv", fruit_lines(30))
        for job in ([table, *SMALL], ["--per-class", 3]):
            with ThreadPoolExecutor() as pool:
                pool.submit(self.cli, "train", *job, "--save", self.folder / "off").result()
            self.cli("train", *job, "--save", self.folder / "on")
            self.assertEqual(*[(self.folder / name).read_bytes() for name in ("off", "on")])
