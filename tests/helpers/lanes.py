"""Choosing, and watching, how a fast network computes."""

import contextlib
from unittest import mock

from purenet.packed.engine import FastEngine


@contextlib.contextmanager
def lanes_used():
    """What each `fit` began with, and then went on to: 32 or 64 bits, or 0 for floats."""
    used, use = [], FastEngine.use

    def watched(engine, bits):
        use(engine, bits)
        used.append(engine.bits)

    with mock.patch.object(FastEngine, "use", watched):
        yield used


def in_lanes():
    return mock.patch("purenet.packed.engine.lanes_pay", return_value=True)


def in_floats():
    return mock.patch("purenet.packed.engine.lanes_pay", return_value=False)
