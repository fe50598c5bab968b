"""How often `compare` finds a slip in one rule of a textbook grammar, and where the debugger ranks that rule.

    python -m benchmarks.slips [SEED] [--deep]

Whether a slip changes the language is judged without `compare`: by NLTK's chart parser, on words that a
plain random generator draws from both grammars. A slip for which it finds no difference is left out.
With --deep, so is one that comparing all short strings finds, which leaves the hardest one in a hundred.
"""

import random
import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median
from typing import NamedTuple

import nltk

from benchmarks.report import row, titles
from gi_core import formats, linear
from gi_core.linear import Grammar, Rule
from gi_core.linear.analysis.blame import run_tests, suggested_tests, suspects
from gi_core.linear.grammar.rules import Symbol
from gi_core.linear.grammar.words import Word, in_order

SLIPS = 200
DRAWS = 4000
DEEP_SLIPS = 3000  # from which --deep picks
GRAMMARS = {
    "Digits and sums": "E -> E+T | T\nT -> T*F | F\nF -> (E) | D\nD -> 0|…|9",
    "Expressions, LL(1)": "E -> T X\nX -> + T X | - T X | λ\nT -> F Y\nY -> * F Y | / F Y | λ\n"
    "F -> ( E ) | id | num | - F",
    "Calls and indices": "E -> E + P | P\nP -> P ( L ) | P ( ) | P [ E ] | P . id | id | num\nL -> E | L , E",
    "Logic": "O -> O or A | A\nA -> A and N | N\nN -> not N | ( O ) | C\nC -> V < V | V = V | true | false\n"
    "V -> x | y | 0 | 1",
    "Statements": "S -> id = E ; | if ( E ) S | if ( E ) S else S | while ( E ) S | { L }\nL -> S L | λ\n"
    "E -> E + T | T\nT -> id | num | ( E )",
    "Declarations": "P -> program id ; D begin L end\nD -> var I : Y ; D | λ\nI -> id | id , I\n"
    "Y -> int | array [ num ] of Y\nL -> S | S ; L\nS -> id := E | begin L end | while E do S\n"
    "E -> id | num | E + E",
    "JSON": "V -> O | A | string | number | true | false | null\nO -> { } | { M }\nM -> P | P , M\n"
    "P -> string : V\nA -> [ ] | [ L ]\nL -> V | V , L",
    "Three brackets": "S -> (S)S | [S]S | {S}S | λ",
    "Lisp": "X -> A | ( L ) | ( X L . X ) | quote X\nL -> X L | λ\nA -> symbol | number | string",
    "Regular expressions": "R -> R+C | C\nC -> CK | K\nK -> K* | B\nB -> (R) | a | b | c | 0 | 1",
}


def slipped(grammar: Grammar, rng: random.Random) -> tuple[Grammar, Rule | None]:
    """One rule left out, or one symbol of it dropped, added, replaced or swapped with the next."""
    rules = list(grammar.rules)
    head, body = rules[at := rng.randrange(len(rules))]
    names, terminals = grammar.nonterminals, sorted(grammar.alphabet)
    new: Symbol = rng.choice(names) if rng.random() < 0.5 else rng.choice(terminals)
    n = rng.randrange(len(body) or 1)
    changed = [
        None,
        (*body[:n], *body[n + 1 :]),
        (*body[:n], new, *body[n:]),
        (*body[:n], new, *body[n + 1 :]),
        (*body[:n], *body[n : n + 2][::-1], *body[n + 2 :]),
    ][rng.randrange(5)]
    slip = None if changed is None else Rule(head, changed)
    rules[at : at + 1] = [slip] if slip else []
    return Grammar(sorted(rules, key=lambda rule: rule.head != names[0])), slip


def drawn(grammar: Grammar, rng: random.Random, draws: int) -> Iterator[Word]:
    for _ in range(draws):
        word: list[str] = []
        pending: list[Symbol] = [grammar.nonterminals[0]]
        for _ in range(150):
            if isinstance(symbol := pending.pop(), str):
                word.append(symbol)
            else:
                pending += rng.choice([b for head, b in grammar.rules if head == symbol] or [(symbol,)])[::-1]
            if not pending:
                yield tuple(word)
                break


def nltk_accepts(grammar: Grammar, word: Word) -> bool:
    theirs = nltk.CFG.fromstring(formats.write_grammar(grammar, "nltk").decode())
    if not grammar.alphabet.issuperset(word):
        return False
    edges = nltk.EarleyChartParser(theirs).chart_parse(word).select(start=0, end=len(word), is_complete=True)
    return any(edge.lhs() == theirs.start() for edge in edges)


def differ(one: Grammar, other: Grammar, rng: random.Random, draws: int = DRAWS) -> bool:
    """Our parser only picks out the word that NLTK is asked about."""
    for word in in_order({*drawn(one, rng, draws), *drawn(other, rng, draws)}):
        if one.accepts(word) != other.accepts(word):
            return nltk_accepts(one, word) != nltk_accepts(other, word)
    return False


class Result(NamedTuple):
    found: bool
    by_length: bool
    seconds: float
    rank: int | None  # of the slipped rule, if there is one


def measured(grammar: Grammar, target: Grammar, slip: Rule | None) -> Result:
    began = time.perf_counter()
    found = linear.compare(Grammar(grammar.rules), Grammar(target.rules))
    seconds = time.perf_counter() - began
    is_true = all(nltk_accepts(grammar, word) != nltk_accepts(target, word) for word in found.words)
    ranked = [each.rule for each in suspects(grammar, run_tests(grammar, suggested_tests(grammar, target)))]
    rank = ranked.index(slip) + 1 if slip and slip not in target.rules else None
    return Result(bool(found.words) and is_true, not found.tried, seconds, rank)


def main(seed: int, deep: bool) -> None:
    rng, left_out = random.Random(seed), 0
    results: dict[str, list[Result]] = {name: [] for name in GRAMMARS}
    for name in islice(cycle(GRAMMARS), DEEP_SLIPS if deep else SLIPS):
        target = Grammar.parse(GRAMMARS[name])
        grammar, slip = slipped(target, rng)
        while not deep and not differ(grammar, target, rng):
            left_out += grammar != target
            grammar, slip = slipped(target, rng)
        if not deep or (linear.compare(grammar, target, most=1).tried and differ(grammar, target, rng)):
            results[name].append(measured(grammar, target, slip))
    results["All"] = [each for rows in results.values() for each in rows]
    titles("Grammar", "Found", "By length alone", "Median, ms", "Longest, ms", "Ranked first, in three")
    for name, rows in results.items():
        if rows:
            found, by_length, times, ranks = zip(*rows, strict=True)
            known = [rank for rank in ranks if rank]
            waits = f"{1000 * median(times):.0f}", f"{1000 * max(times):.0f}"
            blamed = f"{known.count(1)}, {sum(rank <= 3 for rank in known)} of {len(known)}"
            row(name, f"{sum(found)} of {len(rows)}", sum(by_length), *waits, blamed)
    print(f"{left_out} slips were left out, since no difference was found.")


if __name__ == "__main__":
    main(int(next(filter(str.isdecimal, sys.argv), 0)), "--deep" in sys.argv)
