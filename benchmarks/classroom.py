"""A class at one server on loopback: python -m benchmarks.classroom

Visitors speak Streamlit's websocket protocol, so the time that a browser takes to draw is not included.
On each page all thirty arrive at once: first at its example, then each with a link to input of their own.
"""

import asyncio
import gc
import re
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from itertools import count
from random import Random
from statistics import median

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks import baseline
from benchmarks.harness import megabytes, plain_app, serve
from benchmarks.report import row, titles
from gi_core.runs.description import Agglomerate, Debug, Description, Learn, SampleInput, Teach
from gi_core.runs.saving import write_link
from gi_core.runs.work import Work

VISITORS, ROUNDS = 30, 3
PLAIN = "one_line"  # the page of an app that does nothing
TEXT = "she sells sea shells by the sea shore; the shells she sells are sea shells for sure; "
# Each visitor's input holds a signature, by which a mix-up would show.
OWN: dict[str, Callable[[str], tuple[str, Description]]] = {
    "": lambda own: ("teach/empty", Teach("empty", (("ha", True), ("haha", True), (own, False)))),
    "learn": lambda own: ("learn/own", Learn(SampleInput(f"c\naca\nbcb\nabcba\n{own}", "a\nab\nacb"))),
    "debug": lambda own: ("debug/typed", Debug(f"S -> aSb | ab | {own}", "S -> aSb | λ")),
    "hml": lambda own: ("agglomerate/own", Agglomerate(text=own + 3 * TEXT)),
}
SIGNATURE = re.compile(rb"q(\d+)q")
_numbers = count()


def link_to(page: str, name: str, run: Description) -> str:
    link = write_link(Work().with_run(name, run).showing(name), page)
    assert link
    return f"s={link}"


async def open_page(socket: ClientConnection, page: str, query: str = "", signature: bytes = b"") -> float:
    """The seconds until the page is whole."""
    request, began, has_player = BackMsg(), time.perf_counter(), False
    request.rerun_script.page_name, request.rerun_script.query_string = page, query
    await socket.send(request.SerializeToString())
    while True:
        data = await socket.recv(decode=False)
        message = ForwardMsg.FromString(data)
        element = message.delta.new_element
        if element.HasField("exception") or element.alert.format == Alert.ERROR:
            sys.exit(f"A visitor was shown {element}")
        if element.HasField("bidi_component") and element.bidi_component.component_name == "gi_player":
            has_player = True
            if set(SIGNATURE.findall(element.bidi_component.json.encode())) - {signature}:
                sys.exit("A visitor was sent the input of another.")
        if (
            message.HasField("script_finished")
            and message.script_finished != message.FINISHED_EARLY_FOR_RERUN
        ):
            return (
                time.perf_counter() - began
                if has_player or page in ("lessons", PLAIN)
                else sys.exit("No player came.")
            )


def _connected(address: str) -> connect:
    stream = address.replace("http", "ws") + "/_stcore/stream"
    return connect(stream, proxy=None, max_size=None, close_timeout=0.05, compression=None)


async def at_once(address: str, page: str, own: bool, visitors: int) -> Sequence[float]:
    numbers = [next(_numbers) for _ in range(visitors)]
    queries = [link_to(page, *OWN[page](f"q{number}q")) if own else "" for number in numbers]
    async with AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(_connected(address)) for _ in numbers]
        await asyncio.sleep(0.2)
        return await asyncio.gather(
            *(open_page(s, page, q, b"%d" % n) for s, q, n in zip(sockets, queries, numbers, strict=True))
        )


async def median_wait(address: str, page: str, own: bool, visitors: int, rounds: int) -> float:
    return median([wait for _ in range(rounds) for wait in await at_once(address, page, own, visitors)])


async def stay_busy(address: str) -> None:
    """Random labels have no brief grammar, so the search spends its whole budget on them."""
    for seed in count():
        rng = Random(seed)
        words = list({"".join(rng.choices("abc", k=rng.randint(4, 16))): 0 for _ in range(300)})
        run = Learn(SampleInput("\n".join(words[::2]), "\n".join(words[1::2])), learner="search", effort=16)
        async with _connected(address) as socket:
            await open_page(socket, "learn", link_to("learn", "learn/own", run))


async def measure(address: str) -> None:
    for page, own in [*((page, False) for page in [*OWN, "lessons"]), *((page, True) for page in OWN)]:
        await at_once(address, page, own, 4)
        await asyncio.sleep(1.5)  # any new worker has started
        alone = await median_wait(address, page, own, 1, 7)
        together = await median_wait(address, page, own, VISITORS, ROUNDS)
        heavy = asyncio.create_task(stay_busy(address))
        await asyncio.sleep(2)
        beside = await median_wait(address, page, own, VISITORS, ROUNDS)
        memory = megabytes(address)
        if not heavy.cancel():
            await heavy
        row(
            f"/{page}, {'own input' if own else 'example'}",
            round(1000 * alone),
            *(cell for wait in (together, beside) for cell in (round(1000 * wait), f"{wait / alone:.1f}×")),
            memory,
        )


async def measure_plain(address: str) -> None:
    await at_once(address, PLAIN, False, 4)
    alone = await median_wait(address, PLAIN, False, 1, 7)
    together = await median_wait(address, PLAIN, False, VISITORS, ROUNDS)
    times = round(1000 * alone), round(1000 * together), f"{together / alone:.1f}×"
    row("A one-line app", *times, "", "", megabytes(address))


if __name__ == "__main__":
    gc.disable()
    titles("Page", "One visitor, ms", "30, ms", "Ratio", "30 beside a heavy job, ms", "Ratio", "Memory, MB")
    with baseline.script() as script, serve(plain_app(script)) as served:
        asyncio.run(measure_plain(served))
    with serve() as served:
        asyncio.run(measure(served))
