"""Everything else, at a usual size and at ten times that, through the library and the commands."""

import random
import tempfile
import time
from pathlib import Path

from purenet import MLP, Classifier
from purenet.digits import make_digits
from purenet.digits.recipes import HANDWRITING, QUICK
from purenet.digits.seeing import images_to_features
from purenet.export.model import export_text
from purenet.files import load_model, read_csv, read_image, save_model
from purenet.tables.evaluation.scores import score_values
from purenet.views.report.page import report_page

from ..cli.test_tables import fruit_lines
from ..helpers.common import fruit
from .processes import measured


def jobs(folder, times):
    """(name, job) for inputs `times` the usual size."""
    from PIL import Image, ImageDraw

    yield "render 3,000 digits", lambda: make_digits(300 * times)
    digits = make_digits(100 * times)[0]
    yield "normalize 1,000 digits", lambda: images_to_features(QUICK["settings"], digits)
    yield (
        "the same, to stroke directions",
        lambda: images_to_features(HANDWRITING["settings"], digits),
    )

    side = round(1100 * times**0.5)
    photo = Image.effect_noise((side, side), 3).point(lambda v: v + 90).convert("RGB")
    ImageDraw.Draw(photo).ellipse([side * v for v in (0.4, 0.3, 0.6, 0.7)], None, 0, side // 60)
    photo.save(png := folder / "zero.png")
    yield "read_image, 1.2 megapixels", lambda: read_image(png)
    measured("-m", "purenet.train", "--save", reader := folder / "reader.json")
    yield "`predict` on that image", lambda: measured("-m", "purenet", "predict", reader, png)

    (table := folder / "table.csv").write_text("\n".join(fruit_lines(20_000 * times)))
    yield "read_csv, 20,000 rows", lambda: read_csv(table)
    rows, labels = fruit(20_000 * times)
    model = Classifier(epochs=1, batch_size=128)
    yield "Classifier.fit, one epoch of those", lambda: model.fit(rows, labels)
    yield "Classifier.predict", lambda: model.predict(rows)
    saved = folder / "table.json"
    train = ["train", table, "--epochs", 1, "--batch-size", 128, "--save", saved]
    for args in (train, ["predict", saved, table], ["evaluate", saved, table]):
        yield f"`{args[0]}` on that file", lambda args=args: measured("-m", "purenet", *args)

    net, path = MLP([784, 128 * times, 10]), folder / "net.json"
    yield "save_model, 100,000 weights", lambda: save_model(net, path)
    yield "load_model", lambda: load_model(path)
    yield "export", lambda: export_text(net)
    values = [random.random() for _ in range(4000 * times)]
    results = score_values(*[[[value] for value in values]] * 3, ["y"])
    results.update(history={"loss": values[: 100 * times]}, notes=[])
    yield "report, 4,000 points", lambda: report_page("", [], results, values)


def rows(options):
    seconds = {}
    for times in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            for name, job in jobs(Path(folder), times):
                start = time.perf_counter()
                job()
                seconds.setdefault(name, []).append(f"{time.perf_counter() - start:.2f}")
    yield "job", "seconds", "at ten times the size"
    yield from ((name, *figures) for name, figures in seconds.items())
    timed = "import time; t = time.perf_counter(); import purenet; print(time.perf_counter() - t)"
    yield "`import purenet`", f"{min(float(measured('-c', timed)[2][0]) for _ in range(9)):.4f}", ""
    yield "`purenet --help`", f"{min(measured('-m', 'purenet', '-h')[0] for _ in range(9)):.3f}", ""
