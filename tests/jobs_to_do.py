"""Functions for workers, which import them by name."""

import os
import time
from itertools import count

from gi_core.formats.samples.readings import UnclearError
from gi_core.runs.caller import progress_of

held = []


def process_id(*_):
    return os.getpid()


def unique(seconds):
    time.sleep(seconds)
    return os.urandom(8)


def forever(name):
    for turn in count():
        progress_of(name)(1 - 1 / (turn + 1))


def hold(megabytes, seconds=0):
    held.append(b"x" * (megabytes * 10**6))
    time.sleep(seconds)
    return os.getpid()


def hold_a_while(megabytes):
    """From when to when."""
    hold(megabytes)
    began = time.time()
    time.sleep(1.5)
    return began, time.time()


def ask():
    raise UnclearError("Which?", {"Words": "words"})


def die():
    os._exit(1)
