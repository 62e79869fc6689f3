"""`python -m unittest` runs these on every core. Name a file, or a test, to run it alone."""


def load_tests(loader, tests, pattern):
    from .helpers.side_by_side import SideBySide, discover

    return SideBySide(discover(loader, pattern or "test*.py"))
