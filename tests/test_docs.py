"""The manual's examples run, its worked tables are what the code computes, and what it names exists."""

import doctest
import pkgutil
import re
from collections import Counter
from math import log2
from pathlib import Path

import pytest

from gi_core import formats, hml, linear
from gi_core.linear import algorithm2, search
from gi_core.linear.learners.steps import Decide, Fallback, Start, Take

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.glob("*.md")])


def prose(page):
    return re.sub(r"(?ms)^(`{3,}).*?^\1$", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def tables(name, *header):
    """The rows of each table on the page whose header starts so."""
    for text in re.findall(r"(?m)(?:^\|.*\n)+", prose(DOCS / name)):
        lines = [re.split(r"(?<!\\)\|", line)[1:-1] for line in text.splitlines()]
        first, _, *rows = [[cell.strip(" `").replace("\\|", "|") for cell in line] for line in lines]
        if tuple(first[: len(header)]) == header:
            yield rows


def spelled(*words):
    return ", ".join("".join(word) or "λ" for word in words) or "none"


def shannon(text):
    return -sum(n / len(text) * log2(n / len(text)) for n in Counter(text).values())


@pytest.mark.parametrize("page", [p for p in PAGES if b">>>" in p.read_bytes()], ids=lambda page: page.name)
def test_the_examples_run(page):
    result = doctest.testfile(
        str(page), optionflags=doctest.NORMALIZE_WHITESPACE, module_relative=False, encoding="utf-8"
    )
    assert result.attempted and not result.failed


def test_the_worked_example_of_algorithm_2():
    (rows,) = tables("linear.md", "Prefix", "right")
    positive, negative = (cell.replace("λ", "").split(", ") for cell in rows[0][3:5])
    Sp, W, names, computed = [()], [], "SA", []

    def row(prefix, right, tail, rule):
        pattern = re.compile(f"{''.join(prefix)}(.*){''.join(tail)}")
        middles = ([m[1] for m in map(pattern.fullmatch, strings) if m] for strings in (positive, negative))
        sets = (spelled(*each) for each in (*middles, Sp, W))
        return [spelled(prefix), right, spelled(tail), next(sets), next(sets), rule, *sets]

    for step in algorithm2.from_sample(linear.Sample(positive, negative)):
        if isinstance(step, Start):
            W += step.waiting
            computed.append(row((), "", (), ""))
        elif isinstance(step, Take):
            assert W.pop(0) == step.prefix
            taken = step
        elif isinstance(step, Decide):
            Sp += [step.prefix] * step.is_new
            W += step.waiting
            head, target = names[Sp.index(step.prefix[:-1])], names[Sp.index(step.target)]
            rule = f"{head} → {step.prefix[-1]}{target}{''.join(step.right)}"
            computed.append(row(step.prefix, spelled(step.right), step.right + taken.tail, rule))
            assert computed[-1][3] == spelled(*taken.middles)
    assert rows == computed


def test_the_table_of_dl_forms():
    (rows,) = tables("linear.md", "Grammar", "DL form")
    for text, answer in rows:
        grammar = linear.Grammar.parse(text)
        assert (grammar.dl_table is not None) == answer.startswith("Found"), text
        if not grammar.dl_table:
            assert (linear.mirror(grammar).dl_table is not None) == answer.startswith("From the right"), text


def test_the_example_of_the_search():
    sample = linear.Sample(["ab", "aabb", "aaabbb"])
    *_, choice, finish = search.search(sample)
    assert list(*tables("search.md", "Rule", "Bits")) == [
        [f"S → a{'SA'[option.is_new]}{''.join(option.suffix)}", f"{option.bits:.1f}"]
        for option in (choice.chosen, *choice.rivals)
    ]
    assert f"The result is `{finish.grammar}`".replace("->", "→") in prose(DOCS / "search.md")
    assert isinstance(list(algorithm2.from_sample(sample))[-1], Fallback)


def test_the_worked_example_of_hml():
    text = "bananabandanacabana"
    start, *merges = hml.agglomerate([text], criterion="shannon", rivals=9)
    _, *multinomial = hml.agglomerate([text], criterion="multinomial", rivals=9)
    assert f"so h = {start.rate:.3f}." in prose(DOCS / "hml.md")
    letter = dict(start.alphabet)
    for new, merge, other, rows in zip("XY", merges, multinomial, tables("hml.md", "Pair"), strict=True):
        gains, computed = {(each.left, each.right): each.gain for each in other.rivals}, []
        for each in merge.rivals:
            after = text.replace(pair := letter[each.left] + letter[each.right], new)
            numbers = shannon(after), each.gain, gains[each.left, each.right]
            computed.append([pair, str(each.count), after, *(f"{number:.3f}" for number in numbers)])
        assert rows == computed
        letter[merge.rule.symbol], text = new, rows[0][2]
        assert merge.rate == pytest.approx(shannon(text))


def test_the_worked_example_of_what_a_grammar_explains():
    (rows,) = tables("hml.md", "k", "Residual")
    texts = [text := "cabanabandana", text.replace("na", "X"), text.replace("na", "X").replace("aX", "Y")]
    explained = [0, *hml.learn(["bananabandanacabana"], criterion="shannon").explain(text)]
    assert explained == pytest.approx([(len(text) - len(left)) * shannon(left) for left in texts])
    assert rows == [
        [str(k), left, str(len(left)), f"{shannon(left):.3f}", f"{explained[k]:.2f}"]
        for k, left in enumerate(texts)
    ]


def test_the_readme_lists_every_page():
    manual = prose(ROOT / "README.md").partition("## Manual")[2]
    assert set(re.findall(r"\(docs/([\w-]+\.md)\)", manual)) == {page.name for page in DOCS.glob("*.md")}


@pytest.mark.parametrize("package", [linear, hml, formats], ids=lambda package: package.__name__)
def test_the_api_page_has_every_public_name(package):
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", prose(DOCS / "api.md")))))
    assert set(package.__all__) - named == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page))
    assert [link for link in links if not resolves(page, link)] == []


def test_the_code_named_for_the_papers_can_be_imported():
    names = re.findall(r"`([a-z]\w*(?:\.\w+)+)`", prose(DOCS / "papers.md"))
    assert names
    for name in names:
        pkgutil.resolve_name(f"gi_core.{name}")


def test_the_paths_in_the_architecture_exist():
    paths = re.findall(r"`((?:gi_core|assets)/[\w/.]+)`", prose(DOCS / "architecture.md"))
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []
