"""The bot's commands and what it says to them, for every service. Each reply is a list of paragraphs."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

import reverse_wordle
from harvest.days import current_day
from harvest.errors import InputError
from harvest.share import MAX_ROWS, WORD_LENGTH, squares
from harvest.tabular import counted
from reverse_wordle.bot.channel import Channel, ChannelState
from reverse_wordle.bot.posts import LAST_HOUR
from reverse_wordle.people.news import period_places
from reverse_wordle.people.periods import is_period
from reverse_wordle.report.display import Noted, by_hand, percent, signed
from reverse_wordle.report.phrases import agreement, hidden_summary
from reverse_wordle.report.results import Replay
from reverse_wordle.report.spoilers import HINTS, hints
from reverse_wordle.report.verdict import Verdict

Answer = Callable[..., list[str]]
_RUNNERS_UP, _MOST_LISTED = 3, 30


class Secrecy(Enum):
    NONE = auto()
    REPLY = auto()  # it may spoil the word, so only the asker sees it
    QUESTION = auto()  # the asker's own words would, too


class Parameter(NamedTuple):
    name: str
    help: str
    example: str | None = None  # of the whole command; only a parameter that must be given has one
    words: int | None = None  # how many it takes, where a command is one line of text; by default the rest
    most: int | None = None  # of a number, which starts at 1


class Question(NamedTuple):
    description: str
    secrecy: Secrecy
    answer: Answer  # a method of Replies, which takes the parameters by name
    parameters: tuple[Parameter, ...]
    at_once: Answer | None  # needs no inference, and stands until the answer comes

    async def ask(
        self,
        replies: "Replies",
        given: Mapping[str, object],
        thinking: asyncio.Lock,
        say_for_now: Callable[[list[str]], Awaitable[None]],
    ) -> list[str]:
        """The answer. It waits for `thinking`, since two at once would each learn from the same days."""
        if self.at_once:
            await say_for_now(await asyncio.to_thread(self.at_once, replies, **given))
        async with thinking:
            return await asyncio.to_thread(self.answer, replies, **given)


_DAY = Parameter("day", "A number, a date or yesterday. By default today, or the latest before.")
_WHEN = Parameter("when", "A day, or a period such as week, last-month or year. By default today.")
_PERIOD = Parameter("period", "Such as week, last-month, 2026, 30d, round9 or all. By default month.")
_NUMBER = Parameter("number", f"How many. Hint {HINTS} is the word.", words=1, most=HINTS)
_WORD = Parameter("word", "Your word.", "/check crane", words=1)
_RIVAL = Parameter("word", "Another word. By default I tell the story, and the runner-up.", words=1)
_WORDS = Parameter("words", "Your guesses, in order.", "/review crane moist shire", words=MAX_ROWS)
_MISSED = Parameter("missed", "The word, if you did not find it.")

QUESTIONS: dict[str, Question] = {}  # the methods of Replies enter themselves, in the order of the menu
# Telegram writes these with _ in place of -.
SWITCHES = {
    "follow": "For admins: read this chat's Wordle shares.",
    "unfollow": "For admins: stop reading this chat. With erase, also erase all that I keep of it.",
    "forget-me": "Erase your games and name, and ignore your shares from now on.",
    "remember-me": "Read your new shares again.",
}


def _command(
    description: str, secrecy: Secrecy, *parameters: Parameter, at_once: Mapping[str, object] | None = None
) -> Callable[[Answer], Answer]:
    """Offer a method as the command of its name. `at_once` has the arguments for a quick first answer."""

    def enter(answer: Answer) -> Answer:
        quick = partial(answer, **at_once) if at_once else None
        QUESTIONS[answer.__name__] = Question(description, secrecy, answer, parameters, quick)
        return answer

    return enter


def following(state: ChannelState, opt_out: str) -> list[str]:
    """The reply to /follow."""
    said = ["I follow this chat."]
    if state.posts_recaps:
        unless_chosen = f"when all regulars have played, or at {LAST_HOUR}:00"
        when = unless_chosen if state.hour is None else f"at {state.hour}:00"
        periods = "the table when a week, a month or a year ends"
        said.append(f"I post the day's recap {when} ({state.zone or 'my own time'}), and {periods}.")
    else:
        said.append("For a daily recap, add recaps to /follow.")
    if state.posts_cards:
        said.append("I post a sealed card a day.")
    if state.reads_screenshots:
        said.append("I read screenshots of your boards too.")
    return [" ".join(said), f"I keep grids and names, and no other text. Anyone can opt out with {opt_out}."]


def in_messages(paragraphs: list[str], longest: int) -> Iterator[str]:
    text = ""
    for paragraph in paragraphs:
        if text and len(text) + len(paragraph) > longest:
            yield text.rstrip()
            text = ""
        text += paragraph + ("\n\n" if "\n" in paragraph else "\n")
    yield text.rstrip() or "There is nothing to show."


@dataclass(frozen=True)
class Replies:
    channel: Channel
    as_text: Callable[[str], str]  # keeps the service from reading markup into it

    @_command("Who won, who played best and who was lucky. Spoils nothing.", Secrecy.NONE, _WHEN)
    def recap(self, when: str | None = None) -> list[str]:
        """Of a day or a period."""
        self._day()
        period = when if when and is_period(when) else None
        day = None if period else self._day(when)
        made = reverse_wordle.recap(group=self.channel.group, day=day, period=period, no_spoilers=True)
        return list(map(self.as_text, [*made.text.splitlines(), *made.notes]))

    @_command("The table, with everybody's luck.", Secrecy.NONE, _PERIOD, at_once={"luck": False})
    def standings(self, period: str | None = None, *, luck: bool = True) -> list[str]:
        self._day()
        table = reverse_wordle.standings(group=self.channel.group, period=period or "month", luck=luck)
        places = period_places(table[:_MOST_LISTED], is_golf=table.is_golf)
        lucks = (f", luck {signed(each.luck, 2)}" if each.rated else "" for each in table)
        lines = [place.text + luck for place, luck in zip(places, lucks, strict=False)]
        return list(map(self.as_text, [table.title, *lines, *table.notes]))

    @_command("How sure I am of the word. Spoils nothing.", Secrecy.NONE, _DAY)
    def sure(self, day: str | None = None) -> list[str]:
        verdict = self._verdict(day)
        return [hidden_summary(verdict), *self._notes(verdict)]

    @_command("Hints, for your eyes alone.", Secrecy.REPLY, _NUMBER, _DAY)
    def hint(self, number: int = 1, day: str | None = None) -> list[str]:
        verdict = self._with_word(day)
        shown = enumerate(hints(verdict.candidates[0].word)[:number], 1)
        given = [f"Hint {place}: {self.as_text(hint)}" for place, hint in shown]
        return [hidden_summary(verdict), *given, *self._notes(verdict)]

    @_command("The word, for your eyes alone.", Secrecy.REPLY, _DAY)
    def word(self, day: str | None = None) -> list[str]:
        verdict = self._with_word(day)
        first, *others = (
            f"{self.as_text(each.word.upper())} ({percent(each.probability)})"
            for each in verdict.masked().candidates
        )
        if verdict.is_believed:
            return [f"{verdict.title}: the word is {first}.", *self._notes(verdict)]
        likeliest = ", ".join([first, *others[:_RUNNERS_UP]])
        return [hidden_summary(verdict), f"The likeliest: {likeliest}.", *self._notes(verdict)]

    @_command(
        "How the word follows from the grids, or why it is not yours, for your eyes alone.",
        Secrecy.QUESTION,
        _RIVAL,
        _DAY,
    )
    def why(self, word: str | None = None, day: str | None = None) -> list[str]:
        is_word = word and word.isalpha() and len(word) == WORD_LENGTH and word.lower() != "today"
        if word and day is None and not is_word:
            word, day = None, word  # on Telegram, a day may stand where the word does
        verdict = self._with_word(day)
        told = [verdict.before, *verdict.story] if verdict.before and not word else []
        parts = [each.masked(verdict.game, verdict.word).lines(number) for number, each in enumerate(told)]
        if told and verdict.decided:
            parts.append(iter(["What decided it:", *verdict.decided]))
        parts.append(verdict.why(word).lines(verdict.game))
        texts = ["\n".join(map(self.as_text, lines)) for lines in parts]
        return [paragraph for text in texts for paragraph in text.split("\n\n")] + self._notes(verdict)

    @_command("Everybody's likely words, and the answer, for your eyes alone.", Secrecy.REPLY, _DAY)
    def replay(self, day: str | None = None) -> list[str]:
        found = reverse_wordle.replay(group=self.channel.group, day=self._day(day), limit=_MOST_LISTED)
        paragraphs = []
        for answer in dict.fromkeys(each.answer for each in found):
            boards = [each for each in found if each.answer == answer]
            sureness = min(each.answer_probability or 0 for each in boards)  # none for a recorded answer
            heading = f"If the word is {answer.upper()} ({percent(sureness)}):"
            paragraphs.append(heading if sureness else f"The word was {answer.upper()}:")
            paragraphs += map(self._board, boards)
        return paragraphs + self._notes(found)

    @_command("Each player's record and opener, for your eyes alone.", Secrecy.REPLY)
    def players(self) -> list[str]:
        self._day()
        found = reverse_wordle.players(group=self.channel.group)
        return [
            f"{self.as_text(each.player)}: {counted(each.games, 'game')}, mean {by_hand(each.mean, 2)}, "
            f"streak {each.streak}. Opens with: {self.as_text(each.masked().openers())}."
            for each in found[:_MOST_LISTED]
        ] + self._notes(found)

    @_command("Whether I agree with your word, for your eyes alone.", Secrecy.QUESTION, _WORD, _DAY)
    def check(self, word: str, day: str | None = None) -> list[str]:
        verdict = self._with_word(day)
        return [agreement(verdict, verdict.agrees(word)), *self._notes(verdict)]

    @_command("Your own game, turn by turn. If you lost, add the answer.", Secrecy.QUESTION, _WORDS, _MISSED)
    def review(self, words: str, missed: str | None = None) -> list[str]:
        self.channel.state()  # it raises unless we follow the chat
        found = reverse_wordle.review(words, answer=missed, game=self.channel.game())
        return ["\n".join(map(self.as_text, lines)) for lines in [*found.paragraphs(), found.notes] if lines]

    def _notes(self, result: Noted) -> list[str]:
        return list(map(self.as_text, result.notes))

    def _board(self, replay: Replay) -> str:
        lines = [f"{self.as_text(replay.name)}: {self.as_text(replay.header)}"]
        for row, likely in zip(replay.grid, replay.masked().rows, strict=True):
            word = f"{self.as_text(likely[0].word)} {percent(likely[0].probability)}" if likely else "?"
            lines.append(f"{squares(row)} {word}")
        return "\n".join(lines)

    def _day(self, written: str | None = None) -> int:
        """The day asked for, or the current one. It raises if the chat has no games of it."""
        with self.channel.looked_at() as stored:
            calendar = stored.group.game.calendar
            days = stored.group.days()
        if not days:
            raise InputError("Nobody has shared a game here yet.")
        day = calendar.parse_day(written) if written else current_day(days, calendar)
        if day not in days:
            raise InputError(f"Nobody has shared a game of day {day:,} here.")
        return day

    def _verdict(self, day: str | None) -> Verdict:
        return reverse_wordle.guess(group=self.channel.group, day=self._day(day))

    def _with_word(self, day: str | None) -> Verdict:
        verdict = self._verdict(day)
        if not verdict.candidates:
            raise InputError(f"The grids of day {verdict.day:,} fit no word.")
        return verdict
