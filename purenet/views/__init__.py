"""What people look at: the terminal, the HTML report and the drawing pad."""

from .progress import ProgressBar

__all__ = ["ProgressBar"]
