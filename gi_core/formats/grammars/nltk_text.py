"""NLTK's notation for grammars, in which every terminal is quoted and nothing is escaped."""

import re
from collections.abc import Collection
from itertools import count

from gi_core.errors import InputError
from gi_core.linear import Grammar, NonTerminal, Rule
from gi_core.linear.grammar.rules import NAME, Symbol
from gi_core.linear.grammar.words import is_empty_mark

_NAME = r"[\w/][\w/^<>-]*+"
_TOKEN = rf"""'[^']*'|"[^"]*"|\[[\d.]+(?:[eE][+-]?\d+)?\]|\||{_NAME}(?!['"])"""
_RULE = re.compile(rf"({_NAME})\s+->((?:\s*+(?:{_TOKEN}))*+)")
_START = re.compile(rf"%\s*start\s+({_NAME})")
_QUOTES = "'\""

Production = tuple[str, list[str]]  # a head, and the tokens of one alternative


def read(text: str) -> Grammar | None:
    """A CFG, or a PCFG without its probabilities. None if the text is to be read as a textbook's."""
    lines = [line.strip() for line in text.splitlines()]
    starts = [match[1] for line in lines if (match := _START.fullmatch(line))]
    productions: list[Production] = []
    pending = ""
    for number, line in enumerate(lines, 1):
        if not line or line.startswith("#") or _START.fullmatch(line):
            continue
        line, pending = pending + line, ""
        if line.endswith("\\") and any(lines[number : number + 1]):
            pending = line[:-1] + " "
        elif match := _RULE.fullmatch(line):
            productions.append((match[1], []))
            for token in re.findall(_TOKEN, match[2]):
                if token == "|":
                    productions.append((match[1], []))
                else:
                    productions[-1][1].append(token)
        elif starts or _is_weighted(productions):
            raise InputError(f"Line {number} is not an NLTK rule such as S -> 'a' S 'b': {line[:80]}")
        else:
            return None
    if pending or not (starts or _is_weighted(productions) or _is_plain_nltk(productions)):
        return None
    start = starts[-1] if starts else productions[0][0]
    if all(head != start for head, _ in productions):
        raise InputError(f"The start symbol {start} has no rule.")
    return Grammar(
        Rule(_non_terminal(head), tuple(filter(None, map(_symbol, tokens))))
        for head, tokens in sorted(productions, key=lambda each: each[0] != start)
    )


def _is_weighted(productions: list[Production]) -> bool:
    """Whether the brackets are probabilities, unlike those of S -> [1]."""
    tokens = [token for _, body in productions for token in body]
    weights = [token for token in tokens if token[0] == "["]
    quoted = any(token[0] in _QUOTES for token in tokens)
    return bool(weights) and (quoted or any("." in weight for weight in weights))


def _is_plain_nltk(productions: list[Production]) -> bool:
    """Whether terminals are quoted with no escapes, and every other word is a name."""
    heads = {head for head, _ in productions}
    tokens = {token for _, body in productions for token in body}
    quoted = {token for token in tokens if token[0] in _QUOTES}
    if not quoted or any("\\" in token for token in quoted):
        return False
    return all(_is_name(word, heads) for word in tokens - quoted - heads)


def _is_name(word: str, heads: Collection[str]) -> bool:
    """VP may be a name that has no rule, but AB and Sa are two symbols where A, B and S are heads."""
    parts = re.findall(r"[A-Z]\d*", word)
    runs_on = any(word[:cut] in heads and word[cut:] in heads for cut in range(1, min(len(word), 40)))
    is_whole = not runs_on and any(part not in heads for part in parts)
    return word[0].isupper() and is_whole and not is_empty_mark(word)


def _non_terminal(name: str) -> NonTerminal:
    return NonTerminal(name if NAME.fullmatch(name) else f"<{name}>")


def _symbol(token: str) -> Symbol:
    """What a token stands for; "" for a probability."""
    if token[0] == "[":
        return ""
    return token[1:-1] if token[0] in _QUOTES else _non_terminal(token)


def write(grammar: Grammar) -> bytes:
    """Names that NLTK lacks, such as S' and <expr>, are replaced, and a comment in the file says how."""
    if not grammar.rules:
        raise InputError("The grammar has no rules to write.")
    taken = {name.name for name in grammar.nonterminals}
    free = (f"N{number}" for number in count(1) if f"N{number}" not in taken)
    written: dict[Symbol, str] = {terminal: _quoted(terminal) for terminal in sorted(grammar.alphabet)}
    lines = []
    for name in grammar.nonterminals:
        written[name] = name.name if re.fullmatch(_NAME, name.name) else next(free)
        if written[name] != name.name:
            lines.append(f"# {written[name]} stands for {name}")
    lines.append(f"%start {written[grammar.nonterminals[0]]}")
    lines += [
        " ".join([written[head], "->", *(written[each] for each in body)]) for head, body in grammar.rules
    ]
    return "\n".join([*lines, ""]).encode()


def _quoted(terminal: str) -> str:
    quote = next((quote for quote in _QUOTES if quote not in terminal), None)
    if not quote or not terminal.isprintable():
        cause = "an invisible character" if quote else "both kinds of quote"
        raise InputError(f"NLTK cannot hold the terminal {terminal!r}, which has {cause}.")
    return quote + terminal + quote
