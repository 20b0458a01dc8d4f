import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from grouping import add, sent, stored
from helpers import json_lines, post, refusal, share

import reverse_wordle
from harvest.days import NYT
from harvest.errors import InputError
from harvest.games import game_named
from harvest.names import Account
from reverse_wordle.archive.migrations import MIGRATIONS
from reverse_wordle.archive.store import Entry, open_archive
from reverse_wordle.bot.channel import Channel, StoredChannel
from reverse_wordle.groups.opening import open_group
from reverse_wordle.groups.storage import existing_group, stored_groups


def entries(count, day=600):
    return [Entry(share(day, player=f"u{number}"), "x", str(number), None) for number in range(count)]


def add_migrations(monkeypatch, later):
    for module in ("database", "migrations"):
        monkeypatch.setattr(f"reverse_wordle.archive.{module}.MIGRATIONS", MIGRATIONS + later)


@pytest.fixture
def first_version(tmp_path):
    """An archive as format 1 wrote it."""
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as connection:
        connection.executescript((Path(__file__).parent / "archive-1.sql").read_text())
    return tmp_path / "old.sqlite"


@pytest.mark.parametrize("later", [[], ["ALTER TABLE cursors ADD COLUMN note TEXT"]])
def test_format_1_opens_whole_with_or_without_a_migration(first_version, monkeypatch, later):
    add_migrations(monkeypatch, later)
    with open_archive(first_version) as archive:
        assert archive.reading(600).shares == [share(600, hard=True, player="p-0123456789abcdef")]
        assert (archive.cursor(600, "x"), archive.verdicts()[0].word) == ("next", "cabin")
    with closing(sqlite3.connect(first_version)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS + later),)


def test_format_2_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "a")) as connection:
        connection.executescript((Path(__file__).parent / "archive-2.sql").read_text())
    with open_archive(tmp_path / "a") as archive:
        group = existing_group(archive, "family")
        assert group.picked(600).shares == [
            share(600, hard=True, player="b"),
            share(600, "bbbbb ggggg"),
        ]
        assert (group.aliases(), archive.answers()) == ({"a": "b"}, {599: "shire"})
        assert (group.verdicts()[0].word, group.seals()) == ("cabin", [(600, "cabin", "00")])


def test_format_4_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "a")) as connection:
        connection.executescript((Path(__file__).parent / "archive-4.sql").read_text())
    with open_archive(tmp_path / "a") as english:
        spanish = english.of(game_named("es"))
        assert (english.answers(), spanish.answers()) == ({599: "shire"}, {599: "regla"})
        assert (english.counts(), spanish.counts()) == ({}, {600: 1})
        assert {group.name: group.game_code for group in stored_groups(english)} == {
            "discord-20": "en",
            "familia": "es",
        }


@pytest.mark.parametrize("version", range(5, 12))
def test_formats_5_to_11_open_whole(home, version):
    with closing(sqlite3.connect(home / "archive.sqlite")) as connection:
        connection.executescript((Path(__file__).parent / f"archive-{version}.sql").read_text())
    group = reverse_wordle.find_group("family")
    assert (group.players, group.aliases) == ({"b": 2}, {"a": "b"})
    assert [day["afterwards"] for day in reverse_wordle.history("family").days] == [True, False]
    assert version == 5 or group.undo() == "Renamed 'a' to 'b'"
    with open_archive(home / "archive.sqlite") as archive:
        assert version < 10 or (archive.published_answers(), len(archive.stories())) == ({598: "moist"}, 1)


OLD_GAMES = [
    share(600, player="Mum"),
    share(600, "bbbbb ggggg", player="Pa"),
    share(602, player="Gran"),
    share(602, "bbbbb ggggg", player="Sam"),
    share(602, "ybbbb ggggg", player="Sam (2)"),
]
MENDED = [share(601, "ybbbb ggggg", player="Mum"), share(601, player="Son")]  # removed, and forgotten


def test_a_bots_group_of_format_8_opens_with_its_members_and_its_log(home):
    with closing(sqlite3.connect(home / "archive.sqlite")) as connection:
        connection.executescript((Path(__file__).parent / "archive-8-bot.sql").read_text())
    channel, group = Channel("telegram", 1), add(MENDED, "telegram-1")
    assert stored(group.name) == OLD_GAMES and channel.state().posts_recaps
    channel.update({10: [], 14: [sent(share(603), Account("telegram", "3", "Samuel"))]})
    assert share(602, "ybbbb ggggg", player="Gran") in stored(group.name)  # her second grid had waited
    assert group.shares_of(603) == [share(603, player="Sam (2)")]
    assert [group.undo(), group.undo()] == ["Renamed 'Dad' to 'Pa'", "Removed the share of 'Mum' on day 601"]
    assert stored(group.name)[1:3] == [share(600, "bbbbb ggggg", player="Dad"), MENDED[0]]


@pytest.mark.parametrize("newer", [{}, {"format": 2, "game": "es"}])
def test_older_exports_import_whole(tmp_path, newer):
    document = json.loads((Path(__file__).parent / "export-1.json").read_text()) | newer
    (tmp_path / "old.json").write_text(json.dumps(document | {"words": [[600, "Mum", ["crane", "shire"]]]}))
    group = reverse_wordle.import_group(tmp_path / "old.json", name="g")
    with open_group(MENDED, "g") as opened:
        assert opened.typed == {(600, "Mum"): ("crane", "shire")}
    assert (stored(), group.aliases, group.game) == (OLD_GAMES, {"Dad": "Pa"}, document["game"])


def test_a_kill_during_the_migration_leaves_format_1_whole(first_version):
    killed = f"""
import os, pathlib, sqlite3
from reverse_wordle.archive.store import open_archive
connect = sqlite3.connect
def dying(*given, **named):
    connection = connect(*given, **named)
    connection.execute("PRAGMA cache_size = 1")
    connection.set_trace_callback(lambda statement: "user_version =" in statement and os._exit(9))
    return connection
sqlite3.connect = dying
open_archive(pathlib.Path({str(first_version)!r})).__enter__()
"""
    assert subprocess.run([sys.executable, "-c", killed], timeout=60).returncode == 9
    with closing(sqlite3.connect(first_version)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (1,)
    with open_archive(first_version) as archive:
        assert (archive.counts(), stored_groups(archive), archive.answers()) == ({600: 1}, [], {})
    assert first_version.stat().st_mode & 0o077 == 0


def test_a_full_disk_leaves_a_group_as_it_was(monkeypatch):
    add([share(600, player="a")])
    connect = sqlite3.connect

    def full(*given, **named):
        connection = connect(*given, **named)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    monkeypatch.setattr(sqlite3, "connect", full)
    with pytest.raises(InputError, match="disk full"):
        add([share(day, player="b") for day in range(1000)])
    assert stored() == [share(600, player="a")]


def test_a_failed_migration_changes_nothing(first_version, monkeypatch):
    before = first_version.read_bytes()
    add_migrations(monkeypatch, ["DELETE FROM shares; NONSENSE"])
    with pytest.raises(InputError), open_archive(first_version):
        pass
    assert first_version.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:60] + (99).to_bytes(4) + data[64:], "newer"),
        (lambda data: data[:68] + bytes(4) + data[72:], "not an archive"),
        (lambda data: data[:4096] + b"\xff" * 4096 + data[8192:], "damaged"),
        (lambda data: data[:5000], "damaged"),
        (lambda _: b"some notes\n" * 50, "damaged"),
    ],
)
def test_what_cannot_be_trusted_is_left_untouched(first_version, spoil, cause):
    spoilt = spoil(first_version.read_bytes())
    first_version.write_bytes(spoilt)
    for writing in (True, False):
        with pytest.raises(InputError, match=cause), open_archive(first_version, writing=writing) as archive:
            archive.reading(600)
    assert first_version.read_bytes() == spoilt


def test_a_full_disk_loses_only_the_page_in_hand(tmp_path):
    with pytest.raises(InputError, match="disk full"), open_archive(tmp_path / "a", writing=True) as archive:
        archive.add(entries(5), (600, "x", "first"))
        archive.database.execute("PRAGMA max_page_count = 1")
        archive.add(entries(5000), (600, "x", "second"))
    with open_archive(tmp_path / "a") as archive:
        assert (archive.counts(), archive.cursor(600, "x")) == ({600: 5}, "first")


def test_overlapping_runs_share_the_posts_and_the_cap(tmp_path):
    def run(_):
        with open_archive(tmp_path / "a", writing=True) as archive:
            return archive.add(entries(50)), archive.reserve(20, 10, 45)

    with ThreadPoolExecutor(6) as pool:
        added, purchases = zip(*pool.map(run, range(6)), strict=True)
    assert (sum(added), sum(purchase.posts for purchase in purchases if purchase)) == (50, 40)


def test_import_export_and_delete(run, home):
    assert run("archive", "export").stdout == "" and not (home / "archive.sqlite").exists()
    posts = "\n\n".join([post(600), post(600), post(601)])
    assert "Added 3 new" in run("archive", "import", "-", stdin=posts).stdout
    assert "Added 0 new" in run("archive", "import", "-", stdin=posts).stdout
    assert "Added 1 new" in run("archive", "import", "-", stdin=f"somebody: {post(602)}").stdout
    exported = run("archive", "export")
    assert [line["day"] for line in json_lines(exported)] == [600, 600, 601, 602]
    assert "somebody" not in exported.stdout
    assert "Added 0 new" in run("archive", "import", "-", stdin=exported.stdout).stdout
    assert "Deleted 2" in run("archive", "delete", "--day", 600).stdout
    assert json_lines(run("archive", "--json")) == [{"day": 601, "shares": 1}, {"day": 602, "shares": 1}]
    (verdict,) = json_lines(run("guess", "--day", 601, "--offline", "--json"))
    assert (verdict["source"], verdict["grids"]) == ("the archive", 1)


def test_a_bad_or_simulated_file_imports_nothing(run, tmp_path):
    (tmp_path / "good.txt").write_text(post(600), encoding="utf-8")
    simulated = run("simulate", "--answer", "shire", "--count", 20).stdout.split("\n", 5)[5]
    assert "simulated" in refusal(run("archive", "import", "good.txt", "-", stdin=simulated))
    assert "no such file" in refusal(run("archive", "import", "good.txt", "missing.txt"))
    assert run("archive", "export").stdout == ""


def test_format_3_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "a")) as connection:
        connection.executescript((Path(__file__).parent / "archive-3.sql").read_text())
    with open_archive(tmp_path / "a") as archive:
        channel = StoredChannel(existing_group(archive, "discord-20"))
        (game,) = channel.group.picked(600).games
        assert (game.id, game.share) == (channel.group.sightings_in(5)[0].game, share(600, player="a"))
        assert (channel.state[:4], channel.posts("card")) == ((True, True, 5, False), {600: "00"})
        assert (archive.answers(), archive.is_announced(600, "Discord")) == ({599: "shire"}, True)


def _message(day, name, text):
    return f"[{NYT.date_of(day):%d/%m/%Y}, 08:00:00] {name}: {text}"


def _cards():
    return {line.player: line.scorecard for line in reverse_wordle.standings(group="g", luck=False)}


@pytest.mark.parametrize("is_export", [False, True])
def test_a_mended_group_of_the_last_release_opens_whole_and_learns_what_was_talk(home, is_export):
    if is_export:
        reverse_wordle.import_group(Path(__file__).parent / "export-3.json")
    else:
        with closing(sqlite3.connect(home / "archive.sqlite")) as connection:
            connection.executescript((Path(__file__).parent / "archive-10-mended.sql").read_text())
    cards = {
        "Mum": {600: "2", 601: "·", 602: "2"},
        "Dad": {600: "2", 601: "1", 602: "2"},
        "Gran": {601: "4", 602: "(3)"},
    }
    assert _cards() == cards and stored()[0] == share(600, "bbybg ggggg", player="Mum")
    again = [_message(600, "Mum", post(600)), _message(601, "Mum", post(601, "ybbbb ggggg"))]
    again += [_message(602, "Son", post(602, "bbbbg ggggg")), _message(601, "Dad", "Wordle 601 1/6 I wish")]
    group = add("\n".join(again))
    assert _cards() == cards | {"Dad": {600: "2", 601: "·", 602: "2"}}
    if not is_export:
        for _ in range(4):
            group.undo()
        assert (
            _cards()["Son"] == {602: "2"} and _cards()["Mum"][601] == "2" and stored()[0].rows[0] == "bybbg"
        )
