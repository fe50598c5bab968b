"""Setting and marking homework. Languages are held against brute force."""

import csv
import io
import re
from itertools import islice, product
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from gi_core.cli import app
from gi_core.formats import File
from gi_core.formats.folders import zipped
from gi_core.formats.handins import BYTES, read_handins
from gi_core.formats.saved.homework import INSTRUCTION, Assignment, read_key
from gi_core.linear import Grammar, Sample, characteristic_sample, learn, members
from gi_core.linear.learners.regular.lstar import lstar
from gi_core.runs.description import Homework
from gi_core.runs.homework.credit import for_grammar, for_sample
from gi_core.runs.homework.marking import grades_of, with_solution
from gi_core.runs.homework.setting import TASKS, assignments_of, trace_length
from gi_core.runs.saving import read_link, read_work, write_link, write_work
from gi_core.runs.work import Work
from gi_core.views.handouts import grades, sheets

ANBN = Grammar.parse("S -> aSb | λ")
KINDS = [*product(TASKS, ["algorithm2"]), *product(["trace"], ["rpni", "edsm", "lstar"])]
RIGHT = "S -> aSb | ab | λ".encode()


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)))


def handins(files):
    return read_handins([File("all.zip", zipped(files))])


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize(("task", "learner"), KINDS)
def test_sixty_problems_differ_are_matched_and_their_solutions_get_full_marks(task, learner):
    problems = assignments_of(task, 60, 1, learner)
    assert len({tuple(islice(members(Grammar.parse(each.solution)), 40)) for each in problems}) == 60
    lengths = list(map(trace_length, problems))
    assert max(lengths) <= 1.2 * min(lengths)
    assert assignments_of(task, 5, 1, learner) == problems[:5] != assignments_of(task, 5, 2, learner)
    answers = {f"{each.code}.txt": sheets.model_answer(each).encode() for each in problems}
    marked = grades_of(problems, handins(answers))
    assert [(grade.credit.score, grade.credit.proved) for grade in marked] == [(1, True)] * 60


def test_the_language_on_a_sheet_is_that_of_the_solution():
    for problem in assignments_of("write", 60, 1) + assignments_of("fault", 60, 1):
        parts = re.findall(r"\(?([abc]+)\)?([ⁿᵐ]?)", problem.language)
        described = {
            "".join(word * {"ⁿ": n, "ᵐ": m, "": 1}[power] for word, power in parts)
            for n, m in product(range(15), repeat=2)
        }
        derived = ["".join(word) for word in islice(members(Grammar.parse(problem.solution)), 12)]
        assert derived == sorted(described, key=lambda word: (len(word), word))[:12]


def test_a_traced_sample_gives_the_solution_and_a_faulty_grammar_gets_nothing():
    for problem in assignments_of("trace", 60, 1):
        sample = Sample(*([w.strip("λ") for w in words] for words in (problem.positive, problem.negative)))
        assert learn(sample, "algorithm2") == Grammar.parse(problem.solution)
    for problem in assignments_of("fault", 60, 1):
        faulty, solution = Grammar.parse(problem.faulty), Grammar.parse(problem.solution)
        assert len(set(faulty.rules) ^ set(solution.rules)) == 2
        assert for_grammar(faulty, solution, faulty).score == 0


def test_a_sheet_for_lstar_answers_all_that_it_asks():
    for problem in assignments_of("trace", 60, 1, "lstar"):
        answers = {
            tuple(word.strip("λ")): word in problem.positive for word in problem.positive + problem.negative
        }
        refuting = [*map(tuple, problem.counterexamples), "right"]
        teacher = SimpleNamespace(
            alphabet="ab", member=answers.__getitem__, judge=lambda _, r=refuting: r.pop(0)
        )
        *_, end = lstar(teacher)
        assert end.grammar == Grammar.parse(problem.solution)


@pytest.mark.parametrize(("task", "learner"), KINDS)
def test_students_files_hold_no_solution(task, learner):
    problem, *_ = problems = assignments_of(task, 1, 987654321, learner)
    text = b"".join(sheets.students_files(problems, "markdown").values()).decode().replace("→", "->")
    secrets = {f"`{line}`" for line in set(problem.solution.splitlines()) - set(problem.faulty.splitlines())}
    if task == "sample":
        secrets = {f"`{word}`" for word in problem.positive}
    assert secrets and problem.code in text
    assert [secret for secret in (*secrets, "987654321") if secret in text] == []


def test_a_link_holds_no_seed_and_saved_work_does():
    settings = Homework(seed=987654321, solution="S -> secret", handins=(File("a.txt", b"x"),))
    work = Work().with_run("homework/own", settings).showing("study/homework")
    assert not re.search("987654321|secret", repr(read_link(write_link(work, "lessons"), "lessons")))
    assert read_work(File("work.json", write_work(work)))[0].run("homework/own") == settings


@pytest.mark.parametrize("solution", [ANBN, Grammar.parse("S -> aSa | bSb | c")], ids=str)
def test_a_slip_of_one_string_beats_any_memorised_sample(solution):
    slip = for_grammar(Grammar.parse(f"T -> S | ba\n{solution}"), solution)
    assert (slip.missing, slip.extra) == ("", "ba") and 0.8 < slip.score < 0.9
    for size in 5, 120:
        bodies = ("".join(word) or "λ" for word in islice(members(solution), size))
        assert 0 < for_grammar(Grammar.parse(f"S -> {' | '.join(bodies)}"), solution).score <= 0.45


def test_a_sample_loses_credit_for_each_fault():
    target = Grammar.parse("S -> aSb | c")
    whole = characteristic_sample(target)
    assert for_sample(whole, target).score == 1
    for faulty in whole.without({("c",)}), whole.joined(Sample(["ba"])):
        assert for_sample(faulty, target).score == pytest.approx(0.9 * (1 - 1 / len(whole)), abs=0.01)


def test_students_are_found_in_moodles_and_canvass_names():
    names = {
        "Ada King_101_assignsubmission_file_/g.txt": ("Ada King", "101"),
        "Bo Li_102_assignsubmission_onlinetext/onlinetext.html": ("Bo Li", "102"),
        "Zoë O_103_assignsubmission_file_my_answer.jff": ("Zoë O", "103"),
        "kingada_LATE_7_900_my_answer-1.txt": ("kingada", "7"),
        "libo_8_text.html": ("libo", "8"),
        "cy/answer.txt": ("cy", ""),
        "group/di.txt": ("group/di", ""),
        "group/ed.txt": ("group/ed", ""),
    }
    litter = {"__MACOSX/._g.txt": b"x", ".DS_Store": b"x", "cy/": b""}
    found = handins(dict.fromkeys(names, RIGHT) | litter)
    assert {each.file.name: (each.student, each.user) for each in found} == names


def test_every_handin_gets_its_row_whatever_the_others_hold():
    doubling = "\n".join(f"<n{n}> -> <n{n + 1}> <n{n + 1}>" for n in range(60)) + "\n<n60> -> a"
    word = "<w:p><w:t>S -&gt; aS</w:t><w:t>b</w:t></w:p><w:p><w:t>S -&gt; λ</w:t></w:p>"
    files = {
        "../../away.txt": (RIGHT, "right"),
        "=1+1.txt": (b"S -> abS | ab", "wrong"),
        "a runaway.txt": (doubling.encode(), "runaway"),
        "blank.txt": (b"# Problem P01-BCDF\r\n\r\n", "empty"),
        "same line.txt": (f"{INSTRUCTION}S -> aSb\nS -> λ".encode(), "right"),
        "comments.txt": (b"# " + RIGHT, "unreadable"),
        "folder/": (b"", "empty"),
        "huge.txt": (b"a" * (BYTES.most + 1), "unreadable"),
        "ambiguous.txt": ("S -> aSb | aaSbb | AA\nA -> λ | BB\nB -> BB | λ".encode("utf-16"), "right"),
        "photo.jpg": (b"\xff\xd8\xff", "unreadable"),
        "prose.txt": (b"I did not have time.", "unreadable"),
        "x_1_text.html": ("<h1>Week 3: X</h1><p>S&nbsp;-&gt; <b>aSb</b><br>S -&gt; λ</p>".encode(), "right"),
        "word.docx": (zipped({"word/document.xml": word.encode()}), "right"),
        "own.zip": (zipped({"g.txt": RIGHT}), "right"),
        "torn.zip": (b"PK\x03\x04", "unreadable"),
    }
    marked = grades_of([with_solution(ANBN)], handins({n: data for n, (data, _) in files.items()}), seconds=2)
    table = {row["file"].removesuffix("/g.txt"): row for row in rows(grades.marks_csv(marked))}
    assert {name.strip(): row["verdict"] for name, row in table.items()} == {
        n: v for n, (_, v) in files.items()
    }
    assert all(row["note"] for row in table.values() if row["verdict"] not in ("right", "wrong"))
    assert (table["\t=1+1.txt"]["missing"], table["\t=1+1.txt"]["extra"]) == ("λ", "abab")
    feedback = grades.feedback_files(marked)
    assert len(feedback) == len(files) and not any("/" in name for name in feedback)
    assert re.search("not derive λ.*\n.*derives abab", feedback["_1_1.txt"].decode())


def test_a_right_answer_says_when_it_is_not_proved():
    credit = for_grammar(Grammar.parse("S -> SS | aSb | λ"), Grammar.parse("S -> aSbS | λ"))
    assert (credit.score, credit.proved) == (1, False) and "up to length" in credit.note


def test_the_commands_set_and_mark_and_replace_nothing_of_the_teachers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("homework", "--students", 3, "--seed", 1, "-o", "week").exit_code == 0
    assert "another homework" in run("homework", "--students", 3, "--seed", 2, "-o", "week").stderr
    first, second, _ = sorted(Path("week/teacher/solutions").iterdir())
    with ZipFile("in.zip", "w") as archive:
        archive.write(first, "ann.txt")
        archive.write(first, "bob.txt")
        archive.writestr("cy.txt", second.read_text("utf-8").split("\n", 1)[1])
    for _ in range(2):
        assert run("mark", "week", "in.zip", "-o", "marks.csv").exit_code == 0
    ann, _, cy = rows(Path("marks.csv").read_bytes())
    assert (ann["score"], ann["problem"], ann["note"]) == (
        "1.0",
        first.stem,
        "bob answered the same problem.",
    )
    assert cy["verdict"] == "unreadable" and "which problem" in cy["note"]
    assert "bob" not in Path("marks-feedback/ann.txt").read_text("utf-8")
    assert [row["verdict"] for row in rows(run("mark", "week", "week/students").stdout_bytes)] == [
        "empty"
    ] * 3
    for options in ("-o", first), ("--feedback", first.parent):
        assert run("mark", "week", first.parent, *options).exit_code == 2


def test_a_frozen_key_still_marks():
    key = read_key(Path(__file__).parents[1] / "formats" / "saved" / "homework-1.json")
    assert [each.task for each in key] == ["trace", "write", "sample", "fault"]
    assert all(map(Grammar.parse(key[0].solution).accepts, key[0].positive)) and key[3].faulty


def test_a_sample_written_as_sets_is_never_marked_wrong():
    written = "S+ = {λ, ab, aabb}\nS- = {a, abb}".encode()
    (grade,) = grades_of([Assignment("sample", str(ANBN))], handins({"sets.txt": written}))
    assert grade.credit.verdict == "unreadable" and grade.credit.note
