"""What people look at: the terminal, pictures, the HTML report and the drawing pad."""

from .progress import ProgressBar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .plots import Figure, plot_boundary, plot_confusion, plot_curves, plot_digits

__all__ = ["Figure", "ProgressBar", "plot_boundary", "plot_confusion", "plot_curves", "plot_digits"]


def __getattr__(name: str) -> object:
    """Load the pictures when they are first asked for: most commands never need them."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import plots

    return getattr(plots, name)
