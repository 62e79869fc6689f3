"""Following long, nearly straight lines from left to right, and rubbing them out.

Down each column, a line shows as a thin crest of ink. Start at any crest and step sideways,
expecting the next one where the line so far points. Where writing covers the line, carry straight
on. Since the aim is corrected as it goes, the page may be tilted or bowed.

The ink is given as a list of columns. Given its rows instead, the same code finds upright lines.
"""

from __future__ import annotations

from .grids import middle_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .grids import Grid

    Crest = tuple[int, float, float, float]  # x, y, thickness, ink

STEEPEST_RULE = 0.25  # as a slope: 14 degrees


class Rule:
    """A line whose middle, in column `start + i`, is at `path[i]`."""

    def __init__(self, crests: list[Crest], start: int, end: int, is_upright: bool) -> None:
        self.start, self.end, self.length, self.is_upright = start, end, end - start + 1, is_upright
        self.thickness = middle_value([crest[2] for crest in crests])
        self.ink = middle_value([crest[3] for crest in crests], 0.7)
        self.weight = self.thickness * self.ink
        self.slope = (crests[-1][1] - crests[0][1]) / (crests[-1][0] - crests[0][0])
        self.path = [
            crests[0][1] + self.slope * (x - crests[0][0]) for x in range(start, crests[0][0])
        ]
        for a, b in zip(crests, crests[1:]):
            self.path += [a[1] + (b[1] - a[1]) * i / (b[0] - a[0]) for i in range(b[0] - a[0])]
        self.path += [crests[-1][1] + self.slope * i for i in range(end + 1 - crests[-1][0])]

    def ends(self) -> list[tuple[float, float]]:
        """Both ends, as (along, across)."""
        return [(self.start, self.path[0]), (self.end, self.path[-1])]

    def passes(self, along: float, across: float, reach: float) -> bool:
        at = max(0, min(self.length - 1, int(along) - self.start))
        return abs(self.start + at - along) <= reach and abs(self.path[at] - across) <= reach


def column_crests(column: list[float], x: int, floor: float) -> list[Crest]:
    """Each peak of ink, measured over the cells around it that are at least half as strong."""
    crests, tones = [], [0.0] + column + [0.0]
    for y in [y for y, tone in enumerate(tones) if tone > floor]:
        peak = tones[y]
        if tones[y - 1] < peak >= tones[y + 1]:
            first = last = y
            while peak / 2 < tones[first - 1] < peak:
                first -= 1
            while peak / 2 < tones[last + 1] <= peak:
                last += 1
            if tones[first - 1] < peak > tones[last + 1]:
                run = tones[first - 1 : last + 2]
                middle = sum([i * tone for i, tone in enumerate(run)]) / sum(run)
                crests.append((x, first - 2 + middle, sum(run) / peak, peak))
    return crests


def follow_line(
    columns: Grid, crests: dict[int, list[Crest]], seed: Crest, step: int, slope: float
) -> tuple[list[Crest], int, float]:
    """The bare crests from `seed` on, the last column with ink on the line, and its slope."""
    x, y, thickness, ink = seed
    found, end, last = [seed], x, x
    while x + step in crests and abs(x - end) <= 3 + abs(step) + len(found) // 10:
        x += step
        y += slope * step
        if not -1 < y < len(columns[0]) or abs(slope) > 2 * STEEPEST_RULE:
            break
        for crest in crests[x]:
            miss = crest[1] - y
            leeway = 0.6 + 0.15 * thickness + 0.04 * min(25, abs(x - last))
            is_near = abs(miss) < max(leeway, 1.1)  # a crisp line climbs a whole cell at a time
            is_alike = (
                0.4 * ink < crest[3] and crest[2] * crest[3] < 1.35 * (thickness + 0.15) * ink
            )
            if is_near and is_alike:
                # These shares fit a straight line to all crests so far, or to the last twenty.
                n = min(20, len(found) + 2)
                y += miss * (4 * n - 2) / (n * n + n)
                slope += miss * 6 / (n * n + n) / (x - last)
                thickness += (crest[2] - thickness) / n
                ink += (crest[3] - ink) / n
                found.append(crest)
                last = x
                break
        if max(columns[x][max(0, int(y)) : int(y) + 2]) > 0.4 * ink:
            end = x
    return found, max(end, last) if step > 0 else min(end, last), slope


def trace_rules(columns: Grid, floor: float, shortest: int, is_upright: bool) -> list[Rule]:
    """Every thin line of at least `shortest` cells that lies bare for a good part of its length."""
    step = 1 + min(len(columns), len(columns[0])) // 100
    crests = {x: column_crests(columns[x], x, floor) for x in range(0, len(columns), step)}
    rules: list[Rule] = []
    tried: set[Crest] = set()
    taken: set[Crest] = set()
    for seed in [crest for x in sorted(crests) for crest in crests[x]]:
        if seed in tried:
            continue
        ahead, end, slope = follow_line(columns, crests, seed, step, 0.0)
        tried.update(ahead)
        if len(ahead) < 4:
            continue
        found, start, _ = follow_line(columns, crests, ahead[-1], -step, slope)
        found = found[::-1] if len(found) >= len(ahead) else ahead
        start = min(start, found[0][0])
        bare, spread = step * len(set(found) - taken), found[-1][0] - found[0][0]
        if shortest <= end - start < min(bare / 0.3, spread / 0.5):
            rule = Rule(
                found, max(0, start - step + 1), min(len(columns) - 1, end + step - 1), is_upright
            )
            if abs(rule.slope) < STEEPEST_RULE and rule.length > 8 * rule.thickness:
                rules.append(rule)
                taken.update(found)
                tried.update(found)
    return rules


def rub_out(columns: Grid, rule: Rule) -> None:
    """Take the line's ink away. What is darker stays, and so does a stroke that runs into it."""
    half, height = rule.thickness / 2, len(columns[0])
    reach = 1.5 * half + 0.8
    for x in range(max(0, rule.start - 1), min(len(columns), rule.end + 2)):
        column, middle = columns[x], rule.path[max(0, min(rule.length - 1, x - rule.start))]
        first, last = max(0, int(middle - reach + 1)), min(height - 1, int(middle + reach))
        above = column[first - 1] if 0 < first <= height else 0.0
        below = column[last + 1] if 0 <= last < height - 1 else 0.0
        for y in range(first, last + 1):
            off = max(0.0, abs(y - middle) - 0.5) / half
            line = min(0.95, 1.15 * rule.ink / (1 + off**4))
            beside = above if y < middle - 0.5 else below if y > middle + 0.5 else max(above, below)
            column[y] = min(column[y], max(beside, (column[y] - line) / (1 - line)))
