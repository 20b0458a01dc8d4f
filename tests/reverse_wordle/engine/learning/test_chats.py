"""Habits, replays and spoilers, on a simulated chat of three players with fixed openers."""

from itertools import permutations

import naive
import pytest
from chats import FIRST, LAST, OPENERS, messages, simulated_chat
from helpers import json_lines, post, refusal, simulated

from harvest.files.inputs import read
from reverse_wordle import guess, guess_all, players, replay
from reverse_wordle.lab.evaluation.runs import Trial, calibration


@pytest.fixture
def chat(tmp_path):
    """The chat's text and its answers. The text is also in chat.txt."""
    (tmp_path / "chat.txt").write_text(messages(), encoding="utf-8")
    return messages(), simulated_chat()[1]


@pytest.mark.slow
def test_habits_beat_strangers(chat):
    text, answers = chat
    friends, strangers = read(text), read(text)
    strangers.shares, strangers.is_chat = [share._replace(player=None) for share in strangers.shares], False
    right = [
        sum(verdict.candidates[0].word == answers[verdict.day] for verdict in guess_all(reading))
        for reading in (friends, strangers)
    ]
    assert right[0] >= 22 and right[0] >= right[1] + 5


def test_players(run, chat):
    profiles = json_lines(run("players", "chat.txt", "--json"))
    assert {each["player"]: each["opener"] for each in profiles} == OPENERS
    assert all(each["opener_probability"] > 0.9 and each["games"] == 30 for each in profiles)
    lost = post(601, "bgggg " * 6)
    text = "\n".join(
        f"a: {each}" for each in [post(598), post(599), post(600), lost, post(602), post(604), post(605)]
    )
    (record,) = json_lines(run("players", "--json", stdin=text))
    assert (record["streak"], record["best_streak"], record["mean"]) == (2, 3, 2.714286)
    assert record["distribution"] == {"1": 0, "2": 6, "3": 0, "4": 0, "5": 0, "6": 0, "X": 1}


def test_a_day_sees_neither_later_days_nor_its_own_answer(chat, tmp_path):
    text, answers = chat

    def candidates(text, table):
        (tmp_path / "answers").write_text("\n".join(f"{day} {word}" for day, word in table.items()))
        return guess(text, answers=tmp_path / "answers", day=910).candidates

    earlier = {day: word for day, word in answers.items() if day < 910}
    assert candidates(text, answers) == candidates(text[: text.index("p1: Wordle 911")], earlier)


def test_what_the_user_knows(run, chat):
    def verdict(*arguments):
        return json_lines(run("guess", "chat.txt", "--day", FIRST, "--json", "--top", 999, *arguments))[0]

    def chance(found):
        return sum(each["probability"] for each in found["candidates"] if each["word"] == chat[1][FIRST])

    assert chance(verdict(*(f"--opener={name.upper()}={word}" for name, word in OPENERS.items()))) > chance(
        verdict()
    )
    row = naive.score("ghost", chat[1][FIRST])
    for method in ("likelihood", "eliminate"):
        assert {
            naive.score("ghost", each["word"])
            for each in verdict("--played", f"ghost={row}", "--method", method)["candidates"]
        } == {row}
    assert "no player 'p9'" in refusal(run("guess", "chat.txt", "--opener", "p9=crane"))
    assert "not five colours" in refusal(run("guess", "chat.txt", "--played", "crane=bb"))


def test_friends_who_share_an_opener_are_not_overcounted():
    text = "\n".join(
        f"p{n}: {post(900, f'gygbb {row} ggggg')}"
        for n, row in enumerate(["gbgyb", "gbggb", "ggggb", "gbgbg"])
    )
    friends, strangers = read(text), read(text)
    strangers.is_chat = False
    one, other = (guess(reading).confidence for reading in (friends, strangers))
    assert one < other


def test_replay(run, chat):
    lines = json_lines(run("replay", "chat.txt", "--answer", chat[1][LAST], "--json"))
    assert {line["player"]: line["rows"][0][0]["word"] for line in lines} == OPENERS
    for line in lines:
        for row, likely in zip(line["grid"], line["rows"], strict=True):
            assert {naive.score(each["word"], chat[1][LAST]) for each in likely} == {row}
        assert [naive.score(word, chat[1][LAST]) for word in line["games"][0]["words"]] == line["grid"]


def test_replay_of_a_row_that_no_word_gives():
    (found,) = replays = replay(post(900, "bbbbb gbggg ggggg"), answer="panic")
    assert "Is it the right one?" in replays.notes[0]
    assert [bool(row) for row in found.rows] == [True, False, True] and not found.games


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_no_spoilers(run, chat, form):
    text = chat[0].partition("p1: Wordle 903")[0]
    word = json_lines(run("guess", "--json", stdin=text))[0]["candidates"][0]["word"]
    for command in [["guess", "--explain"], ["guess", "--method", "eliminate"], ["replay"], ["players"]]:
        result = run(*command, *form, "--no-spoilers", stdin=text)
        assert result.returncode == 0 and result.stdout
        assert not any(
            secret in (result.stdout + result.stderr).lower() for secret in [word, *OPENERS.values()]
        )
    almost, whole = (run("guess", "--hint", step, *form, stdin=text).stdout.lower() for step in (5, 6))
    assert f"{word[0]} _ _ _ _" in almost and word not in almost and word in whole
    yes, no = (run("guess", "--check", each, *form, stdin=text).stdout for each in (word, "fuzzy"))
    assert (
        ('"agrees": true' if form else "Yes") in yes
        and ('"agrees": false' if form else "No,") in no
        and word not in no
    )


def test_the_last_hint_and_reveal(run, chat):
    text = chat[0].partition("p1: Wordle 903")[0]
    word = guess(text).candidates[0].word
    for form in ([], ["--json"]):
        for flags, shows in [
            ("--hint 6 --no-spoilers", False),
            ("--reveal --no-spoilers", False),
            ("--reveal", True),
            ("--hint 1 --reveal", True),
        ]:
            result = run("guess", *flags.split(), *form, stdin=text)
            assert result.returncode == 0 and (word in (result.stdout + result.stderr).lower()) == shows


def test_a_replay_without_spoilers_tells_how_the_game_went(run):
    text = post(900, "bbybb gbyyb ggggg")
    shown = run("replay", "--answer", "cabin", "--no-spoilers", stdin=text).stdout
    assert "opens, and leaves about" in shown and "fits every clue, and wins" in shown
    (found,) = replay(text, answer="cabin")
    assert found.words_left[0] > 100 > found.words_left[1] > found.words_left[2] == 1


def test_the_order_of_a_days_messages_changes_nothing():
    def text(order):
        rows = {"a": "gygbb gbgyb ggggg", "b": "gygbb gbggb ggggg", "c": "gygbb ggggb ggggg"}
        earlier = [f"{name}: {post(899, 'bybbb ggggg' if name < 'c' else 'bbbbg ggggg')}" for name in order]
        return "\n".join([*earlier, *(f"{name}: {post(900, rows[name])}" for name in order)])

    assert len({tuple(guess(text(order)).candidates) for order in permutations("abc")}) == 1


def test_an_answer_that_its_grids_rule_out_is_ignored():
    text = f"a: {post(899, 'gbggg ggggg')}\na: {post(900)}"
    told = guess(text, answers={899: "panic", 900: "cabin"})
    assert told.candidates == guess(text).candidates != guess(text, answers={899: "shire"}).candidates
    assert "day 899, which that day's grids make impossible" in told.notes[-1]
    assert players(text, answers={899: "panic"}).notes == told.notes[-1:]
    assert guess(text, day=899, answers={899: "panic"}).notes == []


@pytest.mark.slow
def test_evaluating_a_chat_measures_a_groups_mornings(run, chat, tmp_path):
    days = range(LAST - 4, LAST + 1)
    (tmp_path / "answers").write_text("\n".join(f"{day},{chat[1][day]}" for day in days))
    (line,) = json_lines(run("evaluate", "chat.txt", "--answers", "answers", "--chat", "past", "--json"))
    assert line["verdicts"] == 5 and 0.5 < line["accuracy"] <= 1
    mornings = [guess(chat[0], day=day, group="g") for day in days]
    stated = [Trial(each.day, each.word == chat[1][each.day], each.confidence) for each in mornings]
    assert line["calibration_error"] == pytest.approx(calibration(stated)["calibration_error"], abs=0.001)


def test_with_two_words_each_grid_is_replayed_with_its_own():
    found = replay("\n".join(simulated("cabin", 22) + simulated("harry", 18)))
    truth = ["cabin"] * 22 + ["harry"] * 18
    assert sum(each.answer == word for each, word in zip(found, truth, strict=True)) >= 37


def test_crude_words_are_masked_for_people_but_not_as_the_answer(run):
    text = f"a: {post(900, naive.score('bitch', 'watch') + ' ggggg')}\nb: {post(900)}"
    for command in [["replay", "--answer", "watch"], ["players"]]:
        flags = [*command, "--opener", "a=bitch"]
        shown = run(*flags, stdin=text).stdout
        assert "b****" in shown and "bitch" not in shown
        assert all("bitch" in run(*flags, flag, stdin=text).stdout for flag in ("--uncensored", "--json"))
    found = replay(text, answer="watch", openers={"a": "bitch"})
    assert "bitch" not in repr(found) + repr(found[0]) + repr(players(text, openers={"a": "bitch"}))
    assert replay(post(900), answer="whore")[0].masked().rows[-1][0].word == "whore"
