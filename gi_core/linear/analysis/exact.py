"""Questions about DL languages that have exact answers, with no bound on the length of words."""

from typing import NamedTuple

from gi_core.errors import InputError
from gi_core.linear.analysis.differences import Language, shortest_difference
from gi_core.linear.grammar.budget import Budget, OverBudgetError
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.reach import useful_rules
from gi_core.linear.grammar.rules import spelled_out
from gi_core.linear.grammar.table import Table
from gi_core.linear.grammar.words import Word, split


class Aligned(NamedTuple):
    """The canonical tables of two grammars, or with `direction` −1 those of their mirrors."""

    first: Table
    second: Table
    direction: int


def mirror(grammar: Grammar) -> Grammar:
    """The grammar of the same words written backwards.

    >>> print(mirror(Grammar.parse("S -> aSbc | λ")))
    S -> cbSa | λ
    """
    return grammar.mirrored


def canonical(grammar: Grammar) -> Grammar:
    """The DL grammar of Definition 11, with non-terminals named in the order of their short prefixes.

    A grammar that is deterministic only from the right is refused: take the canonical form of its mirror.

    >>> print(canonical(Grammar.parse("S -> aSb | ab")))
    S -> aAb
    A -> aAb | λ
    """
    return Grammar(canonical_table(grammar).rules())


def equivalent(first: Grammar, second: Grammar) -> bool:
    """Whether two grammars derive the same words."""
    one, other, _ = _must_align(first, second)
    return one == other


def counterexample(first: Grammar, second: Grammar) -> Word | None:
    """A shortest word that just one of the grammars derives, or None if they are equivalent.

    >>> counterexample(Grammar.parse("S -> aSb | λ"), Grammar.parse("S -> abS | λ"))
    ('a', 'a', 'b', 'b')
    """
    one, other, direction = _must_align(first, second)
    if one == other:
        return None
    with Budget("Finding a string on which the grammars differ"):
        word, _ = shortest_difference(Language.of(one), Language.of(other))
    return word[::direction]


def canonical_table(grammar: Grammar) -> Table:
    """`grammar.canonical_table`, or an InputError that says what is in the way."""
    if grammar.canonical_table is None:
        raise _refusal(grammar, "The grammar")
    return grammar.canonical_table


def over_the_same_symbols(first: Grammar, second: Grammar) -> tuple[Grammar, Grammar]:
    """Where one grammar has a word such as `bb`, and the other only its pieces, both get the pieces."""
    symbols = first.alphabet | second.alphabet
    pieces: dict[str, Word] = {}
    for word in sorted(first.alphabet ^ second.alphabet, key=len):
        if len(word) > 1 and symbols.issuperset(parts := split(word, symbols - {word})) and parts:
            pieces[word] = tuple(piece for part in parts for piece in pieces.get(part, [part]))

    def respelled(grammar: Grammar) -> Grammar:
        if grammar.alphabet.isdisjoint(pieces):
            return grammar
        return Grammar(spelled_out(rule, lambda word: pieces.get(word, [word])) for rule in grammar.rules)

    return respelled(first), respelled(second)


def align(first: Grammar, second: Grammar) -> Aligned | None:
    """Canonical tables that read both grammars from the same end, if such can be found."""
    for direction in 1, -1:
        one, other = (first, second) if direction == 1 else (first.mirrored, second.mirrored)
        if one.dl_table and other.dl_table and one.canonical_table and other.canonical_table:
            return Aligned(one.canonical_table, other.canonical_table, direction)
    return None


def _must_align(first: Grammar, second: Grammar) -> Aligned:
    first, second = over_the_same_symbols(first, second)
    if aligned := align(first, second):
        return aligned
    for grammar, name in (first, "The first grammar"), (second, "The second grammar"):
        if not grammar.canonical_table and not grammar.mirrored.canonical_table:
            raise _refusal(grammar, name)
    left, right = ("first", "second") if first.dl_table else ("second", "first")
    raise InputError(
        f"The {left} grammar is deterministic from the left and the {right} from the right. "
        "They could not be brought to DL form from the same end."
    )


def _refusal(grammar: Grammar, name: str) -> InputError:
    if grammar.dl_table:
        return OverBudgetError(f"{name} is too large for its canonical form to be found.")
    message = f"{name} could not be brought to DL form"
    if grammar.mirrored.dl_table:
        return InputError(f"{message}. It is deterministic from the right, so its mirror can be.")
    for rule in useful_rules(grammar.rules):
        if len(rule.nonterminals) > 1:
            return InputError(f"{message}: the rule {rule} has more than one non-terminal.")
    return InputError(f"{message}.")
