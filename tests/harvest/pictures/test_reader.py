"""All pictures here are simulated, except in the tests that take `real_data`."""

import json
import random
import struct
import subprocess
import sys
import zlib
from collections import Counter
from itertools import product

import numpy as np
import pytest
from drawing import BOARDS, BUBBLES, EMOJI, board, board_png, chat, degraded, discord, discord_png, encoded
from PIL import Image, ImageDraw

from harvest.avatars import is_avatar, with_known_avatars
from harvest.errors import InputError
from harvest.parse.posts import shares_in
from harvest.pictures.decoding import MAX_PIXELS
from harvest.pictures.reader import picture_posts
from harvest.share import Share

WON = ("bbbbb", "bybbg", "ygbbg", "ggggg")
QUICK = ("gbybb", "ggggg")
LOST = ("bbbbb", "bbybb", "bgggg", "bgggg", "bgggg", "bgggg")


def read(picture):
    content, skipped = picture if isinstance(picture, bytes) else encoded(picture), Counter()
    posts = picture_posts(content, "shot.png", skipped)
    return [share for post in posts for share in shares_in(post, skipped)], skipped


def grids(picture):
    return [share.rows for share in read(picture)[0]]


@pytest.mark.parametrize("theme", BOARDS)
@pytest.mark.parametrize(("rows", "side", "quality"), [(WON, 52, None), (LOST, 24, 70), (("ggggg",), 40, 80)])
def test_a_board_gives_its_colours_alone(theme, rows, side, quality):
    assert read(degraded(board(rows, theme, side), 0.9, quality)) == ([Share(None, rows)], {})


def test_a_message_over_the_first_row_hides_nothing():
    picture = board(("bgybb", *WON[1:]))
    ImageDraw.Draw(picture).rounded_rectangle((150, 40, 245, 90), 5, "white")
    assert grids(picture) == [("bgybb", *WON[1:])]


@pytest.mark.parametrize(("style", "bubble"), list(product(EMOJI, BUBBLES))[::2])
def test_shares_in_a_chat(style, bubble):
    marks = "gy.b" if bubble in ("white page", "blue", "pale green") else "gyb"
    assert grids(chat([WON, LOST, QUICK], style, bubble, marks, side=20)) == [WON, LOST, QUICK]


@pytest.mark.parametrize("marks", ["..b.gy", "...bgy"])
def test_high_contrast_shares_on_a_blue_bubble(marks):
    assert grids(degraded(chat([WON, LOST], "google", "blue", marks), 1.2, 75)) == [WON, LOST]


def test_squares_that_touch_and_barely_differ_from_the_page():
    assert grids(chat([WON, QUICK], "twemoji", "dark page", gaps=(0, 0))) == [WON, QUICK]


def test_a_dense_screen():
    screen = Image.new("RGB", (1170, 2532), "white")
    screen.paste(chat([WON, LOST], "apple", "green", side=66))
    assert grids(degraded(screen, 1, 70)) == [WON, LOST]


@pytest.mark.parametrize("picture", [board(WON[:3]), board(WON[:1], "light"), discord(1500, [(1, WON[:3])])])
def test_an_unfinished_game_is_skipped(picture):
    assert read(picture) == ([], {"unfinished": 1})


@pytest.mark.parametrize(
    "box", [(0, 112, 364, 252), (0, 126, 364, 252), (0, 0, 364, 160), (55, 0, 364, 252), (0, 0, 125, 252)]
)
def test_a_share_that_is_cut_off_gives_no_grid(box):
    assert grids(chat([WON]).crop(box)) == []


def test_a_share_under_a_toolbar_gives_no_grid():
    picture = chat([WON], bubble="white page")
    picture.paste("#eeeeee", (0, 0, picture.width, 110))
    assert read(picture) == ([], {"cut off": 1})


@pytest.mark.parametrize(
    "picture",
    [
        chat([[row[:4] for row in WON]]),
        chat([[row + row[0] for row in WON]]),
        chat([[f"{row} {row}" for row in WON]], bubble="white page"),
        chat([[*LOST, "ggggg"]]),
        chat([["gypbb", "ggggg"]], marks="gyb..p"),
        board(WON, height=9),
        board((), height=0),
        Image.frombytes("RGB", (60, 60), random.Random(0).randbytes(10800)).resize((500, 500)),
        Image.new("RGB", (1, 1), "green"),
        Image.new("RGB", (500, 100), "#538d4e"),
    ],
    ids=["four", "six", "twins", "seven", "two themes", "nine", "keyboard", "blots", "pixel", "button"],
)
def test_other_things_give_no_grid(picture):
    assert grids(picture) == []


@pytest.mark.parametrize(("count", "day"), [(1, 1666), (2, 1480), (4, 1759), (6, 1623), (9, 212), (14, 1606)])
def test_the_discord_app(count, day):
    games = [(WON, LOST, QUICK)[seed % 3] for seed in range(count)]
    shares, _ = read(discord_png(day, list(enumerate(games))))
    assert [share[:2] for share in shares] == [(day, rows) for rows in games]
    assert len({share.player for share in shares if is_avatar(share.player)}) == count


def test_an_avatar_is_one_player_in_every_layout():
    pictures = [discord(1500 + count, [(seed, WON) for seed in range(count)]) for count in (1, 3, 5, 8)]
    shares = with_known_avatars([share for each in pictures for share in read(degraded(each, 1.5, 85))[0]])
    assert list(Counter(share.player for share in shares).values()) == [4, 3, 3, 2, 2, 1, 1, 1]


def test_two_players_with_one_avatar_and_one_grid_both_count():
    first, second = with_known_avatars(read(discord_png(1500, [(7, WON), (7, WON)]))[0])
    assert second.player == f"{first.player} (2)"


def test_each_of_the_apps_pictures_in_a_screenshot_has_its_own_day():
    screen = Image.new("RGB", (700, 950), "#313338")
    screen.paste(discord(1561, [(1, WON), (2, LOST)]), (80, 20))
    screen.paste(discord(1562, [(1, QUICK)]), (80, 330))
    screen.paste(discord(None, [(3, WON)]), (80, 640))
    assert [share[:2] for share in read(screen)[0]] == [(1561, WON), (1561, LOST), (1562, QUICK), (None, WON)]


def test_a_title_in_doubt_gives_no_day():
    smudged = discord(1568, [(1, WON)])
    smudged.paste("#cccccc", (292, 35, 298, 42))
    assert [read(each)[0][0][:2] for each in (smudged, discord(9999, [(1, WON)]))] == [(None, WON)] * 2


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return encoded(board(WON).rotate(90, expand=True), "JPEG", exif=exif)


def transparent():
    pixels = np.array(board(WON).convert("RGBA"))
    pixels[(pixels == pixels[0, 0]).all(-1)] = (83, 141, 78, 0)
    return encoded(Image.fromarray(pixels))


def png(width, height, depth, data):
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", width, height, depth, 2, 0, 0, 0), b"IDAT" + data, b"IEND"]
    framed = (
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def deep():
    picture = board(WON)
    lines = (b"\0" + (line.astype(int) * 257).astype(">u2").tobytes() for line in np.array(picture))
    return png(*picture.size, 16, zlib.compress(b"".join(lines), 1))


FORMS = {
    "EXIF rotation": turned,
    "alpha": transparent,
    "16 bits": deep,
    "palette": lambda: encoded(board(WON).quantize(32)),
    "CMYK": lambda: encoded(board(WON).convert("CMYK"), "JPEG"),
    "WebP": lambda: encoded(board(WON), "WEBP"),
    "animated PNG": lambda: encoded(board(WON), save_all=True, append_images=[board(LOST)]),
    "animated WebP": lambda: encoded(board(WON), "WEBP", save_all=True, append_images=[board(LOST)]),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_file(form):
    assert grids(FORMS[form]()) == [WON]


def test_deep_grey_has_no_grid():
    assert grids(Image.new("I;16", (40, 40), 30000)) == []


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("length", [14, 900])
def test_a_damaged_picture(format, length):
    with pytest.raises(InputError, match=r"^shot\.png is a damaged picture"):
        read(encoded(board(WON), format)[:length])


def test_another_format():
    with pytest.raises(InputError, match="not a PNG, JPEG, WebP or BMP"):
        read(encoded(board(WON), "GIF"))


def test_a_huge_picture_is_refused_by_its_header():
    with pytest.raises(InputError, match=f"50,000 × 50,000 pixels, and at most {MAX_PIXELS:,}"):
        read(png(50_000, 50_000, 8, b"nothing to decode"))


def test_the_libraries_wait_for_a_picture():
    code = "import sys, harvest.pictures.reader, harvest.avatars; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"PIL", "numpy"} & set(loaded)
    assert grids(board_png(WON)) == [WON]


@pytest.mark.parametrize("copy", [None, (0.8, 85)])
def test_real_pictures(real_data, copy):
    folder = real_data / "pictures"
    for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        path, day = folder / label["file"], label["day"] if "discord" in label["kind"] else None
        with Image.open(path) as picture:
            if copy and picture.width > 600:  # the large ones are easy, and slow to copy
                continue
            shares, _ = read(degraded(picture, *copy) if copy else path.read_bytes())
        assert [share[:2] for share in shares] == [(day, tuple(rows)) for rows in label["grids"]], path.name


def test_real_avatars(real_data):
    paths = sorted((real_data / "pictures").glob("discord-summary-*"))
    shares = with_known_avatars([share for path in paths for share in read(path.read_bytes())[0]])
    assert sorted(Counter(share.player for share in shares).values()) == [1, 1, 1, 2, 2, 3, 4, 4]
