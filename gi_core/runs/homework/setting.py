"""A different problem for each student, all of about the same difficulty."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice, permutations, product
from random import Random
from statistics import median_low

from gi_core.errors import InputError
from gi_core.formats.saved.homework import Assignment, Task
from gi_core.linear import Grammar, Rule, Sample, canonical, characteristic_sample, compare, learn
from gi_core.linear.grammar.reach import useful_rules
from gi_core.linear.grammar.rules import spelled_out
from gi_core.linear.grammar.table import Move, Table
from gi_core.linear.grammar.words import Word, in_order, spell
from gi_core.linear.learners.register import learner_named
from gi_core.linear.learners.regular.lstar_steps import Ask, Counterexample
from gi_core.runs.caller import progress_of, remembered
from gi_core.runs.description import MOST_STUDENTS, Learn, SampleInput
from gi_core.runs.homework.credit import is_infinite
from gi_core.runs.learning import Learning, learning_of
from gi_core.runs.problems import problem_of

TASKS: dict[Task, str] = {
    "trace": "Trace a learner",
    "write": "Write a grammar",
    "sample": "Give a characteristic sample",
    "fault": "Find the faulty rule",
}
LETTERS = "abc"
NON_TERMINALS, MOVES = 3, 4  # of a random target
SAMPLE_SIZES, LONGEST_STRING = range(8, 11), 8  # so that it can be worked by hand
SHORT = 4  # the longest string in a prefix tree
STATES = 4  # of an automaton, at most
MOST_QUESTIONS = 24  # that L* may ask
PATTERN_LETTERS = 7
SPREAD = 0.09  # of a trace's length around the usual one, so that no two differ by a fifth
PILOTS = 15  # the problems from which the usual length is taken
PATIENCE = 5_000  # draws in a row that bring no problem
_CODE_LETTERS = "BCDFGHJKMNPRSTVWXZ"  # no vowel, so no word


@remembered
def assignments_of(
    task: Task, students: int, seed: int, learner: str = "algorithm2"
) -> tuple[Assignment, ...]:
    """No two have the same solution, even with its letters swapped. More students keep the first problems."""
    if not 1 <= students <= MOST_STUDENTS:
        raise InputError(f"The number of students must be from 1 to {MOST_STUDENTS}, not {students:,}.")
    if task != "trace":
        learner = "algorithm2"
    elif learner_named(learner).searches:
        raise InputError("The search cannot be traced by hand. Choose another learner.")
    rng, usual, tell = Random(f"{task} {seed}"), _usual_length(task, learner), progress_of("Setting problems")
    chosen: list[Assignment] = []
    for each in _different(task, learner, rng):
        if abs(trace_length(each) - usual) <= SPREAD * usual:
            letters = "".join(rng.choices(_CODE_LETTERS, k=4))
            chosen.append(replace(each, code=f"P{len(chosen) + 1:02}-{letters}"))
            tell(len(chosen) / students)
        if len(chosen) == students:
            return tuple(chosen)
    raise InputError(f"Only {len(chosen)} different problems of this kind were found. Ask for no more.")


def run_for(assignment: Assignment) -> Learn:
    """The run that is traced: on the problem's sample, or else with its solution as the teacher."""
    if not assignment.positive or assignment.counterexamples:
        return Learn(target=assignment.solution, source="oracle", learner=assignment.learner)
    sample = SampleInput("\n".join(assignment.positive), "\n".join(assignment.negative), reading="characters")
    return Learn(sample, learner=assignment.learner)


def trace_length(assignment: Assignment) -> int:
    return len(_learning(assignment).steps)


def _learning(assignment: Assignment) -> Learning:
    return learning_of(problem_of(run_for(assignment)))


@cache
def _usual_length(task: Task, learner: str) -> int:
    return median_low(map(trace_length, islice(_different(task, learner, Random(0)), PILOTS)))


def _different(task: Task, learner: str, rng: Random) -> Iterator[Assignment]:
    seen: set[Grammar] = set()
    wasted = 0
    while (wasted := wasted + 1) < PATIENCE:
        drawn = _DRAWS[task](rng, learner)
        if drawn and (solution := canonical(Grammar.parse(drawn.solution))) not in seen:
            seen.update(_with_letters_swapped(solution))
            wasted = 0
            yield drawn


def _with_letters_swapped(grammar: Grammar) -> Iterator[Grammar]:
    for order in permutations(LETTERS):
        swap = dict(zip(LETTERS, order, strict=True))
        yield canonical(Grammar(spelled_out(rule, swap.__getitem__) for rule in grammar.rules))


def _target(rng: Random) -> Grammar | None:
    """A canonical grammar of a fixed size, whose language is infinite."""
    moves: list[dict[str, Move]] = [{} for _ in range(NON_TERMINALS)]
    for state, a in rng.sample([(state, a) for state in range(NON_TERMINALS) for a in LETTERS], MOVES):
        moves[state][a] = Move(rng.randrange(NON_TERMINALS), tuple(rng.choices(LETTERS, k=rng.randrange(2))))
    table = Table(moves, frozenset([rng.randrange(NON_TERMINALS)])).trimmed()
    if sum(map(len, table.moves)) < MOVES:
        return None
    target = canonical(Grammar(table.rules()))
    fits = len(target.nonterminals) == NON_TERMINALS and len(target.rules) == MOVES + 1
    return target if fits and is_infinite(target) else None


def _with_sample(assignment: Assignment, sample: Sample) -> Assignment:
    positive, negative = (tuple(map(spell, in_order(words))) for words in (sample.positive, sample.negative))
    return replace(assignment, positive=positive, negative=negative)


def _trace(rng: Random, learner: str) -> Assignment | None:
    if learner_named(learner).from_answers:
        return _questioning(rng, learner)
    if learner != "algorithm2":
        return _merging(rng, learner)
    if not (target := _target(rng)):
        return None
    sample = characteristic_sample(target)
    if len(sample) not in SAMPLE_SIZES or max(map(len, sample.counts)) > LONGEST_STRING:
        return None
    return _with_sample(Assignment("trace", str(target)), sample)


def _merging(rng: Random, learner: str) -> Assignment | None:
    """Short strings with random labels, from which a small automaton with a loop is learned."""
    short = [word for length in range(SHORT + 1) for word in product(LETTERS[:2], repeat=length)]
    words = rng.sample(short, SAMPLE_SIZES[0])
    grammar = learn(sample := Sample(words[::2], words[1::2]), learner)
    if len(grammar.nonterminals) not in (STATES - 1, STATES) or not is_infinite(grammar):
        return None
    return _with_sample(Assignment("trace", str(grammar), learner=learner), sample)


def _questioning(rng: Random, learner: str) -> Assignment | None:
    """A teacher who knows a random automaton, and must refute a guess. Only its answers are given."""
    states = range(STATES)
    moves = [{a: Move(rng.choice(states), ()) for a in LETTERS[:2]} for _ in states]
    table = Table(moves, frozenset(state for state in states if rng.random() < 0.5)).trimmed()
    if len((target := Grammar(table.rules())).alphabet) < 2:
        return None
    run = _learning(Assignment("trace", str(target), learner=learner))
    answers = {
        word: answer for step in run.steps if isinstance(step, Ask) for word, answer in step.answers.items()
    }
    refuting = tuple(spell(step.word) for step in run.steps if isinstance(step, Counterexample))
    if not refuting or len(answers) > MOST_QUESTIONS:
        return None
    sample = Sample(*([word for word in answers if answers[word] == label] for label in (True, False)))
    return _with_sample(
        Assignment("trace", str(run.grammar), learner=learner, counterexamples=refuting), sample
    )


def _sample(rng: Random, learner: str) -> Assignment | None:
    drawn = _trace(rng, learner)
    return drawn and replace(drawn, task="sample")


def _write(rng: Random, _: str) -> Assignment | None:
    """The language xⁿ u yᵐ v zᵐ wⁿ."""
    x, y, z, w = ("".join(rng.choices(LETTERS, k=rng.randint(1, 2))) for _ in range(4))
    u, v = ("".join(rng.choices(LETTERS, k=rng.randint(0, 2))) for _ in range(2))
    if len(x + u + y + v + z + w) != PATTERN_LETTERS or x[0] == (u + y)[0] or y[0] == (v + z)[0]:
        return None
    solution = Grammar.parse(f"S -> {x}S{w} | {u}A\nA -> {y}A{z} | {v or 'λ'}")
    if not solution.dl_table:
        return None
    parts = _power(x, "ⁿ"), u, _power(y, "ᵐ"), v, _power(z, "ᵐ"), _power(w, "ⁿ")
    return Assignment("write", str(solution), language=" ".join(filter(None, parts)))


def _power(word: str, exponent: str) -> str:
    return f"({word}){exponent}" if len(word) > 1 else f"{word}{exponent}"


def _fault(rng: Random, learner: str) -> Assignment | None:
    """One letter is changed in a rule of a loop, so that the shortest string is still right."""
    if not (drawn := _write(rng, learner)):
        return None
    solution = canonical(Grammar.parse(drawn.solution))
    rules = list(solution.rules)
    head, body = rules[at := rng.randrange(len(rules))]
    if not (places := [place for place, symbol in enumerate(body) if isinstance(symbol, str)]):
        return None
    place = rng.choice(places)
    rules[at] = Rule(head, (*body[:place], rng.choice(LETTERS), *body[place + 1 :]))
    faulty = Grammar(rules)
    if not faulty.table or len(useful_rules(faulty.rules)) < len(rules) or compare(faulty, solution, 1).same:
        return None
    if not faulty.accepts(_shortest(solution)):
        return None
    return replace(drawn, task="fault", solution=str(solution), faulty=str(faulty))


def _shortest(grammar: Grammar) -> Word:
    assert grammar.dl_table
    return next(grammar.dl_table.members())


_DRAWS: dict[Task, Callable[[Random, str], Assignment | None]] = {
    "trace": _trace,
    "write": _write,
    "sample": _sample,
    "fault": _fault,
}
