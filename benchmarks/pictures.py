"""How often pictures are read exactly, and how fast.

    python benchmarks/pictures.py [FOLDER] [--count 300] [--seed 0] [--failures OUT]
    python benchmarks/pictures.py --letters [--boards FOLDER] [--fonts FOLDER] [--count 300] [--seed 0]

FOLDER holds real pictures and their labels.jsonl. All other pictures are simulated.
--letters measures the words instead: of real won boards, and of boards drawn in the fonts of
scripts/build_letters.py and in Inter, of which we have no templates.
"""

import argparse
import io
import json
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from harvest.errors import InputError
from harvest.parse.posts import shares_in
from harvest.pictures.reader import picture_posts
from harvest.share import WIN, Rows, is_possible
from reverse_wordle.engine.game.scoring import score
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.people.reviews import board_of, words_of

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))
import drawing

COPIES = [(1, 90), (1, 70), (1, 50), (0.75, None), (0.75, 80), (1.3, 75), (2, None), (2.3, 70), (0.6, 85)]
MARKS = ["gyb", "gyb", "gy.b", "gy.b", "..b.gy", "...bgy"]  # see drawing.chat


class Case(NamedTuple):
    name: str
    content: bytes
    grids: list[Rows]
    day: int | None = None


def real(folder: Path, copies: bool) -> Iterator[Case]:
    for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        path, grids = folder / label["file"], [tuple(rows) for rows in label["grids"]]
        day = label["day"] if label["kind"].startswith("discord") else None
        if not copies:
            yield Case(path.stem, path.read_bytes(), grids, day)
        for scale, quality in COPIES * copies:
            with Image.open(path) as picture:
                yield Case(
                    f"{path.stem} {scale} {quality}", drawing.degraded(picture, scale, quality), grids, day
                )


def altered(folder: Path) -> Iterator[Case]:
    """With fewer colours, or turned. To read nothing is then no fault."""
    for case in real(folder, copies=False):
        picture = Image.open(io.BytesIO(case.content)).convert("RGB")
        copies = {f"{count} colours": picture.quantize(count) for count in (8, 12, 16, 24, 32, 64)}
        copies["16 by octree"] = picture.quantize(16, Image.Quantize.FASTOCTREE)
        copies |= {f"turned {angle}": picture.rotate(angle, expand=True) for angle in (2, 90, 180, 270)}
        for how, copy in copies.items():
            yield case._replace(name=f"{case.name} {how}", content=drawing.encoded(copy))


def abused(folder: Path, count: int, chance: random.Random) -> Iterator[Case]:
    """Each with some of these at random: a slight turn, a small palette, another size and compression."""
    for case in chance.choices(list(real(folder, copies=False)), k=count):
        picture = Image.open(io.BytesIO(case.content)).convert("RGB")
        angle, colours = (
            chance.choice([0, 0, chance.uniform(-6, 6)]),
            chance.choice([0, round(2 ** chance.uniform(2, 7))]),
        )
        scale, quality = (
            chance.choice([1, chance.uniform(0.3, 1.5)]),
            chance.choice([None, chance.randrange(10, 90)]),
        )
        picture = picture.rotate(angle, Image.Resampling.BICUBIC, expand=True)
        content = drawing.degraded(picture.quantize(colours) if colours else picture, scale, quality)
        yield case._replace(name=f"{case.name} {angle:.1f} {colours} {scale:.2f} {quality}", content=content)


def game(chance: random.Random) -> Rows:
    """One in seven is lost."""
    length, rows = chance.choice([2, 3, 4, 4, 5, 6, 7]), []
    while len(rows) < length - 1:
        row = "".join(chance.choices("gyb", (0.5 + len(rows), 1.3, 4), k=5))
        rows += [row] * (row != WIN and is_possible(row))
    return (*rows, WIN)[:6]


def worn(
    chance: random.Random, name: str, picture: Image.Image, grids: list[Rows], day: int | None = None
) -> Case:
    scale, quality = chance.choice([1, 1, 0.75, 0.9, 1.4]), chance.choice([None, 90, 75, 60])
    return Case(f"{name} {scale} {quality}", drawing.degraded(picture, scale, quality), grids, day)


def board(chance: random.Random) -> Case:
    rows, theme, side = game(chance), chance.choice(list(drawing.BOARDS)), chance.randrange(20, 130)
    return worn(chance, f"board {theme} {side}", drawing.board(rows, theme, side), [rows])


def chat_picture(chance: random.Random, games: list[Rows]) -> tuple[str, Image.Image]:
    style, bubble = chance.choice(list(drawing.EMOJI)), chance.choice(list(drawing.BUBBLES))
    side = chance.randrange(16, 64)
    gaps = (round(side * chance.uniform(0, 0.2)), round(side * chance.uniform(0, 0.4)))
    marks = chance.choice(MARKS)
    return f"chat {style} {bubble} {marks} {side} {gaps}", drawing.chat(
        games, style, bubble, marks, side, gaps
    )


def chat(chance: random.Random) -> Case:
    games = [game(chance) for _ in range(chance.randint(1, 3))]
    return worn(chance, *chat_picture(chance, games), games)


def discord(chance: random.Random) -> Case:
    day, games = chance.randrange(1400, 1900), [game(chance) for _ in range(chance.randint(1, 14))]
    picture = drawing.discord(day, [(chance.random(), rows) for rows in games])
    return worn(chance, f"discord {day} {len(games)}", picture, games, day)


def other_game(chance: random.Random) -> Case:
    """Four or six columns, two grids side by side, or a game that lacks its end."""
    rows, twin = game(chance), game(chance)
    rows = chance.choice(
        [
            tuple(row[:4] for row in rows),
            tuple(row + row[0] for row in rows),
            tuple(f"{one} {other}" for one, other in zip(rows, (*twin, *["bbbbb"] * 4), strict=False)),
            rows[:-1],
        ]
    )
    return worn(chance, *chat_picture(chance, [rows]), [])


def faded_row(chance: random.Random) -> Case:
    """A share with a row that cannot be seen."""
    rows = list(game(chance))
    rows[chance.randrange(len(rows) - 1)] = "     "
    return worn(chance, *chat_picture(chance, [tuple(rows)]), [])


def report(title: str, cases: Iterable[Case], failures: Path | None) -> None:
    tally = Counter[str]()
    for case in cases:
        posts = picture_posts(case.content, case.name, Counter())
        shares = [share for post in posts for share in shares_in(post, Counter())]
        grids, days = [share.rows for share in shares], {share.day for share in shares}
        faults = {
            "a wrong grid": bool(Counter(grids) - Counter(case.grids)),
            "a wrong day": bool(days - {case.day, None}),
            "no day": case.day is not None and None in days,
        }
        tally.update(faults, pictures=1, exact=grids == case.grids)
        if failures and (grids != case.grids or any(faults.values())):
            (failures / f"{case.name}.png").write_bytes(case.content)
            print("  ", case.name, f"{len(grids)}/{len(case.grids)}", *filter(faults.get, faults))
    faults_seen = ", ".join(
        f"{tally[fault]} with {fault}" for fault in ("a wrong grid", "a wrong day", "no day")
    )
    print(f"{title}: all grids right in {tally['exact']:d} of {tally['pictures']}; {faults_seen}")


def timing(chance: random.Random) -> None:
    pictures = {
        "chat": drawing.chat([game(chance) for _ in range(4)], "apple", "green", side=66, gaps=(3, 4)),
        "board": drawing.board(game(chance), side=153),
        "Discord summary": drawing.discord(1666, [(seed, game(chance)) for seed in range(9)]).resize(
            (1024, 560)
        ),
        "noise": Image.frombytes("RGB", (390, 844), chance.randbytes(390 * 844 * 3)).resize((1170, 2532)),
    }
    for name, picture in pictures.items():
        screen = Image.new("RGB", (1170, 2532), picture.getpixel((0, 0)))
        screen.paste(picture)
        content, seconds = drawing.encoded(screen), []
        for turn in range(7):
            start = time.perf_counter()
            picture_posts(content + bytes(turn), name, Counter())  # the same bytes would be remembered
            seconds.append(time.perf_counter() - start)
        print(f"simulated {name}, 1170 × 2532 PNG: {statistics.median(seconds):.2f} s")


def read_words(content: bytes) -> list[str] | str:
    """A won board's words, or why there are none."""
    try:
        return words_of(board_of(content), [], None, load_words())[0]
    except InputError as error:
        return "asked about" if error.note.topic == "unread words" else "refused"


def report_words(title: str, cases: Iterable[tuple[bytes, list[str]]]) -> None:
    tally = Counter({"right": 0, "wrong": 0})
    for content, words in cases:
        found = read_words(content)
        tally[found if isinstance(found, str) else "right" if found == words else "wrong"] += 1
    print(f"{title}, of {tally.total()}:", ", ".join(f"{count} {what}" for what, count in tally.items()))


def drawn_words(chance: random.Random, font: Path, has_toast: bool) -> tuple[bytes, list[str]]:
    """Any words of the list, in any theme. High contrast may have black letters."""
    words = chance.sample(load_words().words, chance.randint(2, 6))
    rows = [score(word, words[-1]) for word in words]
    theme, side = chance.choice(list(drawing.BOARDS)), chance.randrange(30, 160)
    ink = chance.choice(["white", "black"]) if theme == "light contrast" else "white"
    picture = drawing.lettered(words, rows, theme, side, font, chance.uniform(0.45, 0.65), ink)
    if has_toast:
        drawing.with_toast(picture, theme, side, chance.uniform(0.9, 2.4), chance.uniform(0.1, 1.1))
    return worn(chance, "", picture, []).content, words


def letters(boards: Path | None, fonts: Path | None, count: int, seed: int) -> None:
    if boards:
        found = {path: read_words(path.read_bytes()) for path in sorted(boards.iterdir())}
        whole = {path: words for path, words in found.items() if isinstance(words, list)}
        print("real:", dict(Counter("read" if path in whole else why for path, why in found.items())))
        for scale, quality in [(1, 50), (0.6, 70), (0.4, 60)]:
            copies = ((drawing.degraded(Image.open(path), scale, quality), whole[path]) for path in whole)
            report_words(f"real at {scale} of the size and quality {quality}, against the original", copies)
    names = ("libre-franklin", "clear-sans") if fonts else ()
    for font in [*(next(fonts.rglob(f"{name}-latin-700-normal.woff")) for name in names), drawing.INTER]:
        chance = random.Random(seed)
        for has_toast in (False, True):
            title = f"drawn in {font.stem}{' under a toast' * has_toast}"
            report_words(title, (drawn_words(chance, font, has_toast) for _ in range(count)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--count", type=int, default=300, help="simulated pictures of each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--failures", type=Path, help="a folder for the pictures that are misread")
    parser.add_argument("--letters", action="store_true", help="measure the words, and not the colours")
    parser.add_argument("--boards", type=Path, help="a folder of real won boards")
    parser.add_argument("--fonts", type=Path, help="holds the fonts' .woff files, at any depth")
    options = parser.parse_args()
    if options.letters:
        return letters(options.boards, options.fonts, options.count, options.seed)
    if options.folder:
        report("real", real(options.folder, copies=False), options.failures)
        report("real, degraded", real(options.folder, copies=True), options.failures)
        report("real, altered", altered(options.folder), options.failures)
        abuse = abused(options.folder, 4 * options.count, random.Random(options.seed))
        report("real, abused at random", abuse, options.failures)
    for draw in (board, chat, discord, other_game, faded_row):
        chance = random.Random(options.seed)
        report(f"simulated {draw.__name__}", (draw(chance) for _ in range(options.count)), options.failures)
    timing(random.Random(options.seed))


if __name__ == "__main__":
    main()
