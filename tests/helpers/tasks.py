"""What workers are sent to do. Each imports this file, so it imports little."""

import os
import signal
import time


def stop_self(name):
    signal.raise_signal(getattr(signal, name))
    return os.getpid()


def call(function, argument):
    return function(argument)


def announce_and_sleep(seconds):
    print("asleep", flush=True)
    time.sleep(seconds)


def run_out_of_memory(*_):
    raise MemoryError
