"""Why it is fast: one of Python's big integers can do the work of a whole row of floats.

Nothing in this folder changes what an operation means, only how long it takes. Read it in order:

    lanes.py      a matrix of small whole numbers, a big integer to each row
    sparse.py     the same, for rows that are nearly all zeros
    packing.py    from floats to lanes
    twins.py      the arithmetic of matrix.py again, on lanes
    arranging.py  and its operations that only move entries about
    matrices.py   `Packed`, which the book takes for a matrix
    dots.py       the fastest product of plain floats, for when lanes will not do
"""
