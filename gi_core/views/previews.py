"""The home page's pictures: the last step of real runs."""

from gi_core.examples import samples, sequences
from gi_core.formats.samples.typed import read_typed
from gi_core.linear import Grammar
from gi_core.linear.grammar.parsing import parse_all
from gi_core.linear.learners.algorithm2 import from_sample
from gi_core.linear.learners.steps import Decide
from gi_core.runs.agglomeration import Agglomeration
from gi_core.views.hml import climb
from gi_core.views.linear.algorithm2 import growth_of
from gi_core.views.linear.strings import Speller
from gi_core.views.linear.tree import tree
from gi_core.views.scene import Scene


def learned_graph() -> Scene:
    example = samples.EXAMPLES["ab-star-c"]
    sample = read_typed(example.positive, example.negative).sample
    steps = list(from_sample(sample))
    drawing = growth_of(steps, Speller.of(sample.alphabet)).graph()
    return Scene(
        drawing, start=max(n for n, step in enumerate(steps) if isinstance(step, Decide) and step.is_new)
    )


def parse_tree() -> Scene:
    grammar = Grammar.parse(samples.EXAMPLES["palindromes"].target)
    (parse,) = parse_all(grammar, [tuple("abcba")])
    return Scene(tree(grammar.nonterminals[0], parse.rules), start=len(parse.rules))


def climbed_hill() -> Scene:
    example = sequences.EXAMPLES["english"]
    run = Agglomeration.of(example.load(), example.criterion, example.rules)
    return Scene(climb.hill_of(run), start=len(run.merges) // 2)
