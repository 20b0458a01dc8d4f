"""The shares in a post's text, and its scores without a grid."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import cache, lru_cache
from itertools import zip_longest

from harvest.days import DAY_NUMBER, Calendar
from harvest.games import ENGLISH, Game
from harvest.parse.blocks import blocks_in, grids_in, is_bar, may_hold_block
from harvest.parse.headers import PLAIN_HEADER, Header, bundled_game_of, header_before, scored_headers
from harvest.parse.spellings import normalised
from harvest.reading import Reject
from harvest.share import ANY_GAME, MAX_ROWS, WIN, WORD_LENGTH, Post, Rows, Share, is_possible, score_of
from harvest.sightings import Kind, Sighting

# Most posts are one untouched share, and this short cut halves the time for large files.
_PLAIN_ROWS = rf"(?:[🟩🟨⬛⬜]{{{WORD_LENGTH}}}\n){{0,5}}?🟩{{{WORD_LENGTH}}}"
_PLAIN_SHARE = re.compile(rf"{PLAIN_HEADER}({_PLAIN_ROWS})$", re.M)
_TITLE = re.compile(rf"Wordle(?: (?:(?i:wordle|day|no\.?) ?)?#?{DAY_NUMBER})?(?: (?:\d+|X)/6\*?)?")
_TYPED_ROWS = re.compile(rf"(?:\W*+[gybxw]{{{WORD_LENGTH}}}\b)*+\W*|(?=.*[-._+?])[gy\W_]*", re.IGNORECASE)
_MARKS_ALONE = re.compile(r"[gybxw\W]*", re.IGNORECASE)
_QUOTED = re.compile(r"\n *>")
_QUOTATION_MARK = re.compile('["“«„「]')
_VERBS = r"Loved|Liked|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Reacted .{1,12} to|Removed .{1,20} from"
_ENGLISH_REACTION = re.compile(rf'(?:{_VERBS}) ["“][^"”]*\Z')
_OPENING = re.compile(r"(?m)^([^\n“«„「]*)[“«„「][^”»“」]*\Z")
_CLOSING = re.compile(r"\s*[”»“」](.*)")
_HEADER_REACH = 400  # characters; a header further from a grid belongs to something else
_REJECTS_KEPT = 4  # for each reason
_REJECT_SIZE = 12  # rows, and marks in a row
_IDENTIFIED = 100  # for this many grids of other games, we find out which game, to tell the user


def shares_in(
    post: Post, skipped: Counter[str], rejects: list[Reject] | None = None, game: Game = ENGLISH
) -> list[Share]:
    """The post's shares, in order. Each grid that is left out is counted in `skipped` under its reason."""
    text = normalised(post.text)
    if post.game not in (None, ANY_GAME, game.code):
        _skip(Reject("other game", (), post.game), skipped, rejects)
        return []
    if post.game:  # a table's line, or a picture's grid
        if fault := _fault_of_cells(text):
            _skip(Reject(fault, ()), skipped, rejects)
            return []
        if post.sent_on and game.calendar.day_zero and game.calendar.day_on(post.sent_on) >= 0:
            text = text.replace("Wordle", f"Wordle {game.calendar.day_on(post.sent_on)}", 1)
    writer = ENGLISH if post.game else game  # whose form of header the text has
    if writer.is_loose and (share := _plain_share(text, post.player, game)):
        return [share]
    shares = []
    previous_end = 0
    for block in blocks_in(text):
        preamble = text[max(previous_end, block.start - _HEADER_REACH) : block.start]
        header = header_before(preamble, writer)
        grids = grids_in(block.text, block.marks)
        previous_end = block.end
        if header is None or (header.score is None and is_bar(block)):
            should_identify = header is None and skipped["other game"] < _IDENTIFIED
            whose = bundled_game_of(preamble) if should_identify else None
            _skip(Reject("other game", next(iter(grids), ()), whose), skipped, rejects)
            continue
        if _is_reaction(preamble, text[block.end : block.end + 40]):
            skipped["repeat"] += 1
            continue
        # A quoted grid is somebody else's.
        player = None if post.player and _QUOTED.search(block.text) else post.player
        for number, rows in enumerate(_games(grids, header)):
            if number:
                header = Header()
                if len(rows) == 1:  # an ornament under the grid
                    continue
            fault = _fault(rows, header.score) or ("future day" if _is_future(header.day, game) else None)
            if fault is None:
                shares.append(Share(header.day, rows, header.hard, player))
            else:
                _skip(Reject(fault, rows), skipped, rejects)
    return shares


def _plain_share(text: str, player: str | None, game: Game) -> Share | None:
    """The share of a post that is one untouched and faultless share, and else None."""
    plain = _PLAIN_SHARE.match(text)
    if plain is None or may_hold_block(text, plain.end()):
        return None
    number, score, star, squares = plain.groups()
    day = int(number.replace(",", ""))
    grids = grids_in(squares, "")
    is_good = len(grids) == 1 and not _fault(grids[0], score) and not _is_future(day, game)
    return Share(day, grids[0], bool(star), player) if is_good else None


def _fault_of_cells(text: str) -> str | None:
    """What is wrong with the day or the typed rows of a table. The parser would take either for talk."""
    title, _, marks = text.partition("\n")
    if not _TITLE.fullmatch(title):
        return "unreadable day"
    if _TYPED_ROWS.fullmatch(marks) if marks.isascii() else may_hold_block(marks, 0):
        return None
    return "not five wide" if _MARKS_ALONE.fullmatch(marks) else "unreadable line"


def _is_reaction(before: str, after: str) -> bool:
    """Phones send a reaction as a text that quotes the message: `Loved “…”`, or in German `„…“ gefällt`."""
    if not _QUOTATION_MARK.search(before):
        return False
    if _ENGLISH_REACTION.search(before):
        return True
    opening = _OPENING.search(before)
    closing = _CLOSING.match(after)
    return bool(opening and closing and (opening[1].strip() or closing[1].strip()))


def _is_future(day: int | None, game: Game) -> bool:
    """Whether the day has yet to begin. Reading the clock is slow, so a cached day is compared first."""
    return day is not None and day > _day_at_start(game.calendar.day_zero) and game.calendar.is_future(day)


@cache
def _day_at_start(day_zero: date | None) -> int:
    return Calendar(day_zero).today() if day_zero else 0


def _skip(reject: Reject, skipped: Counter[str], rejects: list[Reject] | None) -> None:
    """Count a grid, and keep it if it is among the first of its kind, or the first of its game."""
    skipped[reject.reason] += 1
    if rejects is None or len(rejects) > _IDENTIFIED:
        return
    is_new_game = reject.game and all(each.game != reject.game for each in rejects)
    if skipped[reject.reason] <= _REJECTS_KEPT or is_new_game:
        rejects.append(reject._replace(rows=tuple(row[:_REJECT_SIZE] for row in reject.rows[:_REJECT_SIZE])))


def _games(grids: tuple[Rows, ...], header: Header) -> tuple[Rows, ...]:
    """The grids, with the first two joined if the header's score shows that they are one game."""
    if len(grids) == 1 or header.score is None or grids[0][-1] == WIN:
        return grids
    joined = grids[0] + grids[1]
    return (joined, *grids[2:]) if _fault(joined, header.score) is None else grids


@lru_cache(maxsize=1 << 16)
def _fault(rows: Rows, score: str | None) -> str | None:
    won = rows[-1] == WIN
    if any("x" in row for row in rows) or len(rows) > MAX_ROWS:
        return "other game"
    if len(rows[-1]) < WORD_LENGTH and len(rows) > 1 and all(len(row) == WORD_LENGTH for row in rows[:-1]):
        return "cut off"
    if any(len(row) != WORD_LENGTH for row in rows):
        return "not five wide"
    if not all(map(is_possible, rows)):
        return "impossible row"
    if not won and len(rows) < MAX_ROWS:
        return "cut off"
    if score is None and len(rows) == 1:  # far likelier an ornament, or the end of rows that we cannot read
        return "cut off"
    if score is not None and score != (str(len(rows)) if won else "X"):
        return "wrong score"
    return None


# Emoji as codes, hashtags, links, and an app's own remark that the message was edited.
_NO_WORDS = re.compile(r":[\w+-]{1,40}:|#\w+|https?://\S+|<[^<>]{1,60}>|[(\[]edited[)\]]", re.IGNORECASE)


def scores_in(text: str, player: str, game: Game) -> Iterator[Sighting]:
    """The headers that start their line and ask nothing. One with words after it is marked as talk."""
    text = normalised(text)
    headers = scored_headers(text, game)
    for match, following in zip_longest(headers, headers[1:]):
        start = match.start()
        passage = text[start : following.start() if following else None]
        line = passage.partition("\n")[0]
        before = text[max(start - 4, 0) : start].rpartition("\n")[2]
        if before.strip(" *_|") or "?" in line or may_hold_block(passage, 0):
            continue
        header = header_before(f"{before}{match[0]}\n", game)
        if header and header.day and header.score and header.score in "123456X":
            after = _NO_WORDS.sub("", text[match.end() : start + len(line)])
            kind = Kind.TALK if any(map(str.isalpha, after)) else Kind.POSTED
            yield Sighting(header.day, (), header.hard, player, score_of(header.score), kind=kind)
