"""A worker: a fresh Python at the other end of a pipe, which calls what it is sent.

`ProcessPoolExecutor` would not do. It cannot send a task to a chosen worker, so no worker could
keep a network; it cannot end one that is busy; and it hangs if one dies in mid-answer.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from multiprocessing.connection import wait
from types import ModuleType
from typing import Any

SPAWN = multiprocessing.get_context("spawn")  # a fork would inherit all the data
STARTING = threading.Lock()
STOPS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGBREAK", "SIGTERM", "SIGHUP")]
THE_DATAS_FAULT = (ValueError, OverflowError, OSError)  # raised as they would be without workers
REMEDY = "try again with 1 worker"


class Worker:
    """A call is a function and its arguments. Any part that is the very object that the last call
    had in its place, such as a model, is not sent again."""

    def __init__(self) -> None:
        self.pipe, theirs = SPAWN.Pipe()
        self.process = SPAWN.Process(target=serve, args=(theirs,), daemon=True)
        self.last: dict[int, Any] = {}
        with theirs, STARTING, nothing_inherited():
            self.process.start()

    def send(self, *call: Any) -> None:
        changes = {i: part for i, part in enumerate(call) if self.last.get(i, self) is not part}
        self.last = dict(enumerate(call))
        with suppress(ConnectionError):  # it has died, and `receive` will say so
            self.pipe.send((len(call), changes))

    def receive(self) -> Any:
        try:
            result, error = self.pipe.recv()
        except (EOFError, OSError):
            self.close()
            raise ChildProcessError(
                f"a worker process died (exit code {self.process.exitcode}), "
                f"perhaps for lack of memory: {REMEDY}"
            ) from None
        if error:
            raise error
        return result

    def close(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class Queue:
    """Calls, each of which goes to the next worker that is free."""

    def __init__(self, workers: list[Worker], calls: list[tuple[Any, ...]]) -> None:
        self.count, self.waiting = len(calls), enumerate(calls)
        self.busy: dict[Any, tuple[Worker, int]] = {}  # by its pipe, with its call's number
        for worker in workers:
            self.employ(worker)

    def employ(self, worker: Worker) -> None:
        for number, call in islice(self.waiting, 1):
            self.busy[worker.pipe] = worker, number
            worker.send(*call)

    def results(self) -> Iterator[Any]:
        done: dict[int, Any] = {}
        for wanted in range(self.count):
            while wanted not in done:
                worker, number = self.busy.pop(wait(self.busy)[0])
                done[number] = worker.receive()
                self.employ(worker)
            yield done.pop(wanted)


@contextmanager
def nothing_inherited() -> Iterator[None]:
    """A process that starts in here does not run the caller's script again, as it otherwise would;
    nor does Ctrl-C reach it while it is still importing."""
    with ExitStack() as undo:
        undo.callback(sys.modules.__setitem__, "__main__", sys.modules["__main__"])
        sys.modules["__main__"] = ModuleType("__main__")
        if threading.current_thread() is threading.main_thread():
            undo.callback(
                signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN)
            )
        yield


def serve(pipe: Any) -> None:
    """A worker's whole life. A terminal signals every process, but stopping is up to the parent."""
    for stop in STOPS:
        signal.signal(stop, signal.SIG_IGN)
    threading.Thread(target=die_with_parent, daemon=True).start()
    call: dict[int, Any] = {}
    with suppress(EOFError, OSError):  # the parent has gone
        pipe.send((None, None))
        while True:
            try:
                length, changes = pipe.recv()
                call.update(changes)
                pipe.send((call[0](*[call[i] for i in range(1, length)]), None))
            except THE_DATAS_FAULT as error:
                pipe.send((None, error))
            except Exception as error:
                message = f"a worker process failed with {error!r}: {REMEDY}"
                pipe.send((None, ChildProcessError(message)))


def die_with_parent() -> None:
    parent: Any = multiprocessing.parent_process()
    parent.join()
    os._exit(1)
