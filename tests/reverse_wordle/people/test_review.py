"""Typed words: reviewing them, keeping them, and rating one during a game."""

import pytest
from helpers import json_lines

import reverse_wordle
from reverse_wordle import InputError, Share

TYPED = ("crane", "moist", "shire")


@pytest.fixture
def family():
    grid = tuple(reverse_wordle.score(word, "shire") for word in TYPED)
    shares = [Share(900, grid, player="a"), Share(900, ("bbbbb", "ggggg"), player="b")]
    reverse_wordle.guess(shares, group="family")
    return reverse_wordle.find_group("family")


def kept(group="family"):
    return [game for game in reverse_wordle.replay(group=group, day=900, answer="shire") if game.is_typed]


def test_turn_by_turn(run):
    (game,) = json_lines(run("review", "FUZZY,", "crane", "shire", "--json"))
    first, _, last = game["turns"]
    assert (first["grade"], first["row"], last["words_left"]) == ("costly", "bbbbb", 1)
    assert reverse_wordle.review([first["better"], "shire"]).turns[0].cost < 0.03
    assert game["luck"] == pytest.approx(sum(turn["luck"] for turn in game["turns"]), abs=0.002)
    assert game["expected"] == pytest.approx(3 + game["luck"], abs=0.002)
    assert "3/6, and lucky: with average luck it would have taken" in run("review", *TYPED).stdout


def test_a_lost_game_and_hard_mode():
    game = reverse_wordle.review("light might night sight tight fight", answer="right", hard=True)
    assert game.score == 7 and game.luck < -1 and game.summary.startswith("X/6")
    assert all(turn.better is None or turn.better.endswith("ight") for turn in game.turns[1:])


def test_another_language():
    game = reverse_wordle.review("AVIÓN perro", game="es")
    assert [turn.row for turn in game.turns] == ["bbbyb", "ggggg"] and game.luck > 0


@pytest.mark.parametrize(
    ("words", "asked", "says"),
    [
        ("crane shirx", {}, "(?i)shirx"),
        ("crane " * 7, {"answer": "shire"}, "1 to 6 words"),
        ("shire crane", {"answer": "shire"}, "ended with SHIRE"),
        ("crane moist shire", {"hard": True}, "MOIST breaks a rule"),
        ("crane shire", {"player": "a"}, "both the group and the player"),
        ("crane shire", {"group": "family", "player": "a"}, "has 3 rows"),
        ("slate moist shire", {"group": "family", "player": "a"}, "SLATE would not give its row 1"),
    ],
)
def test_slips_keep_nothing(family, words, asked, says):
    with pytest.raises(InputError, match=says):
        reverse_wordle.review(words, **asked)
    assert not kept()


def test_kept_words_replace_our_estimate_travel_and_can_be_undone(family, tmp_path):
    review = reverse_wordle.review(TYPED, group="family", player="A")
    family.rename_player("a", "Mum")
    (game,) = kept()
    assert (game.player, game.games[0].words, game.luck_error) == ("Mum", TYPED, 0)
    lucks = {line.player: line.luck for line in reverse_wordle.standings(group="family")}
    assert game.luck == pytest.approx(review.luck, abs=0.03) == lucks["Mum"]
    (tmp_path / "family.json").write_text(family.export(), encoding="utf-8")
    reverse_wordle.import_group(tmp_path / "family.json", name="copy")
    assert kept("copy")[0].games[0].words == TYPED
    family.undo()
    assert family.undo().startswith("Kept the words") and not kept()


def test_kept_words_teach_from_the_next_day_on_and_go_with_a_forgotten_player(family, home):
    later = [Share(901, (reverse_wordle.score("crane", "cabin"), "ggggg"), player="a")]

    def opener():
        (game,) = reverse_wordle.replay(later, group="family", day=901, answer="cabin")
        return {each.word: each.probability for each in game.rows[0]}.get("crane", 0)

    before, verdict = opener(), reverse_wordle.guess(group="family", day=900).candidates
    reverse_wordle.review(TYPED, group="family", player="a", day=900)
    assert 1 - opener() < (1 - before) / 10
    assert reverse_wordle.guess(group="family", day=900).candidates == verdict
    family.forget_player("a")
    assert not any(b"moist" in path.read_bytes() for path in home.glob("archive.sqlite*"))


def test_rating_a_guess_and_the_trap_name_no_word(run):
    advice = reverse_wordle.assist([("night", "bgggg")], history=False)
    assert advice.rate("films")["cost"] < advice.rate("crane")["cost"]
    assert advice.trap and not reverse_wordle.assist([("crane", "bybbg")]).trap
    said = run("assist", "--played", "night=bgggg", "--rate", "films", "--no-history").stdout.lower()
    assert "films would be" in said and "trap" in said and "ight" not in said
