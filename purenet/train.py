"""`python -m purenet.train` is short for `python -m purenet train`."""

import sys

from .cli import main

if __name__ == "__main__":
    main(["train", *sys.argv[1:]])
