"""How the words of each non-terminal end."""

from dataclasses import dataclass, field
from heapq import heappop, heappush

from gi_core.linear.grammar.budget import spend
from gi_core.linear.grammar.table import Table
from gi_core.linear.grammar.words import Word, ends_with, lcs


@dataclass
class Ending:
    """Read backwards, the words of a non-terminal follow one path, `spine`, until they fork.

    `words` holds, in order, those that stop on the spine and the first ones that leave it. While `closed` is
    false there are no others.
    """

    words: list[Word] = field(default_factory=list)
    spine: Word = ()
    closed: bool = False

    def add(self, word: Word, depth: int) -> bool:
        """Take in the next word, and say whether it told us anything."""
        if not ends_with(word, self.spine):
            self.spine, self.closed = lcs([self.spine, word]), True
        elif self.closed:
            return False
        else:
            self.spine, self.closed = word[max(0, len(word) - depth) :], len(word) > depth
        self.words.append(word)
        return True


def endings(table: Table, depth: int) -> list[Ending]:
    """The ending of each non-terminal, with spines followed for at most `depth` symbols.

    Words are built from the inside out, shortest first. One that says nothing new about its own
    non-terminal says nothing new about those that use it, and is dropped.
    """
    sources = table.sources()
    found = [Ending() for _ in table.moves]
    queue: list[tuple[int, Word, int]] = [(0, (), state) for state in sorted(table.final)]
    while queue:
        length, word, state = heappop(queue)
        if found[state].add(word, depth):
            for source, a, suffix in sources[state]:
                spend(3, length + len(suffix))
                heappush(queue, (1 + length + len(suffix), (a, *word, *suffix), source))
    return found
