"""Randomness you can repeat: one seed, one stream of numbers, on every interpreter.

The state is a 64-bit integer, advanced by a multiply and an add (a linear congruential
generator, with Knuth's constants). Its high bits are random enough for starting weights and
shuffling; never use them for secrets. We carry our own because MicroPython has no generator
that can be seeded per object, and the global one belongs to the caller.
"""

from __future__ import annotations

from math import cos, log, pi, sqrt

LOW_64_BITS = 2**64 - 1


class Rng:
    """A stream of random numbers. Each `stream` of one seed is unrelated to the others.

    >>> Rng(7).random() == Rng(7).random()
    True
    """

    def __init__(self, seed: int = 0, stream: int = 0) -> None:
        if isinstance(seed, (float, str)) or seed is None:
            raise TypeError(f"seed must be a whole number, such as 0, not {repr(seed)}")
        # Stir the bits, or seeds 0, 1 and 2 would give streams that resemble each other.
        self.state = 0
        for part in (int(seed), stream, 1):
            stirred = ((self.state + part + 1) * 0x9E3779B97F4A7C15) & LOW_64_BITS
            self.state = stirred ^ (stirred >> 31)

    def random(self) -> float:
        """A number from 0 up to, but not including, 1."""
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) & LOW_64_BITS
        # The top 53 bits, over 2**53. A small board's 32-bit floats may round that up to 1.
        return (self.state >> 11) / 9007199254740992.0 % 1.0

    def uniform(self, low: float, high: float) -> float:
        """A number between `low` and `high`, all equally likely."""
        return low + (high - low) * self.random()

    def normal(self) -> float:
        """A number from the bell curve with mean 0 and deviation 1 (Box and Muller's method)."""
        return sqrt(-2.0 * log(1.0 - self.random())) * cos(2.0 * pi * self.random())

    def below(self, n: int) -> int:
        """One of 0, 1, ..., n - 1."""
        return int(self.random() * n)

    def permutation(self, n: int) -> list[int]:
        """The numbers 0, 1, ..., n - 1 in random order (the Fisher-Yates shuffle)."""
        order = list(range(n))
        for i in range(n - 1, 0, -1):
            j = int(self.random() * (i + 1))
            order[i], order[j] = order[j], order[i]
        return order
