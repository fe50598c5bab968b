"""The workers of a server, and whose jobs each of them runs.

Quick jobs share a few workers. A visitor keeps to one, which remembers what their jobs have in common. Where
a job takes long or much memory, its visitor gets that worker to themselves, and a new one takes its place.
So the others go on, the job can be stopped at no cost to them, and its memory returns when its visitor goes.
Where large jobs do not fit in memory together, the later ones are put off.
"""

import io
import math
import os
import pickle
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from threading import Condition, Event, RLock, Thread
from typing import Any

import psutil
from cachetools import LRUCache

from gi_core.runs.jobs.worker import (
    LOOK_SECONDS,
    ROOMY_BYTES,
    Headway,
    OutOfMemoryError,
    Reply,
    StoppedError,
    Worker,
)

MOST_SECONDS = 300
QUICK_SECONDS = 0.5
UNWANTED_SECONDS = 1  # a job that nobody has waited for this long is stopped; a rerun takes less
MOST_SHARED = min(4, max(2, (os.cpu_count() or 1) // 2))
MOST_OWNED = 6
LARGE_BYTES = 150_000_000  # of a worker: twice what it starts with
FULL_BYTES = 1_200_000_000  # of the server and all its workers: past this, large jobs go one at a time
KEPT_BYTES = 64_000_000  # of replies, for everyone


@dataclass(eq=False)
class Job:
    key: bytes
    call: Callable[[], object]
    visitor: str  # who asked first
    waiters: dict[str, float] = field(default_factory=dict)  # when each last looked
    began: float | None = None
    headway: Headway | None = None
    done: Event = field(default_factory=Event)
    reply: Reply | None = None  # none if it was dropped

    def is_wanted(self) -> bool:
        return time.monotonic() - max(self.waiters.copy().values(), default=0) < UNWANTED_SECONDS


@dataclass(eq=False)
class _Lane:
    """A worker, and the jobs that wait for it. The first of them is running."""

    worker: Worker
    changed: Condition
    jobs: deque[Job] = field(default_factory=deque)
    is_ready: bool = False
    owner: str | None = None
    used: float = 0  # when it last finished a job


class _UnwantedError(Exception):
    pass


class _CrowdedError(Exception):
    pass


class Pool:
    """Each worker starts with `prepare`."""

    def __init__(self, prepare: Callable[[], object] = int) -> None:
        self._prepare, self._lock = prepare, RLock()
        self._replies: LRUCache[bytes, Reply] = LRUCache(KEPT_BYTES, _size)
        self._jobs: dict[bytes, Job] = {}
        self._lanes: list[_Lane] = []
        self._seats: dict[str, _Lane] = {}
        self._put_off: deque[Job] = deque()
        self._is_stopped = False

    def start(self) -> None:
        """A shared worker for each visitor, up to the limit, and one before anybody comes."""
        with self._lock:
            sharing = sum(lane.owner is None for lane in self._seats.values())
            while not self._is_stopped and len(self._shared()) < min(max(sharing, 1), MOST_SHARED):
                self._lanes.append(lane := _Lane(Worker(self._prepare), Condition(self._lock)))
                Thread(target=self._serve, args=(lane,), daemon=True).start()

    def stop(self) -> None:
        """For good. A visitor who still waits is not answered."""
        with self._lock:
            self._is_stopped = True
            for job in self._jobs.values():
                job.waiters.clear()
            while self._lanes:
                self._lanes.pop().changed.notify()

    def result(self, visitor: str, call: partial[Any], waiting: Callable[[Job], None]) -> Any:
        """What the call returns or raises. Equal calls are run once, however many visitors ask.

        `waiting` is called again and again meanwhile. If it raises an error, the job stops soon after.
        """
        key = _key_of(call)
        while not isinstance(job := self._asked(visitor, key, call), Reply):
            while not job.done.wait(2 * LOOK_SECONDS):
                waiting(job)
                job.waiters[visitor] = time.monotonic()
            if job.reply:
                return job.reply.result()
        return job.result()

    def has_result(self, call: partial[Any]) -> bool:
        return _key_of(call) in self._replies

    def cancel(self, visitor: str) -> None:
        with self._lock:
            for job in self._jobs.values():
                job.waiters.pop(visitor, None)

    def leave(self, visitor: str) -> None:
        with self._lock:
            self.cancel(visitor)
            if lane := self._seats.pop(visitor, None):
                lane.changed.notify()

    def _asked(self, visitor: str, key: bytes, call: partial[Any]) -> Job | Reply:
        with self._lock:
            if reply := self._replies.get(key):
                return reply
            self.cancel(visitor)  # a visitor waits for one thing at a time
            job = self._jobs.get(key) or Job(key, call, visitor)
            job.waiters[visitor] = time.monotonic()
            if key not in self._jobs:
                self._jobs[key] = job
                self._queue(job)
            return job

    def _shared(self) -> list[_Lane]:
        return [lane for lane in self._lanes if lane.owner is None]

    def _queue(self, job: Job) -> None:
        lane = self._seats.get(job.visitor)
        if lane not in self._lanes or lane.owner not in (None, job.visitor):
            self.start()
            seated = list(self._seats.values())
            lane = min(self._shared(), key=lambda each: (not each.is_ready, seated.count(each)))
            if job.visitor in job.waiters:
                self._seats[job.visitor] = lane
            self.start()
        lane.jobs.append(job)
        lane.changed.notify()

    def _serve(self, lane: _Lane) -> None:
        lane.is_ready = lane.worker.wait_until_ready()
        while job := self._next(lane):
            was_fit = not lane.is_ready or 0 < lane.worker.memory() <= ROOMY_BYTES
            try:
                self._finish(lane, job, self._run(lane, job) if job.is_wanted() else None)
            except (StoppedError, _UnwantedError) as error:
                reply = Reply(error=error) if isinstance(error, StoppedError) else None
                with self._lock:
                    if was_fit or not isinstance(error, OutOfMemoryError):  # or else another worker tries
                        self._finish(lane, job, reply)
                    self._close(lane)
            except _CrowdedError:
                with self._lock:
                    job.began, job.headway = None, None
                    self._put_off.append(lane.jobs.popleft())
                    self._close(lane)
            self._take_up()
        lane.worker.end()

    def _take_up(self) -> None:
        with self._lock:
            if self._put_off and not self._large_jobs():
                self._pass_on([self._put_off.popleft()])

    def _large_jobs(self) -> list[Job]:
        """Those that are running, from the earliest."""
        lanes = [each for each in self._lanes if each.jobs and each.worker.memory() > LARGE_BYTES]
        return sorted((each.jobs[0] for each in lanes), key=lambda job: job.began or math.inf)

    def _is_full(self) -> bool:
        workers = sum(each.worker.memory() for each in self._lanes)
        return psutil.Process().memory_info().rss + workers > FULL_BYTES

    def _next(self, lane: _Lane) -> Job | None:
        """None once the lane is closed."""
        with self._lock:
            while lane in self._lanes and not lane.jobs:
                if lane.owner and self._seats.get(lane.owner) is not lane:
                    self._close(lane)
                else:
                    lane.changed.wait()
            return lane.jobs[0] if lane in self._lanes else None

    def _run(self, lane: _Lane, job: Job) -> Reply:
        job.began, job.headway = (began := time.monotonic()), None

        def watch(headway: Headway | None) -> None:
            job.headway = headway
            if time.monotonic() - began > QUICK_SECONDS:
                self._hand_over(lane, job.visitor)
                if not job.is_wanted():
                    raise _UnwantedError
            if lane.worker.memory() > LARGE_BYTES:
                with self._lock:
                    self._make_room(lane)
                    if self._is_full() and job in self._large_jobs()[1:]:
                        raise _CrowdedError

        reply = lane.worker.run(job.call, MOST_SECONDS, watch)
        if lane.owner or lane.worker.memory() > ROOMY_BYTES:
            self._hand_over(lane, job.visitor)
            self._make_room(lane)
        return reply

    def _finish(self, lane: _Lane, job: Job, reply: Reply | None) -> None:
        with self._lock:
            is_certain = reply and not reply.fault and not isinstance(reply.error, StoppedError)
            if reply and is_certain and _size(reply) <= KEPT_BYTES:
                self._replies[job.key] = reply
            del self._jobs[job.key]
            lane.jobs.popleft()
            lane.used, job.reply = time.monotonic(), reply
            job.done.set()

    def _hand_over(self, lane: _Lane, visitor: str) -> None:
        """Past the limit it stays shared, and the others wait for their turn."""
        with self._lock:
            if lane in self._shared() and self._make_room(lane):
                lane.owner, (running, *waiting) = visitor, lane.jobs
                lane.jobs = deque([running])
                lane.worker.give_way()
                self._pass_on(waiting)

    def _make_room(self, lane: _Lane) -> bool:
        """Closes the owned lanes that have been idle longest. Whether there is then room for this one."""
        with self._lock:
            others = [each for each in self._lanes if each.owner and each is not lane]
            for idle in sorted((each for each in others if not each.jobs), key=lambda each: each.used):
                if len(others) >= MOST_OWNED or self._is_full():
                    others.remove(idle)
                    self._close(idle)
            return len(others) < MOST_OWNED

    def _close(self, lane: _Lane) -> None:
        if lane in self._lanes:
            self._lanes.remove(lane)
            lane.changed.notify()
            self._pass_on(list(lane.jobs))

    def _pass_on(self, jobs: list[Job]) -> None:
        for job in jobs:
            job.began = None
            self._queue(job)
        self.start()


def _size(reply: Reply) -> int:
    return len(reply.pickled) + 500


class _KeyPickler(pickle.Pickler):
    def persistent_id(self, value: object) -> object:
        return getattr(value, "identity", None)


def _key_of(call: partial[Any]) -> bytes:
    """A digest, so that no visitor's file is kept for its sake."""
    pickler = _KeyPickler(written := io.BytesIO())
    pickler.fast = True  # equal values are then written alike, whether or not they are one object
    pickler.dump(call)
    return sha256(written.getbuffer()).digest()
