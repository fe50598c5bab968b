"""The manual's examples run, and what it names exists."""

import doctest
import pkgutil
import re
from pathlib import Path

import pytest

from gi_core import formats, hml, linear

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


@pytest.mark.parametrize("name", ["api.md", "notebooks.md"])
def test_the_api_examples_run(name):
    result = doctest.testfile(
        str(DOCS / name), optionflags=doctest.NORMALIZE_WHITESPACE, module_relative=False, encoding="utf-8"
    )
    assert result.attempted and not result.failed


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
