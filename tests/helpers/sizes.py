"""Quick forms of long runs. .ci/run sets PURENET_FULL_SIZE, to run them as they stand."""

import contextlib
import os
from math import ceil
from unittest import mock

from purenet import fit
from purenet.digits import make_digits

FULL_SIZE = bool(os.environ.get("PURENET_FULL_SIZE"))


@contextlib.contextmanager
def unless_full_size(*contexts):
    with contextlib.ExitStack() as stack:
        for context in () if FULL_SIZE else contexts:
            stack.enter_context(context)
        yield


def fewer_epochs(share, module="purenet"):
    """The module's `fit` takes only a share of the epochs that it is asked for."""

    def briefly(*args, **options):
        if "epochs" in options:
            options["epochs"] = ceil(share * options["epochs"])
        return fit(*args, **options)

    return mock.patch(f"{module}.fit", briefly)


def fewer_digits(share, module="purenet.digits"):
    def fewer(per_class, *args, **options):
        return make_digits(max(2, round(share * per_class)), *args, **options)

    return mock.patch(f"{module}.make_digits", fewer)
