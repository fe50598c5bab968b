"""One plain sentence for each step of Algorithm 2, and the lines of pseudocode that it runs."""

from collections.abc import Mapping

from gi_core.linear import NonTerminal, Sample
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.steps import Check, Decide, Fallback, Final, Start, Step, Take
from gi_core.runs.problems import Problem
from gi_core.views.linear.strings import Speller, named
from gi_core.views.parts import caption, count, listed, mono, say
from gi_core.views.scene import Node

# The paper's lines, less those that say "end". The last two are from the text that follows them.
PSEUDOCODE = (
    "Sp = {λ};  V = {[λ]}",
    "W = next(λ)",
    "while W ≠ ∅:",
    "      xa = min W",
    "      W = W − {xa}",
    "      if ∃y ∈ Sp : equiv(xa, y):",
    "            add [x] → a [y] right(xa) to P",
    "      else:",
    "            Sp = Sp ∪ {xa};  V = V ∪ {[xa]}",
    "            W = W ∪ next(xa)",
    "            add [x] → a [xa] right(xa) to P",
    "for each x ∈ Sp with isfinal(x):",
    "      add [x] → λ to P",
    "check the grammar against the sample",
    "if that fails, return the fallback grammar",
)


def lines_of(step: Step) -> tuple[int, ...]:
    if isinstance(step, Decide):
        return (8, 9, 10, 11) if step.is_new else (6, 7)
    return {Start: (1, 2), Take: (4, 5), Final: (12, 13), Check: (14,), Fallback: (15,)}[type(step)]


def bracketed(prefix: Word, word: Speller) -> str:
    """How the paper writes the non-terminal of a prefix."""
    return f"[{word.text(prefix, 14)}]"


def caption_of(step: Step, problem: Problem, names: Mapping[Word, NonTerminal], word: Speller) -> Node:
    sample = problem.sample
    match step:
        case Check() if problem.oracle:
            detail = "With an oracle, Algorithm 2 always ends with the grammar of Definition 11."
            return caption(
                "Done: this is the canonical grammar of the target’s language.",
                "An oracle is never wrong or silent, so the result is exact.",
                detail,
            )
        case Start():
            return _start(step, problem, word)
        case Take():
            return _take(step, word, problem.oracle)
        case Decide():
            return _decide(step, names, word, problem.oracle)
        case Final(prefix, tail):
            return caption(
                say(
                    "{} may stop: {} is a positive string with nothing in the middle.",
                    named(names[prefix]),
                    word(prefix + tail),
                ),
                "A string may end here, so this non-terminal gets a double ring.",
                say(
                    word.phrase("Algorithm 2:  isfinal({}) is true, so add {} → λ."),
                    word(prefix),
                    bracketed(prefix, word),
                ),
            )
        case Check():
            return _check(step, sample, word)
        case Fallback():
            return caption(
                "The paper’s fallback grammar takes over: it derives the positive strings and no others.",
                "It has only memorised them. More examples, or the search, may find their pattern.",
                "After Algorithm 2:  a failed check returns the prefix tree of the positive strings.",
            )


def _start(step: Start, problem: Problem, word: Speller) -> Node:
    strings = count(len(problem.sample.positive), "string")
    task = f"Find rules that produce the {strings} marked ✓ and none marked ✗."
    waiting = ", ".join(word.text(prefix, 12) for prefix in step.waiting[:8]) + ", …" * (
        len(step.waiting) > 8
    )
    return caption(
        "Find the target’s rules by asking an oracle that knows its language." if problem.oracle else task,
        say(
            "It reads from the left, and starts with one non-terminal, {}, that stands for a whole string.",
            named(NonTerminal.numbered(0)),
        ),
        say(
            word.phrase("Algorithm 2:  start from the empty prefix λ. Sp = {} and W = next(λ) = {}."),
            word.phrase("{λ}"),
            f"{{{waiting}}}",
        ),
    )


def _take(step: Take, word: Speller, oracle: bool) -> Node:
    prefix, right, strings = word(step.prefix), word(step.right), count(len(step.middles), "positive string")
    inside = say(", before the known tail {}", word(step.tail)) if step.tail else ""
    if oracle and len(step.middles) > 1:
        strings = "strings"
    if len(step.middles) == 1 and step.right:
        sentence = say("Next is {}: its one positive string goes on with {}{}.", prefix, right, inside)
    elif len(step.middles) == 1:
        sentence = say("Next is {}: its one positive string has nothing left{}.", prefix, inside)
    elif step.right:
        sentence = say("Next is {}: its {} all end in {}{}.", prefix, strings, right, inside)
    else:
        sentence = say("Next is {}: what is left of its {} has no common ending.", prefix, strings)
    detail = say(
        "Algorithm 2:  take {} = min W. Its rule will end in right({}) = {}.",
        prefix,
        prefix,
        right,
    )
    return caption(
        sentence,
        "A prefix is how some strings begin. Its rule also writes the ending that they share.",
        detail,
    )


def _decide(step: Decide, names: Mapping[Word, NonTerminal], word: Speller, oracle: bool) -> Node:
    prefix, target, name = word(step.prefix), word(step.target), named(names[step.target])
    rule = mono(
        f"{bracketed(step.prefix[:-1], word)} → "
        + (" " if word.spaced else "").join(
            [
                word.text(step.prefix[-1:], 12),
                bracketed(step.target, word),
                *([word.text(step.right, 12)] if step.right else []),
            ]
        )
    )
    if not step.is_new:
        why = "the same middles fit both" if oracle else "nothing in the sample tells them apart"
        return caption(
            say("{} reuses {}: {}.", prefix, name, why),
            "Reusing a non-terminal is how a few rules come to make many strings.",
            say("Algorithm 2:  equiv({}, {}) is true, so add {}.", prefix, target, rule),
        )
    others = (
        listed([named(names[y]) for y in step.clashes])
        if len(step.clashes) <= 4
        else f"all {len(step.clashes)} others"
    )
    return caption(
        say(
            "{} gets its own non-terminal, {}: the {} tells it apart from {}.",
            prefix,
            name,
            "oracle" if oracle else "sample",
            others,
        ),
        "A middle that is right in one place is wrong in the other, so they cannot share their rules.",
        say("Algorithm 2:  equiv({}, y) is false for every y ∈ Sp, so add {}.", prefix, rule),
    )


def _check(step: Check, sample: Sample, word: Speller) -> Node:
    details = (
        "Every string of the sample was tried on the rules.",
        "After Algorithm 2:  check that S+ ⊆ L(G) and S− ∩ L(G) = ∅.",
    )
    if step.rejected:
        return caption(
            say("The check fails: the grammar rejects {}, a positive string.", word(step.rejected[0])),
            *details,
        )
    if step.accepted:
        return caption(
            say("The check fails: the grammar accepts {}, a negative string.", word(step.accepted[0])),
            *details,
        )
    return caption(
        f"Done: the grammar agrees with the whole sample, {count(len(sample), 'string')}.", *details
    )
