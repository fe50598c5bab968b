"""A long job shows its progress, holds up nobody, and stops when it is no longer wanted."""

import time
from contextlib import suppress
from random import Random

import psutil
from acts import choose, click, download, go_to, sentence, serious_faults, upload
from playwright.sync_api import expect

from benchmarks import harness
from gi_core.runs.description import Learn, SampleInput
from gi_core.runs.saving import read_work, write_work
from gi_core.runs.work import Work


def start_a_long_job(page, seed):
    """Random labels have no brief grammar, so the search spends its whole budget."""
    rng = Random(seed)
    words = list({"".join(rng.choices("abc", k=rng.randint(4, 16))): 0 for _ in range(4000)})
    run = Learn(SampleInput("\n".join(words[::2]), "\n".join(words[1::2])), learner="search", effort=16)
    work = write_work(Work().with_run("learn/own", run).showing("learn/own"))
    click(page, "Keep")
    page.locator("input[type=file]").last.set_input_files({"name": "w.json", "mimeType": "", "buffer": work})
    expect(page.locator(".st-key-job")).to_contain_text("Learning: ", timeout=30_000)


def processor_share(address):
    """Of the server and its workers, over half a second."""

    def seconds():
        used = {}
        for process in harness.processes_of(address):
            with suppress(psutil.NoSuchProcess):
                used[process.pid] = sum(process.cpu_times()[:2])
        return used

    before = seconds()
    time.sleep(0.5)
    return sum(used - before.get(pid, 0) for pid, used in seconds().items()) / 0.5


def test_a_job_is_cancelled_and_tried_again_and_stops_when_its_input_changes(visit, app):
    start_a_long_job(page := visit("learn"), seed=1)
    assert serious_faults(page, ".st-key-job") == []
    page.get_by_role("button", name="Keep").click()
    assert read_work(download(page, "Save all my work"))[0].run("learn/own").effort == 16
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_test_id("stAlert")).to_contain_text("Cancelled")
    time.sleep(2)
    assert processor_share(app) < 0.1
    click(page, "Keep")
    upload(page, "Open saved work", {"run.html": b"<p>"})  # a cancel does not keep a file from being read
    expect(page.get_by_test_id("stAlert").last).to_contain_text("is an export")
    click(page, "Keep")
    page.get_by_role("button", name="Edit sample").click()
    page.get_by_role("button", name="Learn", exact=True).click()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".st-key-job")).to_contain_text("Learning: ")
    choose(page, "Example", "Palindromes around c")
    expect(sentence(page)).to_be_visible()
    expect(page.get_by_role("button", name="Cancel")).to_have_count(0)
    time.sleep(2)
    assert processor_share(app) < 0.1


def test_others_go_on_beside_a_job_which_stops_when_its_visitor_leaves(visit, app, browser):
    start_a_long_job(leaver := harness.visit(browser, f"{app}/learn"), seed=2)
    go_to(page := visit("learn"), "Debug")
    expect(sentence(page)).to_be_visible()
    expect(leaver.get_by_role("button", name="Cancel")).to_be_visible()
    assert processor_share(app) > 0.1
    leaver.close()
    time.sleep(2)
    assert processor_share(app) < 0.1
