"""Undo PNG's row filters for hundreds of rows at once.

PNG stores each byte as its difference from a guess, made from neighbours already decoded. Each
row names its own way to guess: nothing, left, up, the average of those two, or Paeth's rule.

    corner  up          0 1 2 3 4
    left    byte        1 2 3 4 5       the step at which each byte can be decoded
                        2 3 4 5 6

A byte needs the one to its left, so a row is a slow chain. But the bytes of a diagonal need only
the two diagonals before it. We lay a diagonal in one big integer, a 16-bit lane for each row, and
each `+`, `&` or `>>` then serves every row in one step. Lanes cannot branch, so every guess is
made for every row, and masks keep the one that the row asked for.
"""

from __future__ import annotations

_NONE, _LEFT, _UP, _AVERAGE, _PAETH = range(5)
_BAND_ROWS = 300


def unfilter(rows: list[bytes], filters: bytes) -> list[bytes]:
    """Decode the rows of one channel, given the number of each row's filter.

    >>> [list(row) for row in unfilter([bytes([5, 1, 1]), bytes([2, 2, 255])], bytes([1, 2]))]
    [[5, 6, 7], [7, 8, 6]]
    """
    width = len(rows[0])
    band_rows = min(_BAND_ROWS, width + 20)  # the diagonals of a tall, thin band are mostly padding
    decoded = [bytes(width)]
    for top in range(0, len(rows), band_rows):
        band = slice(top, top + band_rows)
        # The last decoded row leads each band, unfiltered, to be the first row's "up".
        decoded += _unfilter_band([decoded[-1], *rows[band]], bytes([_NONE]) + filters[band])[1:]
    return decoded[1:]


def to_lanes(values: bytes) -> int:
    """Lay bytes in the 16-bit lanes of one integer.

    >>> hex(to_lanes(bytes([1, 2, 3])))
    '0x300020001'
    """
    wide = bytearray(2 * len(values))
    wide[::2] = values
    return int.from_bytes(wide, "little")


def _unfilter_band(rows: list[bytes], filters: bytes) -> list[bytes]:
    width, height = len(rows[0]), len(rows)
    ones = to_lanes(b"\x01" * height)
    low_bytes = 255 * ones
    uses = {kind: to_lanes(bytes(255 * (f == kind) for f in filters)) for kind in range(5)}

    # Diagonal d fills `size` bytes of the buffer, and its lane y holds row y's byte d - y.
    size = 2 * height
    diagonals = bytearray(size * (width + height - 1))
    places = [slice(y * size + 2 * y, (y + width) * size, size) for y in range(height)]
    for place, row in zip(places, rows):
        diagonals[place] = row

    left = corner = 0
    for start in range(0, len(diagonals), size):
        up = left << 16  # the same diagonal as `left`, one row along
        guess = (left & uses[_LEFT]) | (up & uses[_UP])
        if uses[_AVERAGE]:
            guess |= ((left + up) >> 1) & uses[_AVERAGE]
        if uses[_PAETH]:
            guess |= _paeth(left, up, corner, ones) & uses[_PAETH]
        difference = int.from_bytes(diagonals[start : start + size], "little")
        left, corner = (difference + guess) & low_bytes, up
        diagonals[start : start + size] = left.to_bytes(size, "little")
    return [bytes(diagonals[place]) for place in places]


def _paeth(left: int, up: int, corner: int, ones: int) -> int:
    """Pick, in each lane, the neighbour nearest to left + up - corner.

    Cut the range between left and up in three. With the corner in the bottom third or below, the
    nearest is the larger of the two; in the top third or above, the smaller; else the corner.
    """
    guards = ones << 15

    def at_least(a: int, b: int) -> int:
        """A mask of the lanes where a >= b: there, subtracting leaves the guard bit standing."""
        standing = ((a | guards) - b) & guards
        return standing - (standing >> 15)

    swap = (left ^ up) & at_least(left, up)
    smaller, larger = left ^ swap, up ^ swap
    both, tripled = left + up, 3 * corner
    nearest = corner ^ ((corner ^ smaller) & at_least(tripled, both + larger))
    return nearest ^ ((nearest ^ larger) & at_least(both + smaller, tripled))
