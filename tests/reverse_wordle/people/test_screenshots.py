"""Reviewing a game from a drawn screenshot, and what a group does with a board's words."""

import base64
import io
import json
from datetime import UTC, datetime
from string import ascii_lowercase

import pytest
from chats import simulated_chat
from drawing import BOARDS, chat, encoded, lettered, with_toast
from grouping import add
from helpers import json_lines, post, refusal
from PIL import Image

import reverse_wordle
from harvest.days import NYT
from harvest.errors import InputError
from harvest.games import ENGLISH
from harvest.pictures.reader import board_in
from reverse_wordle.archive.store import open_archive
from reverse_wordle.bot.messages import Message, sightings_in
from reverse_wordle.engine.game.scoring import score
from reverse_wordle.groups.group import Group
from reverse_wordle.groups.storage import reading_group
from reverse_wordle.system.paths import archive_file
from reverse_wordle.web import routes  # noqa: F401 (it adds the routes)
from reverse_wordle.web.routing import reply_to

WON = ["crane", "moist", "shire"]
LOST = ["crane", "might", "light", "fight", "sight", "tight"]  # to NIGHT
RARE = ["crane", "moist", "jumpy"]  # no verdict names this from one grid
DAY = 1200


def rows_of(words, answer=None):
    return [score(word, answer or words[-1]) for word in words]


def picture(words, answer=None, **style):
    return lettered(words, rows_of(words, answer), **style)


def png(words, answer=None, **style):
    return encoded(picture(words, answer, **style))


def reviewed(given, **options):
    return [turn["word"] for turn in reverse_wordle.review(given, **options).as_json()["turns"]]


def stored():
    with reading_group("g") as tables:
        return Group.of(tables)


def with_ann(run, tmp_path, words=WON, day=DAY):
    (tmp_path / "board.png").write_bytes(png(words))
    add({"player": "Ann", "text": post(day - 1)})
    return run("review", "board.png", "--group", "g", "--player", "Ann", "--day", day)


@pytest.mark.parametrize("theme", BOARDS)
def test_every_theme_gives_its_words(theme):
    assert reviewed(png(WON, theme=theme)) == WON


def test_every_letter_is_read_in_white_and_in_black():
    words = [(ascii_lowercase + "wxyz")[at : at + 5] for at in range(0, 30, 5)]
    for ink in ("white", "black"):
        board = lettered(words, ["bybbg"] * 5 + ["ggggg"], "light contrast", ink=ink)
        read = board_in(encoded(board), "It").letters
        assert [each.replace("p?", "pq") for each in read] == words  # Inter's Q is too like an O


def test_the_command_a_path_and_the_route_review_it_like_its_words(run, tmp_path):
    (path := tmp_path / "board.png").write_bytes(png(WON))
    typed = json_lines(run("review", *WON, "--json"))
    assert json_lines(run("review", "board.png", "--json")) == typed
    assert reviewed(path) == reviewed(io.BytesIO(path.read_bytes())) == WON
    body = {"picture": {"file": base64.b64encode(path.read_bytes()).decode()}}
    assert json.loads(reply_to("/api/review", json.dumps(body))[1])["turns"] == typed[0]["turns"]


def test_a_covered_word_is_asked_for(run, tmp_path):
    covered = with_toast(picture(["great", "moist", "daddy"]), width=1)
    covered.save(tmp_path / "board.png")
    assert refusal(run("review", "board.png")).startswith("We cannot read the word in row 1. What was it?")
    assert "MOIST would not give row 1" in refusal(run("review", "board.png", "moist"))
    assert reviewed([encoded(covered), "great"]) == ["great", "moist", "daddy"]
    assert reviewed([encoded(covered), "groat moist daddy"]) == ["groat", "moist", "daddy"]


@pytest.mark.parametrize(("words", "answer"), [(WON, None), (LOST, "night")])
def test_a_row_whose_colours_are_covered_too_is_asked_for(words, answer):
    covered = encoded(with_toast(picture(words, answer), width=2, bottom=0.95, height=1))
    with pytest.raises(InputError, match="cannot read the word in row 1"):
        reviewed(covered, answer=answer)
    assert reviewed([covered, "crane"], answer=answer) == words


def test_a_covered_letter_that_only_one_word_has_is_filled_in_and_told():
    found = reverse_wordle.review(encoded(with_toast(picture(["jumpy", "shire"]), width=1)))
    assert found.as_json()["notes"] == ["One letter of row 1 is hidden or unclear, but only JUMPY fits."]


@pytest.mark.parametrize(("words", "state"), [(LOST, "was lost"), (LOST[:3], "is not over")])
def test_a_board_that_is_not_won_needs_its_answer(words, state):
    board = png(words, "night")
    with pytest.raises(InputError, match=f"{state}, so we need to be told its answer"):
        reviewed(board)
    with pytest.raises(InputError, match="would not give row 1 its colours if the answer is SHIRE"):
        reviewed(board, answer="shire")
    assert reviewed(board, answer="night") == words


def test_what_is_no_single_board_of_ours_is_refused():
    one = picture(WON)
    two = Image.new("RGB", (2 * one.width, one.height))
    two.paste(one)
    two.paste(one, (one.width, 0))
    for content, problem in [
        (b"crane", "is no PNG"),
        (encoded(Image.new("RGB", (300, 300))), "shows no board"),
        (encoded(chat([rows_of(WON)])), "no letters"),
        (encoded(two), "shows 2 boards"),
        (png(["perro", "nuevo", "ciego"]), "another language"),
        (encoded(lettered(["slate", "moist", "shire"], rows_of(WON))), "cannot read the word in row 1"),
    ]:
        with pytest.raises(InputError, match=problem):
            reviewed(content)


def test_a_review_adds_the_game_without_entering_its_answer_and_can_be_undone(run, tmp_path):
    assert "These are now the words of Ann" in with_ann(run, tmp_path).stdout
    assert (stored().typed, stored().recorded) == ({(DAY, "Ann"): tuple(WON)}, {})
    assert "shire" not in run("group", "changes", "g").stdout.lower()
    assert "day 1,200" in run("review", "board.png", "--group", "g", "--player", "Ann").stdout
    run("group", "undo", "g")
    assert list(stored().games) == [DAY - 1]


def test_a_nameless_board_keeps_its_words_until_its_grid_is_changed(run):
    add(png(WON), day=DAY)
    run("group", "correct", "g", "--day", DAY, "--number", 1, "--to-player", "Ann")
    assert stored().typed == {(DAY, "Ann"): tuple(WON)}
    run("group", "correct", "g", "--day", DAY, "--player", "Ann", "--grid", "bybbg ggggg")
    assert stored().typed == {}


def test_a_board_gives_its_words_to_the_player_who_shared_that_grid():
    add({"player": "Ann", "text": post(DAY, " ".join(rows_of(WON)))})
    add(png(WON), day=DAY)
    assert stored().typed == {(DAY, "Ann"): tuple(WON)}


def test_a_group_keeps_the_colours_alone_of_words_that_are_not_the_games():
    add(png(["perro", "nuevo", "ciego"]), day=DAY)
    assert (stored().shares, stored().typed) == (1, {})


@pytest.mark.parametrize("words", [RARE, RARE[-1:]])
def test_the_last_word_of_today_changes_no_verdict_and_shows_nowhere(run, words):
    today = NYT.today()
    for group in ("g", "plain"):
        add({"player": "Ann", "text": post(today, " ".join(rows_of(words)))}, group)
    add(png(words), day=today)
    assert stored().typed == {(today, "Ann"): tuple(words)}
    ours, plain = (json_lines(run("guess", "--group", group, "--json"))[0] for group in ("g", "plain"))
    assert ours["candidates"] == plain["candidates"]
    for command in ("guess", "recap", "standings", "players", "history"):
        result = run(command, "--group", "g")
        assert result.returncode == 0
        assert "jumpy" not in result.stdout.lower()


def test_the_track_record_does_not_take_a_board_for_the_answer(run):
    add(png(RARE), day=DAY)
    run("guess", "--group", "g")
    with open_archive(archive_file(), writing=True) as archive:
        archive.add_published_answer(DAY - 1, "shire")
    (line,) = json_lines(run("history", "--group", "g", "--json"))
    assert line["day"] == DAY
    assert not line.get("answer")


def test_real_boards_give_their_words_or_a_question(real_data):
    paths, asked = sorted((real_data / "boards").glob("*.jpg"))[::6], 0
    for path in paths:
        board = board_in(path.read_bytes(), path.name)
        if "?" in "".join(board.letters):
            asked += 1
        else:
            assert tuple(rows_of(board.letters)) == board.rows
        assert [each.player for each in reverse_wordle.read(path).shares] == [None]
    assert asked <= 0.1 * len(paths)


def test_a_bot_reads_a_boards_words_too():
    message = Message(1, screenshots=[png(WON)], time=datetime(2024, 10, 1, 12, tzinfo=UTC))
    assert [each.words for each in sightings_in(message, ENGLISH, "UTC")] == [tuple(WON)]


def test_a_board_under_the_wrong_day_is_not_taken_for_that_days_answer(home):
    shares, answers = simulated_chat(900, 900, (("a", "crane"), ("b", "slate"), ("c", "audio")))
    reverse_wordle.guess([*shares, shares[0]._replace(day=899, player="d")], group="family")
    review = reverse_wordle.review(io.BytesIO(png(RARE)), group="family", player="d", day=900)
    assert "last word of d's board does not go with" in review.notes[-1]
    verdict = reverse_wordle.guess(group="family", day=900)
    assert review.notes[-1] in verdict.notes
    assert {each.answer for each in reverse_wordle.replay(group="family", day=900)} == {answers[900]}
    assert "JUMPY" not in reverse_wordle.recap(group="family", day=900).text


def test_a_board_that_adds_only_words_says_so(home):
    reverse_wordle.guess(f"Mum: {post(DAY, ' '.join(rows_of(WON)))}", group="family")
    notes = reverse_wordle.guess(io.BytesIO(png(WON)), group="family", day=DAY).notes
    assert notes[0].startswith("Kept the typed words")
