"""Finding the rules in a hand-in: under a title, numbered, in LaTeX, several a line or closed by a mark."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gi_core.errors import InputError
from gi_core.linear.grammar.rules import NAME, NonTerminal
from gi_core.linear.grammar.words import is_empty_mark, tidy

QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|‘[^’]*’|“[^”]*”"""
BARS = "∣│｜"  # look-alikes of |
ARROW = re.compile(r"-+>|-?→|⟶|::=")  # in a body these must be quoted; the other arrows may be terminals
_ANY_ARROW = rf"{ARROW.pattern}|=+>|[–—]>|:=|[⇒⟹↦➔➜➝🡪\uf0e0\uf0e8]"
_NUMBER = r"(?:\(?(?:[A-Za-z]*\s?\d+|[ivx]+|[a-z])[.):]|\[\d+\]|\d+\s|[-*•]\s|[A-Z][a-z]*:\s)\s*"
_NEXT_HEAD = rf"(?:[,;.]|\s\s|\t)\s*(?:{_NUMBER})??({NAME.pattern})"
_QUOTE = rf"""(?<!\w)(?:{QUOTED})|(?<=\w)(?:"[^"]*"|'[^'\s]+')"""  # not the prime of E'
_COMMENT = r"(?<=[^\s|>→=])\s(\s*)(?:#|//|-- )(?=[^|]*$)(?=.*[a-z]{3})"
_START = re.compile(
    r"start(?:ing)?(?: symbol| variable)?(?: is |\s*[:=]\s*)(\S+?)\.?$|^(\S+) is the start|^%start (\S+)"
    r"|^\w+ *= *\(\{.*, *([A-Z])\)",
    re.IGNORECASE,
)

_IS_LATEX = re.compile(r"\\(?:to|mid|(?:long)?[rR]ightarrow)(?![a-z])")
_LATEX = {
    r"\\(?:begin|end)\{\w+\*?\}(?:\{[lcr]+\})?|\\[][()]|(?<!\\)[$&]|(?<!\\)%.*|\\item": "",
    r"^\{\\displaystyle(.*)\}$": r"\1",
    r"\^\{?\\prime\}?": "'",
    r"\\times": "×",
    r"\\(?:text\w*|math\w+)\{([^{}]*)\}": r"\1",
    r"\\(?:to|(?:[lL]ong)?[rR]ightarrow)(?![a-z])": "→",
    r"\\(?:mid|vert)(?![a-z])|\\\|": "|",
    r"\\(?:(?:var)?epsilon|[lL]ambda)(?![a-z])": "λ",
    r"\\[lc]?dots": "…",
    r"\\langle\s*(.*?)\s*\\rangle": r"<\1>",
    r"_\{(\w+)\}": r"_\1",
    r"\\q?quad|\\[,;:! ]|~": " ",
    r"\\([{}#$%&_])": r"\1",
}


class RuleLine(NamedTuple):
    """A head, and the text of its alternatives."""

    number: int
    head: NonTerminal
    right: str


def rule_lines(text: str) -> list[RuleLine]:
    """The start's line comes first."""
    text = re.sub(f"[{BARS}]", "|", re.sub(r" {50,}", "  ", tidy(text))).replace("⟨", "<").replace("⟩", ">")
    text = re.sub(r"(?<=[A-Z])(?<!‘.)[’′]", "'", text)
    if braced := re.search(r"(?ms)^ *(?:\w+ *[=:] *)?\{(?!\\)([^{}]*)\}[\s.]*\Z", text):  # P = {…}
        text = text[: braced.start()] + braced[1] if re.search(_ANY_ARROW, braced[1]) else text
    is_yacc = (
        not re.search(_ANY_ARROW, text) and text.rstrip("% \n").endswith(";") and not _IS_LATEX.search(text)
    )
    arrow = ":" if is_yacc else _ANY_ARROW
    text = re.sub(r"\n( *:)", r"\1\n", text) if is_yacc else text  # a head alone on its line
    opening = re.compile(rf"(?:{_NUMBER})??({NAME.pattern})\s*(?:{arrow})")
    titles: list[tuple[int, str]] = []
    found: list[RuleLine] = []
    for number, line in _lines(text):
        if match := opening.match(line):
            found.append(RuleLine(number, _head(match[1], number), line[match.end() :]))
        elif found and (line[0] == "|" or line in ";." or found[-1].right[-1:] in "|"):
            found[-1] = found[-1]._replace(right=f"{found[-1].right} {line}")
        elif found and (match := re.match(arrow, line)):
            found.append(RuleLine(number, found[-1].head, line[match.end() :]))
        elif match := ARROW.search(line):
            _head(line[: match.start()].strip(), number)
        elif found and not _START.search(line):
            raise _no_arrow(number, line)
        else:
            titles.append((number, line))
    if len(found) > 1 and all(line.right.endswith(f" ({n})") for n, line in enumerate(found, 1)):
        found = [line._replace(right=line.right.rpartition(" ")[0]) for line in found]
    own = re.search(arrow, text)
    arrow = rf"{ARROW.pattern}|{re.escape(own[0])}" if own else arrow
    found = [each for line in _without_closing_marks(found) for each in _one_head_each(line, arrow)]
    return _start_first(found, titles)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that hold something, without comments and LaTeX."""
    is_latex = _IS_LATEX.search(_blanked(text))
    for number, line in enumerate(text.splitlines(), 1):
        for part in _from_latex(line, number) if is_latex else [line]:
            if (part := _without_comments(part).strip()) and not part.startswith(
                ("#", "//", "```", "%%", "%t")
            ):
                yield number, part


def _without_comments(line: str) -> str:
    """# and // may be terminals too. They start a comment after two spaces, or in a rule with no words."""
    if block := re.search(r"/\* .* \*/", _blanked(line)):
        line = line[: block.start()] + line[block.end() :]
    if not (comment := re.search(_COMMENT, _blanked(line))):
        return line
    has_words = any(
        not is_empty_mark(word)
        for word in re.findall(r"\b[a-z]{2,}\b", line[: comment.start()])
        if len(set(word)) > 2
    )
    return line[: comment.start()] if comment[1] or not has_words else line


def _from_latex(line: str, number: int) -> Iterator[str]:
    for part in line.split("\\\\"):
        for pattern, plain in _LATEX.items():
            part = re.sub(pattern, plain, part)
        if "→" in part and (command := re.search(r"\\[a-zA-Z]+", part)):
            raise InputError(f"Line {number}: the LaTeX command {command[0]} is not known. Type its symbol.")
        yield part


def _blanked(text: str) -> str:
    """The text with all that is quoted hidden, and everything else in its place."""
    return re.sub(_QUOTE, lambda quoted: "'" * len(quoted[0]), text)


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
    for match in re.finditer(rf"{_NEXT_HEAD}\s*(?:{arrow})", _blanked(line.right)):
        yield RuleLine(line.number, head, line.right[at : match.start()])
        head, at = _head(line.right[match.start(1) : match.end(1)], line.number), match.end()
    yield RuleLine(line.number, head, line.right[at:])


def _without_closing_marks(lines: list[RuleLine]) -> list[RuleLine]:
    """A mark that ends every line is no terminal, nor is the full stop after a list of rules."""
    ends = [line.right[-1:] for line in lines]
    is_terse = all(" " not in body.strip() for line in lines for body in line.right.split("|"))
    if is_terse and ends[-1:] == ["."] and ends[0] not in ";,":
        ends = ["."] * len(ends)
    if not lines or (mark := ends[0]) not in (";", ".", ",") or set(ends[:-1]) - {mark}:
        return lines
    if len(lines) == 1 if mark == "," else ends[-1] not in (mark, ".") and not (is_terse and len(lines) > 2):
        return lines
    closing = {mark, "."}
    opened = [line._replace(right=line.right[:-1]) if line.right[-1:] in closing else line for line in lines]
    between_rules = rf"\.\.\.|{_NEXT_HEAD}\s*(?:{_ANY_ARROW})"
    other = next((line for line in opened if mark in re.sub(between_rules, "", _blanked(line.right))), None)
    if other and len(lines) > 1 and all(line.right.endswith(mark) for line in lines):
        raise InputError(
            f"Line {other.number}: the {mark} at the end of each line could close the rule or be a terminal. "
            f"Write '{mark}' for the terminal."
        )
    return lines if other else opened


def _start_first(lines: list[RuleLine], titles: list[tuple[int, str]]) -> list[RuleLine]:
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
