"""Reading large image files, each in a process of its own."""

import random
import tempfile
import zlib
from pathlib import Path

from ..files.test_png import header, png_bytes
from .processes import measured

TIMED = """
import sys, time
from purenet.files import read_idx, read_image
start = time.process_time()
kept = [{}(path) for path in sys.argv[1:]]
print(time.process_time() - start)
"""
RGB, RGBA, PAETH = (2, 3), (6, 4), 4  # a colour type, and its channels


def random_png(width, height, colour, filters):
    rng, (kind, channels) = random.Random(0), colour
    lines = [bytes([rng.choice(filters)]) + rng.randbytes(width * channels) for _ in range(height)]
    body = zlib.compress(b"".join(lines), 0)
    return png_bytes([(b"IHDR", header(width, height, 8, kind)), (b"IDAT", body)])


def pictures(path):
    """Write each picture to the path in turn, and give its name."""
    from PIL import Image

    for name, *recipe in [
        ("1920×1080 RGB, every row Paeth", 1920, 1080, RGB, [PAETH]),
        ("1920×1080 translucent RGBA, all five filters", 1920, 1080, RGBA, range(5)),
        ("4000×3000 RGB, all five filters", 4000, 3000, RGB, range(5)),
    ]:
        path.write_bytes(random_png(*recipe))
        yield f"PNG, {name}"
    paper = Image.effect_noise((4000, 3000), 5).point(lambda v: v + 90).convert("RGB")
    for name in ("baseline", "progressive"):
        paper.save(path, "JPEG", quality=92, progressive=name == "progressive")
        yield f"JPEG, 4000×3000, {name}, {path.stat().st_size / 1e6:.1f} MB"


def timed(options, function, *paths):
    runs = [measured("-c", TIMED.format(function), *paths) for _ in range(options.rounds)]
    return f"{min(float(lines[0]) for *_, lines in runs):.2f}", f"{runs[0][1]:.0f}"


def rows(options):
    yield "input", "seconds", "MB"
    mnist = (options.data / "mnist").glob("*images*")
    yield "MNIST, all 70,000 images", *timed(options, "read_idx", *mnist)
    with tempfile.TemporaryDirectory() as folder:
        for name in pictures(path := Path(folder, "picture")):
            yield name, *timed(options, "read_image", path)
