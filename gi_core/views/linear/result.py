"""What a learned grammar says about strings."""

from gi_core.linear import Grammar, Sample
from gi_core.linear.grammar.words import Word
from gi_core.views.linear.strings import Speller, membership, new_members
from gi_core.views.parts import heading, listed, note, say
from gi_core.views.scene import Node, el


def trial(grammar: Grammar, sample: Sample, string: Word, word: Speller) -> Node:
    if unknown := sorted(set(string) - grammar.alphabet):
        remark = say("No rule writes {}.", listed([word((symbol,)) for symbol in unknown[:5]]))
    elif string in sample.positive or string in sample.negative:
        remark = "The sample says the same."
    else:
        remark = "It was not in the sample."
    chip = el("span.chip", word.text(string, 60))
    return el(".stack", el(".chips.wrapping", chip, membership(grammar.accepts(string))), note(remark))


def beyond_sample(grammar: Grammar, sample: Sample, word: Speller) -> Node:
    members = new_members(grammar, sample)
    chips = word.chips(members) if members else note("It derives no other string.")
    return el(".stack", heading("It also derives", "the shortest strings beyond the sample"), chips)
