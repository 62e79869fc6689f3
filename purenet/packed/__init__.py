"""Why it is fast: one of Python's big integers can do the work of a whole row of floats.

Nothing in this folder changes what an operation means, only how long it takes, and a network with
`fast=False` runs none of it but the fork. Read it in order:

    words.py       a row of whole numbers as one big integer, on each kind of interpreter
    lanes.py       a matrix of those, with a bound that keeps them from overflowing
    packing.py     from floats to lanes
    sparse.py      lanes for inputs that are mostly zeros
    twins.py       the arithmetic of matrix.py again, on lanes
    arranging.py   and its operations that only move entries about
    floats.py      the fastest product of plain floats, for when lanes will not do
    fork.py        the decorator that sends an operation to its twin
    steps.py       a network's steps, made to take the one kind of matrix or the other
    precision.py   how many bits some data needs
    predicting.py  engine.py   when lanes pay, and running a network in them
"""
