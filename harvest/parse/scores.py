"""Games without a grid: a header on its own, and the lines of the summary by Discord's Wordle app."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from harvest.games import Game
from harvest.parse.blocks import may_hold_block
from harvest.parse.headers import header_before, scored_headers
from harvest.parse.spellings import normalised
from harvest.share import Score, score_of

_SUMMARY = re.compile("yesterday['’]s results", re.IGNORECASE)
_SCORE_LINE = re.compile(r"([1-6X])/6(\*?):(.*)")
_MENTION = re.compile(r"<@!?(\d+)>|@([^@<]+)")


def scores_in(text: str, player: str, game: Game) -> Iterator[Score]:
    """Only a header that starts its line counts, and no question, since talk is often of others' scores."""
    text = normalised(text)
    headers = scored_headers(text, game)
    for match, following in zip_longest(headers, headers[1:]):
        start, passage = match.start(), text[match.start() : following and following.start()]
        before, line = text[max(start - 4, 0) : start].rpartition("\n")[2], passage.partition("\n")[0]
        if before.strip(" *_|") or "?" in line or may_hold_block(passage, 0):
            continue
        header = header_before(f"{before}{match[0]}\n", game)
        if header and header.day and header.score and header.score in "123456X":
            yield Score(header.day, score_of(header.score), header.hard, player)


def is_summary(text: str) -> bool:
    return "s results" in text and bool(_SUMMARY.search(text))


def mentioned_scores(text: str) -> Iterator[tuple[int, bool, str]]:
    """In the app's order: each score, its hard-mode star, and the id or the name that is mentioned."""
    for score, star, players in _SCORE_LINE.findall(text):
        for number, name in _MENTION.findall(players):
            yield score_of(score), bool(star), number or name.strip()
