import hashlib
import shlex

import pytest
from helpers import json_lines, post, refusal, simulated

import reverse_wordle as rw
from harvest.days import NYT


def test_a_card_spoils_nothing_and_anyone_can_check_it(run):
    text = "\n".join(simulated("cabin", 30))
    first, second = (run("guess", "--card", stdin=text) for _ in range(2))
    assert first.stdout.startswith("🔮 The word of Wordle 600, from 30 simulated grids alone\n▰▰▰▰▰▰▰▰▰▰ ")
    assert "cabin" not in (first.stdout + first.stderr).lower()
    assert (
        seal := first.stdout.split("🔒 ")[1].split()[0]
    ) not in second.stdout  # so no table of words can open it
    command = shlex.split(first.stderr.partition("with: reverse-wordle ")[2].splitlines()[0])
    (opened,) = json_lines(run(*command, "--json"))
    assert opened["word"] == "cabin" and opened["key"] not in first.stdout
    assert hashlib.sha256(f"600:cabin:{opened['key']}".encode()).hexdigest()[:32] == seal
    assert "does not open" in refusal(run(*command[:-1], 601))


def test_a_posted_card_is_no_game():
    reading = rw.read(f"a: {rw.card(rw.guess(post(600))).text}\nb: {post(600)}")
    assert (len(reading.shares), reading.skipped) == (1, {})


def test_a_group_keeps_the_key_until_the_day_is_over(run):
    card, again = (run("guess", "-g", "g", "--card", stdin=post(NYT.today())) for _ in range(2))
    assert card.stdout == again.stdout
    assert "not over" in refusal(run("unseal", "-g", "g"))
    (opened,) = json_lines(run("unseal", "-g", "g", "--reveal", "--json"))
    assert opened["seal"] in card.stdout and opened["key"] not in card.stdout + card.stderr
    assert rw.open_seal(opened["seal"], opened["key"], "today").word == rw.guess(group="g").candidates[0].word


def test_a_card_needs_a_day():
    with pytest.raises(rw.InputError, match="needs a day"):
        rw.card(rw.guess(post(None)))
