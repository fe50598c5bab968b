"""Work on strangers' input, in a process of its own that is stopped when one item takes too much.

`multiprocessing` would start the app's own script again, so a plain subprocess is used.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any, TypeVar

MOST_BYTES = 2 << 30  # of memory, where the system can limit it

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Stopped:
    cause: str


def each_within(seconds: float, function: Callable[[T], U], items: Sequence[T]) -> Iterator[U | Stopped]:
    """The result for each item, in order. One process serves them all, until one has to be stopped."""
    done = 0
    while done < len(items):
        for result in _until_stopped(seconds, function, items[done:]):
            done += 1
            yield result


def _until_stopped(seconds: float, function: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
    paths = [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH")]
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(filter(None, paths)),
        "OPENBLAS_NUM_THREADS": "1",
    }
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
    results: SimpleQueue[Any] = SimpleQueue()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as process:
        assert process.stdin and process.stdout
        listener = Thread(target=_listen, args=(process.stdout, results), daemon=True)
        try:
            pickle.dump((function, items), process.stdin)
            process.stdin.close()
            listener.start()
            if isinstance(results.get(), Stopped):
                raise RuntimeError("The process that marks did not start.")
            for _ in items:
                try:
                    result = results.get(timeout=seconds)
                except Empty:
                    result = Stopped(f"took more than {seconds:g} seconds")
                yield result
                if isinstance(result, Stopped):
                    return
        finally:
            process.kill()
            if listener.is_alive():
                listener.join()


def _listen(stream: IO[bytes], results: SimpleQueue[Any]) -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            results.put(pickle.load(stream))
    results.put(Stopped("was ended by the system"))


def serve() -> None:
    """The other process. It first says that it is ready, so that its start counts against no item."""

    def send(result: object) -> None:
        sys.stdout.buffer.write(pickle.dumps(result))
        sys.stdout.buffer.flush()

    with suppress(KeyboardInterrupt, BrokenPipeError):
        function, items = pickle.load(sys.stdin.buffer)
        if sys.platform == "linux":
            import resource

            with suppress(ValueError):  # a lower limit is set already
                resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
        send("ready")
        for item in items:
            try:
                result = function(item)
            except (MemoryError, RecursionError):
                result = Stopped("took too much memory")
            except Exception as error:
                result = Stopped(f"met a fault in gi-explorer ({type(error).__name__})")
            send(result)
