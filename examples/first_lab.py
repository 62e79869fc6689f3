"""The classic first lab: sigmoid units, quadratic cost and plain SGD. DATA is MNIST's folder.

This runs the solution to labs 1 to 3, in purenet/labs/solutions, which uses nothing of the engine.
To write it yourself: python -m purenet.labs
"""

from examples.data import data_path, images
from purenet.labs.solutions.lab3 import NeuralNetwork, main

__all__ = ["NeuralNetwork"]

if __name__ == "__main__":
    x, y, x_test, y_test = images(data_path(__doc__))
    main(list(zip(x, y)), list(zip(x_test, y_test)))
