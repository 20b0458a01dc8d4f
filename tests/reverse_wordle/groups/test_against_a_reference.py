"""Random days in the life of one group, through every door at once, beside a plain reference."""

import json
import random
from datetime import UTC, datetime
from itertools import count

import pytest
from grouping import notes_on, sent, stored, telegram_export
from helpers import post, share, slowly
from plain_group import PlainGroup

import reverse_wordle as rw
from harvest.names import Account
from reverse_wordle.bot import members
from reverse_wordle.bot.channel import Channel, Choices

CHAT, PEOPLE, DAYS = Channel("telegram", 1), range(4), range(900, 904)
FIRST_ROWS = "bybbg", "ybbbg", "bbybg", "bbbyg"
STEPS = {"export": 3, "paste": 2, "message": 4, "edit": 2, "remove": 2, "correct": 2, "rename": 1}
STEPS |= {"answer": 1, "forget": 0.4, "remember": 1, "undo": 4, "redo": 2}


class Both:
    """Each step does the same to the real group and to the plain one. It returns the change, if it is one."""

    def __init__(self, seed):
        self.random, self.plain, self.numbers, self.messages = random.Random(seed), PlainGroup(), count(1), []
        CHAT.follow(Choices())
        self.group = rw.find_group(CHAT.group)
        # The bot meets everybody first, since it takes nobody for an imported player on a name alone.
        for person in PEOPLE:
            self.meet(person)

    def meet(self, person):
        self.read(next(self.numbers), (person, DAYS[0] - 1, f"{FIRST_ROWS[person]} ggggg"))

    def posts(self, least, most):
        every = [(person, day, f"{FIRST_ROWS[person]} ggggg") for person in PEOPLE for day in DAYS]
        return self.random.sample(every, self.random.randint(least, most))

    def game(self):
        return self.random.choice(sorted(self.plain.standing()))

    def export(self):
        posts = self.posts(2, 6)
        notes_on(
            telegram_export(*((who, f"p{who}", post(day, rows)) for who, day, rows in posts)), CHAT.group
        )
        return self.plain.add(posts)

    def paste(self):
        posts = self.posts(2, 3)
        notes_on("\n".join(f"p{who}: {post(day, rows)}" for who, day, rows in posts), CHAT.group)
        return self.plain.add(posts)

    def read(self, message, held):
        posted = [sent(share(*held[1:]), _account(held[0]))] if held else []
        CHAT.update({message: posted})
        self.plain.read(message, held)

    def message(self):
        self.messages.append(next(self.numbers))
        self.read(self.messages[-1], *self.posts(1, 1))

    def edit(self):
        if self.messages:
            self.read(self.random.choice(self.messages), self.random.choice([None, *self.posts(1, 1)]))

    def remove(self):
        person, day = self.game()
        self.group.remove_share(day, self.plain.name(person))
        return self.plain.remove(person, day)

    def correct(self):
        person, day = self.game()
        rows = " ".join([*self.random.choices(FIRST_ROWS, k=4), "ggggg"])
        if rows == self.plain.standing()[person, day].rows:
            return None
        self.group.correct_share(day, self.plain.name(person), grid=rows)
        return self.plain.correct(person, day, rows)

    def rename(self):
        (person, _), name = self.game(), f"name {next(self.numbers)}"
        self.group.rename_player(self.plain.name(person), name)
        return self.plain.rename(person, name)

    def answer(self):
        day, word = self.random.choice(DAYS[:2]), self.random.choice(["shire", "cabin", None])
        rw.record_answer(day, word, force=True)
        return self.plain.answer(day, word)

    def forget(self):
        person, _ = self.game()
        if self.random.random() < 0.5:
            members.forget(_account(person), None, "/remember_me")
        else:
            self.group.forget_player(self.plain.name(person))
        self.plain.forget(person)

    def remember(self):
        if self.plain.forgotten:
            self.plain.forgotten.remove(person := min(self.plain.forgotten))
            if self.random.random() < 0.5:
                members.remember(_account(person), datetime.now(UTC))
            else:
                self.group.remember_player(f"p{person}")
            self.meet(person)

    def undo(self):
        if not self.plain.done:
            return
        change = self.random.choice(self.plain.done[-4:])
        if later := self.plain.in_the_way(change):
            with pytest.raises(rw.InputError, match="in the way") as refusal:
                self.group.undo(change.id)
            assert refusal.value.note.change in [each.id for each in later]
        else:
            self.group.undo(change.id)
            self.plain.undo(change)

    def redo(self):
        if self.plain.undone:
            self.group.redo()
            self.plain.redo()
        else:
            with pytest.raises(rw.InputError, match="nothing to do again"):
                self.group.redo()

    def step(self):
        (name,) = self.random.choices(list(STEPS), STEPS.values()) if self.plain.standing() else ["export"]
        change, listed = getattr(self, name)(), [each.id for each in reversed(self.group.changes())]
        if change:
            change.id = listed[-1]
        games = self.plain.standing().values()
        expected = [share(game.day, game.rows, player=self.plain.name(game.person)) for game in games]
        assert sorted(stored(CHAT.group)) == sorted(expected), name
        assert listed == [each.id for each in self.plain.done], name


def _account(person):
    return Account("telegram", str(person), f"p{person}")


@pytest.mark.parametrize("seed", [*range(6), *slowly(*range(6, 60))])
def test_a_group_holds_what_the_reference_does(tmp_path, seed):
    both = Both(seed)
    for _ in range(60):
        both.step()
    (tmp_path / "g.json").write_text(exported := both.group.export())
    assert json.loads(exported)["answers"] == {
        str(day): held.value
        for day, held in both.plain.answers.items()
        if held.value and any(day == played for _, played in both.plain.standing())
    }
    rw.import_group(tmp_path / "g.json", name="copy")
    assert sorted(stored("copy")) == sorted(stored(CHAT.group))
