"""A marked answer. The target stays out of sight."""

from gi_core.formats.saved.lessons import Show
from gi_core.linear.grammar.findings import finding, summary
from gi_core.linear.grammar.parsing import parse_all
from gi_core.linear.learners.exercises import Mark
from gi_core.runs import lessons
from gi_core.runs.description import Answer
from gi_core.views.linear.drawing import whole_grammar
from gi_core.views.linear.parse import reason
from gi_core.views.linear.strings import Speller
from gi_core.views.parts import heading, note, say, verdict
from gi_core.views.scene import Node, el
from gi_core.views.summaries import Summary, of_grammar


def target_summary(target: str) -> Summary:
    return of_grammar(lessons.exercise_target(target))


def verdict_on(show: Show, answer: Answer, empty: str) -> tuple[Node, str]:
    """With how the answer's grammar was read."""
    mark = lessons.marked(show, answer)
    return picture(mark, show.kind == "teach", empty), summary(mark.answer) if show.kind == "write" else ""


def picture(mark: Mark, learned: bool, empty: str = "λ") -> Node:
    """`learned` says that the grammar is Algorithm 2's, from the student's sample."""
    string, whose = mark.counterexample, "Algorithm 2’s grammar" if learned else "Your grammar"
    word = Speller.of([*mark.answer.alphabet, *(string or ())], empty)
    used = {}
    if mark.missing:
        kind = "in the language" if mark.missing.positive else "not in it"
        lines = (
            verdict(False, el("b.wrong", "Not yet. Algorithm 2 gave up, and only memorised your ✓ strings.")),
            note(
                say(
                    "It misses {}. Start by telling it that {} is {}.",
                    word(string or ()),
                    word(mark.missing.word),
                    kind,
                )
            ),
        )
    elif string is not None:
        (parse,) = parse_all(mark.answer, [string])
        used = {rule: [0] for rule in parse.involved}
        fault = (
            "derives {}, which is not in the language"
            if parse.accepted
            else "does not derive {}, which is in the language"
        )
        lines = (
            verdict(False, el("b.wrong", say(f"Not yet. {whose} {fault}.", word(string, 40)))),
            note(word.phrase(mark.doubt) or finding(mark.answer) or reason(parse, word)),
        )
    elif mark.comparison.same:
        lines = verdict(True, "Right: exactly this language."), note("Checked for strings of every length.")
    else:
        lines = (
            verdict(True, f"Right on {mark.comparison.extent}."),
            note("Other strings were not checked: no exact test applies to this grammar."),
        )
    return el(
        ".stack.mark",
        el(".stack", *lines, role="status"),
        heading(whose),
        *whole_grammar(mark.answer, word, used),
    )
