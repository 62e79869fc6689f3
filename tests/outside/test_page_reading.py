"""Reading a page in the smallest interpreters."""

from purenet.export.model import export_text

from ..helpers.common import Case, needs
from ..helpers.pages import LIGHTS, number, on_paper, quick_reader, rule
from .hosts import in_monty, in_program, needs_program


class SmallInterpreters(Case):
    def check(self, run):
        """Two touching digits on a ruled page that lies on a desk."""
        ink = rule(number("20", pace=0.74)[15:85], (0, 40), (130, 43), 1, 0.6)
        page = [[round(255 * tone) for tone in row] for row in on_paper(ink, LIGHTS["slope"])]
        page += [[30] * len(page[0])] * 12
        self.assertEqual(run(f"{export_text(quick_reader())}\nresult = read({page})"), "20")

    @needs_program("micropython")
    def test_micropython(self):
        self.check(lambda script: in_program(script, "micropython", "-X", "heapsize=16M"))

    @needs("pydantic_monty")
    def test_monty(self):
        self.check(in_monty)
