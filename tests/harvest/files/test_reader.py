import csv
import gzip
import io
import json
from contextlib import suppress
from datetime import date

import pytest
from helpers import post, share, zipped

from harvest.days import parse_day, today
from harvest.errors import InputError
from harvest.files import decoding
from harvest.files.reader import read_bytes, read_files, read_text


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "input").write_bytes(content)
        return read_files([str(tmp_path / "input")])

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(read, encoding, end):
    content = f"{post(600)}\n{post(601)}".replace("\n", end).encode(encoding)
    assert read(content).shares == read(gzip.compress(content)).shares == [share(600), share(601)]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("title", ["", "sep=;\n", "My tweets\n\n"])
def test_tables(read, delimiter, title):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [["wordle_id", "Tweet_Username", "Tweet Text"], [1234, "a", post(1234)], [], [1234, "b", "no grid"]]
    )
    assert read((title + text.getvalue()).encode()).shares == [share(1234, player="a")]


def test_grid_tables_and_json_lines():
    assert read_text("day\tplayer\thard\trows\n600\ta\t1\tbybbg ggggg\n").shares == [
        share(600, hard=True, player="a")
    ]
    lines = [
        json.dumps({"text": post(600), "author": {"name": "a"}}),
        "{broken",
        json.dumps(share(None)._asdict()),
    ]
    reading = read_text("\n".join(lines))
    assert (reading.shares, reading.skipped) == (
        [share(600, player="a"), share(None)],
        {"unreadable line": 1},
    )


@pytest.mark.parametrize("text", [post(600), post(600).partition("\n\n")[2]])
def test_no_share_is_lost_between_chunks(text):
    reading = read_text(f"{text}\n\n" * 30_000)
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
def test_bad_files(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_the_size_limit_holds_for_unpacked_text(read, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_INPUT_BYTES", 5000)
    with pytest.raises(InputError, match="larger than the limit"):
        read(gzip.compress(b"line\n" * 5000))


def test_days():
    assert [
        parse_day(day) for day in ["212", "1,234", "1.234", "2022-01-17", date(2021, 6, 19), " Today"]
    ] == [
        *(212, 1234, 1234, 212, 0),
        today(),
    ]
    for bad in ["soon", "-1", "2022-13-01", "01/02/2024", "2020-01-01", today() + 2, "9" * 5000]:
        with pytest.raises(InputError):
            parse_day(bad)


def test_json_documents():
    records = [{"text": post(600)}, {"text": post(601)}]
    for text in [
        json.dumps(records),
        json.dumps({"data": records}, indent=1),
        json.dumps(records)[:-1] + ",]",
    ]:
        assert read_text(text).shares == [share(600), share(601)]
    with pytest.raises(InputError, match="damaged or cut off"):
        read_text(json.dumps(records)[:-9])


@pytest.mark.parametrize("day", ["1234", "1234.0", "1.234", "1.234E+03"])
def test_days_as_spreadsheets_write_them(day):
    assert read_text(f"day;rows\n{day};bybbg ggggg").shares == [share(1234)]


@pytest.mark.parametrize("value", [14, 255])
def test_a_zip_with_any_byte_damaged_is_refused_or_read_rightly(value):
    whole = zipped("é.txt", post(600))
    for place in range(4, len(whole)):
        with suppress(InputError):
            reading = read_bytes(whole[:place] + bytes([value]) + whole[place + 1 :], "chat.zip")
            assert reading.shares in ([share(600)], [])
