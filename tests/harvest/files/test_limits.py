import gzip
import zipfile

import pytest
from helpers import post, share

from harvest.errors import InputError
from harvest.files import documents, limits
from harvest.files.formats import generic
from harvest.files.inputs import read


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    monkeypatch.setattr(limits, "MAX_INPUT_BYTES", 100_000)
    monkeypatch.setattr(limits, "MAX_LINES", 20_000)
    monkeypatch.setattr(limits, "MAX_RECORDS", 1000)
    monkeypatch.setattr(generic, "MAX_RECORDS", 1000)
    monkeypatch.setattr(documents, "MAX_VALUES", 5000)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{}\n" * 2000, "records"),
        (b"id,text\n" + b"1,a\n" * 2000, "records"),
        (b"[" + b"{}," * 2000 + b"{}]", "records"),
        (b'{"messages": [' + b"{}," * 5000 + b"{}]}", "values"),
        (b'{"a":' + b"[" * 4000, "nested"),
        (b"<smses>" + b"<a>" * 4000, "nested"),
        (b"<html>" + b"<b>" * 30_000, "lines and tags"),
        (b"a\n" * 30_000, "lines and tags"),
        (b"a" * 200_000, "larger than the limit"),
    ],
    ids=range(9),
)
def test_too_much_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        read(gzip.compress(content))


def test_a_zips_texts_count_together_and_its_media_not_at_all(tmp_path):
    with zipfile.ZipFile(tmp_path / "z", "w") as archive:
        archive.writestr("_chat.txt", f"[08:00] Ann: {post(600)}\n[08:01] Ann: <attached: film.mp4>")
        archive.writestr("film.mp4", bytes(200_000))
    assert read(tmp_path / "z").shares == [share(600, player="Ann")]
    with zipfile.ZipFile(tmp_path / "z", "w") as archive:
        for name in "ab":
            archive.writestr(f"{name}.txt", gzip.compress(b"a" * 60_000))
    with pytest.raises(InputError, match="larger than the limit"):
        read(tmp_path / "z")
