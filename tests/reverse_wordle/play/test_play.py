import functools
import re
from collections import Counter, defaultdict
from dataclasses import replace

import naive
import numpy as np
import pytest
import strategies
from helpers import json_lines, refusal
from hypothesis import given, settings
from hypothesis import strategies as st
from servers import http_server

from harvest.files.inputs import read
from reverse_wordle.engine.game.clues import Turn
from reverse_wordle.engine.game.patterns import ROW
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.play.position import costs_of_splits
from reverse_wordle.play.state import Bot, hard_mode_fault, is_won, start_state
from reverse_wordle.play.strategies import STRATEGIES
from reverse_wordle.play.votee import play_votee, votee_rule


def votee_score(guess, answer):
    return "".join("g" if g == a else "y" if g in answer else "b" for g, a in zip(guess, answer, strict=True))


def keeps_hard_mode(word, turn):
    marked = list(zip(turn.word, turn.row, strict=True))
    greens = all(word[place] == letter for place, (letter, mark) in enumerate(marked) if mark == "g")
    return greens and Counter(word) >= Counter(letter for letter, mark in marked if mark != "b")


@given(st.integers(0, 999), st.sampled_from([1, 7, 300]))
def test_split_costs_match_their_twin(seed, count):
    random = np.random.default_rng(seed)
    words = strategies.word_list(map("".join, random.choice(list("abcdefg"), (400, 5))))
    answers, weights, costs = np.arange(2, count + 2), random.integers(1, 4, count), np.arange(1000.0) ** 1.5
    found = costs_of_splits(
        pattern_table(words.letters, words.letters), answers, np.array([4, 1]), weights, costs
    )
    by_word = dict(zip(words.words[2:], weights, strict=False))
    assert list(found) == pytest.approx(
        [naive.split_cost(words.words[guess], by_word, costs) for guess in (4, 1)]
    )


@pytest.mark.parametrize("name", STRATEGIES)
@settings(max_examples=20)
@given(strategies.word_lists, st.booleans())
def test_strategies_finish_and_keep_the_rules(name, words, hard):
    bot = Bot(STRATEGIES[name], start_state(words, hard=hard))
    for answer in words.words[:5]:
        turns = bot.play(functools.partial(naive.score, answer=answer), 30)
        assert turns[-1].word == answer
        assert not hard or all(
            keeps_hard_mode(later.word, turn) for at, turn in enumerate(turns) for later in turns[at:]
        )


@settings(max_examples=30)
@given(
    st.lists(st.text("abc", min_size=3, max_size=3), min_size=3, max_size=10).map(
        lambda s: [f"{w}xx" for w in s]
    )
)
def test_optimal_matches_an_exhaustive_search(spellings):
    words = strategies.word_list(spellings)

    @functools.cache
    def fewest(answers):
        totals = []
        for guess in words.words:
            groups = defaultdict(list)
            for answer in answers:
                groups[naive.score(guess, answer)].append(answer)
            if len(groups) > 1 or guess in answers:
                totals.append(sum(fewest(tuple(group)) for row, group in groups.items() if row != "ggggg"))
        return len(answers) + min(totals)

    bot = Bot(STRATEGIES["optimal"], start_state(words, chances=np.ones(len(words))))
    assert sum(len(bot.play(functools.partial(naive.score, answer=word))) for word in words.words) == fewest(
        words.words
    )


def test_optimal_stops_at_its_limit_with_a_legal_guess(monkeypatch):
    position = start_state(load_words(), hard=True).after(Turn("salet", "bbbyb")).position()
    position = replace(position, pool=position.pool[:100], weights=position.weights[:100])
    searched = []

    def counted(*arguments):
        searched.append(arguments)
        return costs_of_splits(*arguments)

    monkeypatch.setattr("reverse_wordle.play.optimal._MOST_POSITIONS", 5)
    monkeypatch.setattr("reverse_wordle.play.optimal.costs_of_splits", counted)
    assert STRATEGIES["optimal"](position) in position.guesses
    assert len(searched) == 5


@pytest.mark.slow
def test_bench_from_salet(run):
    entropy, optimal = json_lines(
        run("bench", "--strategy", "entropy,optimal", "--opener", "salet", "--json")
    )
    assert (entropy["games"], entropy["failures"]) == (2315, 0) and entropy["mean"] <= 3.435
    assert (optimal["total"], optimal["mean"], optimal["max"]) == (7920, 3.4212, 5)


def test_self_play(run):
    (played,) = read(run("play", "--word", "kefir", "--hard").stdout).shares
    assert played.hard and played.rows[-1] == "ggggg"
    *games, summary = json_lines(run("play", "--count", 3, "--sequential", "--print-stats", "--json"))
    assert [game["answer"] for game in games] == ["aback", "abase", "abate"]
    assert summary["total"] == sum(len(game["rows"]) for game in games)
    assert (
        run("play", "--seed", 1).stdout == run("play", "--seed", 1).stdout != run("play", "--seed", 2).stdout
    )
    assert len({run("play", "--json").stdout for _ in range(4)}) > 1
    assert [game["answer"] for game in json_lines(run("play", "-w", "cabin", "-c", 2, "--json"))] == [
        "cabin"
    ] * 2
    assert run("play", "--silent", "--print-stats").stdout.startswith("Games 1,")


def test_plugged_in_strategies(run, tmp_path):
    (tmp_path / "mine.py").write_text(
        "last = lambda position: max(position.candidates)\nbad = lambda position: 'zzzzz'"
    )
    assert json_lines(run("play", "--strategy", "mine:last", "--word", "cabin", "--json"))[0]["guesses"][
        0
    ].startswith("z")
    for name, cause in [
        ("mine:bad", "may not be played"),
        ("mine:none", "Cannot load"),
        ("best", "Unknown"),
        ("neural", "train"),
    ]:
        assert cause in refusal(run("play", "--strategy", name))


@given(st.lists(st.text("abc", min_size=5, max_size=5), min_size=3, max_size=3))
def test_a_typed_word_is_held_to_the_hard_mode_of_the_strategies(words):
    first, answer, word = words
    turn = Turn(first, naive.score(first, answer))
    assert (hard_mode_fault([turn], word) is None) == keeps_hard_mode(word, turn)
    assert hard_mode_fault([turn], answer) is None


def test_a_correct_row_is_not_blamed_for_two_wrong_ones(run):
    line = refusal(run("assist", "--played", "tarse=bbbbb,colin=bbbby,among=ybygy"))
    assert line.endswith("Check row 1 (tarse=bbbbb) and row 2 (colin=bbbby).")


def test_assist_tells_of_a_probe_and_of_a_lost_game(run):
    played = [f"{letter}ills=bgggg" for letter in "bfghkm"]
    assert "a probe" in run("assist", "--played", played[0]).stdout
    assert "probe" not in run("assist", "--played", "tarse=bybbb,colin=bybby,among=ybygy").stdout
    assert "Solved" not in (shown := run("assist", "--played", ",".join([*played, "pills=ggggg"])).stdout)
    assert "Found in 7" in shown


def test_assist_turn_by_turn(run):
    lines = ["crane", "⬛⬛⬛⬛⬛", "undo", "crane gybbb", "crane bbbbb", "nonsense", "curly ggggg"]
    result = run("assist", "--json", stdin="\n".join(lines))
    start, greys, undone, second, won = json_lines(result)
    assert undone == start and start["remaining"] == 14_855 > greys["remaining"]
    assert {naive.score("crane", each["word"]) for each in second["candidates"]} == {"gybbb"}
    assert "row 2 (crane=bbbbb)" in result.stderr and "'nonsense' is not" in result.stderr
    assert won["suggestion"] is None


def test_assist_has_help_and_lists_whole_words(run):
    result = run("assist", stdin="help\ncrane bbbbb\nlist")
    assert "take the last turn back" in result.stderr
    listed = result.stdout.rpartition("words left: ")[2].partition("…")[0]
    assert max(map(len, result.stdout.splitlines())) < 80
    assert [len(word) for word in listed.replace(",", " ").split()] == [5] * 200


def test_assist_in_one_shot(run):
    (played,) = json_lines(run("assist", "--played", "crane=bybbg", "--json"))
    constraints = ["--at-least", "r", "--at-most", "can", "--wrong-place", "r=2", "--right-place", "e=5"]
    assert json_lines(run("assist", *constraints, "--json")) == [played]
    (fewer,) = json_lines(run("assist", *constraints, "--wrong-word", "shire", "--json"))
    assert fewer["remaining"] == played["remaining"] - 1
    assert "row 3 (moist=bbbbb)" in refusal(run("assist", "--played", "stare=gbbbb,sound=gbbbb,moist=bbbbb"))
    assert "a place from 1 to 5" in refusal(run("assist", "--right-place", "e=9"))


def test_assist_starts_from_friends_grids(run, tmp_path):
    (tmp_path / "grids").write_text(
        run("simulate", "--answer", "cabin", "--count", 30).stdout, encoding="utf-8"
    )
    assert json_lines(run("assist", "--grids", "grids", "--json"))[0]["suggestion"] == "cabin"
    for form in ([], ["--json"]):
        hidden = run("assist", "--grids", "grids", "--no-spoilers", *form, stdin="bbbbb\nlist\ncrane gbyyb")
        assert len(re.findall("sure of the word|remaining", hidden.stdout)) == 3
        assert "cabin" not in (hidden.stdout + hidden.stderr).lower()


@given(strategies.word_lists)
def test_votee_rule(words):
    table = votee_rule(words.letters, words.letters)
    assert [[ROW[p] for p in row] for row in table] == [
        [votee_score(g, a) for g in words.words] for a in words.words
    ]
    assert (table >= pattern_table(words.letters, words.letters)).all()


@settings(max_examples=20)
@given(st.text("abcdefghijklmnopqrstuvwxyz", min_size=5, max_size=5))
def test_votee_words_outside_the_list_are_spelt_out(secret):
    bot = Bot(STRATEGIES["letters"], replace(start_state(load_words()), rule=votee_rule))
    assert is_won(play_votee(bot, functools.partial(votee_score, answer=secret)))


def test_votee_through_its_client(run):
    def reply(request):
        secrets = {
            "/random": {"38": "agnew", "39": "fiery"}.get(request.query.get("seed")),
            "/daily": "vetch",
        }
        row = votee_score(request.query["guess"], secrets.get(request.path) or request.path[-5:])
        results = {"g": "correct", "y": "present", "b": "absent"}
        return 200, [{"slot": slot, "result": results[mark]} for slot, mark in enumerate(row)], {}

    with http_server(reply) as server:
        votee = ["play", "--votee", "--base-url", server.url, "--json"]
        for arguments, answers in [
            (["--seed", 38, "-n", 2], ["agnew", "fiery"]),
            (["--daily"], ["vetch"]),
            (["--word", "APPLE"], ["apple"]),
        ]:
            assert [game["answer"] for game in json_lines(run(*votee, *arguments))] == answers
        server.faults = [(200, [1, 2], {})]
        assert "five colours" in refusal(run(*votee))
