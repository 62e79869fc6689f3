"""Handwriting as a camera or a scanner would bring it. Needs NumPy, SciPy and Pillow.

`scene(paper, marks, rng)` draws light-on-dark 28 x 28 marks on one of PAPERS, with a soft pen and
mild shading. With `rough=True` the pen, the paper, the light and the camera all vary widely.
"""

import io

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

PAPERS = ("plain", "ruled", "squared", "boxed", "underlined", "desk", "sideways", "cell")


def zoomed(values, width, height):
    image = Image.fromarray(np.asarray(values, "f4"))
    return np.array(image.resize((width, height), Image.BICUBIC))


def clouds(rng, shape, cells):
    """Smooth noise with a deviation of about 1."""
    return zoomed(rng.normal(size=(cells, cells)), shape[1], shape[0])


def thinned(mask):
    """The centre lines of strokes: peel rim pixels that neither end nor join a line."""
    mask = np.pad(mask, 1)
    ring = [(1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1)]
    for side in [0, 4, 2, 6] * 7:
        near = np.array([np.roll(mask, step, (0, 1)) for step in ring])
        joins = (~near & np.roll(near, 1, 0)).sum(0)
        mask = mask & ~((joins == 1) & (near.sum(0) > 2) & ~near[side])
    return mask[1:-1, 1:-1]


def written(mark, side, pen, rng):
    """One mark, `side` pixels square. A pen of some width traces it; None keeps its own."""
    if pen is None:
        return zoomed(mark, side, side).clip(0, 1)
    line = thinned(zoomed(mark, 84, 84) > 0.35 * mark.max())
    distance = zoomed(ndimage.distance_transform_edt(~line), side, side) * side / 84
    pressure = (1 + 0.12 * clouds(rng, distance.shape, 4)).clip(0.6, 1)
    return (max(pen, 1.3) / 2 + 0.6 + side / 200 - distance).clip(0, 1) * pressure


def in_a_row(marks, height, pen, gaps, rng):
    """The marks side by side, each a little out of line, cropped to their ink's width."""
    row, x = np.zeros((2 * height, 2 * height * (len(marks) + 1))), height // 2
    for mark in marks:
        ink = written(mark, int(1.4 * height * rng.uniform(0.92, 1.08)), pen, rng)
        columns = np.flatnonzero(ink.max(0) > 0.3)
        ink = ink[:, columns[0] : columns[-1] + 1]
        y = height - len(ink) // 2 + int(height * rng.uniform(-0.07, 0.07))
        place = row[y : y + len(ink), x : x + ink.shape[1]]
        np.maximum(place, ink, out=place)
        x += max(3, ink.shape[1] + int(height * rng.uniform(*gaps)))
    rows, columns = (np.flatnonzero(row.max(axis) > 0.05) for axis in (1, 0))
    return row[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def printed(paper, shape, box, height, rough, rng):
    """The lines of the paper, around writing that fills `box`."""
    left, top, right, bottom = box
    y, x = np.indices(shape) + 0.5
    turn = rng.uniform(-1, 1) * (0.07 if rough else 0.02)
    x, y = x - (left + right) / 2, y - (top + bottom) / 2
    bend = rough * rng.uniform(-0.04, 0.04) / shape[1]
    x, y = x + turn * y, y - turn * x + bend * x * x
    half_x, half_y = (right - left) / 2, (bottom - top) / 2
    distance = np.full(shape, 99.0)
    if paper in ("ruled", "squared"):
        gap = height * (rng.uniform(0.9, 1.6) if paper == "ruled" else rng.uniform(0.35, 1.1))
        for axis in [y, x] if paper == "squared" else [y]:
            distance = np.minimum(distance, abs((axis + rng.uniform(0, gap)) % gap - gap / 2))
    elif paper == "underlined":
        reach = max(half_x + 0.15 * height, 0.85 * height) + rng.uniform(0, 0.8) * height
        distance = np.maximum(abs(y - half_y - rng.uniform(-0.1, 0.2) * height), abs(x) - reach)
    elif paper == "boxed":
        a, b, c, d = rng.uniform(-0.04 if rough else 0.03, 0.4, 4) * height
        half_x = max(half_x, 0.4 * height)
        distance = abs(
            np.max([x - half_x - a, -x - half_x - b, y - half_y - c, -y - half_y - d], 0)
        )
    elif paper == "cell":  # cut out of a form, with slivers of its border
        for axis, length in ((x, shape[1]), (y, shape[0])):
            for sign in rng.permutation([-1, 1])[: rng.integers(axis is x, 3)]:
                edge = length / 2 * rng.uniform(0.86, 1.02)
                distance = np.minimum(distance, abs(sign * axis - edge))
    is_faint = paper in ("ruled", "squared")
    darkness = rng.uniform(0.15, 0.65) if is_faint else rng.uniform(0.5, 0.9)
    width = max(1, height * rng.uniform(0.015, 0.04 if is_faint else 0.055))
    return darkness * (width / 2 + 0.5 - distance).clip(0, 1)


def on_a_desk(page, rough, rng):
    height, width = page.shape
    margins = (rng.uniform(0.08, 0.5, (2, 2)) * min(page.shape)).astype(int)
    if rough:
        margins *= rng.random((2, 2)) < 0.75
    angle = rng.uniform(-1, 1) * (8 if rough else 2) * height / max(height, width)
    page, cover = (
        ndimage.rotate(np.pad(layer, margins), angle, reshape=False, order=1)
        for layer in (page, np.ones_like(page))
    )
    wood = zoomed(rng.normal(size=(40, 4)), page.shape[1], page.shape[0])
    return page + (1 - cover) * rng.uniform(0.1, 0.6 if rough else 0.4) * (1 + rough * 0.15 * wood)


def roughened(page, writing, height, rng):
    """Creases, print from the other side, specks, a shadow, and dim, uneven light."""
    y, x = np.indices(page.shape)

    def across():
        angle, (v, u) = rng.uniform(0, 6.3), rng.uniform(0.1, 0.9, 2) * page.shape
        return ((x - u) * np.cos(angle) + (y - v) * np.sin(angle)) / height

    if rng.random() < 0.3:
        fold = across()
        page = page * (1 - rng.uniform(0.03, 0.12) * np.exp(-abs(fold) * np.where(fold > 0, 3, 40)))
    if rng.random() < 0.3:
        back = np.roll(writing[:, ::-1], rng.integers(-height, height, 2), (0, 1))
        page = page * (1 - rng.uniform(0.1, 0.25) * ndimage.gaussian_filter(back, height / 50))
    if rng.random() < 0.3:
        specks = ndimage.gaussian_filter(
            1.0 * (rng.random(page.shape) < 5 / page.size), height / 60
        )
        page = page * (1 - 0.5 * specks / (specks.max() or 1))
    if rng.random() < 0.3:
        page = page * (1 - rng.uniform(0.08, 0.22) * (1 + np.tanh(across() * rng.uniform(2, 15))))
    return page * rng.uniform(0.45, 1) * (1 + 0.1 * clouds(rng, page.shape, 3))


def scene(paper, marks, rng, rough=False, gaps=(0.1, 0.6)):
    """The bytes of a PNG or JPEG file. `gaps` bounds the space between marks, in their heights."""
    height = int(rng.uniform(28, 110) if rough else rng.uniform(45, 80))
    tool = rng.choice(["own", "pencil", "biro", "marker"]) if rough else "own"
    pen = {"own": None, "pencil": 0.04, "biro": 0.03, "marker": 0.13}[tool]
    ink = in_a_row(marks, height, pen and pen * height, gaps, rng)
    if tool == "pencil":
        ink = ink * rng.uniform(0.3, 0.5) * (1 + 0.3 * rng.normal(size=ink.shape)).clip(0, 1.6)
    else:
        ink = ink * (rng.uniform(0.45, 0.75) if tool == "biro" else rng.uniform(0.7, 0.95))
    least = 0.15 if rough and paper in ("plain", "ruled", "squared") else 0.55
    margins = (rng.uniform(least, 1.1, (2, 2)) * height).astype(int)
    margins[1] += max(0, height - ink.shape[1]) // 2
    if paper == "cell":
        margins = margins[:, [0, 0]] // 3 + [[2], [max(2, (height - ink.shape[1]) // 3)]]
    (top, _), (left, _) = margins
    box = (left, top, left + ink.shape[1], top + ink.shape[0])
    ink = np.pad(ink, margins)
    page = (1 - ink) * (1 - printed(paper, ink.shape, box, height, rough, rng))
    if rough:
        page = roughened(page, ink, height, rng)
    if paper == "desk":
        page = on_a_desk(page / page.max(), rough, rng)
    page = page * zoomed(rng.uniform(0.7, 0.95, (2, 2)), page.shape[1], page.shape[0])
    page = ndimage.gaussian_filter(page, rough * rng.uniform(0.3, 0.4 + height / 100))
    page = page + rng.normal(size=page.shape) * (rng.uniform(0.002, 0.015) if rough else 0.012)
    image, file = Image.fromarray((255 * page).clip(0, 255).astype("u1")), io.BytesIO()
    exif = Image.Exif()
    if paper == "sideways":
        image, exif[0x0112] = image.transpose(Image.ROTATE_90), 6
    kind = "JPEG" if rough or paper == "sideways" else "PNG"
    image.save(file, kind, quality=int(rng.uniform(50, 95)), exif=exif)
    return file.getvalue()


def blank_page(rng):
    """The greys of a rough page with nothing written on it."""
    page = roughened(np.ones((170, 200)), np.zeros((170, 200)), 60, rng)
    return (ndimage.gaussian_filter(page, 0.6) + rng.normal(0, 0.008, page.shape)).clip(0, 1)


def as_mark(image):
    """White strokes on black, framed as MNIST's are."""
    image = image.crop(image.getbbox())
    image.thumbnail((20, 20), Image.LANCZOS)
    mark = Image.new("L", (28, 28))
    mark.paste(image, (14 - image.width // 2, 14 - image.height // 2))
    return np.array(mark) / np.max(mark)


def scribble(rng):
    """A wandering pen, a zigzag or a tangle of loops."""
    kind, count = rng.integers(3), rng.integers(6, 14)
    if kind == 0:
        points = ndimage.zoom(rng.random((count, 2)), (12, 1), order=3)
    elif kind == 1:
        points = rng.random((count, 2))
    else:
        angle = np.cumsum(ndimage.zoom(rng.normal(0.1, 0.25, count), 12, order=1))
        points = np.cumsum([np.cos(angle), np.sin(angle)], 1).T
    points = 20 + 160 * (points - points.min(0)) / np.ptp(points, axis=0) * rng.uniform(0.7, 1, 2)
    image = Image.new("L", (200, 200))
    ImageDraw.Draw(image).line(points.ravel().tolist(), 255, int(rng.uniform(7, 16)), "curve")
    return as_mark(image)


def sign(character, rng):
    """A minus, a point or a comma, where it would stand beside one of MNIST's digits."""
    pen = rng.uniform(22, 30)
    if character == "-":
        start, length = (70, rng.uniform(120, 165)), rng.uniform(70, 140)
        way = (length, length * rng.uniform(-0.15, 0.1))
    elif character == ",":
        start, length = (150, rng.uniform(195, 220)), rng.uniform(30, 50)
        way = (-length * rng.uniform(0.1, 0.6), length)
    else:
        start, way = (140, rng.uniform(205, 240)), rng.uniform(-6, 6, 2)
        pen *= rng.uniform(1, 1.4)
    image = Image.new("L", (280, 280))
    for share in np.linspace(0, 1, 30):
        ImageDraw.Draw(image).circle(tuple(start + share * np.array(way)), pen / 2, 255)
    return np.array(image.reduce(10)) / 255


def letter(font, character, rng):
    """A printed letter, bent and slanted as a hand would."""
    image = Image.new("L", (200, 200))
    ImageDraw.Draw(image).text((100, 100), character, 255, font, "mm")
    y, x = np.indices((200, 200)) + 3 * np.array([clouds(rng, (200, 200), 5) for _ in "yx"])
    x = x + rng.uniform(-0.15, 0.3) * (y - 100)
    return as_mark(Image.fromarray(ndimage.map_coordinates(np.array(image), [y, x], order=1)))
