"""purenet: neural networks in pure Python. To read it as a book, start at docs/guide.md."""

from .activations import Activation
from .checks.inputs import ByteRows, SparseRows
from .convolution import Conv2D, Flatten, MaxPool2D
from .gradient_check import check_gradients
from .layers import Dense, Dropout, Layer
from .network import MLP, Sequential, from_weights
from .optimizers import SGD, Adam, LayerAdam, Optimizer
from .saving.dicts import from_dict, to_dict
from .saving.pickles import from_pickle as from_pickle
from .tables.evaluation.experiment import evaluate_table, train_table
from .tables.models.estimators import Classifier, Regressor
from .tables.models.preprocessing import StandardScaler, one_hot, train_test_split
from .training import fit

__version__ = "0.3.0"
__all__ = [
    "MLP",
    "SGD",
    "Activation",
    "Adam",
    "ByteRows",
    "Classifier",
    "Conv2D",
    "Dense",
    "Dropout",
    "Flatten",
    "Layer",
    "LayerAdam",
    "MaxPool2D",
    "Optimizer",
    "Regressor",
    "Sequential",
    "SparseRows",
    "StandardScaler",
    "check_gradients",
    "evaluate_table",
    "fit",
    "from_dict",
    "from_weights",
    "one_hot",
    "to_dict",
    "train_table",
    "train_test_split",
]
