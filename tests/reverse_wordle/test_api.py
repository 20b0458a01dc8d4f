"""The public functions, as a notebook calls them."""

import dataclasses
import gzip
import inspect
import io
import json
import pickle
from datetime import date, datetime
from pathlib import Path

import numpy as np
import pytest
from helpers import json_lines, post, share, simulated, zipped

import reverse_wordle as rw

TEXT = f"{post(600)}\n\n{post(600, 'bbbbb gybbb ggggg', hard=True)}"
SHARES = [share(600), share(600, "bbbbb gybbb ggggg", hard=True)]
CHAT = f"<b>$a$\x1b: {post(599)}\nb: {post(600)}\n<b>$a$\x1b: {post(600, 'bbbbb gybbb ggggg')}"


def test_every_kind_of_source_reads_the_same(tmp_path):
    path = tmp_path / "posts.txt"
    path.write_text(TEXT, encoding="utf-8")
    (tmp_path / "posts.gz").write_bytes(gzip.compress(TEXT.encode()))
    first, second = TEXT.split("\n\nWordle")
    with (
        path.open("rb") as binary,
        path.open(encoding="utf-8") as text,
        gzip.open(tmp_path / "posts.gz") as packed,
    ):
        for source in [
            *(TEXT, path, TEXT.encode("utf-16"), binary, text, packed, io.StringIO(TEXT)),
            io.BytesIO(zipped("posts.txt", TEXT)),
            [first, "", f"Wordle{second}".encode()],
            [{"Text": first}, {"day": np.int64(600), "rows": ["bbbbb", "gybbb", "ggggg"], "hard": True}],
            *(SHARES, iter(SHARES), rw.read(TEXT)),
        ]:
            assert rw.read(source).shares == SHARES


def test_a_remark_with_a_colon_does_not_make_posts_a_chat():
    assert len(rw.read([post(600)] * 3 + [f"phew: {post(600)}"]).shares) == 4
    assert rw.guess([f"a: {post(599)}", f"b: {post(599)}", f"a: {post(600)}"]).day == 600


def test_calls_to_the_first_release():
    verdict = rw.guess(TEXT, day="2023-02-09", method="likelihood")
    assert verdict == rw.guess(TEXT, day=600) == pickle.loads(pickle.dumps(verdict))
    assert (
        json.loads(json.dumps(dataclasses.asdict(verdict)))["candidates"] == verdict.as_json()["candidates"]
    )
    assert dataclasses.replace(verdict, source="x").as_json(explain=True)["witnesses"]
    assert {
        getattr(verdict, name) == value for name, value in verdict.as_json().items() if name != "candidates"
    } == {True}


@pytest.mark.parametrize("day", [600.0, np.int64(600), date(2023, 2, 9), datetime(2023, 2, 9, 23, 59)])
def test_days(day):
    assert rw.guess(TEXT, day=day).day == 600


def test_a_day_without_a_source():
    assert rw.guess(day=212).candidates[0].word == "shire"


@pytest.mark.parametrize("count", [1, 5, 200])
@pytest.mark.parametrize("method", ["likelihood", "eliminate"])
def test_probabilities_and_top(count, method):
    verdict = rw.guess(simulated("cabin", count), top=50, method=method)
    probabilities = verdict.probabilities()
    assert len(probabilities) == 14_855 and 0.9 < sum(probabilities.values()) <= 1
    assert list(probabilities.values()) == sorted(probabilities.values(), reverse=True)
    assert [each.word for each in verdict.candidates] == list(probabilities)[:50]
    if method == "likelihood":
        assert all(probabilities[each.word] == each.probability > 0 for each in verdict.candidates)


def test_results_are_those_of_the_commands(run):
    assert [each.as_json() for each in rw.guess_all(rw.read(CHAT, name="stdin"))] == json_lines(
        run("guess", "--all-days", "--json", stdin=CHAT)
    )
    assert [each.as_json() for each in rw.players(CHAT)] == json_lines(run("players", "--json", stdin=CHAT))
    assert rw.simulate("shire", day=212, count=5) == run("simulate", "-w", "shire", "-d", 212, "-n", 5).stdout
    advice = rw.assist(played=[("CRANE", "⬛🟨⬛⬛🟩")])
    assert [advice.as_json()] == json_lines(run("assist", "--played", "crane=bybbg", "--json"))
    assert advice == rw.assist().after("crane", "bybbg")
    assert [each.player for each in rw.replay(CHAT, answer="shire", limit=1)] == ["b"]
    assert rw.score("geese", "THOSE") == "bbbgg"


def test_results_print_as_short_tables_with_names_as_text():
    replays = rw.replay(CHAT, answer="shire")
    naming = [rw.read(CHAT), rw.players(CHAT), rw.players(CHAT)[0], replays, replays[1]]
    for result in [*naming, rw.guess(CHAT), rw.guess_all(CHAT), rw.assist(), rw.eliminate(["gbggg"])]:
        text, html = repr(result), result._repr_html_()
        assert 2 < len(text.splitlines()) < 60 and "\x1b" not in text
        assert html.count("<tr>") > 1 and "<b>$" not in html
        assert ("&lt;b&gt;$a$" in html) == any(result is each for each in naming)


def closed():
    with io.StringIO(TEXT) as file:
        return file


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: rw.guess(), "No input"),
        (lambda: rw.guess("chat.txt"), r"give Path\('chat.txt'\)"),
        (lambda: rw.guess([]), "no Wordle grids"),
        (lambda: rw.read(5), "Cannot read int"),
        (lambda: rw.read([None]), "Cannot read NoneType"),
        (lambda: rw.read(Path("missing")), "no such file"),
        (lambda: rw.read(Path("a\0b")), "cannot be read"),
        (lambda: rw.read(closed()), "closed file"),
        (lambda: rw.read(io.TextIOWrapper(io.BytesIO(TEXT.encode()), "ascii")), "Open it as 'rb'"),
        (lambda: rw.guess([rw.Share(600, ("ggg",))]), "not five wide|no Wordle grids"),
        (lambda: rw.guess(TEXT, day=float("nan")), "whole number"),
        (lambda: rw.guess(TEXT, day=600.5), "whole number"),
        (lambda: rw.guess(TEXT, day=[600]), "Unknown day"),
        (lambda: rw.guess(TEXT, top=0), "top must be"),
        (lambda: rw.guess(TEXT, top="3"), "top must be"),
        (lambda: rw.guess(TEXT, prior="flat"), "Unknown prior"),
        (lambda: rw.guess(TEXT, words=5), "words must be"),
        (lambda: rw.guess(TEXT, openers=["a=crane"]), "openers must be like"),
        (lambda: rw.guess(CHAT, openers={"b": 5}), "not in the word list"),
        (lambda: rw.guess(TEXT, answers={599: None}), "not a word of five"),
        (lambda: rw.guess(TEXT, answers=5), "answers must be like"),
        (lambda: rw.guess(TEXT, played="crane=bybbg"), "played must be like"),
        (lambda: rw.guess(TEXT, played=[("crane", None)]), "not five colours"),
        (lambda: rw.replay(TEXT, answer=5), "not in the word list"),
        (lambda: rw.replay(TEXT, answer="shire", all_days=True), "goes with neither"),
        (lambda: rw.players(TEXT), "names no players"),
        (lambda: rw.assist(at_least={"ee": 1}), "not one letter"),
        (lambda: rw.assist(right_places={"e": [6]}), "from 1 to 5"),
        (lambda: rw.assist(strategy=None), "Unknown strategy"),
        (lambda: rw.score("cat", "those"), "five letters"),
        (lambda: rw.eliminate([5]), "not five colours"),
        (lambda: rw.eliminate(5), "patterns must be like"),
        (lambda: rw.simulate("shire", count=-1), "count must be"),
        (lambda: rw.simulate("shire", fakes=float("nan")), "from 0 to 1"),
    ],
)
def test_bad_input_raises_input_error(call, cause):
    with pytest.raises(rw.InputError, match=cause):
        call()


def test_everything_public_has_a_docstring():
    assert [
        name for name in rw.__all__ if (inspect.getdoc(getattr(rw, name)) or name).startswith(f"{name}(")
    ] == []


def test_options_are_keywords_like_any_other():
    assert inspect.signature(rw.guess).parameters["prior"].default == "fitted"
    for function, name in [(rw.guess, "with_word"), (rw.guess_all, "played"), (rw.players, "top")]:
        assert name not in inspect.signature(function).parameters
        with pytest.raises(TypeError, match=f"unexpected keyword argument '{name}'"):
            function(TEXT, **{name: None})
