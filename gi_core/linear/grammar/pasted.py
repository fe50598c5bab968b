"""From a pasted grammar to plain lines: without LaTeX, comments, or the look-alikes of our signs."""

import re
from collections.abc import Iterator

from gi_core.errors import InputError
from gi_core.linear.grammar.words import BARS, is_empty_mark, tidy

QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|‘[^’]*’|“[^”]*”"""
_QUOTE = rf"""(?<!\w)(?:{QUOTED})|(?<=\w)(?:"[^"]*"|'[^'\s]+')"""  # not the prime of E'
_COMMENT = r"(?<=[^\s|>→=])\s(\s*)(?:#|//|-- )(?=[^|]*$)(?=.*[a-z]{3})"
_SKIPPED = "#", "//", "```", "%%", "%t"  # comments, a Markdown fence, and yacc's declarations

_IS_LATEX = re.compile(r"\\(?:to|mid|(?:long)?[rR]ightarrow)(?![a-z])")
_TYPEWRITER = re.compile(r"\\texttt\{([A-Z]|(?:[^{}\\]*\\symbol\{\d{2,3}\})+[^{}\\]*)\}")
_LATEX = {
    r"\\(?:begin|end)\{\w+\*?\}(?:\{[lcr]+\})?|\\[][()]|(?<!\\)[$&]|(?<!\\)%.*|\\item": "",
    r"^\{\\displaystyle(.*)\}$": r"\1",
    r"\^\{?\\prime\}?": "'",
    r"\\times": "×",
    r"\\(?:text\w*|math\w+)\{([^{}]*)\}": r"\1",
    r"\\(?:to|(?:[lL]ong)?[rR]ightarrow)(?![a-z])": "→",
    r"\{\\mid\}|\\(?:mid|vert)(?![a-z])|\\\|": "|",
    r"\\(?:(?:var)?epsilon|[lL]ambda)(?![a-z])": "λ",
    r"\\[lc]?dots": "…",
    r"\\langle\s*(.*?)\s*\\rangle": r"<\1>",
    r"_\{(\w+)\}": r"_\1",
    r"\\q?quad|\\[,;:! ]|~": " ",
    r"\\([{}#$%&_])": r"\1",
}


def plain_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that hold something, with their numbers."""
    text = re.sub(f"[{BARS}]", "|", tidy(text)).replace("⟨", "<").replace("⟩", ">")
    text = re.sub(r"(?<=[A-Z])(?<!‘.)[’′]", "'", text)  # E’ is E'
    text = re.sub(r" {50,}", "  ", text)  # the patterns would take quadratic time on these
    is_latex = _IS_LATEX.search(blanked(text))
    has_italics = r"\textit{" in text
    for number, line in enumerate(text.splitlines(), 1):
        for part in _from_latex(line, number, has_italics) if is_latex else [line]:
            part = _without_comments(part).strip()
            if part and not part.startswith(_SKIPPED):
                yield number, part


def _without_comments(line: str) -> str:
    """# and // may be terminals too. They start a comment after two spaces, or in a rule with no words."""
    if block := re.search(r"/\* .* \*/", blanked(line)):
        line = line[: block.start()] + line[block.end() :]
    if not (comment := re.search(_COMMENT, blanked(line))):
        return line
    has_words = any(
        not is_empty_mark(word)
        for word in re.findall(r"\b[a-z]{2,}\b", line[: comment.start()])
        if len(set(word)) > 2
    )
    return line[: comment.start()] if comment[1] or not has_words else line


def _from_latex(line: str, number: int, has_italics: bool) -> Iterator[str]:
    """Beside names in italics, a capital or a character's number in typewriter type is a terminal."""

    def as_terminal(found: re.Match[str]) -> str:
        letters = re.sub(r"\\symbol\{(\d+)\}", lambda n: "'" if n[1] == "13" else chr(int(n[1])), found[1])
        terminal = "|" if letters == "'|'" else letters
        return "'" + "".join(f"\\u{ord(letter):04x}" for letter in terminal) + "'"

    for part in line.split("\\\\"):
        if has_italics:
            part = _TYPEWRITER.sub(as_terminal, part)
        for pattern, plain in _LATEX.items():
            part = re.sub(pattern, plain, part)
        if "→" in part and (command := re.search(r"\\(?!u[0-9a-f]{4})[a-zA-Z]+", part)):
            raise InputError(f"Line {number}: the LaTeX command {command[0]} is not known. Type its symbol.")
        yield part


def blanked(text: str) -> str:
    """The text with all that is quoted hidden, and everything else in its place."""
    return re.sub(_QUOTE, lambda quoted: "'" * len(quoted[0]), text)
