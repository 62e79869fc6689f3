"""The outside world's files: tables, images and saved models."""

from .idx import read_idx
from .models import load_model, save_model
from .png import read_image
from .table import read_csv

__all__ = ["load_model", "read_csv", "read_idx", "read_image", "save_model"]
