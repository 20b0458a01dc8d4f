import base64
import json
import zipfile
from datetime import datetime
from email.message import EmailMessage

import pytest
from drawing import board_png, discord_png
from helpers import json_lines, post, share

from harvest.files.inputs import read

ROWS = ("bybbg", "ggggg")
BOARD = board_png(ROWS)
NOON = int(datetime(2024, 11, 4, 12).timestamp())  # of day 1,234, in this machine's time zone
EXPORTS = {
    "_chat.txt": "[04/11/2024, 08:00:00] Ann: \u200e<attached: board.png>\n[13/11/2024, 08:00:00] Ann: hi",
    "WhatsApp Chat.txt": f"11/4/24, 08:00 - Ann: board.png (file attached)\n"
    f"11/5/24, 08:00 - Ann: {post(1235, 'bybbg')}",
    "result.json": {"messages": [{"from": "Ann", "date": "2024-11-04T23:59:00", "photo": "board.png"}]},
    "messages.html": '<html><div class="message"><div class="date details" title="04.11.2024 08:00:00"></div>'
    '<div class="from_name">Ann</div>'
    '<div class="media_wrap"><a class="photo_wrap" href="board.png"></a></div></div>',
    "message_1.json": {
        "messages": [
            {"sender_name": "Ann", "timestamp_ms": NOON * 1000, "photos": [{"uri": "inbox/x/board.png"}]}
        ]
    },
    "channel.json": {
        "messages": [
            {
                "author": {"name": "Ann"},
                "content": "",
                "timestamp": "2024-11-04T23:30:00-08:00",
                "attachments": [{"url": "C:\\a\\board.png"}],
            }
        ]
    },
    "channel.csv": "AuthorID,Author,Date,Content,Attachments\n"
    '"1","Ann","2024-11-04T08:00:00+01:00","","board.png"',
    "imessage.txt": "Nov 04, 2024  8:02:10 AM\nAnn\n/attachments/1/board.png\n",
    "sms-1.xml": f'<smses><mms date="{NOON}000" address="1" contact_name="Ann">'
    f'<part ct="image/png" data="{base64.b64encode(BOARD).decode()}"/></mms></smses>',
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_attached_picture_takes_the_messages_sender_and_date(name, tmp_path):
    text = EXPORTS[name] if isinstance(EXPORTS[name], str) else json.dumps(EXPORTS[name])
    with zipfile.ZipFile(tmp_path / "z", "w") as archive:
        archive.writestr(f"chat/{name}", text)
        archive.writestr("chat/board.png", BOARD)
        archive.extractall(tmp_path / "unpacked")
    for source in ("z", "unpacked", f"unpacked/chat/{name}"):
        assert read(tmp_path / source).shares == [share(1234, player="Ann")]


def test_a_picture_in_a_mail():
    mail = EmailMessage()
    mail["From"], mail["Date"] = "Ann <a@example.com>", "Mon, 04 Nov 2024 23:00:00 -0800"
    mail.add_attachment(BOARD, maintype="image", subtype="png")
    assert read(mail.as_bytes()).shares == [share(1234, player="Ann")]


def test_an_ambiguous_date_gives_no_day_and_a_bad_picture_costs_nothing(tmp_path):
    (tmp_path / "board.png").write_bytes(BOARD)
    (tmp_path / "cut.png").write_bytes(BOARD[:60])
    (tmp_path / "_chat.txt").write_text("04/11/2024, 08:00 - Ann: cut.png board.png")
    reading = read(tmp_path)
    assert (reading.shares, reading.skipped) == ([share(None, player="Ann")], {"unreadable file": 1})


def test_no_file_outside_the_export_is_opened(tmp_path):
    (tmp_path / "board.png").write_bytes(BOARD)
    (tmp_path / "export").mkdir()
    (tmp_path / "export" / "chat").write_text(f"[08:00] Ann: ../board.png {tmp_path / 'board.png'}")
    assert read(tmp_path / "export" / "chat").shares == []


def test_pictures_alone_and_in_a_folder(run, tmp_path):
    (tmp_path / "1.png").write_bytes(BOARD)
    (tmp_path / "2.png").write_bytes(discord_png(1646, [(1, ROWS)]))
    assert read(BOARD).shares == [share(None)]
    assert [line["day"] for line in json_lines(run("grids", ".", "--json"))] == [None, 1646]


def test_a_game_both_typed_and_pictured_counts_once():
    summary = discord_png(1646, [(1, ROWS), (2, ("bbbbb", "ggggg"))])
    reading = read([summary, f"Ann: {post(1646)}".encode()])
    assert [each.player.split()[0] for each in reading.shares] == ["avatar", "Ann"]
