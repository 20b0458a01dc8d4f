"""What gets posted."""

import io
import re
from dataclasses import replace
from pathlib import Path

import pytest
from chats import LAST, OPENERS, messages, simulated_chat
from grouping import add
from helpers import json_lines
from PIL import Image

import reverse_wordle
from harvest.days import NYT
from harvest.games import CODES, game_named
from reverse_wordle import InputError, Share
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.people.league import League, Played
from reverse_wordle.people.news import period_awards
from reverse_wordle.people.periods import Span
from reverse_wordle.people.pictures import canvas
from reverse_wordle.people.ranking import ranked

CHAT = messages(LAST - 9)


def test_a_days_news():
    scores = {share.player: share.score for share in simulated_chat()[0] if share.day == LAST}
    news = {award.title: award.text for award in reverse_wordle.recap(CHAT).awards}
    assert news["Winner"] == f"{min(scores, key=scores.get)}, in {min(scores.values())}"
    assert news["The word, we think"] == simulated_chat()[1][LAST].upper()
    assert "with average luck" in news["Best played"] and "saved" in news["Luckiest"]
    early = reverse_wordle.recap(CHAT.rpartition("p3:")[0])
    assert "We missed: p3" in early.text


@pytest.mark.parametrize("days_ago", [-1, 0])
def test_a_live_day_holds_no_word_even_a_recorded_one(days_ago):
    today, answer = NYT.today() - days_ago, simulated_chat()[1][LAST]
    shares = [each._replace(day=each.day + today - LAST) for each in reverse_wordle.read(CHAT).shares[:-1]]
    reverse_wordle.guess(shares, group="family")
    if not days_ago:
        reverse_wordle.record_answer(today, answer, force=True)
    made = reverse_wordle.recap(group="family", day=today)
    assert "Yet to play: p3" in made.text and answer not in str(made.as_json()).lower()
    assert not re.search("[A-Z]{5}", made.text)


def test_no_spoilers_hides_an_old_word_too(run):
    assert simulated_chat()[1][LAST] not in run("recap", "--no-spoilers", "--json", stdin=CHAT).stdout.lower()


@pytest.mark.parametrize("period", [None, "week"])
def test_a_posted_recap_comes_back_as_no_game(period):
    text = reverse_wordle.recap(CHAT, period=period).text
    reading = reverse_wordle.read(f"{CHAT}\np1: {text}")
    assert len(reading.shares) == 30 and not reading.skipped


def test_a_week_has_the_table_and_awards():
    made, table = reverse_wordle.recap(CHAT, period="week"), reverse_wordle.standings(CHAT, period="week")
    assert [each.player for each in made.places] == [each.player for each in table]
    assert made.title == "Our week of Wordle" and "Most days won" in made.text


def test_the_picture_takes_any_name(run, tmp_path):
    names = {"p1": "Бабушка 👵", "p2": "أحمد", "p3": "<b>\x1b[31m" + "W" * 80}
    shares = [each._replace(player=names[each.player]) for each in reverse_wordle.read(messages(LAST)).shares]
    made = reverse_wordle.recap(shares)
    assert "Бабушка 👵" in made.text and "\x1b" not in made.text
    picture = Image.open(io.BytesIO(made.picture()))
    assert picture.width == 1080 and len(picture.crop((1034, 350, 1080, picture.height)).getcolors()) == 1
    assert run("recap", "--picture", "day.png", stdin=CHAT).returncode == 0
    assert Image.open(tmp_path / "day.png").format == "PNG"


def test_a_machine_without_fonts_still_draws_the_picture(monkeypatch):
    monkeypatch.setattr(canvas, "_files", list)
    monkeypatch.setattr(canvas, "_file_with", canvas._file_with.__wrapped__)
    said = []
    monkeypatch.setattr(canvas.progress, "announce", said.append)
    picture = Image.open(io.BytesIO(reverse_wordle.recap(messages(LAST).replace("p1", "花子")).picture()))
    assert picture.width == 1080
    assert any("No font on this machine has the letter 花" in line for line in said)


def test_slips(run):
    assert run("recap", "--picture", "day.jpg", stdin=CHAT).returncode == 2
    with pytest.raises(InputError, match="no games with names on day 5"):
        reverse_wordle.recap(CHAT, day=5)


def test_ties_name_everyone():
    chat = "\n".join(f"p{at}: Wordle 900 3/6" for at in range(6))
    assert "Winner: p0, p1, p2, p3, p4 and p5, in 3" in reverse_wordle.recap(chat).text


def test_without_a_calendar_a_mistyped_number_ends_no_day():
    game = next(game for game in map(game_named, CODES) if not game.calendar.day_zero)
    word = load_words(game=game).words[100]
    shares = reverse_wordle.read(
        reverse_wordle.simulate(word, game=game, day=120, count=20, foreign=0), game=game
    ).shares
    shares = [each._replace(player=f"p{at}") for at, each in enumerate(shares)]
    reverse_wordle.record_answer(120, word, force=True, game=game)

    def names_it(*days):
        later = [shares[0]._replace(day=day) for day in days]
        return word.upper() in reverse_wordle.recap(shares + later, day=120, game=game).text

    assert not names_it(210) and names_it(121, 122)


def test_a_failed_write_leaves_the_old_picture(tmp_path, monkeypatch):
    def fail(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (old := tmp_path / "out" / "recap.png").parent.mkdir()
    old.write_text("whole")
    monkeypatch.setattr(Path, "write_bytes", fail)
    with pytest.raises(OSError, match=r"recap\.png"):
        reverse_wordle.recap("a: Wordle 900 3/6").picture(old)
    assert [each.read_text() for each in old.parent.iterdir()] == ["whole"]


def test_the_year_in_review(run, tmp_path):
    chat = messages() + "\np4: Wordle 910 1/6"
    (made,) = json_lines(
        run("recap", "--period", "2023", "--reveal", "--picture", "year.png", "--json", stdin=chat)
    )
    table, answers = reverse_wordle.standings(chat, period="2023"), simulated_chat()[1]
    news = {each["title"]: each["text"] for each in made["awards"]}
    assert (
        news["Champion"] == table[0].player
        and news["Holes in one"] == f"p4 (probably {answers[910].upper()} on 16 Dec)"
    )
    assert {"Hardest word", "Luckiest game", "Unluckiest game", "Closest rivals", "Months won"} <= set(news)
    for moment in made["year"]["moments"]:
        answer = re.search("[A-Z]{5}", moment["text"])[0].lower()
        assert [reverse_wordle.score(word, answer) for word in moment["words"]] == moment["rows"]
    assert {each["player"]: each["openers"][0] for each in made["year"]["cards"]} == OPENERS
    assert sorted(each.name for each in tmp_path.glob("year*")) == [
        "year-2.png",
        "year-3.png",
        "year-4.png",
        "year.png",
    ]
    hidden = reverse_wordle.recap(chat, period="2023", no_spoilers=True)
    assert not any(word in str(hidden.as_json()).lower() for word in [*OPENERS.values(), answers[910]])


def test_what_is_posted_tells_no_opener_unasked():
    chat = messages() + "\np4: Wordle 910 1/6"
    made = reverse_wordle.recap(chat, period="2023")
    said = str([made.as_json(), *(reverse_wordle.my_month(name, chat).as_json() for name in OPENERS)]).lower()
    assert "p4 (16 Dec)" in made.text
    assert not any(word in said for word in [*OPENERS.values(), simulated_chat()[1][910]])
    for moment in made.year.moments:
        assert [bool(word) for word in moment.words] == [
            at > 1 or row == "ggggg" for at, row in enumerate(moment.rows)
        ]


def test_a_guessed_word_is_marked_until_it_is_confirmed(run):
    reverse_wordle.guess(messages(), group="family")
    made = reverse_wordle.recap(group="family", period="2023")
    named = re.findall(r"(probably )?([A-Z]{5}) on ", made.text)
    assert named and all(mark for mark, _ in named) and all(each.is_guess for each in made.year.moments)
    assert {each.word.upper() for each in made.year.guessed} == {word for _, word in named}
    assert "reverse-wordle answer" in run("recap", "-g", "family", "-p", "2023").stderr
    for day, word in simulated_chat()[1].items():
        reverse_wordle.record_answer(day, word)
    made = reverse_wordle.recap(group="family", period="2023")
    assert "probably" not in made.text and not made.year.guessed and not made.notes
    assert all(not each.is_guess and each.shows_guesses == any(each.words[:-1]) for each in made.year.moments)


@pytest.mark.parametrize(("luck", "awards"), [(0.2, []), (0.5, ["Best played", "Luckiest"])])
def test_a_gap_that_chance_explains_earns_no_award(luck, awards):
    days = range(900, 930)
    league = League.of(add("\n".join(f"{name}: Wordle {day} 4/6" for day in days for name in "ab")))
    games = {"a": dict.fromkeys(days, Played(4, luck=0.0)), "b": dict.fromkeys(days, Played(4, luck=luck))}
    league = replace(league, games=games, is_rated=True)
    titles = [each.title for each in period_awards(league, ranked(league, days), Span(days), None)]
    assert [each for each in titles if each in ("Best played", "Luckiest", "Unluckiest")] == awards


def test_the_year_names_no_live_word():
    today, answer = NYT.today(), simulated_chat()[1][LAST]
    shares = [each._replace(day=today) for each in reverse_wordle.read(messages(LAST)).shares]
    reverse_wordle.record_answer(today, answer, force=True)
    made = reverse_wordle.recap([*shares, Share(today, ("ggggg",), player="ace")], period="year")
    assert "Holes in one: ace" in made.text and answer not in str(made.as_json()).lower()
    assert len(made.pictures()) > 1


def test_a_tied_hardest_day_is_not_told_as_another_days_word():
    chat = "\n".join(f"p{at}: Wordle {day} 5/6" for day in (900, 901) for at in range(2))
    reverse_wordle.record_answer(901, "shire", force=True)
    assert "SHIRE on 7 Dec and the word of 6 Dec," in reverse_wordle.recap(chat, period="2023").text


@pytest.mark.parametrize(
    ("usual", "said"), [(5, "1.0 fewer than our usual 5.0"), (4, "the same as our usual 4.0")]
)
def test_a_day_is_compared_with_the_groups_usual_one(usual, said):
    chat = "\n".join(
        f"p{at}: Wordle {day} {usual if day < 914 else 4}/6" for day in range(900, 915) for at in range(2)
    )
    assert f"We took: 4.0 guesses, {said}" in reverse_wordle.recap(chat).text


def test_a_harder_day_of_few_players_is_explained():
    chat = (
        "\n".join(f"p{at}: Wordle {day} 4/6" for day in (900, 901) for at in range(2))
        + "\np0: Wordle 902 6/6"
    )
    assert (
        "4.0 guesses. Days with fewer than 2 players don't count"
        in reverse_wordle.recap(chat, period="2023").text
    )


@pytest.mark.parametrize("players", [2, 8, 24])
def test_pictures_cut_no_ordinary_name_and_omit_nobody(players, monkeypatch):
    names, written = [f"Maximiliana{at:02}" for at in range(players)], []
    monkeypatch.setattr(canvas.Canvas, "write", lambda _, place, text, *more, **options: written.append(text))
    chat = "\n".join(
        f"{name}: Wordle {day} {3 + (at > 4)}/6" for day in range(900, 912) for at, name in enumerate(names)
    )
    for period in (None, "year"):
        written.clear()
        reverse_wordle.recap(chat, period=period).pictures()
        assert all(name in " ".join(written) for name in names) and "…" not in " ".join(written)


def test_a_days_recap_keeps_the_word_of_a_hole_in_one():
    chat, word = f"{CHAT}\nace: Wordle {LAST} 1/6", simulated_chat()[1][LAST].upper()
    assert (
        word not in reverse_wordle.recap(chat).text and word in reverse_wordle.recap(chat, reveal=True).text
    )


def test_a_game_has_the_same_luck_in_its_replay_and_in_the_table():
    table = reverse_wordle.standings(CHAT, period=(LAST, LAST))
    assert {each.player: each.luck for each in reverse_wordle.replay(CHAT)} == {
        each.player: each.luck for each in table
    }
