"""What can be said of a day without giving it away, and hints that give it away slowly."""

from harvest.share import MAX_ROWS, WIN, Share

HINTS = 6
_VOWELS = set("aeiou")
_SHOWN_PLACES = [(0,), (0, 4), (0, 2, 4), (0, 1, 2, 4)]


def turns_taken(share: Share) -> int:
    """A lost game counts as one turn more than the last."""
    return len(share.rows) if share.rows[-1] == WIN else MAX_ROWS + 1


def difficulty(mean_score: float) -> str:
    """Shared games average about 4.1 turns."""
    return "easy" if mean_score < 3.7 else "average" if mean_score < 4.5 else "hard"


def hints(word: str) -> list[str]:
    """From a little to everything."""
    vowels = sum(letter in _VOWELS for letter in word)
    repeats = "a letter repeats" if len(set(word)) < len(word) else "no letter repeats"
    first = (
        f"It has {vowels} of a, e, i, o, u, and {repeats}." if word.isascii() else f"In this word, {repeats}."
    )
    shapes = (
        " ".join(letter.upper() if at in places else "_" for at, letter in enumerate(word))
        for places in _SHOWN_PLACES
    )
    return [first, *shapes, f"It is {word.upper()}."]
