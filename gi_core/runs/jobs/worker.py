"""A process that runs one function after another, within a budget of time and memory."""

import os
import pickle
import signal
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import current_process
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, NamedTuple, TypeVar

import psutil
from loky.backend import get_context

from gi_core.errors import InputError
from gi_core.runs.caller import calling, forget_older

MOST_BYTES = 1_500_000_000
ROOMY_BYTES = 300_000_000  # past this, a worker remembers only its last results
LOOK_SECONDS = 0.05  # between two looks at a running function
# With a safe path, a file named like a module, in a folder of hand-ins, is not run in the module's place.
_ENVIRONMENT = {"PYTHONSAFEPATH": "1", "OPENBLAS_NUM_THREADS": "1"}

T = TypeVar("T")


class StoppedError(InputError):
    """The function was stopped, and its worker with it. The message goes on from “It”."""


class OutOfMemoryError(StoppedError):
    def __init__(self, cause: str = "needed more memory than there is for it") -> None:
        super().__init__(cause)


class Headway(NamedTuple):
    """What a function last said of its progress."""

    title: str
    share: float


class Reply(NamedTuple):
    """What a function returned or raised. A `fault` is the traceback of an error that is no `InputError`."""

    pickled: bytes = pickle.dumps(None)
    error: InputError | None = None
    fault: str = ""

    def result(self) -> Any:
        """A fresh copy each time, since several visitors may share a reply."""
        if self.fault:
            raise RuntimeError(self.fault)
        if self.error:
            raise pickle.loads(pickle.dumps(self.error))
        return pickle.loads(self.pickled)


class Worker:
    """It starts with `prepare`, which counts against no budget, and ends when this process does."""

    def __init__(self, prepare: Callable[[], object] = int) -> None:
        self._pipe, theirs = (context := get_context("loky")).Pipe()
        self._child = context.Process(target=_serve, args=(theirs, prepare), daemon=True)
        with _environment():
            self._child.start()
        theirs.close()
        self._process, self._is_ready = psutil.Process(self._child.pid), False

    def wait_until_ready(self) -> bool:
        """False if it failed to start."""
        with suppress(EOFError, OSError):
            self._is_ready = self._is_ready or self._pipe.recv()
        return self._is_ready

    def run(
        self,
        call: Callable[[], object],
        seconds: float,
        watch: Callable[[Headway | None], None] = lambda _: None,
    ) -> Reply:
        """`watch` is called again and again while the function runs. To stop that, it raises an error."""
        try:
            self.wait_until_ready()
            self._pipe.send(call)
            return self._reply(seconds, watch)
        except BaseException as error:
            self.end()
            if isinstance(error, EOFError | OSError):
                raise OutOfMemoryError("was ended by the system, most likely for lack of memory") from None
            raise

    def _reply(self, seconds: float, watch: Callable[[Headway | None], None]) -> Reply:
        deadline, headway = time.monotonic() + seconds, None
        while True:
            message = self._pipe.recv() if self._pipe.poll(LOOK_SECONDS) else headway
            if isinstance(message, Reply):
                if isinstance(message.error, StoppedError):
                    raise message.error
                return message
            if time.monotonic() > deadline:
                raise StoppedError(f"took more than {seconds:g} seconds")
            if self.memory() > MOST_BYTES:
                raise OutOfMemoryError(f"needed more than {MOST_BYTES / 10**9:g} GB of memory")
            watch(headway := message)

    def memory(self) -> int:
        with suppress(psutil.Error):
            return self._process.memory_info().rss
        return 0

    def give_way(self) -> None:
        """From now on, other processes get the processor first."""
        with suppress(psutil.Error):
            self._process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", self._process.nice() + 5))

    def end(self) -> None:
        """Any processes that it has started end too."""
        with suppress(psutil.Error):
            for process in self._process, *self._process.children(recursive=True):
                process.kill()
        self._child.join()
        self._pipe.close()


def each_within(seconds: float, function: Callable[[T], Any], items: Iterable[T]) -> Iterator[Any]:
    """The result for each item, or its `StoppedError`. One worker serves them all, until it is stopped."""
    worker = None
    try:
        for item in items:
            worker = worker or Worker(partial(id, function))  # which imports what the function needs
            try:
                reply = worker.run(partial(function, item), seconds)
            except StoppedError as error:
                worker = None
                yield error
                continue
            cause = reply.fault.rstrip().rpartition("\n")[2].partition(":")[0]
            yield StoppedError(f"met a fault in gi-explorer ({cause})") if cause else reply.result()
    finally:
        if worker:
            worker.end()


_starting = Lock()


@contextmanager
def _environment() -> Iterator[None]:
    """loky's own helper processes take no environment but ours."""
    with _starting:
        added = _ENVIRONMENT.keys() - os.environ.keys()
        os.environ.update({name: _ENVIRONMENT[name] for name in added})
        try:
            yield
        finally:
            for name in added:
                del os.environ[name]


def _serve(pipe: Connection, prepare: Callable[[], object]) -> None:
    """The worker's own side."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the process that started it
    current_process().daemon = False  # so that marking can start a worker of its own
    calls: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(pipe, calls), daemon=True).start()
    told = 0.0

    def tell(title: str, share: float) -> None:
        nonlocal told
        if time.monotonic() - told > LOOK_SECONDS:
            told = time.monotonic()
            pipe.send(Headway(title, share))

    prepare()
    with suppress(OSError), calling(tell):
        pipe.send(True)
        while True:
            pipe.send(_reply_of(calls.get))
            if psutil.Process().memory_info().rss > ROOMY_BYTES:
                forget_older()


def _listen(pipe: Connection, calls: SimpleQueue[bytes]) -> None:
    """Also while a function runs, so that no worker outlives a server that was killed."""
    with suppress(EOFError, OSError, MemoryError):
        while True:
            calls.put(pipe.recv_bytes())
    os._exit(0)


def _reply_of(next_call: Callable[[], bytes]) -> Reply:
    try:
        return Reply(pickle.dumps(pickle.loads(next_call())()))
    except InputError as error:
        return Reply(error=error)
    except (MemoryError, RecursionError):
        return Reply(error=OutOfMemoryError())
    except Exception:
        return Reply(fault=traceback.format_exc())
