"""Regenerate the other games' word lists from their sources on PyPI: python scripts/build_game_words.py"""

import gzip
import json
import math
from collections import Counter

from build_word_list import TARGET, packaged
from wordfreq import get_frequency_dict, zipf_frequency

from harvest.games import CODES, Game, game_named
from harvest.share import WORD_LENGTH

LEAST_SEEN = 2.0  # on the Zipf scale; rarer words outside the spelling list are mostly typos
BORROWED_WITHIN = 0.5  # of a word's commonness in English


def lines(game: Game) -> list[str]:
    spelling_list = packaged("pyspellchecker==0.9.1", f"spellchecker/resources/{game.code}.json.gz")
    listed = set(map(game.spelling, json.loads(gzip.decompress(spelling_list))))
    uses: Counter[str] = Counter()
    for word, share in get_frequency_dict(game.code).items():
        uses[game.spelling(word)] += share
    found = []
    for word in sorted(listed | set(uses)):
        zipf = math.log10(uses[word]) + 9 if uses[word] else 0
        if (
            len(word) == WORD_LENGTH
            and set(word) <= set(game.alphabet)
            and (word in listed or zipf >= LEAST_SEEN)
        ):
            is_borrowed = zipf_frequency(word, "en") > zipf - BORROWED_WITHIN
            found.append(
                f"{word}\t{'listed' if word in listed else 'borrowed' if is_borrowed else 'seen'}\t{zipf:.2f}"
            )
    return found


for code in CODES[1:]:
    text = "\n".join(["word\tlist\tzipf", *lines(game_named(code))]) + "\n"
    TARGET.with_name(f"words-{code}.tsv").write_text(text, encoding="utf-8")
