import json
import os
import subprocess
import sys

import click
import numpy as np
import pytest
import soundfile
from bs4 import BeautifulSoup
from click.testing import CliRunner
from PIL import Image

from benchmarks.synthetic_songs import sound
from gi_core import formats, linear
from gi_core.cli import COMMANDS, app
from gi_core.commands import console, shells
from gi_core.formats.models import read_model

FILES = {
    "sample.txt": "+\n+ ab\n+ aabb\n- a\n",
    "anbn.txt": "S -> aSb | λ",
    "same.txt": "S -> aSb | ab | λ",
    "plus.txt": "S -> aSb | ab",
    "dyck.txt": "S -> aSbS | λ",
    "dyck2.txt": "S -> SS | aSb | λ",
    "story.txt": "the cat, the cat and the cat",
    "dna.fa": ">x\nACGTACGTNNACGTACGT",
    "numbers.csv": "x\n" + "1\n5\n9\n" * 9,
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def run(line, *more):
    return CliRunner().invoke(app, [*line.split(), *more])


def facts(line, *more, code=0):
    result = run(line, *more, "--json")
    assert result.exit_code == code, result.stderr
    return json.loads(result.stdout)


def tone(pitch, rate=8000, seed=0):
    time = np.arange(rate // 10) / rate
    return 0.5 * np.sin(2 * np.pi * pitch * time) + np.random.default_rng(seed).normal(0, 0.005, len(time))


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command):
    text = run(f"{command} --help").stdout
    assert f"Example: gi-explorer {command}" in text and "--json" in text


@pytest.mark.parametrize("options", ["", "--direction auto", "--method algorithm2 --direction right"])
def test_learn_prints_only_the_grammar(options):
    result = run(f"learn sample.txt {options}")
    assert result.stdout == "S -> aSb | λ\n"
    assert formats.open_sample("sample.txt").summary in result.stderr


def test_learn_writes_by_the_ending_and_never_over_its_input(folder):
    assert run("learn sample.txt -o g.jff").stdout == ""
    assert b"<production>" in (folder / "g.jff").read_bytes()
    assert run("compare g.jff anbn.txt").exit_code == 0
    assert "would replace" in facts("learn sample.txt -o ./sample.txt", code=2)["error"]
    assert (folder / "sample.txt").read_text() == FILES["sample.txt"]


def test_learn_tells_of_a_fallback_and_a_spent_budget(folder):
    draw = np.random.default_rng(0)
    (folder / "noise.txt").write_text("".join(f"{draw.choice(['+', '-'])} {n:b}\n" for n in range(60)))
    assert "only the positives" in run("learn noise.txt --method algorithm2").stderr
    assert "budget" in run("learn noise.txt --effort 0.00001").stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("learn absent", "No such file"),
        ("learn sample.txt --format word", "is not one of"),
        ("learn sample.txt -o no/g.txt", "no folder"),
        ("check anbn.txt", "nothing to test"),
        ("check anbn.txt sample.txt", "--sample"),
        ("apply anbn.txt a.wav", "not a recogniser"),
        ("train .", "--output"),
    ],
)
def test_bad_input_is_a_message(line, cause):
    result = run(line)
    assert (result.exit_code, result.stdout) == (2, "") and cause in result.stderr


def test_check():
    assert run("check anbn.txt ab λ", "").exit_code == 0
    assert run("check anbn.txt ab ba").stdout == "ok\taccept\tab\nWRONG\treject\tba\n"
    assert facts("check anbn.txt --sample sample.txt")["tested"] == 4
    assert facts("check plus.txt --sample sample.txt", code=1)["wrong"] == 1


def test_compare():
    assert facts("compare anbn.txt same.txt")["verdict"] == "equivalent"
    found = facts("compare plus.txt anbn.txt", code=1)
    assert (found["counterexample"], found["derived_by"]) == ("λ", "second")
    assert facts("compare dyck.txt anbn.txt", code=1)["counterexample"] == "abab"
    bounded = run("compare dyck.txt dyck2.txt")
    assert bounded.exit_code == 3 and "equivalent" not in bounded.output.lower()


def test_a_crash_is_no_verdict(monkeypatch):
    monkeypatch.setattr(linear, "compare", None)
    assert run("compare anbn.txt same.txt").exit_code == 4


@pytest.mark.parametrize(
    ("name", "noun"),
    [
        ("story.txt", "text"),
        ("dna.fa", "genome"),
        ("numbers.csv", "series"),
        ("a.wav", "sound"),
        ("a.png", "image"),
    ],
)
def test_agglomerate_reads_every_kind(name, noun):
    soundfile.write("a.wav", tone(440), 8000)
    Image.fromarray(np.tile(np.uint8([0, 200]), (8, 8))).save("a.png")
    found = facts(f"agglomerate {name} --rules 5 -o model.json")
    model, encoding = read_model("model.json")
    assert encoding["noun"] == noun and len(model.rules) == len(found["rules"]) > 0
    assert found["length"] - sum(rule.count for rule in model.rules) == found["residual_length"]


def test_agglomerate_formats():
    assert '"the cat"' in run("agglomerate story.txt --words").stdout
    assert "the cat" in run("agglomerate story.txt --words --format csv").stdout
    assert "-> 'the' 'cat' [1.0]" in run("agglomerate story.txt --words --format pcfg").stdout


@pytest.mark.parametrize("method", ["paper", "parallel"])
def test_recognisers(folder, method):
    for label, pitch in ("low", 300), ("high", 2100):
        (folder / "set" / label).mkdir(parents=True)
        for n in range(4):
            soundfile.write(f"set/{label}/{'abcd'[n]}.wav", tone(pitch + n, seed=n), 8000)
    assert facts(f"train set -o r.json --method {method} --rules 9")["cases"] == {"high": 4, "low": 4}
    assert run("train set -o set/low/a.wav").exit_code == 2
    assert facts("evaluate r.json set --at-least 1")["confusion"]["low"] == {"high": 0, "low": 4}
    exam = facts(f"evaluate set --method {method} --rules 9")
    assert exam["right"] == exam["tested"] < 8
    soundfile.write("new.wav", tone(2100, rate=44100), 44100)
    result = run("apply r.json absent.wav new.wav")
    assert (result.exit_code, result.stdout) == (2, "new.wav\thigh\n")
    (folder / "set/low/a.wav").rename("set/high/wrong.wav")
    assert facts("evaluate r.json set --at-least 0.9", code=1)["accuracy"] == 7 / 8


def test_labels_choose_segments(folder):
    (folder / "set").mkdir()
    said = ["k", "uh", "p", "uh", "k", "ih"] * 3
    soundfile.write("set/a.wav", np.concatenate([tone(300 if s == "k" else 2100) for s in said]), 8000)
    (folder / "set/a.txt").write_text("".join(f"{n / 10}\t{(n + 1) / 10}\t{s}\n" for n, s in enumerate(said)))
    assert facts("train set -o r.json --method paper --labels", "k, p before uh")["cases"] == {"k": 3, "p": 3}
    assert facts("evaluate r.json set")["right"] == 9
    assert [each["answer"] for each in facts("apply r.json set --labels", "before ih")["results"]] == [
        "k"
    ] * 3


def test_learn_is_light_and_writes_utf8_in_any_locale():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "gi_core", "learn", "sample.txt"],
        capture_output=True,
        env=os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"},
    )
    assert done.stdout == "S -> aSb | λ\n".encode()
    imported = {line.split()[-1] for line in done.stderr.decode().splitlines()}
    assert "click" in imported and not imported & {"streamlit", "numpy", "pydantic"}


@pytest.mark.skipif(os.name == "nt", reason="needs sh")
@pytest.mark.parametrize("closing", ["", ">&-", "2>&-", "<&- >&- 2>&-"])
def test_a_closed_pipe_or_stream_keeps_the_verdict(closing):
    reader, writer = os.pipe()
    os.close(reader)
    command = ["sh", "-c", f'"$0" -m gi_core check anbn.txt ab {closing}', sys.executable]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.returncode == 0 and b"Error" not in done.stderr


def test_on_windows_only_file_names_are_expanded(folder, monkeypatch):
    monkeypatch.setattr(shells, "IS_WINDOWS", True)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(folder))
    (folder / "star[1].txt").write_text("S -> 'a' '*' | '~'")
    assert facts("check ~/star[1].* a* ~")["wrong"] == 0
    assert "matches 2 files" in run("check dyck* ab").stderr
    marks = facts("mark anbn.txt dyck* same.txt -o marks.csv")["marks"]
    assert [mark["file"] for mark in marks] == ["dyck.txt", "dyck2.txt", "same.txt"]
    monkeypatch.setattr(click.Group, "main", lambda _, **options: options)
    assert app() == {"windows_expand_args": False}


def test_powershells_redirection_gets_a_warning_and_json_that_it_cannot_garble(folder, monkeypatch):
    monkeypatch.setattr(console, "_may_be_garbled", lambda: True)
    (folder / "sample.txt").write_text("+\n+ éя\n+ ééяя\n- é\n", encoding="utf-8")
    assert "--output" in run("learn sample.txt").stderr
    assert "PowerShell" not in run("learn sample.txt --output saved.txt").stderr
    assert str(formats.read_grammar(folder / "saved.txt")) == "S -> éSя | λ"
    as_powershell_reads = run("learn sample.txt --json").stdout_bytes.decode("cp437")
    assert json.loads(as_powershell_reads)["grammar"] == "S -> éSя | λ"


@pytest.mark.parametrize(("terminal", "patience"), [(True, -1), (True, 60), (False, -1)])
def test_a_bar_needs_a_terminal_and_long_work(capsys, monkeypatch, terminal, patience):
    monkeypatch.setattr(console, "PATIENCE_SECONDS", patience)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    with console.progress("Working") as tell:
        tell(0.5)
    out, err = capsys.readouterr()
    assert not out and ("50%" in err if terminal and patience < 0 else not err)


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("learn sample.txt --direction auto", "aabb"),
        ("learn sample.txt --method algorithm2 --target anbn.txt", "target"),
        ("parse anbn.txt aabb", "accepted"),
        ("parse dyck.txt aab", "rejected"),
        ("agglomerate story.txt --criterion frequency", "glue"),
        ("agglomerate numbers.csv --levels 3", "glue"),
    ],
)
def test_export_writes_the_run(folder, line, shown):
    result = run(f"export {line} -o run.html")
    assert result.exit_code == 0, result.stderr
    page = BeautifulSoup((folder / "run.html").read_bytes(), "html.parser")
    assert line.split()[1] in page.title.text and not page.select("[src], link[href^=http]")
    assert shown in page.select_one("script[type='application/json']").text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("learn sample.txt --target anbn.txt -o anbn.txt", "would replace"),
        ("learn sample.txt --method algorithm2 --direction right -o run.html", "left only"),
        ("parse missing.txt ab -o run.html", "missing.txt"),
        ("agglomerate anbn.txt -o run.html", "nothing to glue"),
    ],
)
def test_export_refuses(folder, line, cause):
    result = run(f"export {line}")
    assert result.exit_code == 2 and cause in result.stderr and not (folder / "run.html").exists()


@pytest.mark.parametrize("line", ["learn sample.txt", "parse anbn.txt ab", "agglomerate story.txt"])
def test_export_needs_no_streamlit(folder, line):
    script = "import sys; sys.modules['streamlit'] = None; import gi_core.__main__"
    subprocess.run([sys.executable, "-c", script, "export", *line.split(), "-o", "run.html"], check=True)
    assert (folder / "run.html").exists()


SUMS = "E -> E+T | T\nT -> T*F | F\nF -> (E) | D\nD -> 0|…|9"


def write(folder, **files):
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


def test_check_splits_strings_by_the_terminals_and_says_how_it_read_the_grammar(folder):
    write(
        folder,
        g="E -> E + T | T\nT -> T * F | F\nF -> ( E ) | id | 'New York'",
        s="+ id+(id)\n- id id\n- eps",
    )
    result = run("check g --sample s", "(id + id) * id", "id+id*id", "New York")
    assert result.exit_code == 0 and "6 of 6" in result.stderr
    assert "g: Start: E · Non-terminals: E T F · Terminals: ( ) * + 'New York' id" in result.stderr


def test_compare_finds_a_deep_slip_and_knows_a_renamed_grammar(folder):
    write(folder, right=SUMS, slip=SUMS.replace("(E)", "(D)"), renamed=SUMS.replace("T", "U"))
    assert facts("compare right slip", code=1)["counterexample"] == "(0+0)"
    assert facts("compare right slip --effort 0.01", code=1)["shortest"] is False
    assert facts("compare right renamed")["verdict"] == "equivalent"


def test_a_wrong_verdict_names_a_symbol_that_might_mean_the_empty_string(folder):
    write(folder, e="S -> aSb | e")
    assert "e is read as written" in run("compare anbn.txt e").stderr
    assert "e is read as written" in run("check e ab").stderr


@pytest.mark.parametrize("text", ["lambda\nab\naa bb\naaabbb", "1. ε\n2. ab\n3. aabb\n4. aaabbb"])
def test_learn_from_a_careless_list(folder, text):
    write(folder, plain=text)
    assert facts("learn plain")["grammar"] == "S -> aSb | λ"


@pytest.mark.parametrize(
    ("text", "cause"), [("ab,aabb,aaabbb", "looks like a list"), ("ab\naa bb", "a slip")]
)
def test_a_question_says_which_option_answers_it(folder, text, cause):
    write(folder, unclear=text)
    error = facts("learn unclear", code=2)["error"]
    assert cause in error and "--symbols characters" in error
    assert run("learn unclear --symbols characters").exit_code == 0


def test_lstar_learns_from_a_target_in_place_of_a_sample(folder):
    (folder / "target.regex").write_text("(ab)*\n")
    assert run("learn target.regex --method lstar").stdout == "S -> aA | λ\nA -> bS\n"
    assert run("export learn target.regex --method lstar -o run.html").exit_code == 0
    assert "not regular" in run("learn anbn.txt --method lstar").stderr
    assert "not from a sample" in run("learn sample.txt --method lstar").stderr


def test_songs_go_from_sound_to_labels_a_grammar_and_sound(folder):
    (folder / ".songs").mkdir()
    for name in ".songs/one.wav", ".songs/two.wav":
        soundfile.write(name, sound("abcabcabc", 16000, np.random.default_rng(0)), 16000)
    assert "".join(each["kind"] for each in facts("syllables .songs/one.wav")["syllables"]) == "abc" * 3
    assert "labels.zip" in run("syllables .songs -o labels.txt").stderr
    assert run("syllables .songs -o labels.csv").exit_code == 0
    assert facts("songs labels.csv")["songs"] == facts("songs .songs")["songs"] == [list("abc" * 3)] * 2
    assert "cannot be sung" in facts("sing labels.csv -o new.wav", code=2)["error"]
    song = facts("sing .songs labels.csv -o new.wav")["song"]
    assert [each["kind"] for each in facts("syllables new.wav")["syllables"]] == song
    assert run("export songs .songs -o run.html").exit_code == 0


def test_learn_asks_a_regular_expression_or_a_program(folder):
    (folder / "few.txt").write_text("ab\nabab\n")
    program = f'"{sys.executable}" -c "import re, sys; sys.exit(not re.fullmatch(\'(ab)+\', input()))"'
    for option in ["--ask-regex", "(ab)+"], ["--ask", program]:
        learned = linear.Grammar.parse(facts("learn few.txt --questions 8", *option)["grammar"])
        assert linear.equivalent(learned, linear.Grammar.parse("S -> abS | ab"))
    for option, message in (
        (["--ask-regex", "(ab"], "no regular expression"),
        (["--ask-regex", "b+"], "The answer on ab is no"),
        (["--ask", "./missing"], "Cannot run ./missing"),
        (["--ask", f'"{sys.executable}" -c "exit(7)"'], "exited with 7"),
    ):
        assert message in facts("learn few.txt", *option, code=2)["error"]


def test_learn_names_the_strings_that_cost_many_rules(folder):
    times = [f"{n * 7 % 24:02}:{n * 13 % 60:02}" for n in range(60)]
    (folder / "times.txt").write_text("\n".join([*times, "9.15", "n/a", "12:3O:00"]))
    assert "Without these 3 strings" in run("learn times.txt").stderr
    assert facts("learn times.txt --tolerant")["set_aside"] == ["n/a", "9.15", "12:3O:00"]
    assert "only memorised" in run("learn story.txt --symbols characters").stderr
