"""The outside world's files: tables, images and saved models."""

from .images.folders import read_image_folder
from .images.idx import read_idx
from .images.reading import read_image
from .models import load_model, save_model
from .table.reading import read_csv

__all__ = ["load_model", "read_csv", "read_idx", "read_image", "read_image_folder", "save_model"]
