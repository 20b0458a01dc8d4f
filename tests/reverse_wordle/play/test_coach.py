"""One judgement, familiar words, and reasons that are facts."""

import pytest
from chats import simulated_chat
from helpers import json_lines, refusal

import reverse_wordle
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.play.coach import familiar_words


def followed(answer, **options):
    advice, typed = reverse_wordle.assist(**options), []
    while word := advice.suggestion:
        assert advice.rate(word)["grade"] == "the best"
        typed.append(word)
        advice = advice.after(word, reverse_wordle.score(word, answer))
    return typed


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("answer", ["shire", "fight", "cabin", "mummy"])
def test_a_suggestion_is_graded_the_best_and_the_coachs_game_is_the_assistants(answer, hard):
    typed, words = followed(answer, history=False, hard=hard, day=1500), load_words()
    review = reverse_wordle.review(typed, hard=hard, day=1500)
    assert {each.grade for each in review.turns} == {"the best"} and review.costliest is None
    assert [word for word, _ in review.coach] == typed and all(
        familiar_words(words)[words.index[each]] for each in typed
    )


def test_where_past_answers_make_a_difference_the_review_says_so():
    answers = list(simulated_chat()[1].values())[:8]
    turns = [
        turn for each in answers for turn in reverse_wordle.review(followed(each, day=900), day=900).turns
    ]
    reasons = {turn.reason for turn in turns if turn.grade != "the best"}
    assert len(reasons) == 1 and "remembers the past answers" in reasons.pop()


def test_obscure_words_come_only_on_request():
    played, words = [("slate", "bbbbb")], load_words()
    plain, obscure = (reverse_wordle.assist(played, obscure=each) for each in (False, True))
    assert (
        familiar_words(words)[words.index[plain.suggestion]]
        > familiar_words(words)[words.index[obscure.suggestion]]
    )
    assert obscure.rate(plain.suggestion)["cost"] > 0


@pytest.mark.parametrize(
    ("typed", "turn", "says"),
    [
        ("crane crown shire", 1, "The C and N were already ruled out."),
        ("night light fight", 1, "It walks into _IGHT"),
        ("crane shore store shire", 2, "It could not be the answer, with only"),
        ("slate south shire", 1, "The T was already ruled out."),
        ("crane crane shire", 1, "You had played it already."),
        ("shark pudgy shire", 1, "It gave up the green S for nothing"),
        ("adieu shire", 0, "familiar openers, and costs about"),
    ],
)
def test_reasons(typed, turn, says):
    assert says in reverse_wordle.review(typed, day=1500).turns[turn].reason


def test_one_opener_is_the_best_and_the_costliest_turn_is_named(run):
    reviews = [
        reverse_wordle.review([each, "shire"]) for each in ("slate", "crane", "trace", "crate", "stare")
    ]
    assert sum(each.turns[0].grade == "the best" for each in reviews) <= 1
    assert len({each.opener_rank for each in reviews}) == 5
    (game,) = json_lines(run("review", "crane", "fuzzy", "shore", "shire", "--json"))
    assert game["costliest"] == 2 and "shire" in game["turns"][2]["left"]
    assert "took SHIRE for the answer" in reverse_wordle.review("crane " * 5 + "shire").notes[0]


def test_the_command_line_masks_a_crude_word_and_says_so(run):
    said = run("assist", "--played", "witch=bgggg").stdout
    assert "b****" in said and "bitch" not in said and "A word with stars" in said


def test_a_month_finds_a_poor_opener_and_claims_nothing_from_a_few_games(run):
    shares, answers = simulated_chat(900, 929, (("a", "fuzzy"), ("b", "slate")))
    for day, word in answers.items():
        reverse_wordle.record_answer(day, word)
    reverse_wordle.guess(shares, group="family")
    month = reverse_wordle.my_month("a", group="family", reveal=True)
    assert month.parts[0].cost > 3 * month.parts[0].friends and "seems to be FUZZY" in month.advice
    hidden = run("review", "--player", "A", "-g", "family").stdout
    assert "easiest gain is the opener" in hidden and "FUZZY" not in hidden
    assert "It takes 10 games" in reverse_wordle.my_month("a", group="family", period="7d").advice
    assert "'z'" in refusal(run("review", "--player", "z", "-g", "family"))
