"""One group, filled by a bot and by hand."""

import sqlite3
from datetime import UTC, date, datetime, timedelta

import pytest
from grouping import add, sent, stored, telegram_export
from helpers import post, share

import reverse_wordle as rw
from harvest.names import Account
from reverse_wordle.bot import members
from reverse_wordle.bot.channel import Channel, Choices, erase_removed

CHAT, OTHER, THIRD = Channel("telegram", 1), "bbbbb gybbb ggggg", "ybbbb bbgbb ggggg"
NAME, ANN, BEN = CHAT.group, Account("telegram", "1", "Ann"), Account("telegram", "2", "Ben")


@pytest.fixture
def group():
    CHAT.follow(Choices())
    return rw.find_group(NAME)


def say(message, member, day, rows="bybbg ggggg"):
    CHAT.update({message: [sent(share(day, rows), member)]})


def players():
    return rw.find_group(NAME).players


def removed(days_ago):
    line = CHAT.note_presence(False)
    with CHAT.opened(even_if_off=True) as channel:
        channel.change(removed_on=str(date.today() - timedelta(days_ago)))
    return line


def test_a_removed_bot_keeps_what_it_read_for_30_days_and_imports_for_good(group, home):
    say(1, ANN, 900)
    say(2, ANN, 901)
    say(3, BEN._replace(name="Benedict"), 901, OTHER)
    add(telegram_export((1, "Ann", post(899)), (1, "Ann", post(900))), NAME)
    assert "kept for 30 days" in removed(30) and erase_removed("telegram") == []
    assert "nothing was erased" in CHAT.note_presence(True) and CHAT.state().is_followed
    assert players() == {"Ann": 3, "Benedict": 1}
    removed(31)
    assert len(erase_removed("telegram")) == 1 and erase_removed("telegram") == []
    assert [each.day for each in stored(NAME)] == [899, 900]
    assert b"Benedict" not in (home / "archive.sqlite").read_bytes()


def test_a_group_that_only_the_bot_filled_goes_after_30_days(group):
    say(1, ANN, 900)
    CHAT.unfollow(erase=False)
    removed(31)
    erase_removed("telegram")
    assert rw.list_groups() == []


@pytest.mark.parametrize("has_posted", [False, True])
def test_forget_me_takes_imported_games_and_no_export_brings_them_back(group, has_posted):
    export = telegram_export((1, "Annie", post(899)), (1, "Annie", post(900)), (2, "Ben", post(900, OTHER)))
    add(export, NAME)
    if has_posted:
        say(1, ANN, 901)
    assert f"{2 + has_posted} games" in members.forget(ANN, None, "/remember_me")
    assert add(export, NAME).players == {"Ben": 1}
    members.remember(ANN, datetime.now(UTC))
    assert add(export, NAME).players == {"Annie": 2, "Ben": 1}


@pytest.mark.parametrize("by_hand", [False, True])
def test_who_returns_is_read_only_in_later_messages_and_costs_nobody_a_game(group, tmp_path, by_hand):
    def read(message, hours, *senders):
        time = datetime.now(UTC) + timedelta(hours=hours)
        CHAT.update(
            {
                message: [
                    sent(share(900 + message), each, time)._replace(id=at) for at, each in enumerate(senders)
                ]
            }
        )

    read(1, -2, ANN, BEN)
    members.forget(ANN, None, "/remember_me")
    group.remember_player("Ann") if by_hand else members.remember(ANN, datetime.now(UTC))
    read(1, -2, ANN, BEN)
    read(2, -1, ANN)
    assert players() == {"Ben": 1}
    read(3, 1, ANN)
    assert players() == {"Ann": 1, "Ben": 1}
    (tmp_path / "g.json").write_text(group.export())
    assert rw.import_group(tmp_path / "g.json", name="copy").players == players()


def test_the_bot_leaves_out_a_player_who_was_forgotten_by_hand(group):
    say(1, ANN, 900)
    group.forget_player("Ann")
    say(1, ANN, 900)
    say(2, ANN._replace(name="Nan"), 901)
    assert players() == {}


@pytest.mark.parametrize("history", [telegram_export((1, "Ann", post(900))), [share(900, player="Ann")]])
def test_a_newcomer_with_an_imported_players_name_takes_nothing_over(group, history):
    add(history, NAME)
    say(1, stranger := ANN._replace(id="9"), 901)
    assert players() == {"Ann": 1, "Ann (2)": 1}
    members.forget(stranger, None, "/remember_me")
    assert stored(NAME) == [share(900, player="Ann")]


def test_a_member_is_the_player_of_that_name_once_they_have_a_game_in_common(group):
    add([share(899, player="Ann"), share(900, player="Ann")], NAME)
    say(1, ANN, 900)
    say(2, ANN, 901)
    assert players() == {"Ann": 3}


def test_corrections_outlast_the_days_next_message_and_a_second_reading(group):
    say(1, ANN, 900)
    say(2, BEN, 900, OTHER)
    group.remove_share(900, "Ann")
    group.correct_share(900, "Ben", to_day=899)
    say(3, Account("telegram", "3", "Cy"), 900, THIRD)
    say(1, ANN, 900)
    say(2, BEN, 900, OTHER)
    assert stored(NAME) == [share(899, OTHER, player="Ben"), share(900, THIRD, player="Cy")]


def test_undoing_a_rename_splits_nobody(group):
    say(1, ANN, 900)
    group.rename_player("Ann", "Mum")
    say(2, ANN, 901)
    group.undo()
    say(3, ANN, 902)
    assert players() == {"Ann": 3}


def test_undoing_an_import_leaves_what_the_bot_read_too(group):
    add(telegram_export((1, "Ann", post(899)), (1, "Ann", post(900))), NAME)
    say(1, ANN, 900)
    group.undo()
    assert stored(NAME) == [share(900, player="Ann")]


def test_a_message_costs_no_more_in_a_long_history(group, monkeypatch):
    steps, connect = [], sqlite3.connect

    def counting(*given, **named):
        connection = connect(*given, **named)
        connection.set_progress_handler(lambda: steps.append(1), 10)
        return connection

    def cost(message):
        steps.clear()
        say(message, ANN, message)
        return len(steps)

    monkeypatch.setattr(sqlite3, "connect", counting)
    say(1, ANN, 1)
    early = cost(2)
    CHAT.update({day: [sent(share(day), ANN)] for day in range(3, 1000)})
    assert cost(1000) < 1.5 * early
