"""L* taught by clicks, and a target that is no grammar."""

from acts import choose, click, layout_faults, press, reload, sentence, type_in, upload
from playwright.sync_api import expect

AUTOMATON = """<structure><type>fa</type><state id="0"><initial/><final/></state>
<transition><from>0</from><to>0</to><read>xy</read></transition></structure>"""


def test_the_class_teaches_lstar_strings_that_end_in_ab(visit):
    choose(page := visit("learn"), "Example", "Ends in ab")
    choose(page, "Learner", "L*")
    click(page, "Teacher")
    choose(page, "Who answers", "The class, by clicks")
    click(page, "Done")

    def answer_until_a_guess():
        while "this guess" not in (asked := sentence(page).inner_text()):
            assert layout_faults(page) == []
            click(page, "✓ Yes" if asked.split()[1].endswith("ab") else "✗ No")
            expect(sentence(page)).not_to_have_text(asked)

    click(page, "✓ Yes")
    click(page, "Take back an answer")
    expect(sentence(page)).to_have_text("Is λ in your language?")
    answer_until_a_guess()
    click(page, "Teacher")
    page.get_by_role("textbox", name="A string that the guess gets wrong").fill("ab")
    click(page, "It is in the language")
    expect(sentence(page)).to_have_text("Is aa in your language?")
    reload(page)
    answer_until_a_guess()
    expect(page.locator(".st-key-grammar")).to_have_text("S -> aA | bS\nA -> aA | bB\nB -> aA | bS | λ")
    page.locator("button.chip", has_text="bab").first.click()
    expect(page.locator(".observations").first).to_contain_text("bab")


def test_a_regular_expression_or_an_automaton_as_the_target(visit):
    choose(page := visit("learn"), "Learner", "L*")
    click(page, "Target")
    type_in(page, "What the learner should find", "(a+b)*")
    expect(page.get_by_text("Its shortest strings: λ, ab, aab")).to_be_visible()
    upload(page, "Or a file", {"xy.jff": AUTOMATON.encode()})
    click(page, "Done")
    press(page, "End")
    expect(sentence(page)).to_contain_text("The teacher accepts")
    expect(page.locator(".st-key-grammar")).to_have_text("S -> xA | λ\nA -> yS")


def test_a_new_target_says_that_the_old_sample_does_not_fit(visit):
    click(page := visit("learn"), "Target")
    type_in(page, "What the learner should find", "(0|1)*01")
    expect(warning := page.get_by_text("The sample does not fit this target")).to_be_visible()
    choose(page, "Learn from", "A random sample of the target")
    expect(warning).to_have_count(0)
