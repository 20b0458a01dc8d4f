import csv
import io
import json
import zipfile

import pytest
from helpers import json_lines, post, share

from harvest.errors import InputError
from harvest.files import limits
from harvest.files.inputs import read

A, B = post(1000), post(1000, "bbbbb gybbb ggggg", hard=True)
MESSAGES = [("Player Ä", A), ("P2", "note: no grid"), ("P2", B)]
EXPECTED = [share(1000, player="Player Ä"), share(1000, "bbbbb gybbb ggggg", True, "P2")]


def log(prefix):
    return "".join(f"{prefix.format(name)}{text}\n" for name, text in MESSAGES)


def discord_csv():
    text = io.StringIO()
    rows = [
        ["AuthorID", "Author", "Date", "Content"],
        *([len(n), n, "2024-03-15T08:01:22.0000000+01:00", t] for n, t in MESSAGES),
    ]
    csv.writer(text, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(rows)
    return text.getvalue()


TELEGRAM = [
    {"type": "message", "from": n, "from_id": n, "text": [{"type": "bold", "text": t[:3]}, t[3:]]}
    for n, t in MESSAGES
]
DISCORD = [{"id": "1", "content": text, "author": {"id": name, "name": name}} for name, text in MESSAGES]
STAMPS = [
    "15/03/2024, 08:01 - ",
    "\u200e[15/03/2024, 08:01:22] ",
    "3/6/24, 1:55\u202fPM - ",
    "13.06.24 21.25.15: ",
    "[2024/06/13, 21:25:15] ",
    "13.6.2024 klo 21.25 - ",
    "13. 6. 2024. 21:25 - ",
    "13/6/24, 1:55\u00a0p.\u00a0m. - ",
    "2024/6/13 下午9:25 - ",
    "١٣\u200f/٦\u200f/٢٠٢٤، ٩:٢٥ م - ",
    "[08:01] ",
    "",
]
EXPORTS = {
    **{f"log {number}": log(stamp + "{}: ") for number, stamp in enumerate(STAMPS)},
    "edited": "1/2/24, 08:00 - Messages are encrypted.\n"
    + log("1/2/24, 08:01 - {}: ")[:-1]
    + " <This message was edited>",
    "discord text": f"{'=' * 62}\nGuild: G\nChannel: C\n{'=' * 62}\n" + log("\n[3/15/2024 8:01 AM] {}\n"),
    "discord csv": discord_csv(),
    "discord json": json.dumps({"guild": {}, "messages": DISCORD}, indent=2),
    "telegram": json.dumps({"messages": [{"id": 1, "type": "unsupported"}, *TELEGRAM]}),
    "telegram account": json.dumps({"chats": {"list": [{"messages": TELEGRAM}]}}, indent=1),
}


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


@pytest.mark.parametrize("name", EXPORTS)
def test_exports_however_they_are_saved(name, tmp_path):
    (tmp_path / "notepad").write_text(EXPORTS[name], "utf-16", newline="\r\n")
    in_zip = zipped(
        tmp_path / "z", {"chat.txt": EXPORTS[name], "film.mp4": "\0\1", "__MACOSX/._chat.txt": "\0\1"}
    )
    for reading in [read(EXPORTS[name]), read(tmp_path / "notepad"), read(in_zip)]:
        assert (reading.shares, reading.is_chat) == (EXPECTED, True)


def test_slack_zip_and_folder(tmp_path):
    day = [
        {"user": f"U{len(name)}", "ts": "1710489682.0002", "text": text.replace("🟩", ":large_green_square:")}
        for name, text in MESSAGES
    ]
    users = [{"id": "U8", "real_name": "Player Ä"}, {"id": "U2", "name": "P2"}]
    members = {
        "users.json": json.dumps(users),
        "channels.json": "[]",
        "c/2024-03-15.json": json.dumps(day),
        "c/2024-03-16.json": "[]",
    }
    with zipfile.ZipFile(zipped(tmp_path / "slack.zip", members)) as archive:
        archive.extractall(tmp_path / "slack")
    assert read(tmp_path / "slack.zip").shares == read(tmp_path / "slack").shares == EXPECTED


def test_x_archive(tmp_path):
    tweets = [{"tweet": {"id_str": "1", "full_text": text}} for text in (A, f"RT @other: {B}")]
    members = {
        "data/tweets.js": f"window.YTD.tweets.part0 = {json.dumps(tweets, indent=2)}",
        "data/account.js": 'window.YTD.account.part0 = [{"account": {"username": "owner"}}]',
    }
    assert [each.player for each in read(zipped(tmp_path / "x.zip", members)).shares] == [
        "owner",
        None,
    ]


def test_an_unknown_layout_gives_grids_without_players():
    assert read(log("~~ {} wrote ~~\n")).shares == [each._replace(player=None) for each in EXPECTED]


@pytest.mark.parametrize(
    "text",
    [
        log("{}: ") + f"P2: {B}\nP3: look\n> " + A.replace("\n", "\n> "),
        f"Player Ä: {A}\nP2: {A}\nP2: {B}\nP2: {B}",
        json.dumps(
            {
                "messages": [
                    *TELEGRAM,
                    *[TELEGRAM[0] | {"from": "P3", "from_id": "3", "forwarded_from": "x"}] * 2,
                ]
            }
        ),
        json.dumps({"messages": [*DISCORD, *[DISCORD[1] | {"forwardedMessage": {"content": A}}] * 2]}),
    ],
    ids=["quoted", "unmarked", "telegram", "discord"],
)
def test_what_is_passed_on_counts_once(text):
    reading = read(text)
    assert (reading.shares, reading.skipped) == (EXPECTED, {"repeat": 2})


def test_friends_may_play_the_same_game():
    assert len(read(f"a: {A}\nb: {A}").shares) == 2


def test_bad_zips(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="without any chat"):
        read(zipped(tmp_path / "z", {"film.mp4": "x"}))
    (tmp_path / "cut").write_bytes((tmp_path / "z").read_bytes()[:-30])
    with pytest.raises(InputError, match="damaged"):
        read(tmp_path / "cut")
    monkeypatch.setattr(limits, "MAX_INPUT_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more"):
        read(zipped(tmp_path / "z", {"chat.txt": "\n" * 2000}))


def test_the_command_names_players(run):
    assert [line["player"] for line in json_lines(run("grids", "--json", stdin=EXPORTS["telegram"]))] == [
        "Player Ä",
        "P2",
    ]


@pytest.mark.parametrize(
    "text", [json.dumps({"messages": DISCORD}, indent=1, ensure_ascii=False), discord_csv()]
)
def test_odd_spaces_in_names(text):
    assert read(text.replace("Player ", "Player\u00a0")).shares == EXPECTED


def test_a_comment_before_json():
    assert read("// exported today\n" + json.dumps({"messages": TELEGRAM}, indent=1)).shares == EXPECTED
