import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise

import psutil
import pytest
from jobs_to_do import ask, die, forever, hold, hold_a_while, process_id, unique

from gi_core.formats import File
from gi_core.formats.samples.readings import UnclearError
from gi_core.runs.jobs import pool as pools
from gi_core.runs.jobs import worker
from gi_core.runs.jobs.worker import StoppedError, each_within


@pytest.fixture
def run():
    def result(visitor, function, *arguments, waiting=lambda job: None):
        return pool.result(visitor, partial(function, *arguments), waiting)

    result.pool = pool = pools.Pool()
    yield result
    pool.stop()


def ends(pid):
    deadline = time.monotonic() + 20
    while psutil.pid_exists(pid) and time.monotonic() < deadline:
        time.sleep(0.02)
    return not psutil.pid_exists(pid)


def test_equal_calls_are_run_once_and_errors_arrive_whole(run):
    with ThreadPoolExecutor(8) as threads:
        assert len(set(threads.map(lambda visitor: run(visitor, unique, 0.1), "abcdefgh"))) == 1
    assert run("a", len, (File("f", b"1"),)) == 1
    assert run.pool.has_result(partial(len, (File("f", b"1"),)))
    assert not run.pool.has_result(partial(len, (File("f", b"2"),)))
    with pytest.raises(UnclearError, match="Which") as raised:
        run("a", ask)
    assert raised.value.readings == {"Words": "words"}
    with pytest.raises(RuntimeError, match="ValueError"):
        run("a", int, "one")


def test_a_long_job_lets_others_by_and_stops_when_nobody_waits(run):
    pid, seen = run("slow", process_id), []

    def let_others_by(job):
        if job.headway:
            seen.append((job.headway.title, run("quick", process_id, 1)))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run("slow", forever, "Counting", waiting=let_others_by)
    assert seen[0][0] == "Counting" and seen[0][1] != pid
    assert ends(pid)


def test_memory_returns_when_its_visitor_leaves(run, monkeypatch):
    monkeypatch.setattr(pools, "ROOMY_BYTES", 150 * 10**6)
    pid = run("heavy", hold, 150)
    assert run("heavy", process_id) == pid != run("light", process_id, 1)
    run.pool.leave("heavy")
    assert ends(pid)


def test_large_jobs_that_do_not_fit_together_go_one_at_a_time(run, monkeypatch):
    monkeypatch.setattr(pools, "FULL_BYTES", 300 * 10**6)
    with ThreadPoolExecutor(3) as threads:
        spans = sorted(threads.map(lambda n: run(str(n), hold_a_while, 200 + n), range(3)))
    assert all(earlier[1] < later[0] + 0.5 for earlier, later in pairwise(spans))


def test_a_job_past_its_budget_is_stopped_and_the_next_one_runs(run, monkeypatch):
    monkeypatch.setattr(worker, "MOST_BYTES", 300 * 10**6)
    monkeypatch.setattr(pools, "ROOMY_BYTES", 150 * 10**6)
    assert run("a", hold, 150) != run("a", hold, 151, 0.2)  # it fits only in a fresh worker
    with pytest.raises(StoppedError, match=r"more than 0\.3 GB"):
        run("a", hold, 400, 60)
    with pytest.raises(StoppedError, match="lack of memory"):
        run("a", die)
    monkeypatch.setattr(pools, "MOST_SECONDS", 0.3)
    with pytest.raises(StoppedError, match=r"more than 0\.3 seconds"):
        run("a", forever, "")
    monkeypatch.undo()
    assert run("a", abs, -1) == 1


def test_a_file_named_like_a_module_is_not_run(tmp_path, monkeypatch):
    for name in "pickle", "loky", "multiprocessing":
        (tmp_path / f"{name}.py").write_text("open('ran', 'w')")
    monkeypatch.chdir(tmp_path)
    assert list(each_within(60, abs, [-1, -2])) == [1, 2]
    assert not (tmp_path / "ran").exists()
