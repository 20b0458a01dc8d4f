"""Pictures that would give a wrong grid, and unusual files that give the right one."""

import io
import json

import pytest
from drawing import board, chat, degraded, discord, encoded
from PIL import Image

from harvest.files.inputs import read

WON, LOST = ("bbbbb", "bybbg", "ggggg"), ("bbbbb", "bybbb", "bgbyb", "bggbg", "bgggg", "bgggg")


def grids(content):
    reading = read(content)
    return [share.rows for share in reading.shares], dict(reading.skipped)


def test_an_upside_down_lost_board_is_left_out():
    picture = board(LOST, keyboard=False)
    assert grids(encoded(picture)) == ([LOST], {})
    assert grids(encoded(picture.rotate(180))) == ([], {"upside down": 1})


def test_a_tilted_board_is_read_or_named():
    picture = board(WON, keyboard=False)
    turned = (encoded(picture.rotate(angle, fillcolor=picture.getpixel((0, 0)))) for angle in (2, -5))
    assert list(map(grids, turned)) == [([WON], {}), ([], {"tilted": 1})]


@pytest.mark.parametrize("bubble", ["grey", "dark", "green"])
@pytest.mark.parametrize("faded", [[0], [1], [0, 1], [2]])
def test_a_row_that_cannot_be_seen_does_not_shorten_the_game(bubble, faded):
    rows = ("bybbb", "bbbbb", "bbbbb", "ygbbg", "ggggg")
    shown = ["     " if turn in faded else row for turn, row in enumerate(rows)]
    found, skipped = grids(encoded(chat([rows, shown, WON], bubble=bubble, side=32)))
    assert found == [rows, WON] and skipped["wrong score"] == 1


@pytest.mark.parametrize(("style", "bubble"), [("twemoji", "green"), ("apple", "pale green")])
def test_the_margin_beside_four_columns_is_no_column_of_misses(style, bubble):
    five, four = (
        encoded(chat([rows], style, bubble, "gy.b", 34, (7, 12)))
        for rows in (LOST, [row[1:] for row in LOST])
    )
    assert grids(five) == ([LOST], {})
    assert grids(four) == ([], {"unclear colours": 1})


def test_the_shorter_of_two_twins_is_no_board():
    pair = [f"{one} {other}" for one, other in zip(LOST, (*WON[1:], *["bbbbb"] * 4), strict=True)]
    assert grids(encoded(chat([pair], "windows", "white page", "gy.b", 54, (2, 12)))) == (
        [],
        {"other game": 2},
    )


def test_three_blurred_rows_are_not_read_as_two():
    games = [("ybbbb", "ybbbb", "bbyyb", "bbbgy", "ggggg")] * 8 + [("gbbbb", "bbbbb", "bbbbb", "ggggg")]
    assert grids(degraded(discord(1495, list(enumerate(games))), 1, 75))[0][-1] == games[-1]


def test_a_header_counts_only_for_the_game_below_it():
    picture = chat([("bybbg", "ggggg")], side=32)
    first, other = (
        picture.crop((0, 0, picture.width, 205)),
        chat([WON], side=32).crop((0, 90, picture.width, 250)),
    )
    (both := Image.new("RGB", (picture.width, 400), "white")).paste(first)
    both.paste(other, (0, 205))
    assert grids(encoded(both)) == ([("bybbg", "ggggg"), WON], {})


def test_real_shares_with_their_first_row_painted_over(real_data):
    for name, row in [
        ("chat-drawn-share.png", (140, 203, 330, 243)),
        ("chat-windows-emoji.png", (20, 72, 150, 99)),
    ]:
        picture = Image.open(real_data / "pictures" / name).convert("RGB")
        picture.paste("white", row)
        assert grids(encoded(picture)) == ([], {"wrong score": 1})


@pytest.mark.parametrize(("kind", "size"), [("BMP", None), ("JPEG", (6000, 8000))])
def test_a_bitmap_and_a_fine_photo(kind, size):
    picture = board(WON, keyboard=False)
    if size:
        (photo := Image.new("RGB", size, picture.getpixel((0, 0)))).paste(
            picture.resize((picture.width * 9, picture.height * 9))
        )
        picture = photo
    picture.save(content := io.BytesIO(), kind)
    assert grids(content.getvalue())[0] == [WON]


@pytest.mark.parametrize("method", [Image.Quantize.MEDIANCUT, Image.Quantize.FASTOCTREE])
def test_few_colours_give_no_wrong_grid(real_data, method):
    reasons = set()
    for label in map(json.loads, (real_data / "pictures" / "labels.jsonl").read_text().splitlines()):
        picture = Image.open(real_data / "pictures" / label["file"]).convert("RGB")
        picture.thumbnail((900, 900))
        found, skipped = grids(encoded(picture.quantize(16, method)))
        assert set(found) <= set(map(tuple, label["grids"])), label["file"]
        reasons.update(skipped)
    assert "unclear colours" in reasons


@pytest.mark.parametrize(
    ("name", "colours", "quality"),
    [
        ("chat-drawn-share.png", 7, 72),
        ("discord-summary-6.png", 16, 85),
        ("board-toast.jpg", 4, None),
        ("board-light.png", 6, None),
        ("board-light.png", 6, 60),
        ("discord-summary-3.png", 10, 60),
    ],
)
def test_green_and_yellow_that_have_run_together(real_data, name, colours, quality):
    picture = Image.open(real_data / "pictures" / name).convert("RGB")
    found, skipped = grids(degraded(picture.quantize(colours), 1, quality))
    assert set(found) <= set(grids(encoded(picture))[0]) and "unclear colours" in skipped


def test_a_green_that_is_given_up_needs_a_yellow_in_view_or_the_games_own_green():
    probe = ("gbbbb", "bbgbb", "ggggg")
    assert grids(encoded(chat([probe], side=32))) == ([], {"unclear colours": 1})
    assert grids(encoded(chat([probe, WON], side=32))) == ([probe, WON], {})
    for picture in (
        board(probe),
        board(probe, "light"),
        board(probe, "dark contrast"),
        discord(1495, [(0, probe)]),
    ):
        assert grids(encoded(picture))[0] == [probe]
