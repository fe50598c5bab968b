"""Everyday kinds of string, for learning from positives alone. `TUNING` may guide changes to the search."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from random import Random
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

TESTS = 300  # fresh members, and as many near misses
SOLVED = 0.95
HEX = digits + "abcdef"

Draw = Callable[[Random], str]


class Task(NamedTuple):
    lines: list[str]
    members: list[str]
    near_misses: list[str]

    def is_solved_by(self, accepts: Callable[[str], bool]) -> bool:
        accepted, let_through = sum(map(accepts, self.members)), sum(map(accepts, self.near_misses))
        return min(accepted, TESTS - let_through) >= SOLVED * TESTS


@dataclass(frozen=True)
class Family:
    """`draw` gives a member. A string is clearly no member unless it is the `outline` inside `pairs`.

    The outline is wider than the family, so a string such as 2021-02-30 is not held against a learner.
    """

    draw: Draw
    outline: str
    pairs: tuple[tuple[str, str], ...] = ()
    of_words: bool = False

    def may_hold(self, text: str) -> bool:
        insides = (
            text[len(left) : -len(right)]
            for left, right in self.pairs
            if text.startswith(left) and text.removeprefix(left).endswith(right)
        )
        return bool(re.fullmatch(self.outline, text)) or any(map(self.may_hold, insides))

    def task(self, draws: int, seed: int) -> Task:
        rng = Random(f"{draws} {seed}")
        lines, members = ([self.draw(rng) for _ in range(count)] for count in (draws, TESTS))
        split, gap = (str.split, " ") if self.of_words else (list, "")
        seen = [symbol for line in lines for symbol in split(line)]
        near_misses: list[str] = []
        while len(near_misses) < TESTS:
            text = gap.join(mistyped(split(self.draw(rng)), seen, rng))
            if text == text.strip() and not self.may_hold(text):  # nobody sees a space at an end
                near_misses.append(text)
        return Task(lines, members, near_misses)


def mistyped(symbols: list[str], seen: Sequence[str], rng: Random) -> list[str]:
    """One slip: a symbol added, replaced, lost or swapped with the next, or a stretch lost or doubled."""
    start, end = sorted(rng.sample(range(len(symbols) + 1), 2))
    stranger = [rng.choice(seen)]
    slips = [
        (0, stranger),
        (1, stranger),
        (1, []),
        (2, symbols[start : start + 2][::-1]),
        (end - start, []),
        (0, symbols[start:end]),
    ]
    removed, added = rng.choice(slips)
    return symbols[:start] + added + symbols[start + removed :]


def joined(*parts: str | Draw) -> Draw:
    return lambda rng: "".join(part if isinstance(part, str) else part(rng) for part in parts)


def one_of(*parts: str | Draw) -> Draw:
    return lambda rng: joined(rng.choice(parts))(rng)


def letters(alphabet: str, fewest: int, most: int | None = None) -> Draw:
    return lambda rng: "".join(rng.choices(alphabet, k=rng.randint(fewest, most or fewest)))


def number(least: int, most: int, width: int = 0) -> Draw:
    return lambda rng: str(rng.randint(least, most)).zfill(width)


def several(part: Draw, gap: str, fewest: int, most: int | None = None) -> Draw:
    return lambda rng: gap.join(part(rng) for _ in range(rng.randint(fewest, most or fewest)))


def a_day(rng: Random) -> date:
    return date.fromordinal(date(2000, 1, 1).toordinal() + rng.randint(0, 9000))


def nesting(core: Draw, outline: str, pairs: Mapping[str, str], deepest: int) -> Family:
    def draw(rng: Random) -> str:
        text = core(rng)
        for left in rng.choices(list(pairs), k=rng.randint(0, deepest)):
            text = left + text + pairs[left]
        return text

    return Family(draw, outline, tuple(pairs.items()))


TUNING = {
    "ISO date": Family(lambda rng: str(a_day(rng)), r"\d{4}-\d{2}-\d{2}"),
    "Time of day": Family(joined(number(0, 23, 2), ":", number(0, 59, 2)), r"\d{2}:\d{2}"),
    "Number plate": Family(joined(letters(ascii_uppercase, 3), "-", letters(digits, 3)), r"[A-Z]{3}-\d{3}"),
    "IP address": Family(several(number(0, 255), ".", 4), r"(\d+\.){3}\d+"),
    "E-mail address": Family(
        joined(letters(ascii_lowercase, 3, 8), "@", one_of("example.com", "example.org", "test.net")),
        r"[a-z]*@[a-z]+\.[a-z]+",
    ),
    "Decimal": Family(
        joined(one_of("", "-"), number(0, 9999), one_of("", joined(".", number(0, 99)))), r"-?\d+(\.\d+)?"
    ),
    "Colour": Family(joined("#", letters(HEX, 6)), r"#[a-z\d]{6}"),
    "Request": Family(
        joined(one_of("GET", "PUT"), ":/", one_of("users", "orders"), "/", number(1, 99_999)),
        r"(GET|PUT):/(orders|users)/\d+",
    ),
    "Hairpin": nesting(joined("-"), "-", {"A": "U", "C": "G", "G": "C", "U": "A"}, deepest=8),
    "Tags": nesting(
        letters(ascii_lowercase, 1, 6), "[a-z]*", {"<b>": "</b>", "<i>": "</i>", "<p>": "</p>"}, deepest=4
    ),
    "Bracketed number": nesting(number(0, 999), r"\d*", {"(": ")"}, deepest=4),
    "Calls": nesting(one_of("x", "y"), "x|y", dict.fromkeys(["f(", "g(", "sin("], ")"), deepest=4),
}
