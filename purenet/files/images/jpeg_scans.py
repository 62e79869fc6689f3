"""From a JPEG scan's bits to the weights of its blocks.

A block's 64 weights run from coarse to fine: first its mean, as the change from the block before,
then the detail, which is mostly zeros. A Huffman code spells "skip r zeros, and read s bits".

A baseline file has it all in one scan. A progressive one sends a band of the weights at a time,
the high bits first, and then refines them by one bit a scan.
"""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator
from itertools import chain, compress, islice
from struct import iter_unpack
from typing import Optional

Code = list[Optional[tuple[int, int, int]]]  # for any 16 bits: the code's length, r and s

_RESTART = re.compile(rb"\xff[\xd0-\xd7]")


def _standard_table(counts: str, commonest: str, symbols: list[int]) -> bytes:
    first = bytes.fromhex(commonest)
    return bytes.fromhex(counts) + first + bytes(sorted(set(symbols) - set(first)))


# The tables of the standard's annex K, which a webcam's frames use without holding them: the number
# of codes of each length, the commonest symbols, and then the other symbols in order.
_MEANS = list(range(12))
_DETAILS = [0xF0] + [16 * zeros + size for zeros in range(16) for size in range(1, 11)]
STANDARD_CODES = {
    0x00: _standard_table("00010501010101010100000000000000", "", _MEANS),
    0x01: _standard_table("00030101010101010101010000000000", "", _MEANS),
    0x10: _standard_table(
        "0002010303020403050504040000017d",
        "01020300041105122131410613516107227114328191a1082342b1c11552d1f02433627282",
        _DETAILS,
    ),
    0x11: _standard_table(
        "00020102040403040705040400010277",
        "000102031104052131061241510761711322328108144291a1b1c109233352f0156272d10a162434e125f1",
        _DETAILS,
    ),
}


def damaged(reason: str) -> ValueError:
    return ValueError(f"is a damaged JPEG file: {reason}; save or copy the image again")


def huffman_code(table: bytes) -> Code:
    """Codes count upward, shortest first, so each owns the next stretch of all 16-bit numbers."""
    code: Code = []
    symbols = iter(table[16:])
    for length, count in enumerate(table[:16], 1):
        for symbol in islice(symbols, count):
            code += [(length, *divmod(symbol, 16))] * (1 << 16 - length)
            if len(code) > 1 << 16:
                raise damaged("a Huffman table is invalid")
    return code + [None] * ((1 << 16) - len(code))


class Component:
    """Brightness or a colour. It has `across` x `down` blocks in each unit of the image."""

    def __init__(
        self, size: tuple[int, int], sampling: tuple[int, int], most: tuple[int, int], table: int
    ) -> None:
        (self.across, self.down), self.most, self.table = sampling, most, table
        self.units = [-(-pixels // (8 * m)) for pixels, m in zip(size, most)]
        self.blocks = [-(-pixels * s // (8 * m)) for pixels, s, m in zip(size, sampling, most)]
        self.stride = self.units[0] * self.across  # blocks in a row, with those that pad it
        self.weights = array("h")
        self.steps: tuple[int, ...] = ()
        self.mean = 0
        self.finished: set[int] = set()  # which of the 64 weights have had their last bit

    def begin(self, steps: tuple[int, ...], coded_bytes: int) -> None:
        """Make room for the weights, unless the first scan is too short to be what it claims."""
        if not self.weights:
            if 8 * coded_bytes < self.blocks[0] * self.blocks[1]:
                raise damaged("it is cut off")
            self.weights = array("h", [0]) * (64 * self.stride * self.units[1] * self.down)
            self.steps = steps

    def is_complete(self) -> bool:
        return len(self.finished) == 64


Coder = tuple[Component, Code, Code]  # with its codes for means and for detail


def _units(coders: list[Coder]) -> Iterator[list[tuple[Coder, int]]]:
    """The blocks of each unit, as places among the weights. Components take turns in a unit."""
    first = coders[0][0]
    if len(coders) == 1:
        for y in range(first.blocks[1]):
            for x in range(first.blocks[0]):
                yield [(coders[0], 64 * (y * first.stride + x))]
        return
    for y in range(first.units[1]):
        row = [
            (coder, 64 * ((y * c.down + down) * c.stride + across), 64 * c.across)
            for coder in coders
            for c in coder[:1]
            for down in range(c.down)
            for across in range(c.across)
        ]
        for x in range(first.units[0]):
            yield [(coder, at + x * step) for coder, at, step in row]


class Scan:
    """Weights `first` to `last`, from bit `low` up. `high` is the bit that an earlier scan left."""

    def __init__(self, first: int, last: int, high: int, low: int) -> None:
        self.first, self.last, self.high, self.low = first, last, high, low
        self.has_mean = not first and not high

    def decode(self, coded: bytes, coders: list[Coder], interval: int) -> None:
        """Fill in the weights. Every `interval` units, a restart marker begins the code afresh."""
        stretches = iter(_RESTART.split(coded))
        read_block = self.refine_block if self.high else self.read_block
        try:
            for number, unit in enumerate(_units(coders)):
                if not number or (interval and not number % interval):
                    self.restart(next(stretches), coders)
                for coder, at in unit:
                    read_block(coder, coder[0].weights, at)
        except StopIteration:
            raise damaged("it is cut off") from None
        except (TypeError, IndexError, OverflowError, ValueError):
            raise damaged("its pixels do not decode") from None
        if self.count + 32 * sum(1 for _ in self.words) < self.padding:
            raise damaged("it is cut off")
        for component, _, _ in coders:
            component.finished.update(() if self.low else range(self.first, self.last + 1))

    def restart(self, stretch: bytes, coders: list[Coder]) -> None:
        data = stretch.rstrip(b"\xff").replace(b"\xff\x00", b"\xff")
        spare = 8 - len(data) % 4  # bytes, since looking a code up peeks past its end
        self.words = chain.from_iterable(iter_unpack(">I", data + bytes(spare)))
        self.padding = 8 * spare
        self.bits = self.count = 0  # the lowest `count` of `bits` are still to be read
        self.empty_blocks = 0  # how many more blocks have nothing new in this scan
        for component, _, _ in coders:
            component.mean = 0

    def take(self, size: int) -> int:
        if self.count < size:
            self.bits = (self.bits & 0xFFFFFFFF) << 32 | next(self.words)
            self.count += 32
        self.count -= size
        return self.bits >> self.count & (1 << size) - 1

    def symbol(self, code: Code) -> tuple[int, int]:
        length, zeros, size = code[self.take(16)]  # type: ignore[misc]
        self.count += 16 - length
        return zeros, size

    def read_block(self, coder: Coder, weights: array[int], at: int) -> None:
        component, mean_code, code = coder
        if self.has_mean:
            size = self.symbol(mean_code)[1]
            value = self.take(size)  # a negative number is told by its top bit being 0
            component.mean += value if 2 * value >> size else value + 1 - (1 << size)
            weights[at] = component.mean << self.low
        if self.empty_blocks:
            self.empty_blocks -= 1
        elif self.last:
            self.read_detail(code, weights, at + (self.first or 1), at + self.last)

    def read_detail(self, code: Code, weights: array[int], at: int, last: int) -> None:
        """Most of a photo's time goes here, so `symbol` and `take` are written out."""
        bits, count, low = self.bits, self.count, self.low
        while at <= last:
            if count < 32:
                bits = (bits & 0xFFFFFFFF) << 32 | next(self.words)
                count += 32
            length, zeros, size = code[bits >> count - 16 & 0xFFFF]  # type: ignore[misc]
            count -= length + size
            at += zeros
            if size:
                ones = (1 << size) - 1
                value = bits >> count & ones
                weights[at] = (value if value + value > ones else value - ones) << low
            elif zeros < 15:  # the end of this block, and perhaps of the next ones
                count -= zeros
                self.empty_blocks = (1 << zeros) - 1 + (bits >> count & (1 << zeros) - 1)
                break
            at += 1
        self.bits, self.count = bits, count

    def refine_block(self, coder: Coder, weights: array[int], at: int) -> None:
        """Codes place the weights that become ±1. Each older one passed on the way gets a bit."""
        one = 1 << self.low
        if not self.first:
            weights[at] |= self.take(1) * one
            return
        at, end = at + self.first, at + self.last + 1
        while at < end and not self.empty_blocks:
            zeros, size = self.symbol(coder[2])
            if not size and zeros < 15:
                self.empty_blocks = (1 << zeros) + self.take(zeros)
                break
            value = size and (one if self.take(1) else -one)
            while weights[at] or zeros:
                if not weights[at]:
                    zeros -= 1
                elif self.take(1):
                    weights[at] += one if weights[at] > 0 else -one
                at += 1
            weights[at] = value
            at += 1
        if self.empty_blocks:
            self.empty_blocks -= 1
            for place in compress(range(at, end), weights[at:end]):
                if self.take(1):
                    weights[place] += one if weights[place] > 0 else -one
