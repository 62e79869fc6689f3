"""Does the checker fail every wrong solution? To try all the mutants: python -m tests.labs.mutants

A mutant is a solution with one small change in one step. One that passes its check must behave as
the solution does. That is judged without the checks, by running both on many random inputs.
"""

import ast
import random
import sys
import warnings
from array import array
from collections import Counter
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

from purenet.labs.checks import LABS
from purenet.labs.starters import steps_in
from purenet.labs.trials import agree, failure

from .mutations import mutated, mutations

NET = (
    "net = NeuralNetwork([k, *sizes, n], seed); net.biases = [M(1, s)[0] for s in net.sizes[1:]]; "
)
DENSE = "layer = Dense(k, n); layer.w, layer.b = M(k, n), M(1, n)[0]; "
STACK = DENSE + (  # the spy's way back depends on all that it is given
    "spy = MyLayer(); spy.backward = lambda x, a, d: add_row(add_row(d, x[0]), a[-1]); "
    "layers = [[spy, ReLU()][s % 2] for s in sizes] + [layer, spy][:m]; "
)
IMAGE = "side = k + sizes[0] if sizes else k; windows = window_places(side, k, n); "
CONV = IMAGE + (
    "layer = Convolution(side, k, 1 + seed % 5, n); x, dz = M(m, side**2), M(m, layer.outputs); "
    "layer.w, layer.b = M(k * k, layer.filters), M(1, layer.filters)[0]; "
)
# For each step of each lab, a use of it. M(m, n) is a random matrix, and m, k and n are sizes.
USES = {
    1: [
        "transpose(M(m, n))",
        "weighted_sum(M(1, k)[0], M(k, n))",
        "matmul(M(m, k), M(k, n))",
        "add_row(M(m, n), M(1, n)[0])",
        "column_sums(M(m, n))",
    ],
    2: [
        "net = NeuralNetwork([k, *sizes, n], seed); "
        "w = NeuralNetwork([20, 20], seed).weights[0]; w == sorted(w), w[0] == sorted(w[0]), "
        "sorted(sum(sum(net.weights, []), [])), [[*map(len, w)] for w in net.weights], net.biases",
        "NeuralNetwork.activation_function(M(m, n))",
        "NeuralNetwork.activation_function_derivative(M(m, n))",
        NET + "net.feed_forward(array_like(M(1, k)[0]))",
        NET + "net.evaluate([(x, rng.choice([rng.randrange(n), M(1, 5)[0]])) for x in M(m, k)])",
    ],
    3: [
        NET + "net.forward_pass(M(m, k))",
        NET + "net.cost_gradient(M(m, n), M(m, n))",
        NET + "net.through_activation(M(m, n), M(m, n))",
        NET + "net.backpropagate(M(m, k), M(m, n)), net.weights, net.biases",
        NET + "net.learn_batch(M(m, k), M(m, n), rng.uniform(0, 5)); net.weights, net.biases",
        # Any fair shuffle will do, so what counts is which batches can come, and from what seed.
        "pairs, rate, runs = [([i], i) for i in range(m)], rng.uniform(0, 5), [[], [], []]\n"
        "for s, seen in zip((0, 0, 1), runs):\n"
        "    net = NeuralNetwork([1, m], s); net.learn_batch = lambda *batch: seen.append(batch)\n"
        "    for _ in range(60): net.learn_epoch(pairs, k, rate)\n"
        "batches = runs[0]; pairs, runs[0] == runs[1], runs[0] == runs[2], "
        "[len(x) for x, _, _ in batches], sorted(sum([x for x, _, _ in batches], [])), "
        "sorted({(x[0][0], *y[0], r) for x, y, r in batches})",
    ],
    4: [
        "softmax(M(1, n)[0])",
        "cross_entropy(M(1, n)[0], rng.randrange(n))",
        "batch_loss(M(m, n), [rng.randrange(n) for _ in range(m)])",
    ],
    5: [
        DENSE + "layer.forward(M(m, k))",
        DENSE + "layer.backward(M(m, k), M(m, n), M(m, n))",
        DENSE + "layer.gradients(M(m, k), M(m, n))",
        "ReLU().forward(M(m, n))",
        "z = M(m, n); ReLU().backward(z, ReLU().forward(z), M(m, n))",
        STACK + "forward_pass(layers, M(m, k))",
        STACK + "backward_pass(layers, forward_pass(layers, M(m, k)), M(m, n))",
        # Any f will do whose slope step 9 gives, and that is f plus a constant.
        "a = MyLayer().forward(M(m, n)); (at_0,), = MyLayer().forward([[0.0]]); "
        "[[v - at_0 for v in row] for row in a]",
        "z = M(m, n); MyLayer().backward(z, MyLayer().forward(z), M(m, n))",
    ],
    6: [
        IMAGE + "windows",
        IMAGE + "windows = [w[::-1] for w in windows[::-1]]; patches(M(m, side**2), windows)",
        IMAGE + "windows = [w[::-1] for w in windows[::-1]]; "
        "add_patches(M(m * len(windows), k * k), windows, side**2)",
        CONV + "layer.forward(x)",
        CONV + "layer.gradients(x, dz)",
        CONV + "layer.backward(x, layer.forward(x), dz)",
    ],
}
FREE_CHOICE = (5, 7)  # MyLayer.forward, which only the next step's check can fault


@cache
def source_of(lab):
    return Path(import_module(f"purenet.labs.solutions.lab{lab}").__file__).read_text("utf-8")


def mutants(lab):
    """Each as (the step, from 0; a node of the solution; the code in its place)."""
    steps = enumerate(steps_in(source_of(lab)))
    return [(step, *change) for step, function in steps for change in mutations(function)]


def loaded(source):
    names = {"__package__": "purenet.labs.solutions", "__name__": "mutant"}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SyntaxWarning)  # such as for 1[0]
        exec(source, names)
    return names


def behaviour(names, use, seed):
    """What a use gives for the inputs of this seed, and those inputs afterwards."""
    rng, inputs = random.Random(seed), []
    scale = rng.choice([0.001, 1, 1, 5, 2000])

    def matrix(rows, columns):
        entries = (rng.gauss(0, scale) * (rng.random() < 0.8) for _ in range(rows * columns))
        inputs.append([list(islice(entries, columns)) for _ in range(rows)])
        return inputs[-1]

    m, k, n, *sizes = (rng.randint(1, 6) for _ in range(3 + rng.randrange(5)))
    names = dict(names, M=matrix, rng=rng, seed=seed, m=m, k=k, n=n, sizes=sizes)
    names["array_like"] = lambda row: SimpleNamespace(flatten=lambda: array("d", row))
    setup, _, last = use.rpartition("; ")
    exec(setup, names)
    return eval(last, names), inputs


@cache
def right_behaviour(lab, step):
    names = loaded(source_of(lab))
    return [behaviour(names, USES[lab][step], seed) for seed in range(60)]


@cache
def trials_of(lab, step):
    steps = LABS[lab].steps[step : step + 1 + ((lab, step) == FREE_CHOICE)]
    return [trial for _, trials in steps for trial in trials()]


def verdict(lab, step, node, code):
    """It "fails" its check; or it passes, and is "equivalent" to the solution or has "escaped"."""
    names = loaded(mutated(source_of(lab), node, code))
    if any(failure(trial, names, Path("my_labs")) for trial in trials_of(lab, step)):
        return "fails"
    rights = enumerate(right_behaviour(lab, step))
    try:
        same = all(agree(behaviour(names, USES[lab][step], seed), right) for seed, right in rights)
    except Exception:
        same = False
    return "equivalent" if same else "escaped"


def described(lab, step, node, code):
    return f"lab{lab}.py, line {node.lineno}, step {step + 1}: {ast.unparse(node)!r} to {code!r}"


def main():
    escaped = 0
    for lab in map(int, sys.argv[1:] or LABS):
        counts = Counter(fails=0, equivalent=0, escaped=0)
        for mutant in mutants(lab):
            found = verdict(lab, *mutant)
            counts[found] += 1
            if found == "escaped":
                print(f"  {found}: {described(lab, *mutant)}")
        print(f"lab {lab}: {sum(counts.values())} mutants, {dict(counts)}", flush=True)
        escaped += counts["escaped"]
    sys.exit(bool(escaped))


if __name__ == "__main__":
    main()
