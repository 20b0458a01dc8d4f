import strategies

from reverse_wordle.engine.model import independent
from reverse_wordle.engine.model.parameters import load_parameters


def test_the_stored_table_is_not_used_once_a_constant_changes(monkeypatch):
    def table():
        return independent.pattern_odds(strategies.word_list(["crane", "crate", "moist"]), load_parameters())

    first = table()
    assert (table() == first).all() and not table().flags.writeable  # as read from the cache
    monkeypatch.setattr(independent, "_FLOOR", 0.5)
    assert table().min() > first.min()
