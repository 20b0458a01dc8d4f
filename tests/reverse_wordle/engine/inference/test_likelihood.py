"""Verdicts on simulated grids. Accuracy on real ones is measured in benchmarks/."""

import re

import numpy as np
import pytest
from helpers import json_lines, post, refusal, share, slowly

import reverse_wordle
from harvest.share import Share, render
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.model.simulation import played_shares, random_grid

DAY = 1500


def played(answer, count, words="nyt"):
    listed = load_words(words)
    return played_shares(listed, listed.find(answer), DAY, count, np.random.default_rng(count))


def noise(count):
    random = np.random.default_rng(0)
    return [Share(DAY, random_grid(random)) for _ in range(count)]


def verdict_on(shares, **options):
    return reverse_wordle.guess(shares, **options)


@pytest.mark.parametrize("prior", ["fitted", "uniform"])
@pytest.mark.parametrize("answer", ["guano", *slowly("emoji", "kefir", "zowie")])
def test_any_accepted_word_can_be_the_answer(answer, prior):
    verdict = verdict_on(played(answer, 200), prior=prior)
    assert (verdict.candidates[0].word, verdict.status) == (answer, "sure")


@pytest.mark.parametrize("fakes", ["random", "another day", "copies"])
def test_fakes_do_not_win(fakes):
    junk = {"random": noise(30), "another day": played("jumpy", 30), "copies": played("jumpy", 1) * 30}[fakes]
    verdict = verdict_on(played("cabin", 70) + junk)
    assert verdict.candidates[0].word == "cabin"
    if fakes == "random":
        assert len({each.rows for each in junk} & set(verdict.fakes)) > 25
        assert not verdict.crowds


@pytest.mark.parametrize("answer", ["larva", "homer", "fuzzy", "mamma"])
def test_random_rows_do_not_keep_the_answer_off_the_shortlist(answer):
    assert verdict_on(played(answer, 60) + noise(40)).candidates[0].word == answer


@pytest.mark.parametrize("answer", ["fuzzy", "puppy", "pizza", "laggy"])
def test_answers_that_the_row_model_underrates(answer):
    assert verdict_on(played(answer, 200)).candidates[0].word == answer


def test_two_crowds_are_both_named():
    verdict = verdict_on(played("cabin", 65) + played("harry", 35), history=False)
    assert verdict.status == "two words"
    assert (
        [crowd.word for crowd in verdict.crowds]
        == [each.word for each in verdict.candidates]
        == ["cabin", "harry"]
    )
    assert verdict.crowds[0].share == pytest.approx(0.65, abs=0.1)


@pytest.mark.parametrize("count", [10, 300])
def test_noise_fits_no_word(count):
    verdict = verdict_on(noise(count))
    assert (verdict.status, verdict.candidates) == ("no fit", [])


@pytest.mark.parametrize("rows", ["ggggg", "bybbg ggggg"])
def test_one_grid_is_not_enough(rows):
    verdict = verdict_on([share(DAY, rows)])
    assert verdict.status == "unsure" and 0 < verdict.confidence < 0.2
    probabilities = [each.probability for each in verdict.candidates]
    assert probabilities == sorted(probabilities, reverse=True)


def test_order_and_repeats_change_nothing():
    shares = [each._replace(player=str(number)) for number, each in enumerate(played("cabin", 6))]
    again = verdict_on(shares[::-1] + shares[:1] * 20)
    assert again.candidates == verdict_on(shares).candidates
    assert (again.grids, again.skipped) == (6, {"repeat": 20})


def test_pasting_nameless_grids_again_adds_next_to_nothing():
    shares = played("cabin", 2)
    once, thrice = verdict_on(shares), verdict_on(shares * 3)
    assert thrice.confidence == pytest.approx(once.confidence, abs=0.05)


def test_a_list_in_another_alphabet(tmp_path):
    cyrillic = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абвгдежзиклмнопрстуфхцчшэю")
    nyt, path = load_words(), tmp_path / "words.txt"
    lines = [
        f"{word.translate(cyrillic)} {round(10**zipf)}"
        for word, zipf in zip(nyt.words, nyt.commonness, strict=True)
    ]
    path.write_text("\n".join(lines), encoding="utf-8")
    assert verdict_on(played("cabin", 60), words=str(path)).candidates[0].word == "cabin".translate(cyrillic)
    path.write_text("crane\nslate")
    assert verdict_on(played("crane", 5, str(path)), words=str(path)).candidates[0].word == "crane"


def test_reports(run):
    unsure = run("guess", stdin=post(DAY)).stdout
    assert unsure.startswith("Not sure.") and "█" in unsure + run("guess", "--top", 1, "-d", 212).stdout
    assert re.search(r"That leaves \d\d% for other words", unsure)
    assert "It looks" not in run("guess", "--no-spoilers", stdin=post(DAY)).stdout
    shown = run("guess", "--explain", stdin="\n".join(map(render, played("cabin", 40) + noise(2)))).stdout
    for part in [
        "The answer is CABIN",
        "Why not ",
        "Judged fake",
    ]:
        assert part in shown
    result = run("guess", stdin="\n".join(map(render, noise(30))))
    assert result.returncode == 1 and "fit no word" in result.stderr


def test_fakes_are_counted_among_all_grids():
    junk = noise(200)
    fakes = verdict_on(played("cabin", 800) + junk).fakes
    assert 185 < len({each.rows for each in junk} & set(fakes)) <= len(fakes) < 230


def test_a_wrong_guess_of_ones_own_is_named():
    shares, right = played("cabin", 40), [("moist", "bbybb"), ("crane", "gbyyb")]
    verdict = verdict_on(shares, played=right)
    assert (verdict.candidates[0].word, verdict.status) == ("cabin", "sure")
    with pytest.raises(reverse_wordle.InputError, match=r"your own guesses rule out\. Check crane=bbyyb\.$"):
        verdict_on(shares, played=[right[0], ("crane", "bbyyb")])


def test_unknown_method():
    with pytest.raises(reverse_wordle.InputError, match="Unknown method"):
        reverse_wordle.guess(post(DAY), method="magic")


def test_evaluate_scores_against_the_table(run, tmp_path):
    (tmp_path / "grids.txt").write_text("\n".join(map(render, played("cabin", 60))), encoding="utf-8")
    for answer, accuracy in [("CABIN", 1), ("jumpy", 0)]:
        (tmp_path / "answers.csv").write_text(f"Date;Answer\n2025-07-28;{answer}\n")
        arguments = [
            "grids.txt",
            "--answers",
            "answers.csv",
            "--sizes",
            40,
            "--draws",
            2,
            "--plots",
            "plots",
            "--json",
        ]
        lines = json_lines(run("evaluate", *arguments))
        assert [line["method"] for line in lines] == ["likelihood", "rows", "eliminate", "likelihood"]
        assert lines[0]["by_day"] == {"1500": accuracy}
    assert {path.name for path in (tmp_path / "plots").iterdir()} == {"accuracy.png", "reliability.png"}
    (tmp_path / "answers.csv").write_text("1500,cabin\n1500,jumpy")
    assert "two answers" in refusal(run("evaluate", "grids.txt", "--answers", "answers.csv"))
