"""`purenet draw`: serve the drawing pad on this computer alone, until Ctrl-C."""

from __future__ import annotations

import os
import sys
import webbrowser
from argparse import Namespace
from contextlib import suppress

from ..digits import DigitReader
from ..files import load_model
from ..views.pad import make_server
from ..views.terminal import Screen
from .arguments import parse_arguments
from .image_job import ImageJob
from .progress import Progress


def run(args: Namespace, screen: Screen) -> None:
    if not 0 <= args.port <= 65535:
        raise ValueError("--port must be from 1 to 65535")
    reader = load_model(args.model) if args.model else train_reader(screen)
    if not isinstance(reader, DigitReader):
        raise ValueError(f"{args.model} does not read images: make one with train --save MODEL")
    try:
        server = make_server(reader, reader.about.get("test_accuracy"), args.port)
    except OSError as error:
        raise ValueError(f"cannot use port {args.port} ({error.strerror}): leave --port out")
    with server, suppress(KeyboardInterrupt):
        url = f"http://127.0.0.1:{server.server_address[1]}/"
        screen.heading(f"Draw at {url} (Ctrl-C stops)")
        # Without a desktop, `webbrowser` would start a text browser in this very terminal.
        has_desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
        if screen.live and has_desktop:
            webbrowser.open(url)
        server.serve_forever()


def train_reader(screen: Screen) -> DigitReader:
    screen.say("Training a quick model. For a better one: train --handwriting --save MODEL")
    job = ImageJob(parse_arguments(["train"]), Screen(None))
    job.train(Progress(screen))
    job.model.about["test_accuracy"] = job.test()["accuracy"]
    return job.model
