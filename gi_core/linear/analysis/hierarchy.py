"""What is proved about a grammar's language, for each class of languages in Theorem 2.

A grammar that fails a test may have an equivalent that passes it, so a failed test proves nothing here.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from gi_core.linear.analysis.classes import breach
from gi_core.linear.analysis.exact import canonical
from gi_core.linear.grammar.cfg import Grammar
from gi_core.linear.grammar.listing import first_members
from gi_core.linear.grammar.parsing import Sides, is_linear
from gi_core.linear.grammar.table import Table
from gi_core.linear.grammar.words import Word, spell

# Each class, from the smallest, with those just above it. The paper also puts DL inside DetLin, but the
# even palindromes, S → aSa | bSb | λ, are DL and no deterministic pushdown automaton accepts them.
INSIDE = {
    "NH-DL": ("IJR-DL",),
    "IJR-DL": ("LinLL(1)",),
    "LinLL(1)": ("DL", "DetLin"),
    "DL": ("Lin",),
    "DetLin": ("Det∩Lin",),
    "Det∩Lin": ("Lin",),
    "Lin": ("context-free",),
    "context-free": (),
}

MEMBERS_SEARCHED = 32

_GENERATES = {
    "NH": "NH-DL",
    "IJR": "IJR-DL",
    "linear LL(1)": "LinLL(1)",
    "DL": "DL",
    "Gen-DL": "DL",
    "linear": "Lin",
}


@dataclass(frozen=True)
class Standing:
    """Whether the language is in a class, with the proof. `inside` is None where there is no proof."""

    inside: bool | None
    reason: str


def standings(grammar: Grammar) -> dict[str, Standing]:
    """
    >>> found = standings(Grammar.parse("S -> aSa | bSb | aa | bb"))
    >>> found["DL"].inside, found["DetLin"].inside, found["IJR-DL"].reason
    (True, None, 'aa is a member, and a prefix of the member aaaa.')
    """
    known: dict[str, Standing] = {}
    for name, standing in _proofs(grammar):
        known.setdefault(name, standing)
    for name, larger in INSIDE.items():
        if name in known and known[name].inside:
            for other in larger:
                known.setdefault(other, Standing(True, f"It is in {name}, which lies inside {other}."))
    return {name: known.get(name, Standing(None, "No proof either way was found.")) for name in INSIDE}


def _proofs(grammar: Grammar) -> Iterator[tuple[str, Standing]]:
    yield "context-free", Standing(True, "The grammar is context-free.")
    witnesses = {"The grammar": grammar}
    if table := grammar.dl_table:
        witnesses["Its DL form"] = Grammar(table.rules())
    if grammar.canonical_table:
        witnesses["Its canonical grammar"] = canonical(grammar)
    for title, witness in witnesses.items():
        for test, name in _GENERATES.items():
            if not breach(witness, test):
                yield name, Standing(True, f"{title} is {test}.")
    if _is_one_sided(grammar):
        yield "LinLL(1)", Standing(True, "The language is regular, and a DFA gives an LL(1) grammar.")
    shortest = first_members(grammar, MEMBERS_SEARCHED)
    if () in shortest:
        yield "NH-DL", Standing(False, "λ is a member, and no NH grammar derives λ.")
    if pair := _prefix_pair(shortest):
        reason = "{} is a member, and a prefix of the member {}.".format(*map(spell, pair))
        yield from ((name, Standing(False, reason)) for name in ("NH-DL", "IJR-DL"))
    for title, witness in witnesses.items():
        if witness.table and not breach(witness, "linear LL(1)") and not _may_go_on(witness.table):
            reason = f"{title} is DL and LL(1), and no member is a prefix of another."
            yield from ((name, Standing(True, reason)) for name in ("NH-DL", "IJR-DL"))


def _is_one_sided(grammar: Grammar) -> bool:
    """Whether it is left-linear or right-linear."""
    sides = [Sides.of(rule) for rule in grammar.rules if rule.nonterminals]
    return is_linear(grammar) and not (any(s.left for s in sides) and any(s.right for s in sides))


def _prefix_pair(words: list[Word]) -> tuple[Word, Word] | None:
    """NH and IJR languages hold no such pair. The words are distinct, and the shortest come first."""
    return next(((u, v) for i, v in enumerate(words) for u in words[:i] if v[: len(u)] == u), None)


def _may_go_on(table: Table) -> bool:
    """Whether a derivation with no tail yet may either stop or go on.

    If none may, and the grammar is LL(1), the language is NH-DL unless it is {λ}: put off the first symbol
    of each tail until the rule to λ, which then writes it.
    """
    bare = [{a: move for a, move in row.items() if not move.suffix} for row in table.moves]
    return any(table.moves[state] for state in Table(bare, table.final).reachable() & table.final)
