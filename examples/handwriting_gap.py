"""A network trained on drawn digits fails on real ones; close that gap a step at a time.

DATA is MNIST's folder, which is used only to test. Without it, digits from a thin, worn pen on a
larger page stand in for real ones, and every step trains on fewer digits.
"""

from examples.data import data_path
from purenet import MLP, LayerAdam, fit
from purenet.digits import DigitReader, make_digits
from purenet.digits.recipes import HANDWRITING, QUICK
from purenet.digits.seeing import images_to_features
from purenet.files.images.idx import read_idx_split

folder = data_path(__doc__)
real = read_idx_split(folder, "test") if folder else make_digits(20, 9, size=28, wear=2.5)
few, many = (300, HANDWRITING["per_class"]) if folder else (60, 150)

stiff, wild = {"slant": 0, "warp": 0}, HANDWRITING["variations"]
worn = dict(wild, wear=1.2)  # a few digits cannot teach the full wear
centred = dict(QUICK["settings"], frame="strokes")
steps = [  # what changes, digits of each class, how they vary, how they are prepared
    ("shifted, turned and scaled; then centred", few, stiff, centred),
    ("+ slant and warps", few, {}, centred),
    ("+ straightened", few, {}, QUICK["settings"]),
    ("+ more styles, and worn strokes", few, worn, QUICK["settings"]),
    ("+ stroke directions instead of pixels", few, worn, HANDWRITING["settings"]),
    ("+ more digits, and more wear", many, wild, HANDWRITING["settings"]),
]

print(f"{'':42} own kind     real")
for name, per_class, variations, settings in steps:
    pictures, labels = make_digits(per_class, 0, **variations)
    x = images_to_features(settings, pictures)
    net = MLP([len(x[0]), 64, 10])
    fit(net, x, labels, optimizer=LayerAdam(0.015, final_rate=0), epochs=3, batch_size=50)
    reader = DigitReader(net, settings)
    own = reader.score(*make_digits(few // 3, 1, **variations))
    print(f"{name:42} {own:8.1%} {reader.score(*real):8.1%}")
