from purenet.digits import make_digits
from purenet.digits.page.grids import trim_grid
from purenet.digits.page.paper import remove_paper

from ..helpers.common import Case


class CloseCrops(Case):
    def test_the_rims_of_strokes_are_not_taken_for_the_paper_s_grain(self):
        rows, labels = make_digits(8, size=24, thickness=2.4, rotation=0.05, slant=0.05)
        for row, label in zip(rows, labels):
            ink = trim_grid([row[at : at + 24] for at in range(0, 576, 24)])
            sheet = remove_paper([[1 - tone for tone in line] for line in ink], 1.0)
            self.assertEqual(sheet.grain, 0, label)
