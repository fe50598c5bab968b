"""Grammars as they are handed in or pasted."""

import random
import re
from collections import Counter

import pytest
from languages import derive

from gi_core import linear
from gi_core.errors import InputError
from gi_core.formats import read_typed_grammar
from gi_core.linear import Grammar, NonTerminal, Rule
from gi_core.linear.grammar.findings import doubt, finding, summary

EMPTY = ["λ", "ε", "ϵ", "Λ", "𝜀", "ɛ", "eps", "Epsilon", "LAMBDA", r"\epsilon", "%empty", '""', "“”", "''"]
ANBN = "S → a ⟨S⟩ b; S →"


def rules_of(text):
    """Every symbol apart, and the non-terminals marked."""
    return "; ".join(
        " ".join([f"{head} →", *(s if isinstance(s, str) else f"⟨{s}⟩" for s in body)])
        for head, body in read_typed_grammar(text).rules
    )


@pytest.mark.parametrize("mark", EMPTY)
@pytest.mark.parametrize("body", ["aSb", "a S b", "'a' S 'b'"])
def test_marks_for_the_empty_body(body, mark):
    assert rules_of(f"S -> {body} | {mark}") == ANBN


@pytest.mark.parametrize(
    "text",
    [
        "S -> aSb | λ;",
        "S -> a S b .\nS -> .",
        "S -> aSb,\nS -> λ.",
        r"S \to aSb \mid \varepsilon",
        "\\begin{align*}\nS &\\rightarrow a\\,S\\,b \\\\\n &\\mid \\lambda\n\\end{align*}",
        "S → aSb ∣ ε",
        "𝑆 → 𝑎𝑆𝑏 | 𝜆",
        "S => aSb | ε",
        "S –> aSb / ε",
        "1. S -> aSb\n(2) S -> λ",
        "R1: S -> aSb; S -> λ",
        "P = { S -> aSb,\n      S -> λ }",
        "S : a S b\n  | %empty\n  ;",
        "S -> aSb\n  -> λ",
        "S −→ aSb | $\\epsilon$",
        "Answer: S -> aSb or λ",
        "(i) S -> aSb // recursion\n(ii) S -> λ /* base */",
        "S -> aSb (1)\nS -> λ (2)",
        "S -> aSb\nS -> λ.",
        "{S → aSb, S → ε}",
        "S ->\n aSb |\n λ",
        "%token a b\n%%\nS\n  : a S b\n  | /* empty */\n  ;\n%%",
        r"{\displaystyle S\rightarrow aSb\mid \varepsilon }",
        "S -> aSb |\n     λ  # the base case",
        "Week 3, question 2\nName: A. Student\nL = {a^n b^n | n >= 0}\nG = (V, T, P, S)\n\nS -> aSb | λ",
    ],
)
def test_ways_of_laying_out_the_rules(text):
    assert rules_of(text) == ANBN


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("S -> aA, A -> b", "S → a ⟨A⟩; A → b"),
        ("S -> a S b | A\nA -> cAd | ab", "S → a ⟨S⟩ b; S → ⟨A⟩; A → c ⟨A⟩ d; A → a b"),
        ("T -> T * F | F\nF -> (T) | id", "T → ⟨T⟩ * ⟨F⟩; T → ⟨F⟩; F → ( ⟨T⟩ ); F → id"),
        ("t -> t*f | f\nf -> ( t ) | id", "t → ⟨t⟩ * ⟨f⟩; t → ⟨f⟩; f → ( ⟨t⟩ ); f → id"),
        ("S -> id := S; | S<=S | x < x", "S → id := ⟨S⟩ ;; S → ⟨S⟩ <= ⟨S⟩; S → x < x"),
        ("[λ] → a[λ]b\n[λ] → λ", "[λ] → a ⟨[λ]⟩ b; [λ] →"),
        ("[λ] → A[A]T\n[A] → λ", "[λ] → A ⟨[A]⟩ T; [A] →"),
        ("Start symbol: E\nT -> x\nE -> T+E", "E → ⟨T⟩ + ⟨E⟩; T → x"),
        ("D -> 0|…|3", "D → 0; D → 1; D → 2; D → 3"),
        ("L -> A | B | ... | D", "L → ⟨A⟩; L → B; L → C; L → D"),
        ("D -> [0-2] | a..c", "D → 0; D → 1; D → 2; D → a; D → b; D → c"),
        ("S -> aA / b\nA -> a", "S → a ⟨A⟩; S → b; A → a"),
        ("⟨s⟩ ::= a⟨s⟩ | <empty>", "<s> → a ⟨<s>⟩; <s> →"),
        ("E → x E'\nE’ → ∗ x", "E → x ⟨E'⟩; E' → * x"),
        ("S is the start symbol\nA -> b\nS -> aA", "S → a ⟨A⟩; A → b"),
        # What only looks like one of the notations above.
        ("S -> SS+ | SS* | a", "S → ⟨S⟩ ⟨S⟩ +; S → ⟨S⟩ ⟨S⟩ *; S → a"),
        ("S -> id = E ;\nE -> id", "S → id = ⟨E⟩ ;; E → id"),
        ("S -> go E ;\nS -> stop ;\nE -> x", "S → go ⟨E⟩ ;; S → stop ;; E → x"),
        ("S -> x | # define id", "S → x; S → # define id"),
        ("U -> scheme // host path", "U → scheme // host path"),
        ("E -> LPAREN E RPAREN | ID", "E → LPAREN ⟨E⟩ RPAREN; E → ID"),
        ("Stmt -> If Stmt Then | skip", "Stmt → If ⟨Stmt⟩ Then; Stmt → skip"),
        ("S -> λ | ,", "S →; S → ,"),
        ("S -> x ; S | x ;", "S → x ; ⟨S⟩; S → x ;"),
        ("E -> E / x\nE -> x", "E → ⟨E⟩ / x; E → x"),
        ("S -> a # b | steps", "S → a # b; S → steps"),
        ("S -> 'if' S 'fi' | skip", "S → if ⟨S⟩ fi; S → skip"),
        ("<d> ::= <b> <d> </b> | hi", "<d> → <b> ⟨<d>⟩ </b>; <d> → hi"),
    ],
)
def test_what_is_meant(text, meant):
    assert rules_of(text) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("S -> a* b", r"a\* looks like a regular expression"),
        ("S -> (a|b)S | λ", "looks like a regular expression"),
        ("S -> (ab)*", "looks like a regular expression"),
        ("S -> A+ b\nA -> a", "looks like a regular expression"),
        ("S -> aSb, epsilon", "epsilon stands among other symbols"),
        ("E -> λx.E | x", "λ stands among other symbols"),
        ("S - aAb\nA -> c", "Line 1 has no arrow"),
        ("S -> x ; S | A ;\nA -> y ;", "could close the rule or be a terminal"),
        ("D -> 0 | 1 | ...", "not clear what ... stands for"),
        (r"S \to a \star b", r"\\star is not known"),
        ("Start: E\nS -> a", "start symbol E has no rule"),
        ("S -> NP runs\nNP -> Sue | John", "Sue could be one symbol or several"),
    ],
)
def test_messages(text, cause):
    with pytest.raises(InputError, match=cause):
        read_typed_grammar(text)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("s -> np vp\nnp -> det n\ndet -> 'the'\nvp -> 'runs'", "n"),
        ("S -> det N\nN -> 'dog'", "det"),
        ("S -> NP VP\nNP -> John | the dog", "VP"),
        ("Term -> Term * Factr | Factor\nFactor -> x", "Factr"),
        ("<s> ::= <a> x | <b>\n<a> ::= y", "<b>"),
    ],
)
def test_a_non_terminal_with_no_rule_is_a_finding(text, name):
    grammar = read_typed_grammar(text)
    assert name not in grammar.alphabet and f"No rule has the head {name}," in finding(grammar)
    assert finding(read_typed_grammar(str(grammar))).startswith(("No rule has", "No derivation from"))


def test_how_a_grammar_was_read():
    grammar = Grammar.parse("E -> E + T | T\nT -> 'New York' | id\nU -> u")
    assert summary(grammar) == "Start: E · Non-terminals: E T U · Terminals: + 'New York' id u"
    assert finding(grammar) == "The start, E, never leads to U."
    assert "Verb, so it is read as a terminal" in finding(Grammar.parse("S -> Noun Verb\nNoun -> cats"))
    assert "ever ends" in finding(Grammar.parse("S -> aSb"))
    assert finding(Grammar.parse("S -> aSb | λ")) == ""


@pytest.mark.parametrize("mark", ["e", "#", "$", "null", "E"])
def test_a_symbol_that_might_mean_the_empty_string(mark):
    grammar = Grammar.parse(f"S -> aSb | {mark}")
    assert f"{mark} is read as written" in doubt(grammar, "ab")
    assert mark == "E" or doubt(grammar, {"a", "b", *mark}) == ""


def random_grammar(rng):
    names = rng.choice([["S", "A", "B"], ["E", "T", "F"], ["Expr", "Term", "Rest"], ["<s>", "<a>", "<b>"]])
    terminals = rng.choice([["a", "b", "c"], ["0", "1"], ["(", ")", "x", "+"], ["id", "num", "(", ")", "*"]])
    heads = [NonTerminal(name) for name in names[: rng.randint(1, 3)]]
    rules = []
    for head in heads:
        bodies = [rng.choices([*terminals, *heads], k=rng.randint(1, 4)) for _ in range(rng.randint(1, 2))]
        rules += [Rule(head, tuple(body)) for body in [*bodies, rng.choices(terminals, k=rng.randint(0, 2))]]
    return Grammar(rules)


def handed_in(grammar, rng, **style):
    """The grammar in a style, of which the defaults are the cleanest."""
    gaps, empty, quote = style.get("gaps", [" "]), style.get("empty", "λ"), style.get("quote", "{}")
    bodies = {}
    for head, body in grammar.rules:
        texts = [quote.format(symbol) if isinstance(symbol, str) else str(symbol) for symbol in body]
        gap = rng.choice(gaps)
        bodies.setdefault(head, []).append(gap.join(texts) or empty)
    bar = style.get("bar", " | ")
    lines = [(h, text) for h, texts in bodies.items() for text in ([bar.join(texts)] if bar else texts)]
    lines = [
        f"{style.get('number', '').format(n)}{head}{style.get('arrow', ' -> ')}{text}{style.get('end', '')}"
        for n, (head, text) in enumerate(lines, 1)
    ]
    return style.get("title", "") + style.get("between", "\n").join(lines)


STYLES = {
    "gaps": [[""], ["", " "], ["  ", "\xa0", "\t"]],
    "empty": EMPTY,
    "quote": ["'{}'", '"{}"', "‘{}’"],
    "bar": ["|", " ∣ ", "\n   | ", ""],
    "number": ["{}. ", "({}) ", "{}) "],
    "arrow": ["->", " → ", " ::= ", " => ", " --> "],
    "end": [";", " .", " ;"],
    "title": ["Homework 3\n\n", "A. Student\nQuestion 2:\n"],
    "between": ["\r\n", "\n\n", ", "],
}
LATEX = {"arrow": r" \to ", "bar": r" \mid ", "empty": r"\varepsilon", "between": " \\\\\n"}
CAUSES = "looks like a regular expression|could be one symbol or several"


def texts(grammar, letters=5):
    return {text for word in derive(grammar, letters) if len(text := "".join(word)) <= letters}


def test_random_hand_ins_read_back_or_name_the_cause():
    rng, outcomes = random.Random(0), Counter()
    for _ in range(600):
        grammar = random_grammar(rng)
        assert read_typed_grammar(handed_in(grammar, rng, quote="'{}'")) == grammar
        assert texts(read_typed_grammar(handed_in(grammar, rng))) == texts(grammar)
        style = {key: rng.choice(STYLES[key]) for key in rng.sample(sorted(STYLES), rng.randint(1, 4))}
        if rng.random() < 0.1:
            style = LATEX | {"gaps": rng.choice([[""], ["\\,"], [" "]])}
        if "end" in style and style.get("between") == ", ":
            del style["between"]
        text = handed_in(grammar, rng, **style)
        try:
            read = read_typed_grammar(text)
        except InputError as error:
            assert re.search(CAUSES, str(error)), text
            outcomes["message"] += 1
        else:
            assert texts(read) == texts(grammar), text
            assert not linear.compare(read, grammar, effort=0.02).words, text
            outcomes["read"] += 1
    assert outcomes["read"] > 19 * outcomes["message"]
