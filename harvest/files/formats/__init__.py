"""Every format of text that is read. To add one, write a module and list its `Format` here."""

from harvest.errors import InputError, excerpt
from harvest.files.content import Format
from harvest.files.formats import (
    apple,
    discord,
    element,
    google_chat,
    google_voice,
    groupme,
    kakao,
    line,
    mail,
    messenger,
    named,
    sheet,
    signal,
    slack,
    sms,
    tabular,
    teams,
    telegram,
    text,
    whatsapp,
    x,
)

# The first that recognises a file reads it.
FORMATS = [
    *(signal.JSON_LINES, tabular.JSON_LINES),
    *(telegram.JSON, discord.JSON, messenger.JSON, google_chat.JSON, element.JSON, slack.JSON, x.ARCHIVE),
    *(teams.JSON, tabular.JSON),
    *(sms.XML, telegram.HTML, discord.HTML, messenger.HTML, google_voice.HTML, apple.HTML, text.HTML),
    *(signal.TEXT, mail.MAIL),
    *(discord.CSV, apple.CSV, tabular.TABLE),
    *(kakao.COMPUTER, kakao.PHONE, whatsapp.MARKDOWN),
    *(line.TEXT, apple.TEXT, telegram.COPY, discord.COPY, discord.TEXT, whatsapp.TEXT),
    *(element.TEXT, slack.COPY, groupme.COPY, apple.COPY, sheet.SHEET, named.TEXT),
    text.TEXT,
]


def format_named(name: object) -> Format:
    by_name = {each.name: each for each in FORMATS}
    if (found := by_name.get(str(name).strip().lower())) is None:
        raise InputError(f"Unknown format {excerpt(str(name))}. Choose from: {', '.join(sorted(by_name))}.")
    return found
