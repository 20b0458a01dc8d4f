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
    typed, words = followed(answer, hard=hard, day=1500), load_words()
    review = reverse_wordle.review(typed, hard=hard, day=1500)
    assert {each.grade for each in review.turns} == {"the best"} and review.costliest is None
    assert [word for word, _ in review.coach] == typed
    assert all(familiar_words(words)[words.index[each]] for each in typed)


@pytest.mark.parametrize("answer", ["shire", "cabin", "mummy"])
def test_nobody_is_marked_down_for_forgetting_past_answers(answer):
    review = reverse_wordle.review(followed(answer, history=False, day=1500), day=1500)
    assert {each.grade for each in review.turns} == {"the best"}


def test_a_review_grades_as_the_assistant_does_and_its_alternatives_cost_what_it_says():
    typed = ["slate", "crony", "pinch", "bunch", "dutch", "hunch"]
    advice = reverse_wordle.assist(day=1900)
    for word, turn in zip(typed, reverse_wordle.review(typed, day=1900).turns, strict=True):
        assert (advice.rate(word)["grade"], advice.rate(word)["cost"]) == (turn.grade, turn.cost)
        assert all(advice.rate(each.word)["cost"] == each.cost for each in advice.alternatives)
        assert len(advice.alternatives) >= 2 or word in ("dutch", "hunch")
        advice = advice.after(word, turn.row)


def after(typed, answer, **options):
    played = [(word, reverse_wordle.score(word, answer)) for word in typed.split()]
    return reverse_wordle.assist(played, day=2000, **options)


@pytest.mark.parametrize(
    ("typed", "answers"),
    [
        ("trace nasty", "daunt gaunt haunt jaunt vaunt faint paint"),
        ("crane latch", "batch hatch match patch watch"),
        ("crane night", "fight light might sight tight bight wight"),
    ],
)
def test_a_game_that_can_be_saved_is_won_whichever_word_it_is(typed, answers):
    for answer in answers.split():
        advice = after(typed, answer)
        while word := advice.suggestion:
            advice = advice.after(word, reverse_wordle.score(word, answer))
        assert len(advice.played) <= 6


def test_a_warning_names_the_way_out_unless_no_word_may_be_named():
    advice = after("trace nasty vaunt jaunt", "daunt")
    assert advice.probe and f"{advice.suggestion.upper()} makes the win certain" in advice.trap
    assert advice.rate("gaunt")["grade"] == "risky"
    for hidden in (advice.as_json(hidden=True), advice.rate("gaunt")):
        assert "trap" in hidden["trap"] and advice.suggestion not in str(hidden).lower()
    assert "certain" not in after("trace nasty vaunt jaunt", "daunt", hard=True).trap


def test_a_last_guess_that_cannot_win_is_costly_and_a_winning_one_never_the_costliest():
    assert reverse_wordle.review("fuzzy " * 5 + "mummy", answer="shire").turns[5].grade == "costly"
    lucky = reverse_wordle.review("trace pshaw", day=1000)
    assert lucky.turns[1].cost > lucky.turns[0].cost and lucky.costliest != 2


def test_names_are_neither_suggested_nor_likely():
    words = load_words()
    for name in ("peake", "waite", "sammy", "colin", "monty", "hight"):
        assert not familiar_words(words)[words.index[name]]
    advice = after("night light might", "fight")
    assert "hight" in advice.probabilities() and "hight" not in [each.word for each in advice.candidates]
    chances = after("slate", "quake").probabilities()
    assert chances["quake"] > 10 * chances["peake"]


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
        ("crane crown shire", 1, "The C and N were already ruled out by CRANE."),
        ("night light fight", 1, "It walks into _IGHT"),
        ("crane shore store shire", 2, "It could not be the answer: it drops SHORE's green H."),
        ("slate south shire", 1, "The T was already ruled out by SLATE."),
        ("crane crane shire", 1, "You had played it already."),
        ("shark pudgy shire", 1, "it drops SHARK's green S"),
        ("slate crony pinch bunch dutch hunch", 4, "it drops BUNCH's green N"),
        (
            "trace nasty vaunt jaunt gaunt daunt",
            4,
            "It walks into _AUNT, where 3 possible words fit, with 2 turns",
        ),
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
    assert [each.words[0] for each in month.examples] == ["fuzzy"] * 3
    assert all(each.is_guess and "our guesses" in each.caption for each in month.examples)
    hidden = run("review", "--player", "A", "-g", "family").stdout
    assert (
        "easiest gain is the opener" in hidden and "FUZZY" not in hidden and "opener probably cost" in hidden
    )
    assert "It takes 10 games" in reverse_wordle.my_month("a", group="family", period="7d").advice
    assert "'z'" in refusal(run("review", "--player", "z", "-g", "family"))
