"""The matrix operations on big integers."""
