import csv
import gzip
import io
import json
from contextlib import suppress
from datetime import date

import pytest
from helpers import post, share, zipped

from harvest.days import NYT
from harvest.errors import InputError
from harvest.files import decoding, limits
from harvest.files.inputs import read


@pytest.fixture
def saved(tmp_path):
    def saved(content):
        (tmp_path / "input").write_bytes(content)
        return read(tmp_path / "input")

    return saved


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(saved, encoding, end):
    content = f"{post(600)}\n{post(601)}".replace("\n", end).encode(encoding)
    assert saved(content).shares == saved(gzip.compress(content)).shares == [share(600), share(601)]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("title", ["", "sep=;\n", "My tweets\n\n"])
def test_tables(saved, delimiter, title):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [["wordle_id", "Tweet_Username", "Tweet Text"], [1234, "a", post(1234)], [], [1234, "b", "no grid"]]
    )
    assert saved((title + text.getvalue()).encode()).shares == [share(1234, player="a")]


def test_grid_tables_and_json_lines():
    assert read("day\tplayer\thard\trows\n600\ta\t1\tbybbg ggggg\n").shares == [
        share(600, hard=True, player="a")
    ]
    lines = [
        json.dumps({"text": post(600), "author": {"name": "a"}}),
        "{broken",
        json.dumps(share(None)._asdict()),
    ]
    reading = read("\n".join(lines))
    assert (reading.shares, reading.skipped) == (
        [share(600, player="a"), share(None)],
        {"unreadable line": 1},
    )


@pytest.mark.parametrize("text", [post(600), post(600).partition("\n\n")[2]])
@pytest.mark.slow
def test_no_share_is_lost_between_chunks(text):
    reading = read(f"{text}\n\n" * 30_000)
    assert (len(reading.shares), len(set(reading.shares)), reading.skipped) == (30_000, 1, {})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "is empty"),
        (bytes(range(256)) * 9, "binary"),
        (b"x" * 3_000_000, "line longer"),
        (gzip.compress(post(600).encode())[:-9], "damaged"),
        (post(600).encode("cp1252", "replace"), "Save it as UTF-8"),
    ],
    ids=range(5),
)
def test_bad_files(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        saved(content)


def test_the_size_limit_holds_for_unpacked_text(saved, monkeypatch):
    monkeypatch.setattr(limits, "MAX_INPUT_BYTES", 5000)
    with pytest.raises(InputError, match="larger than the limit"):
        saved(gzip.compress(b"line\n" * 5000))


def test_days():
    assert [
        NYT.parse_day(day) for day in ["212", "1,234", "1.234", "2022-01-17", date(2021, 6, 19), " Today"]
    ] == [
        *(212, 1234, 1234, 212, 0),
        NYT.today(),
    ]
    for bad in ["soon", "-1", "2022-13-01", "01/02/2024", "2020-01-01", NYT.today() + 2, "9" * 5000]:
        with pytest.raises(InputError):
            NYT.parse_day(bad)


def test_json_documents():
    records = [{"text": post(600)}, {"text": post(601)}]
    for text in [
        json.dumps(records),
        json.dumps({"data": records}, indent=1),
        json.dumps(records)[:-1] + ",]",
    ]:
        assert read(text).shares == [share(600), share(601)]
    with pytest.raises(InputError, match="damaged or cut off"):
        read(json.dumps(records)[:-9])


@pytest.mark.parametrize("day", ["1234", "1234.0", "1.234", "1.234E+03"])
def test_days_as_spreadsheets_write_them(day):
    assert read(f"day;rows\n{day};bybbg ggggg").shares == [share(1234)]


@pytest.mark.parametrize("value", [14, 255])
def test_a_zip_with_any_byte_damaged_is_refused_or_read_rightly(value):
    whole = zipped("é.txt", post(600))
    for place in range(4, len(whole)):
        with suppress(InputError):
            reading = read(whole[:place] + bytes([value]) + whole[place + 1 :], "chat.zip")
            assert reading.shares in ([share(600)], [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["José", "O’Neil", "Zoë"])
def test_names_in_each_encoding(encoding, name):
    assert read(f"{name}: Wordle 600 2/6\nbybbg\nggggg".encode(encoding)).shares == [share(600, player=name)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-16"])
@pytest.mark.parametrize("padding", range(4))
def test_a_square_cut_by_the_end_of_the_first_chunk(encoding, padding):
    text = "é" * padding + "\n" + "🟩" * 70_000 + "\nJosé: " + post(600)
    assert read((post(599) + "\n" + text).encode(encoding)).shares[-1].rows == share(600).rows


@pytest.mark.parametrize("damage", [b"\xe9", b"\x81", b"\0\0"])
def test_a_stray_byte_loses_no_share(damage):
    assert read(post(600).encode() + b"\n" + damage + b"\n" + post(601).encode()).shares == [
        share(600),
        share(601),
    ]


@pytest.mark.parametrize("empty", [float("nan"), None, "NaN", "nan", "NA", "#N/A", "#DIV/0!", "n/a", ""])
def test_an_empty_day_is_no_day(empty):
    record = {"day": empty, "rows": "bybbg ggggg", "player": float("nan")}
    for source in ([record], json.dumps([record]), f"day,rows\n{empty},bybbg ggggg"):
        assert read(source).shares == [share(None)]


def test_valid_utf_8_is_read_as_such_however_odd_it_looks():
    text = "word,count\nВиво Гуно,1200\nslate,30\nseñor,7\n"
    assert "".join(decoding.text_chunks(io.BytesIO(text.encode()), "words")) == text
