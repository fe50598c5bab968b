"""A run of RPNI or EDSM as a scene: the tree, two steps for each decision, and the result."""

from gi_core.linear import Rule
from gi_core.linear.learners.regular.merging_steps import Join
from gi_core.linear.learners.steps import Check
from gi_core.runs.learning import Learning
from gi_core.runs.merging import Replay, Snapshot
from gi_core.views.linear import evidence, target
from gi_core.views.linear.drawing import whole_grammar
from gi_core.views.linear.pseudocode import pseudocode
from gi_core.views.linear.regular.decisions import Telling
from gi_core.views.linear.regular.tree import folding
from gi_core.views.linear.sample import sample_lists
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import caption, count, layout
from gi_core.views.scene import Scene, el, frames, tabs

RPNI = (
    "build the prefix tree; its root is red",
    "while some state is blue:",
    "    take the first blue state b",
    "    if b folds into some red state",
    "    with no ✓ meeting a ✗:",
    "        merge b with the first such",
    "    else: b turns red",
    "return the automaton",
)
EDSM = (
    "build the prefix tree; its root is red",
    "while some state is blue:",
    "    try each blue state with each red one",
    "    if each blue state has a merge",
    "    with no ✓ meeting a ✗:",
    "        merge where most labels agree",
    "    else: the first with none turns red",
    "return the automaton",
)


def scene(learning: Learning, word: Speller) -> Scene:
    problem, done = learning.problem, learning.steps[-1]
    replay, scores = Replay(problem.sample, learning.steps), problem.learner == "edsm"
    captions = [
        caption(
            f"The prefix tree has {count(replay.size, 'state')}: one for each way that a string starts.",
            "It accepts just the ✓ strings. Merging states makes loops, and so lets new strings in.",
        )
    ]
    proofs, lines, hot, questions = [sample_lists(problem, word)], [[1]], {}, {}
    for decision in replay.decisions:
        telling, now = Telling(decision, replay, scores, word), len(captions)
        captions += [telling.before(), telling.after()]
        proofs += [telling.endings(), telling.reasons()]
        lines += [[3], [4, 5, 6] if isinstance(decision.step, Join) else [7]]
        hot[now] = decision.before.blue if scores else [decision.blue]
        hot[now + 1] = [each.kept for each in decision.meetings] or [decision.blue]
        questions[now + 1] = telling.question(problem.sample)
    last, dropped = len(captions), done.states - len(done.grammar.nonterminals)
    skipped = f"{count(replay.skipped, 'later decision')} not shown. " if replay.skipped else ""
    dead = f" Left out: {count(dropped, 'state')} from which nothing is accepted." if dropped else ""
    captions.append(
        caption(
            f"No blue state is left. The automaton has {count(done.states, 'state')}.",
            f"{skipped}Each arrow is a rule.{dead}",
        )
    )
    tally = evidence.check(Check(done.grammar, (), ()), problem.sample, word)
    proofs.append(el(".stack.fill.spacious", target.judgement(learning.comparison, word), tally))
    left = {
        0: folding(replay, _snapshots(replay), hot, word),
        last: el(".stack", *whole_grammar(done.grammar, word, chained=False)),
    }
    panels = {
        "Evidence": frames(proofs),
        "Pseudocode": pseudocode(EDSM if scores else RPNI, [*lines, [8]], word),
        "Sample": sample_lists(problem, word),
    }
    return Scene(
        layout(captions, frames(left), tabs("merging", panels), graph_first=True),
        steps=len(captions),
        marks=list(questions),
        questions=questions,
    )


def _snapshots(replay: Replay) -> list[Snapshot]:
    return [
        replay.tree,
        *(each for decision in replay.decisions for each in (decision.before, decision.after)),
    ]


def made_at(learning: Learning, _: Speller) -> dict[Rule, int]:
    """For each rule, the first step shown at which red states have it."""
    made: dict[Rule, int] = {}
    for now, each in enumerate(_snapshots(Replay(learning.problem.sample, learning.steps))):
        for state, name in each.red.items():
            for a, to in each.moves[state].items():
                if to in each.red:
                    made.setdefault(Rule(name, (a, each.red[to])), now)
            if each.labels.get(state):
                made.setdefault(Rule(name, ()), now)
    return {rule: made[rule] for rule in learning.grammar.rules if rule in made}
