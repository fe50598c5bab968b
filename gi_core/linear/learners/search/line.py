"""Lines of decisions in the user's terms: following a given one, and telling the one that won."""

from collections.abc import Generator, Iterable
from heapq import nsmallest

from gi_core.errors import InputError
from gi_core.linear.grammar.table import StateRules, Table
from gi_core.linear.grammar.words import Word, ends_with, spell
from gi_core.linear.learners.search.code import CodedSet
from gi_core.linear.learners.search.draft import REFUSAL, Draft, DraftRule, Effect
from gi_core.linear.learners.search.moves import attempts, marked, readable, suffix_for
from gi_core.linear.learners.search.steps import Choice, Decision, Objection, Option

EXAMPLES = 5
EXPLAINED = 100  # later choices are told without rivals


def follow(root: Draft, decisions: Iterable[Decision]) -> Draft:
    """The draft after these decisions. A target is new if it is the source followed by the symbol."""
    draft, code = root.copy(), root.code
    nonterminals: dict[Word, int] = {(): 0}
    for source, symbols, target, suffix in decisions:
        symbols = (symbols,) if isinstance(symbols, str) else symbols
        prefix, symbol = (*source, *symbols[:1]), code.numbers.get("".join(symbols[:1]), 0)
        if source not in nonterminals or nonterminals[source] + symbol not in draft.open:
            raise InputError(f"No positive string waits for a rule at {spell(prefix)}.")
        if target == prefix:
            nonterminals[target] = draft.fresh
        if target not in nonterminals:
            raise InputError(f"No non-terminal has the prefix {spell(target)}.")
        read = _offered(draft, nonterminals[source], symbol, symbols)
        if not ends_with(code.unpack(suffix_for(draft, nonterminals[source], read)), suffix):
            raise InputError(f"Not all positive middles at {spell(prefix)} end in {spell(suffix)}.")
        move = DraftRule(nonterminals[source], symbol, read, nonterminals[target], code.pack(suffix))
        if objection := draft.apply(marked(draft, move, draft.middles(move))):
            strings = " and ".join(spell(word) for word in objection if word is not None)
            raise InputError(f"The rule from {spell(prefix)} to {spell(target)} is ruled out by {strings}.")
    return draft


def _offered(draft: Draft, source: int, symbol: int, symbols: Word) -> CodedSet:
    """The set as the search would offer it, or else as a list of its own."""
    code = draft.code
    offered = (read for read in readable(draft, source, symbol) if read.members == set(symbols))
    read = next(offered, None) or code.listed(set(symbols))
    taken = {code.symbols[a] for a in read.numbers if source + a in draft.rules}
    if taken := taken.union(*(each.members & read.members for each in draft.tallies[source].sets)):
        raise InputError(f"Two rules of one non-terminal would read {min(taken)}.")
    return read


def tell(root: Draft, winner: Draft, forced: int, rivals: int) -> Generator[Choice, None, dict[int, Word]]:
    """Replay the winner's moves, the first `forced` of them given. Return each non-terminal's prefix."""
    draft, code = root.copy(), root.code
    names: dict[int, Word] = {0: ()}
    finals = {at for at in winner.tallies if winner.is_final(at)}
    for number, move in enumerate(winner.moves):
        if move.suffix == REFUSAL:
            draft.apply(move)
            continue
        source, symbol = names[move.source], code.symbols[move.symbol]
        fresh, positives = draft.fresh, sum(map(draft.uses, move.slots))
        names[fresh] = (*source, symbol)
        waiting = (middle for middle, entry in draft.bags[move.source + move.symbol].items() if entry[0])
        examples = tuple(map(code.unpack, nsmallest(EXAMPLES, waiting, key=lambda m: (len(m), m))))
        others = _rivals(draft, move, rivals) if rivals and number < EXPLAINED else []
        draft.apply(move)
        chosen, *rest = (
            Option(
                names[each.target],
                code.unpack(each.suffix),
                each.target == fresh,
                None if isinstance(effect, Objection) else effect,
                effect if isinstance(effect, Objection) else None,
                (symbol, *sorted(each.read.members - {symbol})),
            )
            for each, effect in [(move, draft.score.bits), *others]
        )
        reached = [fresh] if move.target == fresh and number else draft.tallies
        gained = [at for at in reached if at in finals and draft.is_final(at)]
        finals.difference_update(gained)
        ended = tuple(names[at] for at in gained)
        yield Choice(source, symbol, positives, examples, chosen, tuple(rest), number < forced, ended)
    return names


def _rivals(draft: Draft, chosen: DraftRule, most: int) -> list[tuple[DraftRule, float | Objection]]:
    """The cheapest other live moves, then half as many that are ruled out, of the nearest suffix length."""
    tried = attempts(draft, chosen.source + chosen.symbol, every=len(draft.tallies) <= most + 2)
    told = chosen.read.members, chosen.target, chosen.suffix
    others = [
        (m, o) for m, o in tried if (m.read.members, m.target, m.suffix) != told and m.suffix != REFUSAL
    ]
    live = [(move, effect.score.bits) for move, effect in others if isinstance(effect, Effect)]
    dead = [(move, effect) for move, effect in others if isinstance(effect, Objection)]
    live.sort(key=lambda item: item[1])
    dead.sort(key=lambda item: abs(len(item[0].suffix) - len(chosen.suffix)))
    return [*live[:most], *dead[: (most + 1) // 2]]


def tabulate(draft: Draft) -> tuple[Table, list[int]]:
    """The draft's rules as a table, and the draft's non-terminal for each row."""
    rows: dict[int, dict[str, tuple[int, Word]]] = {at: {} for at in draft.tallies}
    for source, _, read, target, suffix in draft.moves:
        if suffix != REFUSAL:
            rows[source] |= dict.fromkeys(read.members, (target, draft.code.unpack(suffix)))
    order = []

    def row_of(at: int) -> StateRules[int]:
        order.append(at)
        return draft.is_final(at), rows[at]

    return Table.explore(0, row_of), order
