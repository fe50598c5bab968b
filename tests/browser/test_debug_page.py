from acts import choose, click, go_to, layout_faults, press, sentence, settle, step, type_in
from playwright.sync_api import expect

VIEWS = ["Parse and test", "Compare", "Classes", "Algorithm 1", "Canonical form"]


REFUSED = {("Written: for Algorithm 1", "Compare"), *(("Written: brackets", view) for view in VIEWS[3:])}


def test_every_view_fits_the_screen(visit):
    page = visit("debug")
    for grammar in "Learned: A hidden fault", "Written: for Algorithm 1", "Written: brackets":
        choose(page, "Grammar", grammar)
        for view in VIEWS:
            choose(page, "View", view)
            refused = (grammar, view) in REFUSED
            expect(page.locator("[data-player]")).to_have_count(0 if refused else 1)
            expect(page.get_by_test_id("stAlertContentError")).to_have_count(1 if refused else 0)
            assert refused or layout_faults(page) == [], (grammar, view)


def test_from_a_wrong_verdict_to_the_decision_that_caused_it(visit):
    page = visit("debug")
    press(page, "End")
    expect(sentence(page)).to_have_text("bac is accepted, which is wrong.")
    page.locator(".tabs").get_by_role("button", name="Rules").click()
    page.get_by_role("button", name="S → bSc").click()
    click(page, "See the step that made it")
    expect(sentence(page)).to_contain_text("b reuses S")
    expect(page.locator(".callout")).to_contain_text("The oracle gives b its own non-terminal")
    expect(page.locator(".callout")).to_contain_text("✗ bac would have")
    click(page, "Add to the sample")
    press(page, "End")
    click(page, "The run first goes wrong at step 7")
    expect(page.locator(".callout")).to_contain_text("✗ bbacc would have")
    click(page, "Add to the sample")
    press(page, "End")
    expect(page.get_by_text("The same language as the target")).to_be_visible()


def test_the_counterexample_button_alone_teaches_a_language_from_nothing(visit):
    page = visit("learn")
    choose(page, "Example", "Your own strings")
    click(page, "Target")
    type_in(page, "should find", "S -> abS | c")
    click(page, "Done")
    choose(page, "Learner", "Algorithm 2")
    click(page, "Debug it")
    choose(page, "View", "Compare")
    for _ in range(20):
        if sentence(page).inner_text() == "The same language.":
            break
        click(page, "and learn again")
    expect(sentence(page)).to_have_text("The same language.")
    go_to(page, "Learn a grammar")
    expect(page.locator(".st-key-grammar")).to_contain_text("S -> aAbc | cB")


def test_a_rejection_says_why_and_a_bounded_comparison_claims_no_more(visit):
    page = visit("debug")
    choose(page, "Grammar", "Written: with a slip")
    type_in(page, "String", "abaaab")
    press(page, "End")
    expect(page.locator(".detail")).to_contain_text("S → aSa needs it to end in a")
    click(page, "Edit grammars")
    type_in(page, "The grammar to debug", "S -> SS | aSb | λ")
    type_in(page, "The target", "S -> aSbS | λ")
    click(page, "Done")
    choose(page, "View", "Compare")
    expect(sentence(page)).to_contain_text("No difference up to length")


def test_switching_a_string_off_and_on_changes_the_result(visit):
    page = visit("learn")
    page.locator(".tabs").get_by_role("button", name="Sample").click()
    for text in (
        "agrees with the whole sample, 14",
        "agrees with the whole sample, 13",
        "agrees with the whole sample, 14",
    ):
        press(page, "End")
        expect(sentence(page)).to_contain_text(text)
        page.locator("button.chip", has_text="aacaa").click()
        settle(page)
    assert step(page) > 0


def test_each_source_of_examples_finds_the_target(visit):
    page = visit("learn")
    choose(page, "Example", "Too few examples")
    for source in (
        "An oracle that knows the target",
        "The target’s characteristic sample",
    ):
        click(page, "Target")
        choose(page, "Learn from", source)
        click(page, "Done")
        expect(page.locator(".st-key-grammar")).to_contain_text("S -> aSa | bSb | cA")
    click(page, "Target")
    choose(page, "Learn from", "A random sample of the target")
    click(page, "Done")
    expect(sentence(page)).to_contain_text("strings marked ✓")


def test_without_a_target_one_click_teaches_a_made_up_string_or_a_failing_test(visit):
    page = visit("learn")
    choose(page, "Example", "Your own strings")
    type_in(page, "In the language", "ha\nhaha\nhahaha\nhahahaha")
    click(page, "Learn")
    expect(page.get_by_role("combobox", name="Learner")).to_have_value("Search")
    click(page, "Debug it")
    click(page, "Made up")
    made_up = page.locator(".made-up .chip")
    string = made_up.first.inner_text()
    click(page, f"Wrong: {string}")
    expect(made_up.get_by_text(string, exact=True)).to_have_count(0)
    click(page, "Tests")
    type_in(page, "In the language", "ho")
    click(page, "Add to the tests")
    click(page, "Tests: 1 wrong")
    click(page, "Learn again with ✓ ho")
    expect(page.get_by_role("button", name="Tests: 0 wrong")).to_be_visible()
    go_to(page, "Learn a grammar")
    expect(page.locator(".sample .chip")).to_have_text(["ha", "ho", "haha", "hahaha", "hahahaha", string])
