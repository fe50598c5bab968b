"""A grammar, a sample, a comparison or a model as a picture of bounded size, and as a few lines of text."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from heapq import nlargest, nsmallest
from typing import TYPE_CHECKING

from gi_core.linear import Comparison, Grammar, Sample
from gi_core.linear.grammar.findings import finding
from gi_core.linear.grammar.parsing import is_linear
from gi_core.linear.grammar.sets import abridged
from gi_core.linear.grammar.words import Word, length_lex
from gi_core.notebook.card import Card
from gi_core.views.linear.drawing import whole_grammar
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import count, shorten
from gi_core.views.scene import text_of
from gi_core.views.tree import Branch, drawn

if TYPE_CHECKING:
    from gi_core.hml import Model

MOST_CHIPS = 60
MOST_DRAWN_RULES = 40  # a graph of more could not be read at this size
MOST_DRAWN_NON_TERMINALS = 16
MOST_LINES, LONGEST_LINE = 20, 200
TREE_RULES = 9

MimeBundle = dict[str, str]


def of_grammar(grammar: Grammar) -> MimeBundle:
    word, names = Speller.of(grammar.alphabet), len(grammar.nonterminals)
    card = Card("Grammar", f"{count(grammar.rule_count, 'rule')}, {count(names, 'non-terminal')}")
    if not grammar.rules:
        card.note("No rules: the language is empty.")
        return card.bundle()
    if not is_linear(grammar):
        card.note("It is not linear, so it has no graph.")
    elif grammar.rule_count > MOST_DRAWN_RULES or names > MOST_DRAWN_NON_TERMINALS:
        card.note("Too large for a graph. gi_core.show draws the part that a string uses.")
    else:
        card.drawing(whole_grammar(grammar, word)[0])
    card.chips([text_of(word.inline(group)) for group in grammar.groups[:MOST_CHIPS]], grammar.rule_count, 6)
    if slip := finding(grammar):
        card.note(slip)
    lines = str(grammar).splitlines()
    rest = [f"… and {count(len(lines) - MOST_LINES, 'more line')}"] if len(lines) > MOST_LINES else []
    text = "\n".join([*(shorten(line, LONGEST_LINE) for line in lines[:MOST_LINES]), *rest])
    return card.bundle() | {"text/plain": text}


def of_sample(sample: Sample) -> MimeBundle:
    word = Speller.of(sample.alphabet)
    symbols = shorten(" ".join(abridged(sample.alphabet)), 40) or "none"
    card = Card("Sample", f"{count(len(sample), 'string')}. Symbols: {symbols}")
    _strings(card, f"✓ {len(sample.positive):,} in the language", sample.positive, word)
    _strings(card, f"✗ {len(sample.negative):,} not in it", sample.negative, word)
    return card.bundle()


def of_comparison(found: Comparison) -> MimeBundle:
    if found.same:
        return Card("✓ The same language", "for strings of every length").bundle()
    if not found.words:
        card = Card("No difference was found", f"in {found.extent}")
        card.note("No exact test applies to these two grammars, so other strings may still differ.")
        return card.bundle()
    word, first = Speller.of({symbol for each in found.words for symbol in each}), found.words[0]
    rank = "shortest " if found.is_shortest(first) else ""
    card = Card("✗ The languages differ", f"A {rank}counterexample is {word.text(first)}")
    for title, words in ("Only in the first", found.only_first), ("Only in the second", found.only_second):
        _strings(card, title if words else f"{title}: none found", words, word)
    return card.bundle()


def of_model(model: Model) -> MimeBundle:
    from gi_core.formats.results import expansions

    spelled, left = expansions(model), sum(map(len, model.residual))
    glued = f"{left + sum(rule.count for rule in model.rules):,} symbols became {left:,}"
    card = Card(
        "Model", ", ".join([count(len(model.rules), "rule"), model.criterion, *([glued] if left else [])])
    )
    if not model.rules:
        return card.bundle()
    numbers = {rule.symbol: k for k, rule in enumerate(model.rules, 1)}
    are_letters = all(isinstance(symbol, str) and len(symbol) == 1 for symbol in model.alphabet.values())

    def text(symbol: int) -> str:
        whole = spelled[symbol][0].replace(" ", "␣") if are_letters else spelled[symbol][0]
        return whole if len(whole) <= 24 else f"{whole[:23]}…"

    longest = nlargest(MOST_CHIPS, model.rules, key=lambda rule: spelled[rule.symbol][1])
    for title, rules in ("First rules, and how often each was used", model.rules), ("Longest rules", longest):
        card.heading(title)
        chips = [f"{text(rule.symbol)} ×{rule.count:,}" for rule in rules[:MOST_CHIPS]]
        if card.chips(chips, len(model.rules), 2) == len(model.rules):
            break

    def branch(symbol: int) -> Branch:
        """A leaf, until its rule is opened."""
        return Branch(shorten(text(symbol), 9), inner=False)

    queue = [(longest[0].symbol, root := branch(longest[0].symbol))]
    for symbol, parent in queue:
        if symbol in numbers and len(queue) < 2 * TREE_RULES:
            rule = model.rules[numbers[symbol] - 1]
            queue += [(part, branch(part)) for part in (rule.left, rule.right)]
            parent.text, parent.inner = f"R{numbers[symbol]}", True
            parent.children = [child for _, child in queue[-2:]]
    card.heading(f"Inside the longest, rule {numbers[longest[0].symbol]}: {text(longest[0].symbol)}")
    card.drawing(drawn(root, "", changed=False), 260)
    return card.bundle()


def _strings(card: Card, title: str, words: Collection[Word], word: Speller) -> None:
    shortest: Sequence[Word] = nsmallest(MOST_CHIPS, words, key=length_lex)
    card.heading(title)
    card.chips([word.text(each, 40) for each in shortest], len(words), 3)
