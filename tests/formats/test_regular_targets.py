"""Regular expressions and JFLAP's automata, against Python's `re`."""

import random
import re
from itertools import product

import pytest

from gi_core import formats, linear
from gi_core.errors import InputError
from gi_core.formats.grammars.files import read_typed_target

STRINGS = ["".join(word) for n in range(5) for word in product("ab1", repeat=n)]


def same(grammar, pattern):
    return [s for s in STRINGS if grammar.accepts(s)] == [s for s in STRINGS if re.fullmatch(pattern, s)]


def random_pattern(rng, depth):
    if not depth:
        return rng.choice(["a", "b", "ab", "[ab]", r"\d", ""])
    one, other = (random_pattern(rng, rng.randrange(depth)) for _ in range(2))
    sign = rng.choice(["*", "+", "?", "{2}", "{0,2}", "{2,}", "*?", ""])
    return f"({one}{rng.choice(['|', ''])}{other}){sign}"


def test_patterns_match_what_python_matches_and_read_back():
    rng = random.Random(0)
    for _ in range(80):
        pattern = random_pattern(rng, 2) + random_pattern(rng, 2)
        grammar = read_typed_target(f"/{pattern}/")
        assert same(grammar, pattern), pattern
        file = formats.File("x.regex", formats.write_grammar(grammar, "regex").replace(b"\n", b"\r\n"))
        assert linear.equivalent(formats.read_grammar(file), grammar), pattern


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("(a | b)*ab", "[ab]*ab"),
        ("^a+$", "a+"),
        ("a(b|λ)", "ab?"),
        ("𝑎∗", "a*"),
        ("S -> aS | b", "a*b"),
        ("(a ∪ b)* a b", "[ab]*ab"),
        ("a^* · (b | eps)", "a*b?"),
        ("{a, b}*1⁺", "[ab]*1+"),
        ("a{0,1}b", "a?b"),
        ("[ab]+ ?1", "[ab]+1"),
    ],
)
def test_a_target_as_people_type_it(text, pattern):
    assert same(read_typed_target(text), pattern)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(a|b*", "missing \\)"),
        (".*ab", "List those"),
        ("Σ*ab", "no alphabet"),
        ("[^a]b", "List those"),
        (r"(a)\1", "back-reference"),
        ("(?i)a*", "flags"),
        ("(a|b)*a(a|b){12}", "too large"),
        ("(a{9999}){9999}", "too large"),
        ("(){99999999}", "too large"),
        ("a{99999999999999}", "too large"),
        ("S = aSb | λ", "no arrow"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_typed_target(text)


def test_a_hand_in_is_never_read_as_a_pattern():
    with pytest.raises(InputError, match="no arrow"):
        formats.read_typed_grammar("a*b*")


def test_a_pattern_file_is_never_read_as_a_sample():
    with pytest.raises(InputError, match="not a sample"):
        formats.read_sample(formats.File("x.regex", b"(a|b)*ab\n"))


ARROWS = [(2, "", 0), (0, "ab", 0), (0, "a", 1), (0, "a", 3), (1, "[0-9]", 1)]


def test_jflap_automata_with_empty_long_and_rival_transitions():
    seven = "<structure><type>fa</type><automaton>{}{}</automaton></structure>".format(
        '<state id="0"/><state id="1"><final/></state><state id="2"><initial/></state><state id="3"/>',
        "".join(
            f"<transition><from>{p}</from><to>{q}</to><read>{a}</read></transition>" for p, a, q in ARROWS
        ),
    )
    eight = '<structure type="editor_panel"><structure type="fsa">{}{}</structure></structure>'.format(
        '<structure type="start_state"><state><id>2</id></state></structure>'
        '<structure type="final_states"><state><id>1</id></state></structure>',
        "".join(
            f"<fsa_trans><input>{a}</input><from> <id>{p}</id></from><to><id>{q}</id></to></fsa_trans>"
            for p, a, q in ARROWS
        ),
    )
    bare = eight.removeprefix('<structure type="editor_panel">').removesuffix("</structure>")
    for text in seven, eight, bare:
        grammar = formats.read_grammar(formats.File("x.jff", text.encode()))
        assert same(grammar, r"(ab)*a\d*") and linear.Grammar.parse(str(grammar)) == grammar
    for mark, cause in ("<initial/>", "one initial state"), ("<final/>", "accepts no string"):
        with pytest.raises(InputError, match=cause):
            formats.read_typed_grammar(seven.replace(mark, ""))
    for label in "0,1", "a, b, c", "0..9":
        with pytest.raises(InputError, match="its own transition"):
            formats.read_typed_grammar(seven.replace("[0-9]", label))


def test_in_a_jflap_expression_plus_is_or():
    seven = "<structure><type>re</type><expression>(a + b)*(1+!)</expression></structure>"
    eight = '<structure type="regex"><structure type="exp"><exp>(a+b)*(1+λ)</exp></structure></structure>'
    for text in seven, eight:
        assert same(formats.read_typed_grammar(text), "[ab]*1?")
