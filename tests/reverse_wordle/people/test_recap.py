"""What gets posted."""

import io
import re

import pytest
from chats import LAST, messages, simulated_chat
from PIL import Image

import reverse_wordle
from harvest.days import NYT
from reverse_wordle import InputError
from reverse_wordle.people import canvas

CHAT = messages(LAST - 9)


def test_a_days_news():
    scores = {share.player: share.score for share in simulated_chat()[0] if share.day == LAST}
    news = {award.title: award.text for award in reverse_wordle.recap(CHAT).awards}
    assert news["Winner"] == f"{min(scores, key=scores.get)}, in {min(scores.values())}"
    assert news["The word, we think"] == simulated_chat()[1][LAST].upper()
    assert "usually take" in news["Best played"] and "saved" in news["Luckiest"]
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
    assert made.title == "Our week of Wordle" and "Best played" in made.text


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
    monkeypatch.setattr(canvas, "_files", lambda _: [None])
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
