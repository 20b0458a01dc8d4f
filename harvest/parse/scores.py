"""Games without a grid: a header on its own."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from harvest.games import Game
from harvest.parse.blocks import may_hold_block
from harvest.parse.headers import header_before, scored_headers
from harvest.parse.spellings import normalised
from harvest.share import score_of
from harvest.sightings import Kind, Sighting

# Emoji as codes, hashtags, links, and an app's own remark that the message was edited.
_NO_WORDS = re.compile(r":[\w+-]{1,40}:|#\w+|https?://\S+|<[^<>]{1,60}>|[(\[]edited[)\]]", re.IGNORECASE)


def scores_in(text: str, player: str, game: Game) -> Iterator[Sighting]:
    """The headers that start their line and ask nothing. One with words after it is marked as talk."""
    text = normalised(text)
    headers = scored_headers(text, game)
    for match, following in zip_longest(headers, headers[1:]):
        start, passage = match.start(), text[match.start() : following and following.start()]
        before, line = text[max(start - 4, 0) : start].rpartition("\n")[2], passage.partition("\n")[0]
        if before.strip(" *_|") or "?" in line or may_hold_block(passage, 0):
            continue
        header = header_before(f"{before}{match[0]}\n", game)
        if header and header.day and header.score and header.score in "123456X":
            after = _NO_WORDS.sub("", text[match.end() : start + len(line)])
            kind = Kind.TALK if any(map(str.isalpha, after)) else Kind.POSTED
            yield Sighting(header.day, (), header.hard, player, score_of(header.score), kind=kind)
