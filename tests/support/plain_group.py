"""What a group should hold, in plain terms. Each person posts one grid a day, and is known by number."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Game:
    person: int
    day: int
    rows: str
    is_imported: bool = False
    messages: set = field(default_factory=set)
    is_removed: bool = False

    @property
    def exists(self):
        return self.is_imported or bool(self.messages)


@dataclass(eq=False)
class Change:
    edits: list  # each a game, a name or an answer, then what of it changed, from what and to what
    id: int | None = None


@dataclass(eq=False)
class Value:
    value: str | None = None


class PlainGroup:
    def __init__(self):
        self.games, self.names, self.answers, self.forgotten = [], {}, {}, set()
        self.done, self.undone = [], []

    def standing(self):
        """A person's game of a day, by both. One that was imported goes first."""
        found = {}
        for game in sorted(self.games, key=lambda game: not game.is_imported):
            if game.exists and not game.is_removed:
                found.setdefault((game.person, game.day), game)
        return found

    def name(self, person):
        return self.names.setdefault(person, Value()).value or f"p{person}"

    def add(self, posts):
        games = [self._game(*each) for each in posts if each[0] not in self.forgotten]
        return self._change([(game, "is_imported", False, True) for game in games if not game.is_imported])

    def read(self, message, post):
        game = self._game(*post) if post and post[0] not in self.forgotten else None
        for each in self.games:
            each.messages.discard(message)
        if game:
            game.messages.add(message)

    def remove(self, person, day):
        return self._change([(game, "is_removed", False, True) for game in self._copies(person, day)])

    def correct(self, person, day, rows):
        return self._change([(game, "rows", game.rows, rows) for game in self._copies(person, day)])

    def rename(self, person, name):
        held = self.names.setdefault(person, Value())
        return self._change([(held, "value", held.value, name)])

    def answer(self, day, word):
        held = self.answers.setdefault(day, Value())
        return self._change([(held, "value", held.value, word)] if held.value != word else [])

    def forget(self, person):
        gone = {self.names.pop(person, None), *(game for game in self.games if game.person == person)}
        self.games = [game for game in self.games if game not in gone]
        for change in self.done:
            change.edits = [edit for edit in change.edits if edit[0] not in gone]
        self.done = [change for change in self.done if change.edits]
        self.undone = [change for change in self.undone if change.edits[0][0] in self.answers.values()]
        self.forgotten.add(person)

    def in_the_way(self, change):
        """The later changes that altered the same thing, or a game that would go."""
        own = {(thing, what) for thing, what, *_ in change.edits}
        going = {thing for thing, what in own if what == "is_imported" and not thing.messages}
        return [
            later
            for later in self.done
            if later.id > change.id and any(edit[:2] in own or edit[0] in going for edit in later.edits)
        ]

    def undo(self, change):
        for thing, what, before, _ in change.edits:
            setattr(thing, what, before)
        self.done.remove(change)
        self.undone.append(change)

    def redo(self):
        change = self.undone.pop()
        for thing, what, _, after in change.edits:
            setattr(thing, what, after)
        self.done = sorted([*self.done, change], key=lambda each: each.id)

    def _copies(self, person, day):
        """An import that is done again may bring a game which the bot has read anew meanwhile."""
        rows = self.standing()[person, day].rows
        return [each for each in self._of(person, day) if each.rows == rows and not each.is_removed]

    def _of(self, person, day):
        return [each for each in self.games if each.exists and (each.person, each.day) == (person, day)]

    def _game(self, person, day, rows):
        if known := self.standing().get((person, day)) or next(iter(self._of(person, day)), None):
            return known
        self.games.append(Game(person, day, rows))
        return self.games[-1]

    def _change(self, edits):
        if not edits:
            return None
        for thing, what, _, after in edits:
            setattr(thing, what, after)
        self.done.append(Change(edits))
        self.undone = []
        return self.done[-1]
