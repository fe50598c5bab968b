"""A run of Algorithm 2 as a scene."""

from collections.abc import Mapping, Sequence

from gi_core.linear import NonTerminal, Rule
from gi_core.linear.grammar.budget import USUAL, within
from gi_core.linear.grammar.words import Word, in_order
from gi_core.linear.learners.diagnosis import Divergence
from gi_core.linear.learners.steps import Check, Decide, Fallback, Final, Split, Start, Step, Take
from gi_core.runs.learning import Learning
from gi_core.runs.problems import Problem
from gi_core.views.linear import evidence, target
from gi_core.views.linear.captions import PSEUDOCODE, bracketed, caption_of, lines_of
from gi_core.views.linear.drawing import MOST_ARROWS, whole_grammar
from gi_core.views.linear.growth import Growth
from gi_core.views.linear.pseudocode import pseudocode
from gi_core.views.linear.questions import questions
from gi_core.views.linear.sample import sample_lists
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import count, heading, layout, note
from gi_core.views.scene import Node, Scene, el, frames, scroller, tabs, timed


def scene(learning: Learning, word: Speller) -> Scene:
    problem, run = learning.problem, learning.steps
    steps = _first_part(run)
    last = steps[-1]
    assert isinstance(last, Check | Fallback)
    names = _names(steps)
    left = {0: _state(steps, word, skipped=len(run) - len(steps))}
    if isinstance(last, Fallback):
        title = heading(
            "Fallback grammar", f"{count(len(last.grammar.nonterminals), 'non-terminal')}, no loop"
        )
        left[len(steps) - 1] = el(".stack", title, *whole_grammar(last.grammar, word))
    proofs = _evidence(steps, problem, names, word)
    faults = []
    if learning.comparison:
        judgement, fault = target.judgement(learning.comparison, word), learning.divergence
        if fault and _is_shown(fault, steps, run):
            faults = [fault.step]
            proofs[fault.step] = el(".stack.fill", target.callout(fault, names, word), proofs[fault.step])
        pointer = target.pointer(fault, bool(faults)) if fault else ""
        proofs[-1] = el(".stack.fill.spacious", judgement, pointer, proofs[-1])
    panels = {
        "Evidence": frames(proofs),
        "Pseudocode": pseudocode(PSEUDOCODE, [lines_of(step) for step in steps], word),
        "Sample": sample_lists(problem, word),
    }
    if (goal := problem.goal) and goal.dl_table and not problem.oracle:
        listing = within(USUAL, lambda: target.characteristic(problem.sample, goal, word))
        panels["Characteristic"] = listing or note("The target is too large for this list.")
    captions = [caption_of(step, problem, names, word) for step in steps]
    return Scene(
        layout(captions, frames(left), tabs("learn", panels), graph_first=True),
        steps=len(steps),
        has_notation=True,
        marks=[number for number, step in enumerate(steps) if isinstance(step, Decide)],
        faults=faults,
        questions=questions(steps, problem, names, word),
    )


def _is_shown(fault: Divergence, steps: Sequence[Step], run: Sequence[Step]) -> bool:
    return fault.step < len(steps) and steps[fault.step] is run[fault.step]


def made_at(learning: Learning, word: Speller) -> dict[Rule, int]:
    """For each rule of the result, the step of the scene that made it, if that step is shown."""
    steps = _first_part(learning.steps)
    if isinstance(last := steps[-1], Fallback):
        return dict.fromkeys(last.grammar.rules, len(steps) - 1)
    return growth_of(steps, word).made_at


def _first_part(run: Sequence[Step]) -> Sequence[Step]:
    """A long run is cut after as many decisions as a graph can show, and goes on at the check."""
    decisions = [number for number, step in enumerate(run) if isinstance(step, Decide)]
    if len(decisions) <= MOST_ARROWS:
        return run
    return [*run[: decisions[MOST_ARROWS - 1] + 1], *(s for s in run if isinstance(s, Check | Fallback))]


def _names(steps: Sequence[Step]) -> dict[Word, NonTerminal]:
    """The result letters the members of Sp in the order that they were made."""
    kept = [(), *(step.prefix for step in steps if isinstance(step, Decide) and step.is_new)]
    return {prefix: NonTerminal.numbered(number) for number, prefix in enumerate(kept)}


def growth_of(steps: Sequence[Step], word: Speller) -> Growth:
    growth = Growth(word, _names(steps))
    for now, step in enumerate(steps):
        match step:
            case Take(prefix):
                growth.visit(now, prefix[:-1])
            case Decide(prefix, right, y):
                growth.add(now, prefix[:-1], prefix[-1:], y, right)
            case Final(prefix):
                growth.add(now, prefix)
    return growth


def _state(steps: Sequence[Step], word: Speller, skipped: int) -> Node:
    decided = {step.prefix: now for now, step in enumerate(steps) if isinstance(step, Decide)}
    kept = [
        timed(el("span.chip.kept", f"{name}={bracketed(prefix, word)}"), now, hot=[now])
        for prefix, name in _names(steps).items()
        for now in [decided.get(prefix, 0)]
    ]
    waiting = []
    for now, step in enumerate(steps):
        for prefix in step.waiting if isinstance(step, Start | Decide) else ():
            stop = decided.get(prefix)
            taken = [stop - 1] if stop else []
            chip = el("span.chip", word.text(prefix))
            waiting.append(timed(chip, now, stop, hot=[now, *taken]))
    sets = el(
        ".sets",
        heading("Sp", "kept"),
        scroller(el(".chips", *kept, tabindex=0)),
        heading("W", "waiting"),
        scroller(el(".chips", *waiting, tabindex=0)),
    )
    done, check = next((now, step) for now, step in enumerate(steps) if isinstance(step, Check))
    return el(".stack", sets, growth_of(steps, word).picture(skipped, check.grammar, done))


def _evidence(
    steps: Sequence[Step], problem: Problem, names: Mapping[Word, NonTerminal], word: Speller
) -> list[Node]:
    sample = problem.sample
    middles: dict[Word, Sequence[Word]] = {(): in_order(sample.positive)}
    tails: dict[Word, Word] = {(): ()}
    nodes = []
    for step in steps:
        match step:
            case Start():
                nodes.append(sample_lists(problem, word))
            case Take():
                middles[step.prefix], tails[step.prefix] = step.middles, step.right + step.tail
                nodes.append(evidence.common_suffix(step, word))
            case Decide():
                x, y = step.prefix, step.target
                both = [] if step.is_new else in_order(set(middles[x]).intersection(middles[y]))[:3]
                agreeing = [(Split(x, middle, tails[x]), Split(y, middle, tails[y])) for middle in both]
                nodes.append(evidence.comparisons(step, agreeing, names, word))
            case Final():
                nodes.append(evidence.empty_middle(step, word))
            case Check() as checked:
                nodes.append(evidence.check(step, sample, word))
            case Fallback():
                nodes.append(evidence.fallback(checked, sample, word))
    return nodes
