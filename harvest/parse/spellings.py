"""The many ways in which squares and line ends get written, brought back to one."""

import html
import re
from functools import lru_cache
from unicodedata import normalize

from harvest.share import WORD_LENGTH, Rows

_SQUARES = "🟩🟨⬛⬜🟧🟦"


def _garbled(square: str, encoding: str) -> str:
    """What a square turns into when its UTF-8 is opened as a legacy encoding and saved again."""
    return "".join(bytes([byte]).decode(encoding, "ignore") or chr(byte) for byte in square.encode())


def _escaped(square: str) -> str:
    units = square.encode("utf-16-be").hex(" ", 2).split()
    return "".join(f"\\u{unit}" for unit in units)


_RESPELLED = {
    **{_garbled(s, encoding): s for s in _SQUARES for encoding in ("cp1252", "latin-1", "mac-roman")},
    **{_escaped(square): square for square in _SQUARES},
    **dict.fromkeys(["\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029", "\\r\\n", "\\n"], "\n"),
    **dict.fromkeys(["<br>", "<br/>", "<br />", "</p>", "</div>"], "\n"),
    **dict.fromkeys(["<p>", "<div>"], ""),
    **dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " "),
    **dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\u061c", ""),
    **dict.fromkeys("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069", ""),
}
_SHORTCODE = r":(?:[A-Za-z]{3,7}[_-]){1,3}(?:square|circle|heart|SQUARE)(?:[_-][a-z]{4,6})?:"
_ENTITY = r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-z]{2,6});"
# A Discord bot's tiles hold the typed letters.
_LETTERED = r":(?P<letter>[A-Za-z])_?(?P<colour>green|yellow|gr[ae]y):"
_ANY_LETTERED = re.sub(r"\?P<\w+>", "?:", _LETTERED)
_TILE = rf"{_ANY_LETTERED}|<{_ANY_LETTERED}\d{{15,20}}>"
_WIDE_DIGIT = re.compile("[０-９／]")
_FULL_WIDTH = re.compile(r"(?:ordle|Ｗｏｒｄｌｅ)(?=[^\n]{0,16}[０-９／])[^\n]{0,20}")
_FIRST = re.escape("".join({spelling[0] for spelling in _RESPELLED}) + ":&０１２３４５６７８９／")
_SUSPECT = re.compile(f"[{_FIRST}]")
_SPELLING = re.compile("|".join([*map(re.escape, _RESPELLED), _SHORTCODE, _TILE, _ENTITY]))

# Pages that draw emoji as pictures give their names when copied, in the reader's language.
_COLOURS = {
    "🟩": "green|grünes|verde|vert",
    "🟨": "yellow|gelbes|amarillo|jaune|amarelo|giallo",
    "⬛": "black|gr[ae]y|schwarzes|negro|noir|preto|nero",
    "⬜": "white|weißes|blanco|blanc|branco|bianco",
    "🟧": "orange|oranges|orangefarbenes|naranja|laranja|arancione",
    "🟦": "blue|blaues|azul|bleu|blu",
    "🟥": "red|purple|brown|rotes|rojo|rouge|vermelho|rosso",
}
_COLOUR = "|".join(_COLOURS.values())
_SIZE = "(?:large|medium|großes|grande|grand)"
_NAME = (
    f"(?:{_SIZE} )?(?:(?:{_COLOUR}) (?:{_SIZE} )?(?:square|quadrat)"
    f"|(?:[cq]uadra[dt]o|carré) (?:{_SIZE} )?(?:{_COLOUR})(?: grande(?! carré))?)"
)


def normalised(text: str, *, keeps_letters: bool = False) -> str:
    """The text with emoji for shortcodes and escapes, plain line ends and no invisible marks."""
    if _SUSPECT.search(text):
        text = _SPELLING.sub(lambda match: _plain(match[0], keeps_letters), text)
        if _WIDE_DIGIT.search(text):
            text = _FULL_WIDTH.sub(lambda match: normalize("NFKC", match[0]), text)
    if _may_name_squares(text):
        lines = text.split("\n")
        text = "\n".join(_named_squares(line) if _may_name_squares(line) else line for line in lines)
    return text


def may_spell_words(text: str) -> bool:
    return "green:" in text or "yellow:" in text


def spelt_words(text: str, rows: Rows) -> tuple[str, ...] | None:
    """The words of these rows, if the text has them in tiles that spell their letters."""
    if not may_spell_words(text):
        return None
    tiles = re.findall(_LETTERED, text)
    marks = "".join({"green": "g", "yellow": "y"}.get(colour, "b") for _, colour in tiles)
    start = marks.find("".join(rows))
    if start < 0:
        return None
    letters = "".join(letter for letter, _ in tiles[start:]).lower()
    return tuple(letters[at * WORD_LENGTH :][:WORD_LENGTH] for at in range(len(rows)))


def _may_name_squares(text: str) -> bool:
    return "quare" in text or "uadra" in text or "arré" in text


def _named_squares(line: str) -> str:
    """A name on its own is only talk."""

    def squares(row: re.Match[str]) -> str:
        return re.sub(f"(?i){_NAME}", lambda name: _square_of(name[0]), row[0])

    return re.sub(f"(?i)(?:(?:{_NAME}|[{_SQUARES}]) ?){{4,}}", squares, line)


@lru_cache(maxsize=256)
def _square_of(name: str) -> str:
    return next(square for square, words in _COLOURS.items() if re.search(f"(?i){words}", name))


@lru_cache(maxsize=1024)
def _plain(spelling: str, keeps_letters: bool) -> str:
    if spelling in _RESPELLED:
        return _RESPELLED[spelling]
    if spelling.startswith("&"):
        character = html.unescape(spelling)
        return _RESPELLED.get(character, character)
    if tile := re.search(_LETTERED, spelling):
        return spelling if keeps_letters else _square_of(tile["colour"])
    import emoji

    # Families differ in whether and where they say "large"; `emoji` knows one place for each colour.
    name = [part for part in re.split("[_-]", spelling.strip(":").lower()) if part != "large"]
    for parts in (name, [name[0], "large", *name[1:]]):
        code = f":{'_'.join(parts)}:"
        if (symbol := emoji.emojize(code, language="alias")) != code:
            return symbol.rstrip("\ufe0f")
    return spelling
