"""Grammars in textbook notation, `S -> aSb | λ`, read and written. docs/formats.md has the rules."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress

from gi_core.errors import InputError, located
from gi_core.linear.grammar.pasted import QUOTED, blanked
from gi_core.linear.grammar.reach import productive
from gi_core.linear.grammar.rule_lines import ARROW, RuleLine, rule_lines
from gi_core.linear.grammar.rules import BNF_NAME, CAPITALS, NonTerminal, Rule, Symbol
from gi_core.linear.grammar.sets import Group, SymbolSet, grouped, write_set
from gi_core.linear.grammar.spacing import QUOTES, Alternative, Chunk, settle_spacing
from gi_core.linear.grammar.typed_sets import BRACKETS, TypedSet, expanded, read_set
from gi_core.linear.grammar.words import is_empty_mark, needs_spaces, quote, unquote

_TOKEN = re.compile(rf"{QUOTED}|{ARROW.pattern}|.")
_NEVER_TERMINALS = {"λ", "ε", "ϵ", "epsilon", "lambda"}  # unless they are quoted
_OTHER_BAR = re.compile(r"/| or ")
_DOTS = ("…", "...", "..", "⋯")
_RANGE = re.compile(r"(?:^|(?<=\|)) *(?:(\w) ?(?:\.\.+|…) ?(\w)|([01])-(9)|(a)-(z)|(A)-(Z)) *(?=\||$)")


def read_rules(text: str, sets: bool = True) -> list[Rule]:
    """A / or an "or" stands for | between bodies like aSb, or where the start would else derive nothing."""
    lines = rule_lines(text)
    rights = re.sub(QUOTED, "", "\n".join(line.right for line in lines))
    if "|" in rights or not _OTHER_BAR.search(rights):
        return _rules(lines, sets)
    bodies = re.split(r" / | or |\n", rights)
    is_terse = all(re.fullmatch(r"\w*", body.strip()) for body in bodies) and re.search(
        r"\b[a-z0-9]+[A-Z]", rights
    )
    if not is_terse:
        with suppress(InputError):
            if lines[0].head in productive(rules := _rules(lines, sets)):
                return rules
    return _rules([line._replace(right=_OTHER_BAR.sub("|", line.right)) for line in lines], sets)


def _rules(lines: Sequence[RuleLine], sets: bool) -> list[Rule]:
    lines = [
        line._replace(right=_RANGE.sub(_as_alternatives, line.right.replace(". . .", "…"))) for line in lines
    ]
    names = {line.head.name for line in lines}
    names |= _bnf_names(lines, names)
    lengths = sorted(set(map(len, names)), reverse=True)
    found = _sets_in(lines, names) if sets else {}
    alternatives = [
        Alternative(line.number, line.head, _checked(chunks, line.number, names, found))
        for line in lines
        for chunks in _with_ranges(_scan(line, names, lengths, found), line.number)
    ]
    bodies, names = settle_spacing(alternatives, names)
    if not all(name[0] == "[" for name in names):  # beside [λ] and [a], capitals are terminals
        names |= CAPITALS
    return expanded(
        [
            (alternative.head, [found.get(token) or _symbol(token, names) for token in body])
            for alternative, body in zip(alternatives, bodies, strict=True)
        ]
    )


def _sets_in(lines: Sequence[RuleLine], names: Collection[str]) -> dict[str, TypedSet]:
    """Each set by its text."""
    sets = {}
    for line in lines:
        with located(f"Line {line.number}: "):
            for opening in re.finditer(r"\[", blanked(line.right)):
                match = BRACKETS.match(line.right, opening.start())
                if match and match[0] not in names and (members := read_set(match[0], names)):
                    sets[match[0]] = members
    return sets


def _as_alternatives(found: re.Match[str]) -> str:
    return " | … | ".join(filter(None, found.groups()))


def _bnf_names(lines: Sequence[RuleLine], heads: Collection[str]) -> set[str]:
    """Where heads are written <so>, all such names are non-terminals, but for tags that are closed."""
    if not any(head[0] == "<" for head in heads):
        return set()
    text = re.sub(QUOTED, " ", " ".join(line.right for line in lines))
    found = re.findall(rf"(?=<[^\W\d][\w -]*>){BNF_NAME}", text)
    return {name for name in found if f"</{name[1:]}" not in text and not is_empty_mark(name)}


def _scan(
    line: RuleLine, names: Collection[str], lengths: list[int], sets: Collection[str]
) -> list[list[Chunk]]:
    """Cut a right-hand side into alternatives, chunks and tokens: names, sets, quoted text or characters."""
    alternatives: list[list[Chunk]] = [[[]]]
    at = 0
    while match := _TOKEN.match(line.right, at):
        token = next((text for n in lengths if (text := line.right[at : at + n]) in names), match[0])
        if token == "[" and (brackets := BRACKETS.match(line.right, at)) and brackets[0] in sets:
            token = brackets[0]
        at += len(token)
        if token in QUOTES:
            raise InputError(f"Line {line.number}: a quote ({token}) is opened and never closed.")
        if ARROW.fullmatch(token):
            raise InputError(
                f"Line {line.number} has a second arrow. Give each rule a line, or quote the terminal."
            )
        if token == "|":
            alternatives.append([[]])
        elif token.isspace():
            alternatives[-1].append([])
        else:
            alternatives[-1][-1].append(token)
    opened = [sum(chunk.count("(") - chunk.count(")") for chunk in chunks) for chunks in alternatives]
    if 1 in opened and -1 in opened[opened.index(1) :] and re.search(r"\(\w[\w ]*\|[\w |]*\w\)", line.right):
        raise InputError(
            f"Line {line.number}: a | between brackets looks like a regular expression. "
            "Write a set such as [a|b], give the choice a non-terminal, or write '(' for a terminal."
        )
    return [[chunk for chunk in chunks if chunk] for chunks in alternatives]


def _with_ranges(alternatives: list[list[Chunk]], number: int) -> list[list[Chunk]]:
    """`0 | 1 | … | 9` stands for the ten digits."""
    texts = ["", *(" ".join(map("".join, chunks)).strip("\"'") for chunks in alternatives), ""]
    for at, chunks in reversed(list(enumerate(alternatives))):
        if len(chunks) == 1 and "".join(chunks[0]) in _DOTS:
            first, last = texts[at], texts[at + 2]
            if not (re.fullmatch(r"\d \d|[a-z] [a-z]|[A-Z] [A-Z]", f"{first} {last}") and first < last):
                raise InputError(
                    f"Line {number}: it is not clear what {texts[at + 1]} stands for. "
                    "Write every alternative, or a range such as 0 | … | 9."
                )
            alternatives[at - 1 : at + 2] = [[[f"'{chr(n)}'"]] for n in range(ord(first), ord(last) + 1)]
    return alternatives


def _checked(chunks: list[Chunk], number: int, names: Collection[str], sets: Collection[str]) -> list[Chunk]:
    """An alternative, empty where it is a mark for λ. What only looks like a rule is refused."""
    texts = ["".join(chunk) for chunk in chunks]
    if len(texts) == 1 and is_empty_mark(texts[0]) and texts[0] not in names:
        return []
    if marks := _NEVER_TERMINALS.intersection([*texts, *(token for chunk in chunks for token in chunk)]):
        mark = min(marks)
        raise InputError(
            f"Line {number}: {mark} stands among other symbols in {' '.join(texts)[:80]}. "
            f"Put | between alternatives, or write '{mark}' for a terminal."
        )
    for chunk, text in zip(chunks, texts, strict=True):
        is_repetition = _is_repetition(chunk, names, spaced=len(chunks) > 1)
        if sign := chunk[-1] if is_repetition else _repeating_a_set(chunk, sets):
            raise InputError(
                f"Line {number}: {text[:80]} looks like a regular expression, which a rule cannot hold. "
                f"For repetition write a rule such as A -> aA | λ, and for a terminal write '{sign}'."
            )
    return chunks


def _is_repetition(chunk: Chunk, names: Collection[str], spaced: bool) -> bool:
    """`a* b`, `A+ b` and `(ab)*` are, but not the operators of `T*F`, `a * b`, `SS+` and `i++`."""
    if len(chunk) < 2 or chunk[-1] not in "*+?" or not re.search(r"""[\w)'">]$""", chunk[-2]):
        return False
    if chunk[-1] == "?" and len(chunk) > 2 and chunk[-2] != ")":
        return False  # a word that ends a question
    return spaced or not any(token in names or token in CAPITALS for token in chunk[-3:])


def _repeating_a_set(chunk: Chunk, sets: Collection[str]) -> str:
    """The + of `[0-9]+` or the { of `[a-z]{3}`, but nothing for `[0-9]+E`."""
    marked = "".join("\n" if token in sets else token for token in chunk)
    found = re.search(r"\n(?:[*+?]\Z|\{\d+(?:,\d*)?\})", marked)
    return found[0][1] if found else ""


def _symbol(token: str, names: Collection[str]) -> Symbol:
    """What a token stands for; "" where that is nothing."""
    if token in names:
        return NonTerminal(token)
    return unquote(token) if token[0] in QUOTES else token


def write_rules(rules: Sequence[Rule], arrow: str = "->", empty: str = "λ", sets: bool = True) -> str:
    """One line a head. Spaces and quotes appear only where reading back needs them.

    Without `sets`, it is the text of a notation that has none.
    """
    groups = grouped(rules) if sets else [Group((rule,)) for rule in rules]
    symbols = {symbol for head, body in rules for symbol in (head, *body)}
    names = {symbol.name for symbol in symbols if isinstance(symbol, NonTerminal)}
    terminals = {symbol for symbol in symbols if isinstance(symbol, str)}
    reserved = {*names, *CAPITALS, *QUOTES, "|", "→", "⟶"}
    quoted = {t for t in terminals if len(t) > 1 or t in reserved or is_empty_mark(t) or not t.isprintable()}
    quoted |= {" "} & terminals
    undefined = sorted(names - CAPITALS - {rule.head.name for rule in rules})
    plain = _written(groups, names, quoted, arrow, empty)
    is_safe = re.fullmatch("[a-df-km-z0-9]*", "".join(terminals))  # these spell no mark, arrow or comment
    if (is_safe and not undefined and all(name[0] in CAPITALS for name in names)) or _reads_as(
        plain, rules, sets
    ):
        return plain
    explicit = _written(groups, names, terminals, arrow, empty)
    if not undefined or _reads_as(explicit, rules, sets):
        return explicit
    # Such a rule derives nothing, but keeps its name from being read as terminals.
    return "\n".join([explicit, *(f"{name} {arrow} {name}" for name in undefined)])


def _reads_as(text: str, rules: Sequence[Rule], sets: bool) -> bool:
    try:
        return set(read_rules(text, sets)) == set(rules)
    except InputError:
        return False


def _written(
    groups: Sequence[Group], names: Collection[str], quoted: Collection[str], arrow: str, empty: str
) -> str:
    parts = {part for group in groups for part in (group.head, *group.body)}
    sets = {part: _written_set(part, names) for part in parts if isinstance(part, SymbolSet)}
    written = {s: quote(s) if isinstance(s, str) and s in quoted else str(s) for s in parts - sets.keys()}
    has_words = needs_spaces([*written.values(), *(symbol for each in sets for symbol in each.members)])
    gap = " " if {"-", ":"} & parts or has_words else ""
    written.update(sets.items())
    bodies: dict[NonTerminal, list[str]] = {}
    for group in groups:
        bodies.setdefault(group.head, []).append(gap.join(written[part] for part in group.body) or empty)
    return "\n".join(f"{head} {arrow} {' | '.join(texts)}" for head, texts in bodies.items())


def _written_set(symbols: SymbolSet, names: Collection[str]) -> str:
    """With quotes where its members would pass for non-terminals."""
    text = str(symbols)
    spans = [] if text in names else read_set(text, names) or []
    is_clear = {member for span in spans for member in span.members} == set(symbols.members)
    return text if is_clear else write_set(symbols.members, quote)
