"""Running the suite on every core: each test class goes to whichever process is free."""

import functools
import gc
import os
import unittest
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

MOST_PROCESSES = 8
# These go to one process, so that the source is parsed, and each bundle made, only once.
TOGETHER = ("tests.export.", "tests.saving.test_models.", "tests.docs.test_docs.")
# The longest start first, so that no core is left to finish one alone.
FIRST = (TOGETHER, "tests.docs.", "tests.digits.", "tests.cli.", "tests.tables.", "tests.labs.")


def cases(suite):
    for test in suite:
        yield from cases(test) if isinstance(test, unittest.TestSuite) else [test]


def discover(loader, pattern="test*.py"):
    here = Path(__file__).parents[1]
    paths = sorted(here.rglob(pattern))
    names = [".".join(path.relative_to(here.parent).with_suffix("").parts) for path in paths]
    return list(cases(loader.loadTestsFromNames(names)))


@functools.cache
def tests_by_id():
    return {test.id(): test for test in discover(unittest.TestLoader())}


def groups_of(tests):
    def turn(group):
        return [not group[0].id().startswith(start) for start in FIRST]

    groups = {}
    for test in tests:
        groups.setdefault(test.id().startswith(TOGETHER) or type(test), []).append(test)
    return sorted(groups.values(), key=turn)


def collect_seldom():
    """By default, the collector takes seconds to walk the same syntax trees again and again."""
    gc.set_threshold(100_000)


def run_group(ids):
    """In a worker: for each test that did not simply pass, its id, what happened, and why."""
    result = unittest.TestResult()
    unittest.TestSuite(map(tests_by_id().get, ids)).run(result)
    lists = {"addFailure": result.failures, "addError": result.errors, "addSkip": result.skipped}
    return [
        (
            getattr(test, "test_case", test).id(),
            kind,
            text if kind == "addSkip" else f"{test}\n{text}",
        )
        for kind, found in lists.items()
        for test, text in found
    ]


class SideBySide(unittest.TestSuite):
    def run(self, result):
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        if (cores or 1) < 2:
            collect_seldom()
            return super().run(result)
        with ProcessPoolExecutor(min(cores, MOST_PROCESSES), initializer=collect_seldom) as pool:
            jobs = {pool.submit(run_group, [t.id() for t in g]): g for g in groups_of(self)}
            try:
                for job in as_completed(jobs):
                    report(jobs[job], job.result(), result)
                    if result.shouldStop:
                        break
            finally:
                pool.shutdown(cancel_futures=True)
        return result


def report(tests, outcomes, result):
    ids = {test.id() for test in tests}
    for test in tests:
        result.startTest(test)
        # What belongs to no one test, such as a failed setUpClass, belongs to them all.
        own = [
            (kind, text) for name, kind, text in outcomes if name == test.id() or name not in ids
        ]
        for kind, text in own:
            detail = text if kind == "addSkip" else (AssertionError, AssertionError(text), None)
            getattr(result, kind)(test, detail)
        if not own:
            result.addSuccess(test)
        result.stopTest(test)
