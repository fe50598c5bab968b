import math
import re

import pytest

from gi_core.examples.sequences import ARTICLE_1, STORY, without_article_1
from gi_core.hml.pieces import words
from gi_core.runs.description import Pieces
from gi_core.runs.patterns import agglomeration_of
from gi_core.runs.pieces import cutting_of
from gi_core.runs.starting import FIRST, OFFERS


def glued_word_by_word(model, text, rules):
    """As a chatbot's tokeniser does it."""
    pieces = []
    for word in map(list, words(text)):
        for rule in model.rules[:rules]:
            pair, at = ["".join(model.expand(each)) for each in (rule.left, rule.right)], 0
            while at < len(word):
                if word[at : at + 2] == pair:
                    word[at : at + 2] = ["".join(pair)]
                at += 1
        pieces += word
    return pieces


@pytest.mark.parametrize("rules", [0, 1, 50, 200, 1000])
def test_the_pieces_at_any_number_of_rules(rules):
    text = "Whereas,  alllll  the nations' 😀 (freedoms) are théirs."
    cutting = cutting_of(Pieces(text))
    tokeniser = cutting.tokeniser
    for model, pieces in (tokeniser.model, cutting.pieces), (tokeniser.by_frequency, cutting.by_frequency):
        there = [piece.text for piece in pieces if piece.first <= rules < (piece.until or math.inf)]
        assert there == glued_word_by_word(model, text, rules)


@pytest.mark.parametrize("language", ARTICLE_1)
def test_a_new_sentence_has_the_fewest_pieces_in_the_language_learned_from(language):
    cuts = cutting_of(Pieces("", language)).tokeniser.languages
    assert ARTICLE_1[language] not in without_article_1(language)
    assert min(cuts, key=lambda name: sum(piece.until is None for piece in cuts[name])) == language


def test_the_opening_run_of_the_hill_ends_with_whole_words():
    model = agglomeration_of(OFFERS[FIRST["agglomerate"]].run).model
    tiles = {"".join(model.expand(symbol)).strip() for symbol in model.residual[0][:14].tolist()}
    assert len(tiles & set(re.findall(r"\w+", STORY))) >= 8
