"""A morning in a remembered group."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from chats import FIRST, LAST, OPENERS, messages, simulated_chat
from helpers import json_lines, post, refusal, share

import reverse_wordle as rw
from reverse_wordle.archive.store import open_archive
from reverse_wordle.engine.learning import learner
from reverse_wordle.people.standings import games_of
from reverse_wordle.system.cache import MEMORY

DAY = FIRST + 10


@pytest.fixture
def learnt(monkeypatch):
    """The days that are learnt from here on."""
    found, learn = [], learner.learn_quickly
    monkeypatch.setattr(learner, "learn_quickly", lambda *given: found.append(given[1]) or learn(*given))
    return found


def test_three_messages_give_what_the_whole_export_gives(run, home, learnt):
    first = run("guess", "--group", "Family", stdin=messages(last=DAY - 1))
    assert "Made the group 'Family'" in first.stderr and learnt == list(range(FIRST, DAY - 1))
    learnt.clear()
    (morning,) = json_lines(run("guess", "--group", "family", "--json", stdin=messages(DAY, DAY)))
    assert learnt == [DAY - 1]
    whole = rw.guess(messages(last=DAY)).as_json()
    assert (morning["day"], morning["grids"], morning["candidates"]) == (DAY, 3, whole["candidates"])
    assert json_lines(run("guess", "--group", "family", "--json"))[0]["candidates"] == whole["candidates"]
    assert [each["opener"] for each in json_lines(run("players", "-g", "family", "--json"))] == list(
        OPENERS.values()
    )
    assert [each["player"] for each in json_lines(run("replay", "-g", "family", "--json"))] == list(OPENERS)
    assert (
        json_lines(run("assist", "-g", "family", "--day", DAY, "--json"))[0]["candidates"][0]["word"]
        == whole["candidates"][0]["word"]
    )
    assert (home / "archive.sqlite").stat().st_mode & 0o077 == 0


def test_nothing_is_stored_without_a_group_and_no_talk_with_one(run, home):
    text = f"a: {post(900)}\nb: the code is 4711"
    assert run("guess", "--card", stdin=text).returncode == 0
    assert "There is no group 'x'" in refusal(run("guess", "--group", "x"))
    assert "name no day" in refusal(run("guess", "--group", "x", stdin=post(None)))
    assert rw.list_groups() == []
    rw.guess(text, group="../x")
    assert b"4711" not in (home / "archive.sqlite").read_bytes()
    assert sorted(path.name for path in home.iterdir()) == ["archive.sqlite", "cache"]


def test_what_was_learnt_follows_the_past_and_the_model(home, learnt):
    def verdict(source=None, group="g", **options):
        learnt.clear()
        return rw.guess(source, group=group, day=FIRST + 6, **options).candidates

    late = verdict(messages(FIRST + 3, FIRST + 6))
    whole = verdict(messages(last=FIRST + 4))
    assert late != whole == verdict(messages(last=FIRST + 6), group="other")
    assert verdict() == whole and learnt == []
    rw.record_answer(FIRST + 6, "fuzzy", force=True)
    assert verdict() == whole and learnt == []
    rw.record_answer(FIRST + 5, simulated_chat()[1][FIRST + 5])
    told = verdict()
    assert learnt == [FIRST + 5]
    assert (
        whole
        != told
        == rw.guess(messages(last=FIRST + 6), answers={FIRST + 5: simulated_chat()[1][FIRST + 5]}).candidates
    )
    verdict(history=False)
    assert len(learnt) == 6
    with open_archive(home / "archive.sqlite", writing=True) as archive:
        archive.database.execute("UPDATE group_checkpoints SET saved = substr(saved, 1, 5000)")
    assert verdict() == told


def test_overlapping_input_adds_nothing_twice():
    named, nameless = [share(900, player="a"), share(900, player="b")], [share(900)] * 3
    for source, count in [
        (nameless[:1], 1),
        (nameless[:1], 1),
        (named, 2),
        (nameless[:2], 2),
        (nameless, 3),
        (named + nameless[:1], 3),
    ]:
        assert rw.guess(source, group="g").grids == count
    assert rw.find_group("g").players == {"a": 1, "b": 1}


@pytest.mark.slow
def test_nameless_grids_gain_from_who_might_have_played_them():
    rw.guess(messages(last=FIRST + 17), group="g")
    shares, answers = simulated_chat()
    chances = {"g": 0, None: 0}
    for day in range(FIRST + 18, FIRST + 24):
        nameless = [each._replace(player=None) for each in shares if each.day == day]
        for group in chances:
            chances[group] += rw.guess(nameless, group=group).probabilities()[answers[day]]
    assert chances["g"] > chances[None] + 0.5


def test_similar_groups_and_new_names_are_pointed_out(run):
    rw.guess(f"Mum: {post(900)}", group="family")
    assert "There is also 'family'" in rw.guess(post(900), group="famly").notes[0]
    notes = run("guess", "-g", "family", stdin=f"+1 555 0100: {post(900)}").stderr
    assert "It may be 'Mum'. If so, run: reverse-wordle group merge family '+1 555 0100' Mum" in notes


def test_a_default_group(run, home):
    (home / "config.toml").write_text('group = "Família"', encoding="utf-8")
    run("guess", "--no-group", stdin=post(900))
    assert rw.list_groups() == []
    run("guess", stdin=post(900))
    assert [group.name for group in rw.list_groups()] == ["Família"]
    assert json_lines(run("assist", "--json"))[0]["confidence"] < 0.01


def test_a_crowd_is_refused_whole():
    rw.guess(post(900), group="g")
    with pytest.raises(rw.InputError, match="at most 100 shares a day"):
        rw.guess([post(899), *[post(901)] * 101], group="g")
    assert rw.find_group("g").shares == 1


def test_runs_may_overlap():
    with ThreadPoolExecutor(4) as pool:
        verdicts = list(pool.map(lambda _: rw.guess(messages(last=FIRST + 3), group="g"), range(4)))
    assert len({tuple(verdict.candidates) for verdict in verdicts}) == 1
    assert (rw.find_group("g").shares, len(rw.history("g").verdicts)) == (12, 4)


def test_a_change_to_yesterday_costs_a_day_and_a_rename_nothing(learnt):
    first = rw.guess(messages(), group="g")
    learnt.clear()
    rw.find_group("g").rename_player("p1", "zz")
    assert rw.guess(group="g").candidates == first.candidates and learnt == []
    rw.record_answer(LAST - 2, simulated_chat()[1][LAST - 2])
    rw.guess(group="g")
    assert learnt == [LAST - 2, LAST - 1]


@pytest.fixture
def short_blocks(monkeypatch):
    """Blocks of 6 days, which learn from the 3 before."""
    for name, value in {"BLOCK": 6, "LEAD_IN": 3, "_FEWEST": 2}.items():
        monkeypatch.setattr(learner, name, value)


def test_a_verdict_depends_on_a_bounded_past(learnt, short_blocks):
    whole = rw.guess(messages(last=FIRST + 14))
    assert learnt == list(range(FIRST + 9, FIRST + 14))
    assert rw.guess(messages(FIRST + 9, FIRST + 14), group="g").candidates == whole.candidates
    learnt.clear()
    assert rw.guess(messages(last=FIRST + 8), group="g", day=FIRST + 14).candidates == whole.candidates
    assert learnt == []


def test_after_a_pause_a_group_learns_from_its_last_days(learnt, short_blocks):
    rw.guess(f"{messages(last=FIRST + 3)}\n{messages(LAST, LAST)}")
    assert learnt == [FIRST + 2, FIRST + 3]


def test_no_morning_waits_for_a_new_block(learnt, short_blocks, monkeypatch):
    rw.guess(messages(last=FIRST + 7), group="g")
    for day in range(FIRST + 8, FIRST + 14):
        learnt.clear()
        monkeypatch.setattr(MEMORY, "_values", {})  # each morning is a run of its own
        rw.guess(messages(day, day), group="g")
        assert set(learnt) == {day - 1} and len(learnt) <= 2


def test_a_game_has_one_luck_in_every_period(short_blocks):
    text = messages(last=FIRST + 13)

    def lucks(period):
        games, _ = games_of(text, "p1", period, None, None, None, late=False)
        return {each["day"]: each["luck"] for each in games}

    whole = lucks("all")
    assert any(whole.values())
    for first, last in [(FIRST + 3, FIRST + 4), (FIRST + 10, FIRST + 12)]:
        assert lucks((first, last)) == {day: whole[day] for day in range(first, last + 1)}


def test_a_table_infers_nothing_on_a_day_whose_answer_is_known_and_is_the_same(learnt):
    text = messages(last=DAY)
    for day in range(FIRST, DAY):
        rw.record_answer(day, simulated_chat()[1][day])
    of_file = rw.standings(text)
    assert learnt == [DAY]
    of_group = rw.standings(text, group="family")  # whose mornings need every day's verdict
    assert len(learnt) > 10 and [line.luck for line in of_file] == [line.luck for line in of_group]
