"""python -m purenet.labs"""

from .commands import main

if __name__ == "__main__":
    main()
