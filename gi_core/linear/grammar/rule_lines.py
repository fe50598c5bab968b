"""Finding the rules in a hand-in: under a title, numbered, several a line or closed by a mark."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gi_core.errors import InputError
from gi_core.linear.grammar.pasted import blanked, plain_lines
from gi_core.linear.grammar.rules import NAME, NonTerminal

ARROW = re.compile(r"-+>|-?→|⟶|::=")  # in a body these must be quoted; the other arrows may be terminals
_ANY_ARROW = rf"{ARROW.pattern}|=+>|[–—]>|:=|[⇒⟹↦➔➜➝🡪\uf0e0\uf0e8]"
_NUMBER = r"(?:\(?(?:[A-Za-z]*\s?\d+|[ivx]+|[a-z])[.):]|\[\d+\]|\d+\s|[-*•]\s|[A-Z][a-z]*:\s)\s*"
_NEXT_HEAD = rf"(?:[,;.]|\s\s|\t)\s*(?:{_NUMBER})??({NAME.pattern})"
_START = re.compile(
    r"start(?:ing)?(?: symbol| variable)?(?: is |\s*[:=]\s*)(\S+?)\.?$|^(\S+) is the start|^%start (\S+)"
    r"|^\w+ *= *\(\{.*, *([A-Z])\)",
    re.IGNORECASE,
)


_NumberedLine = tuple[int, str]


class RuleLine(NamedTuple):
    """A head, and the text of its alternatives."""

    number: int
    head: NonTerminal
    right: str


def rule_lines(text: str) -> list[RuleLine]:
    """The start's line comes first."""
    lines = _without_braces(list(plain_lines(text)))
    first_arrow = next(filter(None, (re.search(_ANY_ARROW, line) for _, line in lines)), None)
    is_yacc = bool(lines) and not first_arrow and lines[-1][1].endswith(";")
    found, titles = _rules_and_titles(
        _with_colons_joined(lines) if is_yacc else lines, ":" if is_yacc else _ANY_ARROW
    )
    if len(found) > 1 and all(line.right.endswith(f" ({n})") for n, line in enumerate(found, 1)):
        found = [line._replace(right=line.right.rpartition(" ")[0]) for line in found]
    own_arrow = rf"{ARROW.pattern}|{re.escape(first_arrow[0] if first_arrow else ':')}"
    found = [each for line in _without_closing_marks(found) for each in _one_head_each(line, own_arrow)]
    return _start_first(found, titles)


def _without_braces(lines: list[_NumberedLine]) -> list[_NumberedLine]:
    """The rules may be written as a set: `P = {S -> aA, A -> b}`."""
    for at, (number, line) in enumerate(lines if lines and lines[-1][1].rstrip(".").endswith("}") else []):
        if opening := re.match(r"(?:\w+ *[=:] *)?\{(?!.*\}.)", line.rstrip(".")):
            inner = [(number, line[opening.end() :]), *lines[at + 1 :]]
            inner[-1] = inner[-1][0], inner[-1][1].rstrip(".")[:-1]
            if not any(text.count("}") > text.count("{") for _, text in inner):
                return lines[:at] + [(number, text.strip()) for number, text in inner if text.strip()]
    return lines


def _with_colons_joined(lines: list[_NumberedLine]) -> list[_NumberedLine]:
    """In yacc, a head may stand alone on its line."""
    joined = lines[:1]
    for number, line in lines[1:]:
        joined += [(joined[-1][0], joined.pop()[1] + line) if line[0] == ":" else (number, line)]
    return joined


def _rules_and_titles(lines: list[_NumberedLine], arrow: str) -> tuple[list[RuleLine], list[_NumberedLine]]:
    opening = re.compile(rf"(?:{_NUMBER})??({NAME.pattern})\s*(?:{arrow})")
    found: list[RuleLine] = []
    titles: list[_NumberedLine] = []
    for number, line in lines:
        is_open = bool(found) and found[-1].right[-1:] in ("", "|")
        if match := opening.match(line):
            found.append(RuleLine(number, _head(match[1], number), line[match.end() :]))
        elif (is_open and not ARROW.search(line)) or (found and (line[0] == "|" or line in (";", "."))):
            found[-1] = found[-1]._replace(right=f"{found[-1].right} {line}")
        elif found and (match := re.match(arrow, line)):
            found.append(RuleLine(number, found[-1].head, line[match.end() :]))
        elif match := ARROW.search(line):
            _head(line[: match.start()].strip(), number)  # says what is wrong with it
        elif found and not _START.search(line):
            raise _no_arrow(number, line)
        else:
            titles.append((number, line))
    return found, titles


def _head(name: str, number: int) -> NonTerminal:
    try:
        return NonTerminal(name)
    except InputError as error:
        raise InputError(f"Line {number}: {error}") from None


def _no_arrow(number: int, line: str) -> InputError:
    return InputError(f"Line {number} has no arrow: {line[:80]}. Write a rule as S -> aSb | λ.")


def _one_head_each(line: RuleLine, arrow: str) -> Iterator[RuleLine]:
    """`S -> aA, A -> b` is two lines."""
    head, at = line.head, 0
    for match in re.finditer(rf"{_NEXT_HEAD}\s*(?:{arrow})", blanked(line.right)):
        yield RuleLine(line.number, head, line.right[at : match.start()])
        head, at = _head(line.right[match.start(1) : match.end(1)], line.number), match.end()
    yield RuleLine(line.number, head, line.right[at:])


def _closing_mark(lines: list[RuleLine]) -> str | None:
    """The mark after each rule, for which the last may have a full stop. Rules like aSb may lack some."""
    *others, last = [line.right[-1:] for line in lines] or [""]
    is_terse = all(" " not in body.strip() for line in lines for body in line.right.split("|"))
    if not others:
        return last if last in (";", ".") else None
    if len(set(others)) == 1 and (mark := others[0]) in (";", ".", ","):
        return mark if mark == "," or last in (mark, ".") or (is_terse and len(others) > 1) else None
    return "." if is_terse and last == "." else None


def _without_closing_marks(lines: list[RuleLine]) -> list[RuleLine]:
    """Where the mark stands inside a rule too, it is a terminal."""
    if not (mark := _closing_mark(lines)):
        return lines
    closing = {mark, "."}
    opened = [line._replace(right=line.right[:-1]) if line.right[-1:] in closing else line for line in lines]
    between_rules = rf"\.\.\.|{_NEXT_HEAD}\s*(?:{_ANY_ARROW})"
    other = next((line for line in opened if mark in re.sub(between_rules, "", blanked(line.right))), None)
    if other and len(lines) > 1 and all(line.right.endswith(mark) for line in lines):
        raise InputError(
            f"Line {other.number}: the {mark} at the end of each line could close the rule or be a terminal. "
            f"Write '{mark}' for the terminal."
        )
    return lines if other else opened


def _start_first(lines: list[RuleLine], titles: list[_NumberedLine]) -> list[RuleLine]:
    """A title is skipped, unless it names the start."""
    heads = {line.head.name for line in lines}
    for number, title in titles:
        if stated := _START.search(title):
            if (start := stated[stated.lastindex or 0]) not in heads:
                raise InputError(f"Line {number}: the start symbol {start} has no rule.")
            return sorted(lines, key=lambda line: line.head.name != start)
        if not lines or _is_broken_rule(title, heads):
            raise _no_arrow(number, title)
    return lines


def _is_broken_rule(title: str, heads: set[str]) -> bool:
    """`S - aSb` and `Expr = a | b` are, but not `Name: Ann` or `L = {aⁿbⁿ | n ≥ 0}`."""
    match = re.match(rf"(?:{_NUMBER})??({NAME.pattern})(?:\s*[-–—=>:~]+|\s)\s*(.+)", title)
    if not match or re.search(r"\{.*\}|\(.*,.*,.*\)", title):
        return False
    name, rest = match.groups()
    uses_a_head = heads & {*re.findall(r"\w+", rest), *(rest if len(name) == 1 and " " not in rest else "")}
    return "|" in rest or bool(uses_a_head) or (name in {"S", *heads} and len(rest.split()) < 3)
