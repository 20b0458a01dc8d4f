"""Pictures that would give a wrong grid, and unusual files that give the right one."""

import io
import json

import pytest
from drawing import board, encoded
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
    assert "too few colours" in reasons
