import json
import os
import subprocess
import sys

import pytest
from helpers import json_lines, post, refusal, simulated

import reverse_wordle


def best(verdict):
    return verdict["candidates"][0]["word"]


def test_the_sample_says_that_it_is_simulated(run):
    (verdict,) = json_lines(run("guess", "--day", 212, "--json"))
    assert best(verdict) == "shire"
    shown = run("guess", "--day", 212, "--explain").stdout
    assert "simulated" in verdict["source"] and "simulated" in shown
    assert "Before any grid" in shown and "\x1b" not in shown


@pytest.mark.parametrize("seed", [1, 2])
def test_other_seeds_give_the_same_answer(run, seed):
    posts = run("simulate", "--answer", "shire", "--day", 212, "--seed", seed).stdout
    assert reverse_wordle.guess(posts).candidates[0].word == "shire"


def test_real_posts(run, real_data):
    (verdict,) = json_lines(
        run("guess", real_data / "day-315.txt", "--day", 315, "--method", "eliminate", "--json")
    )
    assert {"word": "larva", "probability": None} in verdict["candidates"]
    assert verdict["remaining"] == len(verdict["candidates"]) < 400


def test_choice_of_day(run):
    posts = [post(600), post(600), post(601), "bybbg ggggg"]
    result = run("guess", "--json", stdin="\n\n".join(posts))
    (verdict,) = json_lines(result)
    assert (verdict["day"], verdict["grids"], verdict["skipped"]) == (600, 2, {"other day": 1, "no day": 1})
    assert "most shares" in result.stderr
    assert [
        v["day"] for v in json_lines(run("guess", "-", "--all-days", "--json", stdin="\n".join(posts)))
    ] == [600, 601]
    assert reverse_wordle.guess(f"a: {posts[0]}\nb: {posts[1]}\na: {posts[2]}").day == 601
    assert reverse_wordle.guess(f"{posts[0]}\n\n{posts[3]}").grids == 2


def test_few_grids_name_the_method_to_use(run):
    assert (
        "--method likelihood" in run("guess", "--method", "eliminate", stdin=post(600, "ggggb ggggg")).stderr
    )


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["missing.txt"], "", "missing.txt: no such file"),
        (["."], "", "is a folder"),
        (["-"], "", "stdin is empty"),
        ([], "", "No input"),
        ([], "hello", "no Wordle grids"),
        (["--day", "soon"], "", "Unknown day"),
        (["--day", "300"], "", "No posts for day 300"),
        (["--day", "300"], post(600), "none for day 300. Try --day 600"),
        (["--words", "missing"], post(600), "no such file"),
    ],
)
def test_bad_input_gets_one_line(run, arguments, stdin, cause):
    assert cause in refusal(run("guess", *arguments, stdin=stdin))


def test_grids_shows_names_without_control_characters(run):
    line = json.dumps({"text": post(600), "player": "[red]a\x1b[2J\x9b"})
    assert run("grids", stdin=line).stdout == "[red]a[2J: Wordle 600 2/6  ⬛🟨⬛⬛🟩 🟩🟩🟩🟩🟩\n"
    assert json_lines(run("grids", "--json", stdin=post(600))) == [
        {"day": 600, "rows": ["bybbg", "ggggg"], "hard": False, "player": None}
    ]


def test_a_run_with_nothing_set_up_imports_no_settings(spawn, monkeypatch):
    monkeypatch.delenv("REVERSE_WORDLE_NYT_FETCH")
    result = spawn("guess", "--day", 212, PYTHONPROFILEIMPORTTIME="1")
    assert "SHIRE" in result.stdout and "numpy" in result.stderr and "pydantic" not in result.stderr


def test_help_does_not_import_numba(spawn):
    result = spawn("guess", "--help", PYTHONPROFILEIMPORTTIME="1")
    assert "Example:" in result.stdout
    assert "typer" in result.stderr and "numba" not in result.stderr


def test_other_commands_find_a_day_as_guess_does(run):
    shown = run("grids", "--day", 212, "--json")
    assert len(json_lines(shown)) == json_lines(run("guess", "--day", 212, "--json"))[0]["grids"]
    assert "simulated" in shown.stderr
    run("archive", "import", "-", stdin=post(600))
    assert json_lines(run("replay", "--day", 600, "--answer", "shire", "--json"))[0]["day"] == 600


def test_all_days_takes_a_line_a_day(run):
    text = "\n".join([*simulated("cabin", 20, 600), post(601)])
    sure, unsure = run("guess", "--all-days", stdin=text).stdout.splitlines()
    assert sure.startswith("Wordle 600 (2023-02-09), 20 grids: CABIN") and sure.count("%") == 1
    assert unsure.count("%") == 3


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("arguments", "typed", "code"),
    [(["grids"], f"{post(600)}\n", 0), (["grids", "-"], f"{post(600)}\n", 0), (["grids"], "", 1)],
)
def test_one_ctrl_d_ends_a_paste(arguments, typed, code):
    keyboard, terminal = os.openpty()
    os.write(keyboard, typed.encode() + b"\x04")
    result = subprocess.run(
        [sys.executable, "-m", "reverse_wordle", *arguments], stdin=terminal, capture_output=True, timeout=60
    )
    os.close(keyboard)
    os.close(terminal)
    assert (result.returncode, b"Wordle 600 2/6" in result.stdout) == (code, bool(typed))


@pytest.mark.parametrize(("arguments", "stdin"), [([], "🟩⬛🟩🟩🟩\n"), ([], "gbggg"), (["gbggg"], "")])
def test_a_single_pattern_gives_the_words_that_can_show_it(run, arguments, stdin):
    (verdict,) = json_lines(run("guess", *arguments, "--json", stdin=stdin))
    assert [each["word"] for each in verdict["candidates"]] == reverse_wordle.eliminate(["gbggg"])
    assert (verdict["grids"], verdict["status"]) == (0, "unsure")
    assert "1 pattern" in run("guess", *arguments, stdin=stdin).stdout
    assert "1 cut off" in refusal(run("guess", stdin=post(600, "bybbg gbggg ggggg")[:-5]))


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/fd")
@pytest.mark.parametrize("command", [["guess", "posts", "--check", "crane"], ["assist", "--grids", "posts"]])
def test_a_word_list_on_a_pipe_is_read_once(run, tmp_path, command):
    (tmp_path / "posts").write_text(post(600, "gggbg ggggg"), encoding="utf-8")
    reading, writing = os.pipe()
    os.write(writing, b"crane crate moist")
    os.close(writing)
    assert json_lines(run(*command, "--words", f"/dev/fd/{reading}", "--json"))
    os.close(reading)


def test_a_report_has_no_noise(run, tmp_path):
    for number in range(58):
        (tmp_path / f"{number}.txt").write_text(post(600) if number < 3 else "talk", encoding="utf-8")
    shown = run("guess", *(f"{number}.txt" for number in range(58))).stdout
    assert "3 grids from 0.txt and 57 more files\n" in shown and "eliminator" not in shown


def test_a_chat_is_reported_result_first_and_without_its_other_days(run):
    chat = "\n".join([f"a: {post(599)}", *(f"p{n}: {text}" for n, text in enumerate(simulated("cabin", 25)))])
    result, source = run("guess", stdin=chat).stdout.splitlines()
    assert result.startswith("The answer is CABIN") and "25 grids" in source
    assert "1 of other days" in run("guess", "--explain", stdin=chat).stdout
