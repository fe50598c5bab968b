"""Context-free grammars, kept as they were written."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from gi_core.errors import InputError
from gi_core.errors.arguments import described
from gi_core.linear.grammar.advanced_form import advance
from gi_core.linear.grammar.budget import USUAL, Budget, within
from gi_core.linear.grammar.dl_form import determinise
from gi_core.linear.grammar.earley import Earley
from gi_core.linear.grammar.notation import read_rules, write_rules
from gi_core.linear.grammar.rules import NonTerminal, Rule, derived, spelled_out
from gi_core.linear.grammar.sets import Group, grouped
from gi_core.linear.grammar.table import Table
from gi_core.linear.grammar.words import Word, as_word, needs_spaces, split


@dataclass(frozen=True, eq=False, init=False)
class Grammar:
    """The first rule names the start symbol. With no rules, the language is empty.

    Two grammars are equal when they have the same start and the same rules, in any order.

    >>> g = Grammar.parse("S → a S b | ε")
    >>> print(g)
    S -> aSb | λ
    >>> g.accepts("aabb"), g.accepts("aab")
    (True, False)
    """

    rules: tuple[Rule, ...]

    def __init__(self, rules: Iterable[Rule] = ()) -> None:
        object.__setattr__(self, "rules", tuple(dict.fromkeys(rules)))
        if odd := next((rule for rule in self.rules if not isinstance(rule[0], NonTerminal)), None):
            raise InputError(f"The head of a rule must be a NonTerminal, not {described(odd[0])}.")

    @classmethod
    def parse(cls, text: str) -> "Grammar":
        return cls(read_rules(text))

    @cached_property
    def nonterminals(self) -> tuple[NonTerminal, ...]:
        """The start first, then the other heads, then any that have no rule."""
        used = (name for rule in self.rules for name in rule.nonterminals)
        return tuple(dict.fromkeys([*(rule.head for rule in self.rules), *used]))

    @cached_property
    def alphabet(self) -> frozenset[str]:
        return frozenset(symbol for _, body in self.rules for symbol in body if isinstance(symbol, str))

    @cached_property
    def groups(self) -> list[Group]:
        """The rules as they are written, where `S -> [0-9]A` is one."""
        return grouped(self.rules)

    @property
    def rule_count(self) -> int:
        """The number of rules that a reader sees: a set counts once."""
        return len(self.groups)

    @cached_property
    def table(self) -> Table | None:
        """The rules as a table, if they are deterministic linear as they stand."""
        return Table.of(self.rules, self.nonterminals)

    @cached_property
    def dl_table(self) -> Table | None:
        """A trimmed table for the same language, or None if the grammar could not be brought to DL form."""
        return self.table.trimmed() if self.table else determinise(self.rules)

    @cached_property
    def canonical_table(self) -> Table | None:
        """The table of Definition 11, which depends on the language alone. None where `dl_table` is.

        It is None too for a grammar that is too large.
        """
        table = self.dl_table
        return within(USUAL, lambda: advance(table)) if table else None

    @cached_property
    def mirrored(self) -> "Grammar":
        """Every rule written backwards."""
        return Grammar(Rule(head, body[::-1]) for head, body in self.rules)

    def accepts(self, word: Iterable[str]) -> bool:
        """Whether the grammar derives `word`: a tuple of symbols, or a str, which its terminals split."""
        return self._recogniser(
            self.split(word) if isinstance(word, str) and self.has_words else as_word(word)
        )

    @cached_property
    def has_words(self) -> bool:
        """Whether some terminal is longer than a character."""
        return needs_spaces(self.alphabet)

    def split(self, text: str) -> Word:
        """The text as a row of terminals. Where there are several, one that the grammar derives.

        >>> Grammar.parse("S -> ab S ba | a").split("ababa")
        ('ab', 'a', 'ba')
        """
        word = split(text, self.alphabet)
        if (
            self.alphabet.issuperset(word)
            and " " not in text
            and self._overlaps
            and not self._recogniser(word)
        ):
            return self._as_derived(text) or word
        return word

    @cached_property
    def _overlaps(self) -> bool:
        """Whether one terminal starts another. If none does, a text splits in one way only."""
        return any(b.startswith(a) for a, b in pairwise(sorted(self.alphabet)))

    def _as_derived(self, text: str) -> Word | None:
        originals = {spelled_out(rule, tuple): rule for rule in self.rules}
        with Budget("Splitting the string into terminals", advice="Put spaces between them."):
            derivation = Earley(list(originals)).chart(tuple(text)).derivation()
        return None if derivation is None else derived([originals[rule] for rule in derivation])

    @cached_property
    def _recogniser(self) -> Callable[[Word], bool]:
        if table := self.table or self.dl_table:
            return table.accepts
        if backwards := self.mirrored.dl_table:
            return lambda word: backwards.accepts(word[::-1])
        return self.earley.accepts

    @cached_property
    def earley(self) -> Earley:
        return Earley(self.rules)

    def __str__(self) -> str:
        return write_rules(self.rules)

    def __repr__(self) -> str:
        return f"Grammar.parse({str(self)!r})"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from gi_core.notebook import pictures

        return pictures.of_grammar(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grammar) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __reduce__(self) -> tuple[type["Grammar"], tuple[tuple[Rule, ...]]]:
        return Grammar, (self.rules,)  # a copy leaves the cached parser behind

    @cached_property
    def _identity(self) -> tuple[tuple[NonTerminal, ...], frozenset[Rule]]:
        return self.nonterminals[:1], frozenset(self.rules)
