"""Strings and grammars as students type them, on the pages."""

from acts import choose, click, go_to, layout_faults, open_hml_view, press, sentence, steps, type_in, upload
from playwright.sync_api import expect

SUMS = "E -> E+T | T\nT -> T*F | F\nF -> (E) | D\nD -> 0|…|9"


def debug(visit, grammar, target=""):
    page = visit("debug")
    choose(page, "Grammar", "Type your own")
    type_in(page, "The grammar to debug", grammar)
    type_in(page, "The target", target)
    click(page, "Done")
    return page


def test_a_question_has_a_button_for_each_answer(visit):
    page = visit("learn")
    choose(page, "Example", "Your own strings")
    type_in(page, "In the language", "ab,aabb,aaabbb")
    editor = page.get_by_test_id("stPopoverBody")
    editor.get_by_role("button", name="They are separate strings").click()
    expect(page.get_by_role("textbox", name="In the language")).to_have_value("ab\naabb\naaabbb")
    type_in(page, "In the language", "ab\naa bb")
    click(page, "Learn")
    click(page, "Each character is a symbol")
    expect(page.locator(".sample .chip")).to_have_text(["ab", "aabb"])


def test_a_plain_list_is_learned_from(visit):
    page = visit("learn")
    choose(page, "Example", "A sample file")
    upload(page, "A list", {"list.txt": b"ab\naa bb\naaabbb\n"})
    expect(page.get_by_test_id("stPopoverBody")).to_contain_text("every string is positive")
    click(page, "Learn from this file")
    expect(page.locator(".sample .chip")).to_have_text(["ab", "aabb", "aaabbb"])


def test_strings_are_split_by_the_terminals_and_a_second_tree_is_shown(visit):
    page = debug(visit, "Question 1\n1. E => E + E | E * E;\n2. E => ( E ) | id;")
    expect(page.get_by_text("Start: E · Non-terminals: E · Terminals: ( ) * + id")).to_be_visible()
    type_in(page, "String", "id+id*id")
    press(page, "End")
    expect(sentence(page)).to_have_text("id + id * id is accepted.")
    expect(page.locator(".detail")).to_contain_text("It is ambiguous")
    click(page, "Second tree")
    assert layout_faults(page) == []


def test_a_deep_slip_is_found_and_blamed(visit):
    page = debug(visit, SUMS.replace("(E)", "(D)"), SUMS)
    click(page, "Rules")
    expect(page.locator(".listing button.line").first).to_contain_text("F → (D)")
    assert layout_faults(page) == []
    choose(page, "View", "Compare")
    expect(sentence(page)).to_have_text("The target derives (0+0), but this grammar does not.")


def test_more_strings_can_be_tried(visit):
    page = debug(visit, "S -> SS | aSb | λ", "S -> aSbS | λ")
    choose(page, "View", "Compare")
    before = sentence(page).inner_text()
    click(page, "Try more strings")
    expect(sentence(page)).to_contain_text("No difference")
    assert sentence(page).inner_text() != before


def test_the_repair_of_a_mirrored_language_ends(visit):
    page = visit("learn")
    choose(page, "Example", "aⁿbⁿ or aⁿcⁿ")
    click(page, "Debug it")
    choose(page, "View", "Compare")
    click(page, "Search from the right")
    expect(sentence(page)).to_have_text("The same language.")


def test_an_exercise_keeps_its_words_and_reads_by_its_target(visit):
    page = visit("lessons")
    choose(page, "Lesson", "Your own exercise")
    click(page, "For teachers")
    type_in(page, "The target", "")
    expect(page.get_by_test_id("stPopoverBody")).to_contain_text("The exercise has no target")
    choose(page, "The task", "Give a sample that teaches it to Algorithm 2")
    type_in(page, "The language, in words", "Like a*b*c, with <b> and $x$.")
    type_in(page, "The target", "S -> 'if' S 'fi' | 'skip'")
    click(page, "Done")
    expect(page.locator(".st-key-prose")).to_contain_text("Like a*b*c, with <b> and $x$.")
    type_in(page, "In the language", "skip\nif skip fi\nif if skip fi fi")
    type_in(page, "Not in it", "lambda")
    click(page, "Check my answer")
    expect(page.locator(".mark")).to_contain_text("Right: exactly this language.")


def test_a_small_projector_cuts_nothing_off(visit):
    page = visit("learn")
    page.set_viewport_size({"width": 1024, "height": 768})
    choose(page, "Example", "(ab)*")
    choose(page, "Learner", "Search")
    assert layout_faults(page) == []
    choose(page, "Example", "Even palindromes")
    for _ in range(steps(page)):
        assert page.evaluate(
            "[...document.querySelectorAll(':has(> .splits)')].every((box) => !box.scrollLeft)"
        )
        press(page, "ArrowRight")
    go_to(page, "Debug")
    assert layout_faults(page) == [] and page.get_by_label("String", exact=True).bounding_box()["width"] > 100
    go_to(page, "Find patterns")
    open_hml_view(page, "Detect")
    assert layout_faults(page) == []
