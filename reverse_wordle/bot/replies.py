"""What the bot says when asked. Each reply is a list of paragraphs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import reverse_wordle
from harvest.days import current_day
from harvest.errors import InputError
from harvest.share import WORD_LENGTH, squares
from harvest.tabular import counted
from reverse_wordle.bot.channel import Channel, ChannelState
from reverse_wordle.bot.posts import LAST_HOUR
from reverse_wordle.people.periods import is_period
from reverse_wordle.report.display import Noted, by_hand, percent, signed
from reverse_wordle.report.phrases import agreement, hidden_summary
from reverse_wordle.report.results import Replay
from reverse_wordle.report.spoilers import hints
from reverse_wordle.report.verdict import Verdict

_RUNNERS_UP, _MOST_LISTED = 3, 30


def following(state: ChannelState, opt_out: str) -> list[str]:
    """The reply to /follow."""
    when = (
        f"when all regulars have played, or at {LAST_HOUR}:00"
        if state.hour is None
        else f"at {state.hour}:00"
    )
    said = ["I follow this chat.", "For a daily recap, add recaps to /follow."]
    if state.posts_recaps:
        zone, periods = state.zone or "my own time", "the table when a week, a month or a year ends"
        said[1] = f"I post the day's recap {when} ({zone}), and {periods}."
    if state.posts_cards:
        said.append("I post a sealed card a day.")
    if state.reads_screenshots:
        said.append("I read screenshots of your boards too.")
    return [" ".join(said), f"I keep grids and names, and no other text. Anyone can opt out with {opt_out}."]


def unfollow(channel: Channel, *, erase: bool) -> str:
    channel.unfollow(erase=erase)
    return (
        "I no longer follow this chat, and have erased its data."
        if erase
        else "I no longer follow this chat."
    )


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

    def recap(self, when: str | None = None) -> list[str]:
        """Of a day or a period."""
        self._day(None)
        period = when if when and is_period(when) else None
        day = None if period else self._day(when)
        made = reverse_wordle.recap(group=self.channel.group, day=day, period=period, no_spoilers=True)
        return list(map(self.as_text, [*made.text.splitlines(), *made.notes]))

    def standings(self, period: str | None = None, *, luck: bool = True) -> list[str]:
        self._day(None)
        table = reverse_wordle.standings(group=self.channel.group, period=period or "month", luck=luck)
        lines = [
            f"{f'{each.rank}.' if each.rank else 'No place for'} {each.player}: "
            + ", ".join(
                [
                    *each.phrases(is_golf=table.is_golf),
                    *([f"luck {signed(each.luck, 2)}"] if each.rated else []),
                ]
            )
            for each in table[:_MOST_LISTED]
        ]
        return list(map(self.as_text, [table.title, *lines, *table.notes]))

    def review(self, words: str, missed: str | None = None) -> list[str]:
        self.channel.state()
        found = reverse_wordle.review(words, answer=missed, game=self.channel.game())
        return ["\n".join(map(self.as_text, lines)) for lines in [*found.paragraphs(), found.notes] if lines]

    def sure(self, day: str | None = None) -> list[str]:
        verdict = self._verdict(day)
        return [hidden_summary(verdict), *self._notes(verdict)]

    def hint(self, number: int = 1, day: str | None = None) -> list[str]:
        verdict = self._with_word(day)
        shown = enumerate(hints(verdict.candidates[0].word)[:number], 1)
        given = [f"Hint {place}: {self.as_text(hint)}" for place, hint in shown]
        return [hidden_summary(verdict), *given, *self._notes(verdict)]

    def check(self, word: str, day: str | None = None) -> list[str]:
        verdict = self._with_word(day)
        return [agreement(verdict, verdict.agrees(word)), *self._notes(verdict)]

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

    def why(self, word: str | None = None, day: str | None = None) -> list[str]:
        if (
            word
            and day is None
            and not (word.isalpha() and len(word) == WORD_LENGTH and word.lower() != "today")
        ):
            word, day = None, word  # on Telegram, a day may stand where the word does
        verdict = self._with_word(day)
        told = [verdict.before, *verdict.story] if verdict.before and not word else []
        parts = [each.masked(verdict.game, verdict.word).lines(number) for number, each in enumerate(told)]
        parts += [iter(["What decided it:", *verdict.decided])] if told and verdict.decided else []
        texts = [
            "\n".join(map(self.as_text, lines)) for lines in [*parts, verdict.why(word).lines(verdict.game)]
        ]
        return [paragraph for text in texts for paragraph in text.split("\n\n")] + self._notes(verdict)

    def replay(self, day: str | None = None) -> list[str]:
        found = reverse_wordle.replay(group=self.channel.group, day=self._day(day), limit=_MOST_LISTED)
        paragraphs = []
        for answer in dict.fromkeys(each.answer for each in found):
            boards = [each for each in found if each.answer == answer]
            sureness = min(each.answer_probability or 0 for each in boards)  # none for a recorded answer
            heading = f"If the word is {answer.upper()} ({percent(sureness)}):"
            paragraphs += [
                heading if sureness else f"The word was {answer.upper()}:",
                *map(self._board, boards),
            ]
        return paragraphs + self._notes(found)

    def players(self) -> list[str]:
        self._day(None)
        found = reverse_wordle.players(group=self.channel.group)
        return [
            f"{self.as_text(each.player)}: {counted(each.games, 'game')}, mean {by_hand(each.mean, 2)}, "
            f"streak {each.streak}. Opens with: {self.as_text(each.masked().openers())}."
            for each in found[:_MOST_LISTED]
        ] + self._notes(found)

    def _notes(self, result: Noted) -> list[str]:
        return list(map(self.as_text, result.notes))

    def _board(self, replay: Replay) -> str:
        rows = (
            f"{squares(row)} "
            + (f"{self.as_text(likely[0].word)} {percent(likely[0].probability)}" if likely else "?")
            for row, likely in zip(replay.grid, replay.masked().rows, strict=True)
        )
        return "\n".join([f"{self.as_text(replay.name)}: {self.as_text(replay.header)}", *rows])

    def _day(self, written: str | None) -> int:
        with self.channel.looked_at() as stored:
            calendar, days = stored.group.game.calendar, stored.group.days()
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
