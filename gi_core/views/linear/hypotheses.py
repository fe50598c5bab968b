"""A run of any learner whose steps are `Hypothesis` records: each grammar, beside the sample."""

from gi_core.linear import Rule
from gi_core.linear.grammar.sets import grouped
from gi_core.runs.learning import Learning
from gi_core.views.linear import target
from gi_core.views.linear.drawing import whole_grammar
from gi_core.views.linear.sample import sample_lists
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import caption, count, layout
from gi_core.views.scene import Scene, el, frames

MOST_STEPS = 100  # the last ones


def scene(learning: Learning, word: Speller) -> Scene:
    steps, new = learning.steps[-MOST_STEPS:], made_at(learning, word)
    cut = (
        f"The first {len(learning.steps) - len(steps):,} steps are not shown. "
        if len(steps) < len(learning.steps)
        else ""
    )
    captions = [
        caption(step.sentence, f"{cut}{count(len(grouped(step.grammar.rules)), 'rule')} so far.")
        for step in steps
    ]
    grammars = [
        el(".stack", *whole_grammar(step.grammar, word, {r: [at] for r, at in new.items()})) for step in steps
    ]
    verdict = frames({0: "", len(steps) - 1: target.judgement(learning.comparison, word)})
    right = el(".stack.fill", verdict, sample_lists(learning.problem, word))
    return Scene(layout(captions, frames(grammars), right, graph_first=True), len(steps))


def made_at(learning: Learning, _: Speller) -> dict[Rule, int]:
    """For each rule, the first step shown that has it."""
    numbered = list(enumerate(learning.steps[-MOST_STEPS:]))
    return {rule: number for number, step in reversed(numbered) for rule in step.grammar.rules}
