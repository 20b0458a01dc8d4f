"""Generators for property tests. Few letters, so that words repeat and share them."""

import numpy as np
from hypothesis import strategies as st

from harvest.share import WIN, Share
from reverse_wordle.engine.game.patterns import ROW
from reverse_wordle.engine.game.words import WordList

words = st.text("abcdя", min_size=5, max_size=5)
misses = st.sampled_from([row for row in ROW if "b" in row or row.count("g") < 4])
grids = st.lists(misses, max_size=6).map(lambda rows: (*rows, WIN)[:6])
shares = st.builds(Share, st.integers(0, 1800), grids, st.booleans(), st.none())


def word_list(words):
    ordered = tuple(sorted(set(words)))
    commonness = np.random.default_rng(0).uniform(0, 5, len(ordered))
    return WordList(ordered, commonness, np.zeros(len(ordered), bool), is_nyt=False)


word_lists = st.lists(words, min_size=1, max_size=80).map(word_list)
