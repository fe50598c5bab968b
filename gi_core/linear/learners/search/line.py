"""Lines of decisions in the user's terms: following a given one, and telling the one that won."""

from collections.abc import Generator, Iterable
from heapq import nsmallest

from gi_core.errors import InputError
from gi_core.linear.grammar.table import StateRules, Table
from gi_core.linear.grammar.words import Word, ends_with, spell
from gi_core.linear.learners.search.code import END
from gi_core.linear.learners.search.draft import Draft, DraftRule, Score
from gi_core.linear.learners.search.steps import Choice, Decision, Objection, Option

EXAMPLES = 5
EXPLAINED = 100  # later choices are told without rivals


def follow(root: Draft, decisions: Iterable[Decision]) -> Draft:
    """The draft after these decisions. A target is new if it is the source followed by the symbol."""
    draft, code = root.after(), root.code
    nonterminals: dict[Word, int] = {(): 0}
    for source, read, target, suffix in decisions:
        symbol = read if isinstance(read, str) else read[0]
        prefix = (*source, symbol)
        known = source in nonterminals and symbol in code.numbers
        if not known or (slot := nonterminals[source] + code.numbers[symbol]) not in draft.open:
            raise InputError(f"No positive string waits for a rule at {spell(prefix)}.")
        if target == prefix:
            nonterminals[target] = draft.fresh
        if target not in nonterminals:
            raise InputError(f"No non-terminal has the prefix {spell(target)}.")
        if not ends_with(code.unpack(draft.open[slot]), suffix):
            raise InputError(f"Not all positive middles at {spell(prefix)} end in {spell(suffix)}.")
        if objection := draft.apply(DraftRule(slot, nonterminals[target], code.pack(suffix))):
            strings = " and ".join(spell(word) for word in objection if word is not None)
            raise InputError(f"The rule from {spell(prefix)} to {spell(target)} is ruled out by {strings}.")
    return draft


def tell(root: Draft, winner: Draft, forced: int, rivals: int) -> Generator[Choice, None, dict[int, Word]]:
    """Replay the winner's moves, the first `forced` of them given. Return each non-terminal's prefix."""
    draft, code = root.after(), root.code
    names: dict[int, Word] = {0: ()}
    finals: set[int] = set()
    for number, move in enumerate(winner.line()):
        source, symbol = names[move.slot - move.slot % code.size], code.symbols[move.slot % code.size]
        fresh, positives = draft.fresh, draft.uses[move.slot]
        names[fresh] = (*source, symbol)
        waiting = (middle for middle, (count, _) in draft.bags[move.slot].items() if count)
        examples = tuple(map(code.unpack, nsmallest(EXAMPLES, waiting, key=lambda m: (len(m), m))))
        others = _rivals(draft, move, rivals) if rivals and number < EXPLAINED else []
        draft.apply(move)
        chosen, *rest = (
            Option(
                names[target],
                code.unpack(suffix),
                target == fresh,
                outcome.bits if isinstance(outcome, Score) else None,
                outcome if isinstance(outcome, Objection) else None,
                (symbol,),
            )
            for (_, target, suffix), outcome in [(move, draft.score), *others]
        )
        reached = [fresh] if move.target == fresh and number else draft.totals
        gained = [at for at in reached if at + END in draft.uses and at not in finals]
        finals.update(gained)
        ended = tuple(names[at] for at in gained)
        yield Choice(source, symbol, positives, examples, chosen, tuple(rest), number < forced, ended)
    return names


def _rivals(draft: Draft, chosen: DraftRule, most: int) -> list[tuple[DraftRule, Score | Objection]]:
    """The cheapest other live moves, then half as many that are ruled out, of the nearest suffix length."""
    others = [(move, outcome) for move, outcome in draft.options(chosen.slot) if move != chosen]
    live = [(move, outcome) for move, outcome in others if isinstance(outcome, Score)]
    dead = [(move, outcome) for move, outcome in others if isinstance(outcome, Objection)]
    live.sort(key=lambda item: item[1].bits)
    dead.sort(key=lambda item: abs(len(item[0].suffix) - len(chosen.suffix)))
    return [*live[:most], *dead[: (most + 1) // 2]]


def tabulate(draft: Draft) -> tuple[Table, list[int]]:
    """The draft's rules as a table, and the draft's non-terminal for each row."""
    code = draft.code
    rows: dict[int, dict[str, tuple[int, Word]]] = {at: {} for at in draft.totals}
    for slot, target, suffix in draft.line():
        rows[slot - slot % code.size][code.symbols[slot % code.size]] = target, code.unpack(suffix)
    order = []

    def row_of(at: int) -> StateRules[int]:
        order.append(at)
        return at + END in draft.uses, rows[at]

    return Table.explore(0, row_of), order
