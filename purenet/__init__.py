"""purenet: neural networks in pure Python. To read it as a book, start at docs/guide.md."""

from .network import MLP, from_weights
from .optimizers import SGD, Adam
from .support.dicts import from_dict, to_dict
from .tables.estimators import Classifier, Regressor
from .tables.preprocessing import StandardScaler, one_hot, train_test_split
from .training import fit

__all__ = [
    "MLP",
    "SGD",
    "Adam",
    "Classifier",
    "Regressor",
    "StandardScaler",
    "fit",
    "from_dict",
    "from_weights",
    "one_hot",
    "to_dict",
    "train_test_split",
]
