"""What a student is asked before each decision of Algorithm 2."""

from collections.abc import Mapping, Sequence

from gi_core.linear import NonTerminal
from gi_core.linear.grammar.words import Word
from gi_core.linear.learners.steps import Decide, Step, Take
from gi_core.runs.problems import Problem
from gi_core.views.linear.strings import Speller, named
from gi_core.views.parts import note, say, verdict
from gi_core.views.questions import question
from gi_core.views.scene import Node, Question

MOST_CHOICES = 5


def questions(
    steps: Sequence[Step], problem: Problem, names: Mapping[Word, NonTerminal], word: Speller
) -> dict[int, Question | None]:
    asked = {}
    kept: dict[Word, NonTerminal] = {(): names[()]}
    tails: dict[Word, Word] = {(): ()}
    for now, step in enumerate(steps):
        if isinstance(step, Take):
            tails[step.prefix] = step.right + step.tail
            asked[now] = _which_suffix(step, problem, word)
        elif isinstance(step, Decide):
            asked[now] = _merge_or_new(step, kept, tails, problem, word)
            kept[step.target] = names[step.target]
    return asked


def _which_suffix(step: Take, problem: Problem, word: Speller) -> Question | None:
    rests = [middle + step.right for middle in step.middles[:8]]
    rests.append(
        next((m for m in step.middles if m[-1:] != step.middles[0][-1:]), step.middles[0]) + step.right
    )
    longest = max(rests, key=len)
    lengths = range(max(0, len(step.right) - 2), min(len(longest), len(step.right) + 2) + 1)
    clue = say(
        "What is left of its positive strings{}:",
        say(", without the tail {}", word(step.tail)) if step.tail else "",
    )
    return question(
        say("Next is {}. What is the longest ending that all of these share?", word(step.prefix)),
        [note(clue), word.chips(set(rests))],
        word(step.right),
        [word(longest[len(longest) - n :]) for n in lengths],
    )


def _merge_or_new(
    step: Decide, kept: Mapping[Word, NonTerminal], tails: dict[Word, Word], problem: Problem, word: Speller
) -> Question | None:
    sample = problem.sample
    offered = list(dict.fromkeys([*list(kept)[: MOST_CHOICES - 2], *([] if step.is_new else [step.target])]))
    choices: dict[Word, Node] = {y: say("Reuse {}", named(kept[y])) for y in offered} | {
        step.prefix: "A new non-terminal"
    }
    frames = [say("{} … {}", word(x), word(tails[x])) for x in (step.prefix, *offered)]
    clues = [
        note(
            say(
                "It reuses the first one for which no middle gets opposite answers. Try middles in: "
                + ";  ".join(["{}"] * len(frames)),
                *frames,
            )
        )
    ]
    if not problem.oracle:
        clues += [
            verdict(True, word.chips(sample.positive, 16)),
            verdict(False, word.chips(sample.negative, 16)),
        ]
    asking = say("Does {} reuse a non-terminal, or get its own?", word(step.prefix))
    return question(asking, clues, choices[step.target], list(choices.values()), shuffle=False)
