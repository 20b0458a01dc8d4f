import naive
import strategies
from hypothesis import given

from reverse_wordle.engine.game.patterns import ROW
from reverse_wordle.engine.game.scoring import pattern_table, score


@given(strategies.word_lists)
def test_scoring_matches_its_twin(words):
    table = pattern_table(words.letters, words.letters)
    assert [[ROW[p] for p in row] for row in table] == [
        [naive.score(g, a) for g in words.words] for a in words.words
    ]


def test_repeated_letters():
    assert [score("speed", "abide"), score("allee", "apple"), score("eeeee", "apple")] == [
        "bbyby",
        "gybbg",
        "bbbbg",
    ]
