"""JFLAP's grammars, finite automata and regular expressions. Versions 7 and 8 are read, and 7 is written."""

from __future__ import annotations

import re
from string import ascii_uppercase
from typing import TYPE_CHECKING

from gi_core import limits
from gi_core.errors import InputError
from gi_core.formats.grammars import regex_text
from gi_core.linear import Grammar, NonTerminal, Rule
from gi_core.linear.grammar.reach import productive, useful_rules
from gi_core.linear.grammar.rules import Symbol

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_EMPTY = ("λ", "ε")


def is_xml(text: str) -> bool:
    """A BNF grammar also starts with <, but has an arrow after the name."""
    return bool(re.match(r"\s*<([?!]|structure\b[^>]*>(?!\s*(-+>|→|⟶|::=)))", text))


def read(text: str) -> Grammar:
    from xml.etree.ElementTree import ParseError, fromstring

    if "<!DOCTYPE" in text:  # Only there can entities be defined, which may expand without bound.
        raise InputError("The XML has a DOCTYPE, which JFLAP never writes. Remove it.")
    try:
        root = fromstring(text.lstrip())
    except ParseError as error:
        raise InputError(f"The XML is damaged: {error}.") from None
    kind = (root.get("type") or root.findtext("type") or "").strip()
    if root.tag != "structure" or not kind:
        raise InputError("The XML is not a JFLAP file.")
    if kind in ("fa", "fsa") or root.find(".//structure[@type='fsa']") is not None:
        return _automaton(root)
    if kind in ("re", "regex"):
        return _expression(root.findtext(".//expression") or root.findtext(".//exp") or "")
    if kind != "grammar":
        raise InputError(
            f"This JFLAP file (type {kind[:40]}) holds no grammar, finite automaton or regular expression. "
            "For a pushdown automaton, choose Convert to Grammar in JFLAP, and save that."
        )
    return _version_8(root) if root.get("type") else _version_7(root)


def _version_7(root: Element) -> Grammar:
    def symbols(text: str) -> list[Symbol]:
        return [] if text in _EMPTY else [NonTerminal(each) if each.isupper() else each for each in text]

    sides = [
        (each.findtext("left", "").strip(), each.findtext("right", "")) for each in root.iter("production")
    ]
    return Grammar(_rule(symbols(left), symbols(right)) for left, right in sides if left or right)


def _version_8(root: Element) -> Grammar:
    def declared(part: str) -> list[str]:
        return [each.text for each in root.iterfind(f"structure[@type='{part}']/*") if each.text]

    variables = declared("variable_alph")
    limits.check(len(variables), limits.NON_TERMINALS, "The grammar")
    known: dict[str, Symbol] = {text: text for text in declared("terminal_alph")}
    known |= {text: NonTerminal(text) for text in variables}
    pattern = re.compile("|".join([*map(re.escape, sorted(known, key=len, reverse=True)), r"\S"]))

    def symbols(text: str) -> list[Symbol]:
        try:
            return [known[each] for each in pattern.findall(text) if each in known or each not in _EMPTY]
        except KeyError as error:
            raise InputError(f"{error} in {text[:80]} is in neither of the grammar's alphabets.") from None

    rules = [
        _rule(symbols(each.findtext("lhs", "")), symbols(each.findtext("rhs", "")))
        for each in root.iter("production")
    ]
    start = "".join(declared("start_var")).strip()
    if all(rule.head.name != start for rule in rules):
        raise InputError(f"The start variable {start} has no rule." if start else "No start variable is set.")
    return Grammar(sorted(rules, key=lambda rule: rule.head.name != start))


def _automaton(root: Element) -> Grammar:
    """A right-linear grammar with a non-terminal for each state. It need not be deterministic."""

    def state(element: Element | None) -> NonTerminal:
        number = "" if element is None else element.get("id") or element.findtext("id") or element.text or ""
        if not re.fullmatch("[0-9]+", number.strip()):
            raise InputError("A state, or an end of a transition, has no number.")
        return NonTerminal(f"q{number.strip()}")

    def states(mark: str, group: str) -> list[NonTerminal]:
        paths = f".//state[{mark}]", f".//structure[@type='{group}']/state"
        return [state(each) for path in paths for each in root.iterfind(path)]

    if len(starts := states("initial", "start_state")) != 1:
        raise InputError(f"The automaton needs one initial state, and has {len(starts) or 'none'}.")
    rules = [
        Rule(state(each.find("from")), (*word, state(each.find("to"))))
        for each in [*root.iter("transition"), *root.iter("fsa_trans")]
        for word in _read_by(each.findtext("read") or each.findtext("input") or "")
    ]
    rules += [Rule(name, ()) for name in states("final", "final_states")]
    if starts[0] not in productive(rules):
        raise InputError("The automaton accepts no string: no final state can be reached.")
    return Grammar(useful_rules(sorted(rules, key=lambda rule: (rule.head != starts[0], rule.head))))


def _read_by(label: str) -> list[str]:
    """A transition reads nothing, a string, or any character of a range such as [0-9]."""
    if re.fullmatch(r"\[[ -~]-[ -~]\]", label):
        return list(map(chr, range(ord(label[1]), ord(label[3]) + 1)))
    if re.fullmatch(r"[^\s,]( *, *[^\s,])+|\w\.\.+\w", label.strip()):
        raise InputError(
            f"The transition {label[:40]} looks like a choice of symbols, but JFLAP reads it as one string. "
            "Give each symbol its own transition, or write a range as [0-9]."
        )
    return ["" if label in _EMPTY else label]


def _expression(text: str) -> Grammar:
    """In JFLAP, + is "or", and ! is the empty string. Spaces are taken as layout."""
    if not (text := "".join(text.split())):
        raise InputError("The regular expression is empty.")
    signs = {"+": "|", "!": "λ", "*": "*", "(": "(", ")": ")"}
    return regex_text.read("".join(signs.get(each) or re.escape(each) for each in text))


def _rule(left: list[Symbol], right: list[Symbol]) -> Rule:
    if len(left) != 1 or not isinstance(left[0], NonTerminal):
        head, body = ("".join(map(str, side))[:80] or "λ" for side in (left, right))
        raise InputError(
            f"{head} → {body} needs a single variable on its left. Unrestricted grammars cannot be read."
        )
    return Rule(left[0], tuple(right))


def write(grammar: Grammar) -> bytes:
    """Non-terminals become capital letters, and a comment in the file says which."""
    from html import escape

    if not grammar.rules:
        raise InputError("The grammar has no rules to write.")
    for terminal in sorted(grammar.alphabet):
        if len(terminal) > 1 or terminal.isupper() or terminal in _EMPTY or not terminal.isprintable():
            raise InputError(
                f"JFLAP cannot hold the terminal {terminal!r}. "
                "Its terminals are single printable characters, other than capitals, λ and ε."
            )
    if len(grammar.nonterminals) > len(ascii_uppercase):
        raise InputError(f"JFLAP holds 26 non-terminals, and this grammar has {len(grammar.nonterminals)}.")
    names = [name.name for name in grammar.nonterminals]
    free = (letter for letter in "S" + ascii_uppercase.replace("S", "") if letter not in names)
    letters = {name: name if re.fullmatch("[A-Z]", name) else next(free) for name in names}
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<structure>", "\t<type>grammar</type>"]
    lines += [
        f"\t<!-- {letter} stands for {ascii(name).replace('--', '- - ')} -->"
        for name, letter in letters.items()
        if name != letter
    ]
    for head, body in grammar.rules:
        right = "".join(escape(each) if isinstance(each, str) else letters[each.name] for each in body)
        lines.append(f"\t<production><left>{letters[head.name]}</left><right>{right}</right></production>")
    return "\n".join([*lines, "</structure>", ""]).encode()
