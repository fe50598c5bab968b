"""A homework as files: a sheet and an answer file for each student, and the teacher's solutions."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from gi_core.formats.saved.homework import INSTRUCTION, KEY, Assignment, write_key
from gi_core.linear import Grammar, compare, members
from gi_core.linear.grammar.words import spell
from gi_core.linear.learners.register import LEARNERS
from gi_core.runs.caller import progress_of
from gi_core.runs.description import Derive, Description
from gi_core.runs.homework.credit import FAULT_RULE, GRAMMAR_RULE, SAMPLE_RULE
from gi_core.runs.homework.setting import TASKS, run_for
from gi_core.views.handouts import trace
from gi_core.views.handouts.document import Block, Document, Paragraph, Room, Section, TextSpan, paragraph
from gi_core.views.handouts.files import HANDOUT_FORMATS
from gi_core.views.scenes import scene_of

EXAMPLES = 4
RULES = {"trace": GRAMMAR_RULE, "write": GRAMMAR_RULE, "sample": SAMPLE_RULE, "fault": FAULT_RULE}
_HOW_TO_WRITE_RULES = (
    "Write rules as in S -> xSy | z, with those of the start first. Capitals are non-terminals. "
    "For the empty string, write λ or lambda."
)
_AS_RULES = "An arrow x from S to A is the rule S → xA, and an accepting state A has A → λ."
_MERGES = (
    "Put all the strings into the prefix tree. Take blue states by their prefixes, the shortest first, and "
    "red ones in the order that they turned red. A decision is two steps: what is tried, then the outcome."
)
_HOW_TO_TRACE = {
    "algorithm2": "A prefix is two steps: its ending, then its rule. The rule to λ and the check come last.",
    "rpni": f"{_MERGES} {_AS_RULES}",
    "edsm": f"{_MERGES} A merge scores the labels that agree, and the first of the best wins. {_AS_RULES}",
    "lstar": f"Check consistency before closure. Keep all prefixes of a counterexample. {_AS_RULES}",
}
_HOW_TO_WRITE_STRINGS = (
    "Write one string a line: + and a space before one that is in the language, and - and a space before one "
    "that is not. For the empty string, write λ."
)


def students_files(assignments: Sequence[Assignment], kind: str) -> dict[str, bytes]:
    """They hold no solution, and nothing from which the problems could be made again."""
    form, files = HANDOUT_FORMATS[kind], {}
    for each in assignments:
        files[f"{each.code}{form.suffix}"] = form.write([sheet(each)])
        files[f"{each.code}.txt"] = _answer_file(each, "")
    return files


def teachers_files(assignments: Sequence[Assignment], kind: str) -> dict[str, bytes]:
    form, tell = HANDOUT_FORMATS[kind], progress_of("Working the solutions")
    files = {
        KEY: write_key(assignments),
        f"all-sheets{form.suffix}": form.write(list(map(sheet, assignments))),
    }
    for number, each in enumerate(assignments, 1):
        files[f"worked/{each.code}{form.suffix}"] = form.write([worked_solution(each)])
        files[f"solutions/{each.code}.txt"] = _answer_file(each, model_answer(each))
        tell(number / len(assignments))
    return files


def _answer_file(assignment: Assignment, answer: str) -> bytes:
    head = f"# Problem {assignment.code}\n{INSTRUCTION}\n"
    return f"{head}{answer}\n".encode()


def model_answer(assignment: Assignment) -> str:
    if assignment.task != "sample":
        return assignment.solution
    return "\n".join([*(f"+ {w}" for w in assignment.positive), *(f"- {w}" for w in assignment.negative)])


def question(assignment: Assignment) -> list[Paragraph]:
    """All that a student is told of the problem."""
    match assignment.task:
        case "trace":
            return _to_trace(assignment)
        case "write":
            return [paragraph("Write a grammar for this language."), *_language(assignment)]
        case "sample":
            asking = paragraph(
                "Give a characteristic sample for the language of this grammar: strings in it and strings "
                "not in it, from which Algorithm 2 learns exactly this language."
            )
            return [asking, *_rules(assignment.solution)]
    asking = paragraph("One rule of this grammar is faulty. Find it, and hand in the whole grammar, mended.")
    return [
        asking,
        *_rules(assignment.faulty),
        paragraph("It should derive this language."),
        *_language(assignment),
    ]


def _to_trace(assignment: Assignment) -> list[Paragraph]:
    given, refuting = "on this sample", []
    if assignment.counterexamples:
        given = "with a teacher who gives these answers"
        refuting = [
            _strings("The teacher’s counterexamples, in turn: ", assignment.counterexamples),
            paragraph("It accepts the guess after those."),
        ]
    title = LEARNERS[assignment.learner].title
    asking = paragraph(f"Run {title} by hand {given}, and hand in the grammar with which it ends.")
    return [asking, *_sample(assignment), *refuting, paragraph(_HOW_TO_TRACE.get(assignment.learner, ""))]


def _sample(assignment: Assignment) -> list[Paragraph]:
    return [_strings("In the language: ", assignment.positive), _strings("Not in it: ", assignment.negative)]


def sheet(assignment: Assignment) -> Document:
    how = _HOW_TO_WRITE_STRINGS if assignment.task == "sample" else _HOW_TO_WRITE_RULES
    blocks: list[Block] = [
        *question(assignment),
        Section("Handing in"),
        paragraph(
            "Type your answer into the file ", _code(f"{assignment.code}.txt"), f", and hand that in. {how}"
        ),
        paragraph(f"A right answer scores 1. {RULES[assignment.task]}"),
    ]
    if assignment.task == "trace":
        blocks += trace.to_fill_in(_scene(run_for(assignment)))
    else:
        blocks += [Section("Your working"), Room(11)]
    return Document(f"Problem {assignment.code}: {TASKS[assignment.task]}", blocks)


def worked_solution(assignment: Assignment) -> Document:
    blocks: list[Block] = [*question(assignment), Section("The answer")]
    run: Description = run_for(assignment)
    if assignment.task == "sample":
        blocks += _sample(assignment)
        blocks.append(
            paragraph("Each string is asked for by Definition 14. This is Algorithm 2’s run on them.")
        )
    else:
        blocks += _rules(assignment.solution)
    if assignment.task == "write":
        grammar = Grammar.parse(assignment.solution)
        longer = max(islice(members(grammar), 2 * EXAMPLES), key=len)
        run = Derive(assignment.solution, spell(longer))
        why = "S writes the two parts that come n times, one at each end, and A those that come m times."
        blocks.append(paragraph(f"{why} This is the derivation of ", _code(spell(longer)), "."))
    elif assignment.task == "fault":
        run, finding = _fault(assignment)
        blocks.append(finding)
    return Document(
        f"Solution to {assignment.code}", [*blocks, Section("Worked"), *trace.worked(_scene(run))]
    )


def _fault(assignment: Assignment) -> tuple[Derive, Paragraph]:
    faulty, solution = Grammar.parse(assignment.faulty), Grammar.parse(assignment.solution)
    (wrong,), (right,) = set(faulty.rules) - set(solution.rules), set(solution.rules) - set(faulty.rules)
    found = compare(faulty, solution, most=1)
    string = spell(found.words[0])
    shows = "derives" if found.words[0] in found.only_first else "fails to derive"
    return Derive(assignment.faulty, string), paragraph(
        "The rule ",
        _code(_arrows(str(wrong))),
        " must be ",
        _code(_arrows(str(right))),
        f". The shortest string that shows it is {string}, which the faulty grammar {shows}:",
    )


def _scene(run: Description) -> Any:
    return json.loads(scene_of(run).to_json())


def _language(assignment: Assignment) -> list[Paragraph]:
    examples = map(spell, islice(members(Grammar.parse(assignment.solution)), EXAMPLES))
    return [
        paragraph(TextSpan(f"{{ {assignment.language} : n ≥ 0, m ≥ 0 }}", bold=True)),
        _strings("Its shortest strings are ", examples),
    ]


def _strings(title: str, strings: Iterable[str]) -> Paragraph:
    return paragraph(title, *(part for text in strings for part in (replace(_code(text), boxed=True), " ")))


def _rules(grammar: str) -> list[Paragraph]:
    return [paragraph(_code(line)) for line in _arrows(grammar).splitlines()]


def _arrows(text: str) -> str:
    return text.replace("->", "→")


def _code(text: str) -> TextSpan:
    return TextSpan(text, mono=True)
