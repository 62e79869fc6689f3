"""`purenet draw`: serve the drawing pad on this computer alone, until Ctrl-C."""

from __future__ import annotations

import os
import sys
import webbrowser
from argparse import Namespace
from contextlib import suppress

from ..digits import DigitReader, train_reader
from ..files.writing import check_writable, is_stream
from ..views.pad.lessons import TaughtReader, load_reader, origin_of, saved_lessons
from ..views.pad.server import PadServer
from ..views.terminal import Screen

USUAL_PORT = 8642  # always the same, so that an open page finds a restarted server


def run(args: Namespace, screen: Screen) -> None:
    if args.save is not None:
        check_writable(args.save, kind="model")
        if is_stream(args.save):
            raise ValueError("the pad saves after each lesson, so give --save an ordinary file")
    with take_port(args.port) as server:
        reader, name = choose_reader(args, screen)
        reader.net.fast = not args.plain
        server.model = model = TaughtReader(reader, name, args.save, screen)
        url = f"http://127.0.0.1:{server.server_port}/"
        with suppress(KeyboardInterrupt):
            screen.heading(f"Draw at {url} (Ctrl-C stops)")
            # Without a desktop, `webbrowser` would start a text browser in this very terminal.
            has_desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ}
            if screen.live and has_desktop:
                webbrowser.open(url)
            server.serve_forever()
        with server.busy:  # a lesson that has begun is finished, and saved
            if not model.is_saved:
                model.save()
            screen.heading(model.status() + ".")


def take_port(port: int | None) -> PadServer:
    """The port that was asked for; or the usual one, or the next that is free."""
    if port is not None and not 0 <= port <= 65535:
        raise ValueError("--port must be from 1 to 65535, or 0 for any free one")
    for number in range(USUAL_PORT, USUAL_PORT + 20) if port is None else [port]:
        try:
            return PadServer(number)
        except OSError as error:
            reason = error.strerror
    raise ValueError(f"cannot use port {number} ({reason}): choose another with --port")


def choose_reader(args: Namespace, screen: Screen) -> tuple[DigitReader, str]:
    """Go on from the lessons that --save has kept, rather than replace them."""
    reader = None if args.model is None else load_reader(args.model)
    origin = origin_of(reader) if reader else None
    if args.save and (saved := saved_lessons(args.save, origin)):
        screen.say(f"Going on from {args.save}.")
        return saved, os.path.basename(args.save)
    if reader:
        return reader, os.path.basename(args.model)
    screen.say("Training a model for a few seconds. For a better one: train --handwriting")
    return train_reader(handwriting=True, per_class=600, fast=not args.plain), "a quick model"
