"""Regular expressions as trees, which stay short as they are built, and their text for Python's `re`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from gi_core.linear.grammar.sets import SHORTEST_RANGE, runs

LONGEST_UNIT = 20  # parts of a stretch that may get a count
SHORT_UNIT = 12  # characters: such a stretch reads better written twice than with {2}


@dataclass(frozen=True)
class OneOf:
    """Any one of these terminals."""

    symbols: frozenset[str]

    @cached_property
    def text(self) -> str:
        return "|".join(self.options)

    @cached_property
    def options(self) -> list[str]:
        letters = {symbol for symbol in self.symbols if len(symbol) == 1}
        words = ["".join(map(_escaped, word)) for word in sorted(self.symbols - letters)]
        if len(letters) < 2:
            return [*map(_escaped, letters), *words]
        pieces = (
            f"{run[0]}-{run[-1]}"
            if len(run) >= SHORTEST_RANGE
            else "".join(_escaped(s, r"\[]^-") for s in run)
            for run in runs(letters)
        )
        return [f"[{''.join(pieces)}]", *words]


@dataclass(frozen=True)
class Concatenation:
    """One part after another. With none, it is λ."""

    parts: tuple[Pattern, ...]

    @cached_property
    def text(self) -> str:
        return "".join(f"({part.text})" if _has_bars(part) else part.text for part in self.parts)


@dataclass(frozen=True)
class Alternation:
    options: frozenset[Pattern]

    @cached_property
    def text(self) -> str:
        return "|".join(sorted(option.text for option in self.options))


@dataclass(frozen=True)
class Repeat:
    unit: Pattern
    least: int = 0
    most: int | None = None

    @cached_property
    def text(self) -> str:
        unit, least, most = self.unit, self.least, self.most
        is_atom = isinstance(unit, OneOf) and all(len(symbol) == 1 for symbol in unit.symbols)
        if is_atom and least == most and len(unit.text) * least <= len(unit.text) + len("{2}"):
            return unit.text * least
        signs = {(0, None): "*", (1, None): "+", (0, 1): "?", (least, least): f"{{{least}}}"}
        sign = signs.get((least, most), f"{{{least},{most or ''}}}")
        return f"{unit.text}{sign}" if is_atom else f"({unit.text}){sign}"


Pattern = OneOf | Concatenation | Alternation | Repeat
EMPTY = Concatenation(())


def _has_bars(pattern: Pattern) -> bool:
    return isinstance(pattern, Alternation) or (isinstance(pattern, OneOf) and len(pattern.options) > 1)


def _escaped(letter: str, special: str = r"\.^$*+?{}[]|()") -> str:
    if letter in special:
        return f"\\{letter}"
    return letter if letter.isprintable() else ascii(letter)[1:-1]


def _parts(pattern: Pattern) -> tuple[Pattern, ...]:
    return pattern.parts if isinstance(pattern, Concatenation) else (pattern,)


def concatenation(*patterns: Pattern) -> Pattern:
    parts = tuple(part for pattern in patterns for part in _parts(pattern))
    return parts[0] if len(parts) == 1 else Concatenation(parts)


def alternation(patterns: Iterable[Pattern]) -> Pattern:
    """Any of the patterns, with what several start or end in written once."""
    options = {each for p in patterns for each in (p.options if isinstance(p, Alternation) else [p])}
    for end in 0, -1:
        options = _factored(options, end)
    if sets := {option for option in options if isinstance(option, OneOf)}:
        options = options - sets | {OneOf(frozenset().union(*(each.symbols for each in sets)))}
    return options.pop() if len(options) == 1 else Alternation(frozenset(options))


def _factored(options: set[Pattern], end: int) -> set[Pattern]:
    """`ab|ac` is `a(b|c)` for the `end` 0, and `ac|bc` is `(a|b)c` for −1."""
    sharing: defaultdict[Pattern, list[Pattern]] = defaultdict(list)
    for option in options:
        sharing[(_parts(option) or (EMPTY,))[end]].append(option)
    factored = set()
    for shared, group in sharing.items():
        if len(group) == 1:
            factored.update(group)
        elif end == 0:
            factored.add(
                concatenation(shared, alternation(concatenation(*_parts(option)[1:]) for option in group))
            )
        else:
            factored.add(
                concatenation(alternation(concatenation(*_parts(option)[:-1]) for option in group), shared)
            )
    return factored


def reverse(pattern: Pattern) -> Pattern:
    """The pattern of the same words, with their symbols in the opposite order."""
    match pattern:
        case Concatenation(parts):
            return Concatenation(tuple(map(reverse, reversed(parts))))
        case Alternation(options):
            return Alternation(frozenset(map(reverse, options)))
        case Repeat(unit, least, most):
            return Repeat(reverse(unit), least, most)
    return pattern


def write_pattern(pattern: Pattern) -> str:
    """
    >>> digit = OneOf(frozenset("0123456789"))
    >>> write_pattern(concatenation(digit, digit, alternation([EMPTY, digit])))
    '[0-9]{2,3}'
    """
    return re.sub("^ | $", "[ ]", _counted(pattern).text) or "()"  # a file would lose a space at an end


def _counted(pattern: Pattern) -> Pattern:
    """The same pattern, with ?, + and counts wherever they fit."""
    match pattern:
        case Concatenation(parts):
            counted = map(_counted, _with_whole_words(parts))
            return concatenation(*_with_stretches_counted(_with_neighbours_counted(counted)))
        case Alternation(options) if EMPTY in options:
            return _optional(_counted(alternation(options - {EMPTY})))
        case Alternation(options):
            return Alternation(frozenset(map(_counted, options)))
        case Repeat(unit, least, most):
            return Repeat(_counted(unit), least, most)
    return pattern


def _with_whole_words(parts: Iterable[Pattern]) -> list[Pattern]:
    """`(GET|PUT)` reads better than `(GE|PU)T`."""
    done: list[Pattern] = []
    for part in parts:
        if done and isinstance(last := done[-1], Alternation) and all(map(_is_a_word, [part, *last.options])):
            done[-1] = Alternation(frozenset(concatenation(option, part) for option in last.options))
        else:
            done.append(part)
    return done


def _is_a_word(pattern: Pattern) -> bool:
    return pattern.text.isalpha()


def _optional(pattern: Pattern) -> Pattern:
    if isinstance(pattern, Repeat) and pattern.least <= 1:
        return Repeat(pattern.unit, 0, pattern.most)
    return Repeat(pattern, 0, 1)


def _with_neighbours_counted(parts: Iterable[Pattern]) -> list[Pattern]:
    """`aa?` is `a{1,2}`, and `ab(ab)*` is `(ab)+`."""
    done: list[Pattern] = []
    for part in parts:
        done.append(part)
        while any(_join_at(done, length) for length in range(1, min(len(done), LONGEST_UNIT))):
            pass
    return done


def _join_at(parts: list[Pattern], length: int) -> bool:
    """Make one of the last `length` + 1 parts, if the first or the last of them repeats the others."""
    last = parts[-length - 1 :]
    for one, other in (last[0], concatenation(*last[1:])), (last[-1], concatenation(*last[:-1])):
        a, b = (each if isinstance(each, Repeat) else Repeat(each, 1, 1) for each in (one, other))
        if a.unit == b.unit:
            most = None if a.most is None or b.most is None else a.most + b.most
            parts[-length - 1 :] = [Repeat(a.unit, a.least + b.least, most)]
            return True
    return False


def _with_stretches_counted(parts: Sequence[Pattern]) -> list[Pattern]:
    """A stretch of parts that comes several times running is written once, where that reads better."""
    done: list[Pattern] = []
    end = len(parts)
    while end:
        length, part = 1, parts[end - 1]
        for size in range(2, min(end // 2, LONGEST_UNIT) + 1):
            unit, times = Concatenation(tuple(parts[end - size : end])), 1
            while (start := end - size * (times + 1)) >= 0 and tuple(
                parts[start : start + size]
            ) == unit.parts:
                times += 1
            if (times - 1) * len(unit.text) > SHORT_UNIT and size * times > length:
                length, part = size * times, Repeat(unit, times, times)
        done.append(part)
        end -= length
    return done[::-1]
