"""A deterministic linear grammar as a table, which is how the algorithms hold one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from gi_core.linear.grammar.budget import spend
from gi_core.linear.grammar.reach import closure
from gi_core.linear.grammar.rules import NonTerminal, Rule
from gi_core.linear.grammar.words import Word

State = TypeVar("State", bound=Hashable)
StateRules = tuple[bool, Mapping[str, tuple[State, Word]]]  # whether one leads to λ, and the others


class Move(NamedTuple):
    target: int
    suffix: Word


@dataclass(frozen=True)
class Table:
    """Non-terminals are numbered, and 0 is the start.

    `moves[T][a] == (U, u)` is the rule T → aUu, and `T in final` is the rule T → λ.
    """

    moves: Sequence[Mapping[str, Move]]
    final: frozenset[int]

    @classmethod
    def of(cls, rules: Sequence[Rule], nonterminals: Sequence[NonTerminal]) -> "Table | None":
        """The table of rules that meet Definition 1, or None if they do not."""
        number = {name: i for i, name in enumerate(nonterminals)}
        moves: list[dict[str, Move]] = [{} for _ in nonterminals] or [{}]
        for head, body in rules:
            match body:
                case ():
                    pass
                case (str(a), NonTerminal() as target, *rest) if a not in moves[number[head]]:
                    suffix = tuple(symbol for symbol in rest if isinstance(symbol, str))
                    if len(suffix) < len(rest):
                        return None
                    moves[number[head]][a] = Move(number[target], suffix)
                case _:
                    return None
        return cls(moves, frozenset(number[head] for head, body in rules if not body))

    @classmethod
    def explore(cls, start: State, row_of: Callable[[State], StateRules[State]]) -> "Table":
        """The table of all that `start` leads to, numbered in the order of their shortest prefixes."""
        number, states = {start: 0}, [start]
        moves: list[dict[str, Move]] = []
        final = set()
        for state in states:
            is_final, row = row_of(state)
            if is_final:
                final.add(number[state])
            moves.append({})
            for a, (target, suffix) in sorted(row.items()):
                if target not in number:
                    number[target] = len(states)
                    states.append(target)
                moves[-1][a] = Move(number[target], suffix)
        return cls(moves, frozenset(final))

    def trimmed(self) -> "Table":
        """The same language, without the non-terminals that are out of reach or derive nothing."""
        sources = self.sources()
        productive = closure(self.final, lambda state: (source for source, _, _ in sources[state]))

        def row_of(state: int) -> StateRules[int]:
            return state in self.final, {a: m for a, m in self.moves[state].items() if m.target in productive}

        return Table.explore(0, row_of)

    def sources(self) -> list[list[tuple[int, str, Word]]]:
        """For each U, the rules T → aUu that lead to it, as (T, a, u)."""
        sources: list[list[tuple[int, str, Word]]] = [[] for _ in self.moves]
        for state, row in enumerate(self.moves):
            for a, (target, suffix) in row.items():
                sources[target].append((state, a, suffix))
        return sources

    def rules(self) -> list[Rule]:
        names = [NonTerminal.numbered(i) for i in range(len(self.moves))]
        rules = []
        for state, row in enumerate(self.moves):
            rules += [Rule(names[state], (a, names[to], *suffix)) for a, (to, suffix) in sorted(row.items())]
            if state in self.final:
                rules.append(Rule(names[state], ()))
        return rules

    def accepts(self, word: Word) -> bool:
        """Eat the word from both ends, in time linear in its length."""
        state, left, right = 0, 0, len(word)
        moves = self.moves
        while left < right:
            move = moves[state].get(word[left])
            if move is None:
                return False
            state, suffix = move
            left += 1
            if suffix:
                right -= len(suffix)
                if right < left or word[right : right + len(suffix)] != suffix:
                    return False
        return state in self.final

    def members(self, start: int = 0) -> Iterator[Word]:
        """The words that `start` derives, shortest first and then alphabetically."""
        useful = self.reachable(start)
        sources = [[(T, 1 + len(u)) for T, _, u in rules if T in useful] for rules in self.sources()]
        deriving = defaultdict(set, {0: set(self.final & useful)})  # length: who derives such a word
        length = longest = 0
        while length <= longest:
            spend(1, sum(4 + 3 * len(sources[target]) for target in deriving[length]))
            for target in deriving[length]:
                for state, width in sources[target]:
                    deriving[length + width].add(state)
                    longest = max(longest, length + width)
            if start in deriving[length]:
                yield from self._members_of_length(start, length, deriving)
            length += 1

    def _members_of_length(self, start: int, length: int, deriving: Mapping[int, set[int]]) -> Iterator[Word]:
        """Depth first. Each move writes its symbols into `word`, where word[left:right] is still open."""
        word = [""] * length
        stack: list[tuple[int, int, str, Move]] = []
        state, left, right = start, 0, length
        while True:
            spend(1 + len(self.moves[state]) / 2)
            if left == right:
                spend(0, length)
                yield tuple(word)
            for a, move in sorted(self.moves[state].items(), reverse=True):
                if move.target in deriving.get(right - left - 1 - len(move.suffix), ()):
                    stack.append((left + 1, right - len(move.suffix), a, move))
            if not stack:
                return
            left, right, a, (state, suffix) = stack.pop()
            word[left - 1], word[right : right + len(suffix)] = a, suffix

    def reachable(self, start: int = 0) -> set[int]:
        return closure([start], lambda state: (target for target, _ in self.moves[state].values()))
