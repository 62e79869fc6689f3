"""`purenet draw`: serve the drawing pad on this computer alone, until Ctrl-C."""

from __future__ import annotations

import os
import sys
import webbrowser
from argparse import Namespace
from contextlib import suppress

from ..digits import DigitReader, train_reader
from ..files import load_model, save_model
from ..files.writing import check_writable
from ..views.pad import PadServer, Pupil
from ..views.terminal import Screen

USUAL_PORT = 8642  # always the same, so that an open page finds a restarted server


def run(args: Namespace, screen: Screen) -> None:
    if args.save is not None:
        check_writable(args.save, kind="model")
    with take_port(args.port) as server:
        reader, name = choose_reader(args, screen)
        server.pupil = Pupil(reader, name, lambda: keep(reader, args.save, screen))
        url = f"http://127.0.0.1:{server.server_port}/"
        with suppress(KeyboardInterrupt):
            screen.heading(f"Draw at {url} (Ctrl-C stops)")
            # Without a desktop, `webbrowser` would start a text browser in this very terminal.
            has_desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ}
            if screen.live and has_desktop:
                webbrowser.open(url)
            server.serve_forever()
        with server.pupil.busy:  # a lesson that has begun is finished, and saved
            screen.heading(server.pupil.lessons() + ".")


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
    """With no MODEL, go on from the lessons that --save has kept, rather than replace them."""
    path = args.model
    if path is None and args.save and os.path.isfile(args.save) and os.path.getsize(args.save):
        path = args.save
        screen.say(f"Going on from {path}.")
    if path is None:
        screen.say("Training a model for a few seconds. For a better one: train --handwriting")
        return train_reader(handwriting=True, per_class=600), "a quick model"
    reader = load_model(path)
    if not isinstance(reader, DigitReader):
        raise ValueError(f"{path} does not read images: make one with train --save MODEL")
    if reader.settings["features"] == "colours":
        raise ValueError(f"{path} reads colour photos: use predict, or train --frame drawing")
    return reader, os.path.basename(path)


def keep(reader: DigitReader, path: str | None, screen: Screen) -> str:
    """Save after each lesson, so that none is lost however the server ends."""
    if path is None:
        return "not kept without --save"
    try:
        save_model(reader, path)
    except (OSError, ValueError) as error:
        screen.say(f"Cannot save, and will try again after the next lesson: {error}")
        return "NOT SAVED: see the terminal"
    return f"saved in {os.path.basename(path)}"
