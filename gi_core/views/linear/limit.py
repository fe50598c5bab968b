"""Two learners side by side, with a step for each round of a growing sample."""

from collections.abc import Sequence

from gi_core.linear import Grammar, NonTerminal
from gi_core.linear.learners.limit import Stage
from gi_core.views.linear import target
from gi_core.views.linear.drawing import whole_grammar
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import caption, count, heading, layout, listed, note, say
from gi_core.views.questions import question
from gi_core.views.scene import Node, Question, Scene, el, frames, scroller, timed


def scene(rounds: Sequence[Stage], titles: Sequence[str], word: Speller) -> Scene:
    captions = [
        _caption(rounds[: now + 1], titles, now == len(rounds) - 1, word) for now in range(len(rounds))
    ]
    sides = [_side(rounds, side, title, word) for side, title in enumerate(titles)]
    questions = {now: _question(each, titles, word) for now, each in enumerate(rounds) if now}
    return Scene(
        layout(captions, sides[0], sides[1]),
        len(rounds),
        unit="Round",
        first=0,
        has_notation=True,
        questions=questions,
    )


def _news(each: Stage, word: Speller) -> Node:
    strings = [say("✓ {}" if w in each.sample.positive else "✗ {}", word(w)) for w in each.new]
    return listed(strings) if len(strings) <= 3 else count(len(strings), "string")


def _who_changes(changes: Sequence[bool], titles: Sequence[str]) -> str:
    if all(changes) or not any(changes):
        return "Both change their minds" if any(changes) else "Neither changes its mind"
    return f"Only {titles[changes.index(True)]} changes its mind"


def _caption(past: Sequence[Stage], titles: Sequence[str], is_last: bool, word: Speller) -> Node:
    now = past[-1]
    if len(past) == 1:
        return caption(
            f"{titles[0]} and {titles[1]} start with no strings, and get the same ones.",
            "Each round adds a string that one of them needs to get nearer the target."
            if now.beliefs[0].comparison
            else "The strings of the sample come shortest first.",
        )
    standing = []
    for side, title in enumerate(titles):
        since = max((n for n, each in enumerate(past) if each.beliefs[side].changed), default=0)
        if (found := now.beliefs[side].comparison) and is_last:
            state = (
                "is still wrong"
                if found.words
                else f"has been right since round {since}"
                if found.same
                else "seems right"
            )
            standing.append(f"{title} {state}.")
        elif since < len(past) - 1:
            standing.append(f"{title} has not changed since round {since}.")
    changes = [belief.changed for belief in now.beliefs]
    return caption(
        say("Add {}. {}.", _news(now, word), _who_changes(changes, titles)),
        " ".join([f"The sample has {count(len(now.sample), 'string')}.", *standing]),
    )


def _side(rounds: Sequence[Stage], side: int, title: str, word: Speller) -> Node:
    beliefs = [each.beliefs[side] for each in rounds]
    drawn = {
        grammar: whole_grammar(grammar, word, chained=not _is_automaton(grammar))
        for grammar in {belief.grammar for belief in beliefs}
    }
    sizes = [
        timed(
            el("span.size.changed" if each.changed else "span.size", str(len(each.grammar.nonterminals))),
            now,
            hot=[now] if each.changed else [],
            current=[now],
        )
        for now, each in enumerate(beliefs)
    ]
    titles = (
        heading(title, f"changes of mind: {sum(each.changed for each in beliefs[: now + 1])}")
        for now in range(len(beliefs))
    )
    return el(
        ".stack.side.graph-only",
        frames(titles),
        frames(target.judgement(each.comparison, word) for each in beliefs),
        frames(el(".stack.fill", *drawn[each.grammar]) for each in beliefs),
        note("Non-terminals in each round. A box marks a change of mind."),
        scroller(el(".chips.sizes", *sizes, tabindex=0)),
    )


def _is_automaton(grammar: Grammar) -> bool:
    return all(not body or (len(body) == 2 and isinstance(body[1], NonTerminal)) for _, body in grammar.rules)


def _question(each: Stage, titles: Sequence[str], word: Speller) -> Question | None:
    choices = [_who_changes([one, other], titles) for one in (True, False) for other in (True, False)]
    right = _who_changes([belief.changed for belief in each.beliefs], titles)
    return question(say("Next comes {}. What happens?", _news(each, word)), [], right, choices, shuffle=False)
