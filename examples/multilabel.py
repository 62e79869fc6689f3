"""Several labels at once, and softmax's temperature. DATA is MNIST's folder.

Softmax makes its outputs compete, which suits one class of many. Sigmoids answer each question
alone, so a digit can be even, large and looped all at once.
"""

from examples.data import batch_size_for, data_path, images
from purenet import MLP, LayerAdam, fit
from purenet.activations import softmax
from purenet.metrics import f1

QUESTIONS = {"even": (0, 2, 4, 6, 8), "5 or more": (5, 6, 7, 8, 9), "has a loop": (0, 6, 8, 9)}

x, y, x_test, y_test = images(data_path(__doc__))
net = MLP([784, 32, len(QUESTIONS)], output="sigmoid")
answers = [[label in digits for digits in QUESTIONS.values()] for label in y]
fit(
    net, x, answers, optimizer=LayerAdam(0.01, final_rate=0), epochs=3, batch_size=batch_size_for(x)
)
for (question, digits), chances in zip(QUESTIONS.items(), zip(*net.predict(x_test))):
    score = f1([label in digits for label in y_test], [p >= 0.5 for p in chances])
    print(f"{question:12} F1 {score:.3f}")

logits = [2.0, 1.0, 0.0]
for temperature in (0.1, 1, 10):
    print(
        f"softmax({logits}, {temperature:>3}) =",
        [round(p, 3) for p in softmax(logits, temperature)],
    )
