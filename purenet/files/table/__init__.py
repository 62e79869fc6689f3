"""CSV files and their kin."""

from .reading import read_csv, read_table

__all__ = ["read_csv", "read_table"]
