"""The story and the reasons are true, whatever the grids."""

import math
import random
import re

import pytest
from chats import FIRST, LAST, OPENERS, messages, simulated_chat
from helpers import json_lines, post, refusal, simulated, slowly

import reverse_wordle
from harvest.files.inputs import read
from harvest.share import Share, squares
from reverse_wordle.engine.game.patterns import PATTERN
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.model.prior import bundled_blocks
from reverse_wordle.lab.datasets import read_foreign_days


def verdict_of(seed):
    """Of friends with habits, of a few strangers, or of a crowd with a hole in one and a fake."""
    draw = random.Random(seed)
    if seed % 3 == 0:
        return reverse_wordle.guess(messages(FIRST, FIRST + 8), day=FIRST + 8 - seed // 3)
    answer = simulated_chat()[1][draw.randint(FIRST, LAST)]
    posts = simulated(answer, draw.randint(1, 12) if seed % 3 == 1 else 160)
    return reverse_wordle.guess(
        "\n".join(
            [*posts, post(600, "ggggg"), post(600, "yyyyy ggggb ggggg")][: None if seed % 2 else len(posts)]
        )
    )


def gives(words, rows, answer):
    return words is None or tuple(reverse_wordle.score(word, answer) for word in words) == rows


@pytest.mark.parametrize("seed", [1, 3, 4, *slowly(0, 2, 5, 6, 7, 8)])
def test_words_give_their_rows_and_the_story_and_the_odds_end_at_the_verdict(seed):
    verdict = verdict_of(seed)
    story = verdict.story
    assert story[-1].leaders == verdict.candidates[:5] and sum(each.grids for each in story) == verdict.grids
    assert all(gives(each.words, each.rows, verdict.word) for each in story) and len(story) <= 15
    for word in (None, verdict.candidates[-1].word, random.Random(seed).choice(load_words().words)):
        why = verdict.why(word)
        logs = [math.log(why.prior_ratio), *(math.log(each.ratio) for each in why.grids)]
        assert sum(logs) == pytest.approx(math.log(verdict.confidence) - math.log(why.probability), abs=0.01)
        assert why.word == (word or verdict.candidates[1].word)
        for each in why.grids:
            assert gives(each.words, each.rows, verdict.word) and gives(each.rival_words, each.rows, why.word)
        for row in {each.impossible for each in why.grids} - {None}:
            assert why.word not in reverse_wordle.eliminate([row])


@pytest.mark.parametrize("seed", [1, 3, *slowly(0, 2, 4, 5, 7)])
def test_every_fact_can_be_checked_by_hand(seed):
    verdict, words = verdict_of(seed), load_words()
    told = [each for each in verdict.story if each.fact]
    assert told and 0 < len(verdict.decided) <= 3
    for chapter in told:
        fact = chapter.fact
        assert (
            fact.row in chapter.rows and fact.rival != verdict.word and fact.rival.upper() in chapter.sentence
        )
        for answer, listed, count in [
            (verdict.word, fact.words, fact.count),
            (fact.rival, fact.rival_words, fact.rival_count),
        ]:
            giving = pattern_table(words.letters, words.letters_of([answer]))[0] == PATTERN[fact.row]
            assert count == giving.sum() and bool(listed) == bool(count)
            assert all(reverse_wordle.score(word, answer) == fact.row for word in listed)
        for word in re.findall("[A-Z]{5}", "".join(re.findall("can be (.*?) under", fact.sentence))):
            assert (
                reverse_wordle.score(word, verdict.word) == fact.row != reverse_wordle.score(word, fact.rival)
            )


def test_a_usual_opener_is_a_fact():
    verdict = reverse_wordle.guess(messages())
    chapter = next(each for each in verdict.story if "seems to open" in each.sentence)
    assert (
        chapter.fact.words[0] == OPENERS[chapter.player] and "were answers before" in verdict.before.sentence
    )


@pytest.mark.parametrize(
    "source", [messages(LAST - 4), "\n".join(simulated("cabin", 4))], ids=["friends", "strangers"]
)
def test_a_grid_has_one_name_and_one_set_of_words(source):
    verdict = reverse_wordle.guess(source)
    boards = [(each.name, tuple(row[0].word for row in each.rows)) for each in reverse_wordle.replay(source)]
    assert [(each.name, each.words) for each in verdict.story] == boards
    assert [(each.name, each.words) for each in verdict.why().grids] == boards


def test_our_own_word_is_answered_about_and_a_past_answer_is_not_blamed_for_being_one():
    verdict = reverse_wordle.guess("\n".join(simulated("shire", 12, 1900)))
    assert verdict.why("shire").heading("en").startswith("Why SHIRE, and not ")
    rivals = [word for word, block in bundled_blocks().items() if block < 30]
    assert "shire" in bundled_blocks()
    assert not any("was an answer before" in " ".join(verdict.why(word).sentences) for word in rivals[:3])


def test_the_eliminator_ends_on_a_word_or_says_that_it_needs_more(run):
    told = run("guess", "--method", "eliminate", stdin="\n".join(simulated("cabin", 20)))
    assert "the grids speak most for CABIN" in told.stdout and "needs hundreds" in told.stderr


def test_a_near_tie_says_what_would_settle_it():
    typed = ["crane sloth birth girth", "moist fifth birth girth", "adieu wrist birth girth"]
    verdict = reverse_wordle.guess(
        [Share(900, tuple(reverse_wordle.score(word, "girth") for word in each.split())) for each in typed],
        game="en",
    )
    why = verdict.why()
    assert why.sentences[0].startswith("It is a near tie")
    row, word = re.search(r"A grid with (\S+) would settle it, as only (\w+)", why.sentences[-1]).groups()
    assert {verdict.word, why.word} & set(reverse_wordle.eliminate([row])) == {word.lower()}


def test_the_command_line(run, tmp_path):
    (tmp_path / "chat.txt").write_text(messages(LAST - 5), encoding="utf-8")
    answer = simulated_chat()[1][LAST]
    (fields,) = json_lines(run("guess", "--why", "chat.txt", "--explain", "--json"))
    assert [each["player"] for each in fields["story"]] == list(OPENERS)
    assert (fields["story"][-1]["leader"], fields["story"][-1]["probability"]) == (
        answer,
        fields["confidence"],
    )
    assert fields["why"]["word"] == fields["candidates"][1]["word"]
    told = run("guess", "chat.txt", "--explain", "--why", "FUZZY").stdout
    assert "Before any grid" in told and "no guess gives against FUZZY" in told and "What decided it" in told
    assert "not in the word list" in refusal(run("guess", "chat.txt", "--why", "xxxxx"))
    for hiding in (["--no-spoilers"], ["--hint", "1"], ["--check", "crane", "--json"]):
        hidden = run("guess", "chat.txt", "--explain", "--why", *hiding)
        assert hidden.returncode == 0 and not any(each in hidden.stdout.lower() for each in [answer, "moist"])


def test_the_eliminator_tells_only_the_patterns_that_removed_words(run):
    posts = "\n".join(simulated("cabin", 300))
    steps = reverse_wordle.guess(posts, method="eliminate").steps
    told = run("guess", "--method", "eliminate", "--explain", stdin=posts).stdout
    assert re.findall(r"leaves ([\d,]+) words?\.\n", told) == [
        f"{left:,}" for left in dict.fromkeys(each.left for each in steps)
    ]


def test_a_suspect_result_names_the_pattern():
    fake = next(
        row for row in ("ggggb", "gggbg", "ggbgg", "ggyyg") if "cabin" not in reverse_wordle.eliminate([row])
    )
    posts = [*simulated("cabin", 200), *[post(600, f"{fake} ggggg")] * 6]
    verdict = reverse_wordle.guess("\n".join(posts), method="eliminate")
    assert verdict.suspect and f"It is {squares(fake)}, in 6 grids." in verdict.notes[-1]


def test_simulated_grids_of_another_game_are_said_to_be():
    text = reverse_wordle.simulate("zorro", game="es", day=100, count=15, fakes=0, foreign=0)
    shares = [each._replace(day=None) for each in reverse_wordle.read(text, game="es").shares]
    verdict = reverse_wordle.guess(shares)
    assert not verdict.is_believed and "look more like La palabra" in " ".join(verdict.notes)


@pytest.mark.slow
def test_real_spanish_grids_get_no_sure_english_word(real_data):
    shares, draw = read_foreign_days(str(real_data / "spanish-grids.tsv.gz"))["regla"], random.Random(0)
    assert not any(reverse_wordle.guess(draw.sample(shares, 10)).is_believed for _ in range(6))


@pytest.mark.slow
def test_day_315s_runner_up_is_ruled_out_by_hand(real_data):
    why = reverse_wordle.guess(read(real_data / "day-315.txt"), day=315).why("targa")
    assert why.sentences[0] == "14 people posted 🟩🟩🟨🟨🟩, which no guess gives against TARGA."
