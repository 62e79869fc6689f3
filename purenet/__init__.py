"""purenet: neural networks in pure Python. To read it as a book, start at docs/guide.md."""

from .mlp import MLP, from_weights
from .optimizers import SGD, Adam
from .training import fit

__all__ = ["MLP", "SGD", "Adam", "fit", "from_weights"]
