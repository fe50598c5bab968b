"""A class at one server on loopback: python -m benchmarks.classroom

Visitors speak Streamlit's websocket protocol. In each round all send a new sample of their own to /learn at
the same moment. The time that a browser would take to draw the answer is not included.
"""

import asyncio
import random
import re
import sys
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from statistics import median

import psutil
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness import serve
from benchmarks.report import row, titles

SERVER = (sys.executable, "-m", "gi_core", "--network", "127.0.0.1", "--no-browser", "--port")
VISITORS, ROUNDS, SECONDS = 30, 6, 55
MOST_GROWTH = 1.05  # of memory, over the second half of the rounds
KEYS = {
    "learner": "learn-palindromes-learner",
    "effort": "learn-palindromes-effort",
    "positive": "learn-palindromes-sample-positive",
    "negative": "learn-palindromes-sample-negative",
}
SIGNATURE = re.compile(rb"v(\d+)r(\d+)v")


class Fault(Exception):
    """The app showed an error, or somebody else's input."""


@dataclass
class Visitor:
    number: int
    socket: ClientConnection
    turn: int = 0
    ids: dict[str, str] = field(default_factory=dict)
    values: dict[str, str] = field(default_factory=dict)

    async def ask(self, **values: str) -> bytes:
        """Set widgets by their names in `KEYS`, and give what the players are then sent."""
        self.values |= values
        request = BackMsg()
        request.rerun_script.page_name = "learn"
        for key, value in self.values.items():
            widget = self.ids[KEYS[key]]
            request.rerun_script.widget_states.widgets.add(id=widget, string_value=value)
        await self.socket.send(request.SerializeToString())
        played = b""
        while True:
            data = await self.socket.recv(decode=False)
            if others := {int(number) for number, _ in SIGNATURE.findall(data)} - {self.number}:
                raise Fault(f"Visitor {self.number} was sent the input of {others}.")
            message = ForwardMsg.FromString(data)
            element = message.delta.new_element
            kind = element.WhichOneof("type")
            if kind == "exception" or element.alert.format == Alert.ERROR:
                raise Fault(f"Visitor {self.number} was shown {element}")
            if kind in ("text_area", "selectbox"):
                widget = getattr(element, kind).id
                self.ids[widget.split("-", 2)[2].partition("--")[0]] = widget
            if kind == "bidi_component":
                played += data
            if (
                message.HasField("script_finished")
                and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                return played

    async def learn(self) -> float:
        """The seconds that a sample takes which nobody has sent before."""
        self.turn += 1
        signature, began = f"v{self.number}r{self.turn}v", time.perf_counter()
        played = await self.ask(
            positive="\n".join(["c", "aca", "bcb", "abcba", signature]),
            negative="a\nab\nacb",
        )
        if signature.encode() not in played:
            raise Fault(f"Visitor {self.number} did not get a run on their own sample.")
        return time.perf_counter() - began

    async def search_noise(self) -> None:
        """Random labels have no brief grammar, so the search spends its whole budget."""
        draw = random.Random(0)
        words = sorted({"".join(draw.choices("abc", k=draw.randint(4, 16))) for _ in range(2000)})
        draw.shuffle(words)
        await self.ask(
            effort="16×",
            positive="\n".join(words[::2]),
            negative="\n".join(words[1::2]),
        )


async def in_turn(visitor: Visitor) -> list[float]:
    return [await visitor.learn() for _ in range(5)]


async def at_once(visitors: Sequence[Visitor]) -> list[float]:
    return await asyncio.gather(*(visitor.learn() for visitor in visitors))


async def measure(url: str, server: psutil.Process, seconds: float) -> None:
    async with asyncio.timeout(seconds), AsyncExitStack() as stack:
        stream = url.replace("http", "ws") + "/_stcore/stream"
        sockets = [
            await stack.enter_async_context(connect(stream, proxy=None, max_size=None, close_timeout=0.05))
            for _ in range(VISITORS + 1)
        ]
        heavy, *visitors = (Visitor(number, socket) for number, socket in enumerate(sockets))
        await heavy.ask()
        await heavy.ask(learner="Search both ways")
        await asyncio.gather(*(visitor.ask() for visitor in visitors))
        alone = await in_turn(visitors[0])

        def report(name: str, waits: list[float]) -> int:
            memory = server.memory_info().rss
            ratios = (f"{wait / median(alone):.1f}" for wait in (median(waits), max(waits)))
            row(name, f"{median(waits):.2f}", *ratios, memory // 10**6)
            return memory

        titles(
            "Visitors", "Median wait, s", "Median ÷ one visitor's", "Longest ÷ one visitor's", "Memory, MB"
        )
        report("1", alone)
        memory = [report(f"{VISITORS}, round {n + 1}", await at_once(visitors)) for n in range(ROUNDS)]
        job = asyncio.create_task(heavy.search_noise())
        await asyncio.sleep(1)
        report("1, beside a heavy job", await in_turn(visitors[0]))
        report(f"{VISITORS}, beside a heavy job", await at_once(visitors))
        if not job.cancel():
            await job
            raise Fault("The heavy job ended before the others had been served.")
        if memory[-1] > MOST_GROWTH * memory[ROUNDS // 2 - 1]:
            raise Fault("Memory does not level off.")
        print(f"\n{sum(visitor.turn for visitor in visitors)} samples, with no error and no mix-up.")


def main() -> None:
    deadline = time.monotonic() + SECONDS
    with serve(SERVER) as url:
        (server,) = psutil.Process().children()
        try:
            asyncio.run(measure(url, server, deadline - time.monotonic()))
        except TimeoutError:
            sys.exit(f"The class was not served within {SECONDS} s.")
        except Fault as fault:
            sys.exit(str(fault))


if __name__ == "__main__":
    main()
