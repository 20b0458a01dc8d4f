"""A group is its messages: however they are split, ordered and delivered, it equals the whole file."""

import json
import random
from datetime import UTC, datetime, time, timedelta
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import pytest
from chats import FIRST, OPENERS, simulated_chat
from grouping import notes_on
from helpers import post, slowly

import reverse_wordle as rw
from harvest.days import NYT
from harvest.games import ENGLISH
from harvest.names import Account
from harvest.share import render
from reverse_wordle.bot.channel import Channel, Choices
from reverse_wordle.bot.messages import Message, sightings_in

CASES, CHAT, DAYS = Path(__file__).parents[2] / "league-cases", Channel("telegram", 1), 4


class Sent(NamedTuple):
    time: datetime
    name: str
    text: str


def chat(dice):
    """Simulated games, among all that people send besides. No two messages have the same minute."""
    minutes, messages = iter(dice.sample(range(8 * 60, 16 * 60), 200)), []

    def send(day, name, text):
        midnight = datetime.combine(NYT.date_of(day), time(), UTC)
        messages.append(Sent(midnight + timedelta(minutes=next(minutes)), name, text))

    shares = [each for each in simulated_chat()[0] if each.day < FIRST + DAYS]
    for share in shares:
        day, name, grid = share.day, share.player, render(share)
        header, other = grid.partition("\n")[0], dice.choice([each for each in shares if each.day == day])
        send(day + dice.choice([0, 0, 0, 0, 1, 2]), name, header if dice.random() < 0.15 else grid)
        for text in dice.sample(
            [
                grid,
                header,
                f"Look at this\n{grid}",
                render(other),
                post(day, "bbbbb bbbbb ggggg"),
                f"Wordle {day} 1/6 tomorrow, I can feel it",
                f"Wordle {day} 6/6",
                post(day + 30),
            ],
            dice.randint(0, 2),
        ):
            send(day + dice.choice([0, 0, 1, 3]), name, text)
    return sorted(messages)


def as_text(messages, dice=None):
    def spelt(name):
        return name.lower() if dice and dice.random() < 0.3 else name

    lines = (f"[{each.time:%d/%m/%Y, %H:%M:%S}] {spelt(each.name)}: {each.text}" for each in sorted(messages))
    return "\n".join(lines)


def as_export(messages):
    listed = [
        {
            "date": f"{each.time:%Y-%m-%dT%H:%M:%S}",
            "from_id": f"user{each.name}",
            "from": each.name,
            "text": each.text,
        }
        for each in sorted(messages)
    ]
    return json.dumps({"messages": listed}).encode()


def by_bot(messages):
    for each in messages:
        message = Message(int(each.time.timestamp()), each.text, Account("telegram", each.name, each.name))
        CHAT.update({message.id: sightings_in(message._replace(time=each.time), ENGLISH)})


def by_backup(messages, tmp_path):
    notes_on(as_export(messages), "elsewhere")
    (tmp_path / "backup.json").write_text(rw.find_group("elsewhere").export())
    rw.find_group("elsewhere").delete()
    rw.import_group(tmp_path / "backup.json", name=CHAT.group)


def table(source=None, **options):
    return [line.as_json() for line in rw.standings(source, luck=False, **options)]


@pytest.fixture
def in_utc(monkeypatch):
    """The exports' clocks name no zone, and so are read in the machine's."""
    monkeypatch.setattr("harvest.sightings._LOCAL_OFFSET", timedelta())


@pytest.mark.parametrize("seed", [*range(8), *slowly(*range(8, 100))])
def test_any_split_and_order_gives_the_whole_files_table_and_verdicts(tmp_path, in_utc, seed):
    dice = random.Random(seed)
    messages = chat(dice)
    CHAT.follow(Choices())
    # A bot takes nobody for an imported player on a name alone, so it has met them all before.
    greetings = [
        Sent(messages[0].time - timedelta(1, at), name, post(FIRST - 1)) for at, name in enumerate(OPENERS)
    ]
    by_bot(greetings)
    shuffled = dice.sample(messages, len(messages)) + dice.sample(messages, 5)
    while shuffled:
        part = [shuffled.pop() for _ in range(min(dice.randint(1, 6), len(shuffled)))]
        dice.choice(
            [
                lambda part: notes_on(as_text(part, dice), CHAT.group),
                lambda part: notes_on(as_export(part), CHAT.group),
                lambda part: by_backup(part, tmp_path),
                by_bot,
            ]
        )(part)
    whole = as_text(greetings + messages)
    assert table(group=CHAT.group) == table(whole)
    for day in dice.sample(sorted(rw.find_group(CHAT.group).grids), 1 if seed < 8 else 2):
        assert rw.guess(group=CHAT.group, day=day).candidates == rw.guess(whole, day=day).candidates


def files(case):
    return sorted(CASES.glob(f"{case}*.txt"))


def cards(source=None, **options):
    return {line["player"]: line["scorecard"] for line in table(source, **options)}


@pytest.fixture(autouse=True)
def after_the_cases(time_machine):
    time_machine.move_to(datetime(2026, 12, 31, 12, tzinfo=UTC))


@pytest.mark.parametrize(
    ("case", "player", "card"),
    [
        ("talk-first", "Bob", {2017: "3", 2018: "5"}),
        ("talk-scores", "Tova", {1940: "5", 1941: "4", 1942: "4", 1943: "·"}),
        ("talk-scores", "Wren", {1940: "3", 1941: "4", 1942: "3", 1943: "·"}),
        ("grid-follows", "Cy", {2017: "3", 2019: "·"}),
        ("repost-first", "Bob", {2017: "3", 2018: "5", 2020: "·"}),
        ("forward-first", "Bob", {2017: "3", 2018: "5"}),
        ("catch-up", "Cy", {2014: "5", 2015: "·", 2016: "(3)", 2017: "·", 2018: "·", 2019: "·", 2020: "·"}),
    ],
)
def test_a_case_comes_out_right_in_any_order(case, player, card):
    together = cards(files(case))
    assert together[player] == card
    for number, order in enumerate(permutations(files(case))):
        for file in order:
            notes_on(file, f"g{number}")
        assert cards(group=f"g{number}") == together


@pytest.mark.parametrize("group", [None, "g"])
def test_talk_is_pointed_out(group):
    notes = " ".join(rw.standings(files("talk-scores"), group=group, luck=False).notes)
    assert "'Tova' wrote 3/6 for day 1,943" in notes and "'Wren' wrote 1/6 for day 1,943" in notes


@pytest.mark.parametrize("after", ["", " 🎉", " :tada:", " #wordle", " <This message was edited>", "*"])
def test_a_score_without_words_after_it_counts(after):
    assert cards(f"[28/12/2026, 08:00:00] Ann: Wordle 2,018 3/6{after}") == {"Ann": {2018: "3"}}


@pytest.mark.parametrize("quotes", ['""', "“”", "„“"])
def test_a_renamed_group_is_no_player(quotes):
    old, new = (f"{quotes[0]}{name}{quotes[1]}" for name in ("Family", "Champions: Wordle 2,018 1/6"))
    lines = [f'28/12/2026, 08:00 - Tom "Ace" Lee: {post(2018)}']
    lines += [f"28/12/2026, 08:05 - Tom changed the group name from {old} to {new}"]
    assert list(cards("\n".join(lines))) == ['Tom "Ace" Lee']


@pytest.mark.parametrize("group", [None, "g"])
def test_two_phones_names_are_joined_or_pointed_out(group):
    found = rw.standings(files("two-phones"), group=group, luck=False)
    notes = " ".join(found.notes)
    assert len(found) == 7 and "'priya' and 'Priya' for one player" in notes
    assert "'Mum' and 'Susan' count as two" in notes and "'Dad' and 'Peter' count as two" in notes
    assert "'Mum' and 'Susan'" in " ".join(rw.guess(files("two-phones"), group=group).notes)


@pytest.mark.parametrize("names", list(permutations(["priya", "Priya", "PRIYA"])))
def test_a_name_is_shown_in_one_spelling_whichever_came_first(names):
    for day, name in enumerate(names, 900):
        notes_on(f"{name}: {post(day)}")
    assert rw.find_group("g").players == {"Priya": 3}


def test_a_game_that_was_stored_without_its_time_learns_that_it_was_late():
    notes_on(f"Ann: {post(2016)}\nAnn: {post(2017)}\nBob: {post(2016)}\nBob: {post(2017)}")
    sent = [(26, "Ann", 2016), (27, "Ann", 2017), (27, "Bob", 2017), (30, "Bob", 2016)]
    notes_on("\n".join(f"[{date}/12/2026, 08:00:00] {name}: {post(day)}" for date, name, day in sent))
    assert cards(group="g")["Bob"] == {2016: "(2)", 2017: "2"}


def test_a_late_game_before_the_first_counted_day_is_pointed_out():
    sent = [(28, "Ann", 2018), (29, "Ann", 2019), (29, "Bob", 2019), (29, "Bob", 2010)]
    chat = "\n".join(f"[{date}/12/2026, 08:00:00] {name}: {post(day)}" for date, name, day in sent)
    assert "'Bob' posted day 2,010" in rw.standings(chat, luck=False).notes[0]


def test_one_late_paste_whose_date_reads_both_ways_is_late():
    day = NYT.parse_day("2026-04-01")
    notes_on("\n".join(f"[2026-04-0{1 + at}, 08:00:00] Ann: {post(day + at)}" for at in range(3)))
    notes_on(f"[03/04/2026, 09:00:00] Bob: {post(day)}")
    assert rw.find_group("g").games_on(day)[1].is_late


def test_a_second_grid_is_a_question_that_tables_mention_until_it_is_settled():
    notes_on(f"Ann: {post(900)}\nBob: {post(900, 'bbbbb ggggg')}")
    notes_on(f"Ann: {post(900, 'bbbbb gybbb ggggg')}")
    assert "We count their 2/6, and not this 3/6" in rw.standings(group="g", luck=False).notes[0]
    rw.find_group("g").correct_share(900, "Ann", grid="bybbg ggggg")
    assert rw.standings(group="g", luck=False).notes == []
