import base64
import json
from email.message import EmailMessage
from pathlib import Path

import pytest
from helpers import json_lines, post, refusal, share, zipped

from harvest.errors import InputError
from harvest.files.formats import FORMATS
from harvest.files.inputs import read

FORMS = [
    json.loads(line) for line in (Path(__file__).parent / "export-forms.jsonl").read_bytes().splitlines()
]
BY_FORM = {form["form"]: form["text"] for form in FORMS}
A, B = post(1234), post(1234, "bbbbb gybbb ggggg")
ANN, BEN = share(1234, player="Ann"), share(1234, "bbbbb gybbb ggggg", player="Ben")


def shares_of(form):
    return [
        share(each["day"], " ".join(each["rows"]), each["hard"], each["player"]) for each in form["shares"]
    ]


@pytest.mark.parametrize(
    "page",
    [
        "<html><head><title>Wordle 600 1/6</title><p>{}",
        "<html><table>" + "<tr><td>a<td><b>b" * 300 + "<tr><td><p>{}",
        "<html><ul>" + "<li><p>a" * 300 + "<li>{}",
        "<html><![if x]><![ y ]><p>{}<p>&amp",
        "<html><p>{}<!-- " + B,
        "<html><!--" + "<p>" * 400_000 + "--><p>{}",
        "<html><img src='" + "a/" * 600_000 + "'><p>{}",
        *("<html><p>{}<p>" + unfinished * 100_000 for unfinished in ("<a", "<a ", "<!--", "</", "<?", "<![")),
    ],
    ids=range(13),
)
def test_pages_are_read_as_a_browser_shows_them(page):
    assert read(page.format(A.replace("\n", "<br>"))).shares == [share(1234)]


@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        ("<html><a" + " b" * 2_000_000, "damaged"),
        ("<html>" + "<div>" * 300, "nested"),
        ("<smses><sms body='a'", "damaged"),
        ("<smses><sms body='&a;'/></smses>", "damaged"),
        ("<!DOCTYPE smses [<!ENTITY a 'b'>]><smses><sms body='&a;'/></smses>", "entities"),
    ],
    ids=range(5),
)
def test_odd_markup_is_refused(markup, cause):
    with pytest.raises(InputError, match=cause):
        read(markup)


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form["form"])
def test_export_forms_however_they_are_saved(form, tmp_path):
    text = form["text"]
    (tmp_path / "inbox" / "chat").mkdir(parents=True)
    (tmp_path / "inbox" / "chat" / form["name"]).write_text(text, "utf-16", newline="\r\n")
    for source in (
        text,
        text.replace("\n", "  \n").encode(),
        zipped(f"a/b/{form['name']}", text),
        tmp_path / "inbox",
    ):
        assert read(source).shares == shares_of(form)


@pytest.mark.parametrize(
    "start",
    [
        *("{}, [11/4/24 7:10 AM]\n", "{}, [4 Nov 2024 at 07:10:05]:\n", "[04.11.2024 07:10] {}: "),
        *(
            "{} — 11/04/2024 7:10 AM\n",
            "{} — heute um 07:10 Uhr\n",
            "{} — 07:10\n",
            "{}\n — \nYesterday at 7:10 AM\n",
        ),
        *("{}\nRole icon, Mod — Today at 7:10 AM\n", "[7:10 AM]{}: ", "{} — 11/04/2024\n"),
        *("{}\n  7:10 AM\n", "{}  07:10\n", "{}  [7:10 AM]\n", "{}\n:coffee:  Today at 7:10 AM\n"),
        *("8:02 AM\t{}\t", "午前8:02\t{}\t", "2024.11.04 Monday\n08:02 {} "),
        *("Nov 04, 2024 10:02:10 PM\n{}\n", "{}:\n\t", "Avatar\n{}\n", "{}:\n"),
        *("Mon, Nov 4, 2024, 8:00:00 AM - {}: ", "[07:10] <{}> "),
    ],
)
def test_layouts_and_locales_of_messages(start):
    messages = [("Ann", A), ("Ann", "see you at 8:15"), ("Ben", B)]
    assert read("".join(f"{start.format(name)}{text}\n" for name, text in messages)).shares == [ANN, BEN]


@pytest.mark.parametrize("grey", "bxXw.-_")
def test_each_way_to_type_grey(grey):
    games = ["ygygy bgbgg ggggg", "bbbbb bybbg ggggg"]
    typed = [game.replace("b", grey) for game in games]
    for text in ("\n".join(typed), "\n\n".join(typed).replace(" ", "\n") + "."):
        assert read(text).shares == [share(None, game) for game in games]


@pytest.mark.parametrize(
    "text",
    [
        "🟩" * 10,
        "🟩" * 9 + "⬜",
        "🟨" * 5 + "🟩" * 5,
        "🟩" * 5,
        "nynnn yggnn ggggg",
        "xxxxx.....",
        "Wordle 600\n" + "🟩" * 10,
    ],
)
def test_no_game_is_invented(text):
    assert read(f"Total: 97\n{text}\n").shares == []


@pytest.mark.parametrize(
    "title", ["Scoredle 1,234", "[Scoredle](https://scoredle.com) 1234", "**Scoredle** 1234"]
)
def test_scoredle_with_a_day(title):
    assert read(f"{title} 2/6\n\n14,855\n⬛🟨⬛⬛🟩 >!CRANE!< (12)\n🟩🟩🟩🟩🟩 >!SHIRE!<").shares == [
        share(1234)
    ]


@pytest.mark.parametrize(
    "reaction",
    [
        "Loved “{}”",
        'Liked "{}"',
        "Reacted 😂 to “Phew\n{}\nclose”",
        "A aimé « {} »",
        "„{}“ gefällt",
        "👍 to “{}”",
    ],
)
def test_a_reaction_is_no_game(reaction):
    reading = read(f"[08:00] Ann: {A}\n[08:01] Cat: {reaction.format(A)}\n")
    assert (reading.shares, reading.skipped) == ([ANN], {"repeat": 1})


def test_a_share_in_quotation_marks_is_one():
    assert read(f"“{A}”").shares == [share(1234)]


def test_plain_shares_under_a_remark():
    text = f"[08:00] Ann: {A}\n[08:01] Ann: who else?\n\n{B}\n"
    assert read(text).shares == [ANN, BEN._replace(player=None)]


@pytest.mark.parametrize(
    "text",
    [
        f"Ann: {A}\nAnn: {A}\nBen: {B}\nBen: wow\n> " + A.replace("\n", "\n> "),
        f'author,text\nAnn,"{A}"\nBen,"{B}"\nCat,"> ' + A.replace("\n", "\n> ") + '"',
        BY_FORM["tapback-quote"],
    ],
    ids=["chat", "table", "tapback"],
)
def test_the_archive_keeps_no_copies(run, text):
    assert len(read(text).shares) == 2
    assert "Added 2 new shares" in run("archive", "import", "-", stdin=text).stdout


def test_telegrams_joined_and_forwarded_messages():
    def message(inner):
        return f'<div class="message default"><div class="body">{inner}</div></div>'

    def said(text, name=None):
        return (
            f'<div class="from_name">{name}</div>' * bool(name)
            + f'<div class="text">{text.replace(chr(10), "<br>")}</div>'
        )

    forward = f'<div class="from_name">Cat</div><div class="forwarded body">{said(A, "Ann")}</div>'
    page = "<html><body>" + "".join(map(message, [said("hi", "Ann"), said(A), forward, said(B, "Ben")]))
    assert read(page).shares == [ANN, BEN]


def test_any_page_gives_its_shares_and_not_its_scripts():
    lines = "".join(f"<p><span>{line}</span></p>" for line in A.split("\n"))
    assert read(f"<!doctype html><script>`{B}`</script><body>{lines}").shares == [share(1234)]


def test_group_texts_in_an_sms_backup():
    def mms(text, box, sender):
        escaped = text.replace("\n", "&#10;").replace("🟩", "&#55357;&#57321;")
        return (
            f'<mms msg_box="{box}" address="+12025550100~+12025550101" contact_name="Ann, Ben"><parts>'
            f'<part ct="text/plain" text="{escaped}&#1;"/></parts>'
            f'<addrs><addr address="{sender}" type="137"/></addrs></mms>'
        )

    many = mms(B, 1, "2025550101") * 3000  # chunks end within the references
    assert read(f"<smses>{many}{mms(A, 2, 'x')}</smses>").shares == [BEN, ANN._replace(player="Me")]


def test_xml_entities_are_refused(tmp_path):
    (tmp_path / "other").write_text(A, encoding="utf-8")
    for entity in (f'SYSTEM "{(tmp_path / "other").as_uri()}"', '"text"'):
        with pytest.raises(InputError, match="entities"):
            read(f'<!DOCTYPE smses [<!ENTITY e {entity}>]><smses><sms body="&e;"/></smses>')


def mail(sender, text, encoding):
    made = EmailMessage()
    made["From"], made["Subject"], made["Date"] = sender, "Today", "Mon, 04 Nov 2024 08:00:00 +0000"
    made.set_content(text, cte=encoding)
    made.add_alternative(f"<div>{text.replace(chr(10), '<br>')}</div>", subtype="html", cte=encoding)
    return made.as_bytes()


@pytest.mark.parametrize("encoding", ["8bit", "base64", "quoted-printable"])
def test_mail(encoding):
    first = mail("Zoë <a@example.com>", A, encoding)
    reply = mail("Ben <b@example.com>", f"{B}\n\nZoë wrote:\n> " + A.replace("\n", "\n> "), encoding)
    forward = mail("c@example.com", f"Look\n\n---------- Forwarded message ---------\n{A}", encoding)
    box = b"".join(b"From x Mon Nov  4 08:00:00 2024\n" + each + b"\n" for each in (first, reply, forward))
    assert read(first).shares == [ANN._replace(player="Zoë")]
    assert read(box).shares == [ANN._replace(player="Zoë"), BEN]


def test_mail_of_html_alone():
    page = base64.b64encode(f"<p>{B}</p><blockquote>{A}</blockquote>".replace("\n", "<br>").encode()).decode()
    text = f"From: Ben <b@example.com>\nContent-Type: text/html\nContent-Transfer-Encoding: base64\n\n{page}"
    assert read(text).shares == [BEN, ANN._replace(player=None)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped("xl/workbook.xml", ""), r"Excel.*CSV UTF-8"),
        (zipped("word/document.xml", ""), r"Word.*plain text"),
        (rb"{\rtf1\ansi Wordle}", r"RTF.*plain text"),
        (f'name,text\nAnn,"{A}"'.encode("ascii", "replace"), r"'\?'.*UTF-8"),
        (b"day,rows\n600,?????? ??????????", r"'\?'.*UTF-8"),
        (b"\0\0\0\x18ftypheic", "PNG or JPEG"),
    ],
    ids=range(6),
)
def test_what_is_not_read_gets_a_way_out(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_a_named_format_overrides_recognition(run):
    text = f"Ann: {A}\n{B}\n{post(1233)}"
    for flags, player in [((), None), (("--format", "named"), "Ann")]:
        assert json_lines(run("grids", "--json", *flags, stdin=text))[0]["player"] == player
    assert "whatsapp" in refusal(run("grids", "--format", "fax", stdin=text))


@pytest.mark.parametrize("name", [each.name for each in FORMATS])
def test_the_wrong_format_invents_nothing(name):
    for form in FORMS:
        try:
            found = read(form["text"], format=name).shares
        except InputError:
            continue
        assert {each.rows for each in found} <= {each.rows for each in shares_of(form)}, form["form"]


def test_one_bad_file_among_several(run, tmp_path):
    (tmp_path / "good").write_text(A, encoding="utf-8")
    (tmp_path / "bad").write_bytes(bytes(range(256)))
    for command in ("grids", "guess"):
        result = run(command, "bad", "good", "gone", "--json")
        assert len(json_lines(result)) == 1
        assert "bad is a binary file" in result.stderr and "gone: no such file" in result.stderr
    assert "binary" in refusal(run("grids", "bad", "gone"))


C = post(1234, "ybbbb ggggg")
BARRED = "".join(f"| {line}\n" for line in B.split("\n"))


@pytest.mark.parametrize(
    "text",
    [
        f"2024년 11월 4일 오전 7:02\n2024년 11월 4일 오전 7:02, Ann : {A}\n"
        f"2024년 11월 4일 오후 1:02, Ben : {B}",
        f"2024. 11. 4. 오전 7:02, Ann : {A}\n2024. 11. 4. 19:02, Ben : {B}",
        f"November 4, 2024 at 7:02 AM, Ann : {A}\nNovember 4, 2024 at 7:12 AM, Ben : {B}",
        f"[Ann] [7:02 AM] {A}\n[Ben] [19:41] {B}",
        f"[07:02] **Ann:** {A}\n\n[07:10] **Ben:**\n> _Ann: {A}_\n{B}\n\n"
        f"[07:12] **Cy:** [Weitergeleitet] {B}",
        f"From: Ann (+1)\nType: incoming\n\n{A}\n\nFrom: Ben\nType: incoming\nEdited: 2 versions\n\n"
        f"| Version: 2\n|\n{BARRED}|\n| Version: 1\n|\n{C}\n",
        json.dumps(
            [
                {"from": {"user": {"displayName": name}}, "body": {"contentType": "html", "content": text}}
                | {"deletedDateTime": "2024" * (name == "Cy")}
                for name, text in [("Ann", A), ("Ben", f"<blockquote>{A}</blockquote><p>{B}</p>"), ("Cy", C)]
            ]
        ),
    ],
    ids=["kakao android", "kakao ios", "kakao english", "kakao computer", "markdown", "sigtop", "teams"],
)
def test_other_locales_replies_edits_and_forwards(text):
    assert read(text).shares == [ANN, BEN]


@pytest.mark.parametrize(
    "names",
    [
        ("Green square", "Yellow square", "Black large square"),
        ("Large orange square ", "Large blue square ", "White large square "),
        ("Cuadrado verde", "Cuadrado amarillo", "Cuadrado grande negro"),
        ("Carré vert", "Carré jaune", "Grand carré blanc"),
        ("Grünes Quadrat", "Gelbes Quadrat", "Großes schwarzes Quadrat"),
        ("<:agreen:123456789012345678>", ":ayellow:", ":zgray:"),
    ],
)
def test_squares_by_name(names):
    text = B.translate(dict(zip(map(ord, "🟩🟨⬛"), names, strict=True)))
    assert read(f"{text}\nGreen square is my favourite").shares == [BEN._replace(player=None)]


@pytest.mark.parametrize(
    "title", ["Wordle １２３４ ２/６", "Wordle １，２３４　２／６", "Ｗｏｒｄｌｅ １２３４ 2/6"]
)
def test_full_width_digits(title):
    assert read(f"Ann ２: {A.replace('Wordle 1,234 2/6', title)}").shares == [ANN._replace(player="Ann ２")]


def test_a_quordle_gives_no_game_wherever_it_is_cut():
    boards = "⬜🟨⬜⬜⬜ ⬜⬜🟩⬜⬜\n⬜🟩🟨⬜⬜ 🟩🟩🟩🟩🟩\n🟩🟩🟩🟩🟩 ⬛⬛⬛⬛⬛\n\n"
    boards += "🟨⬜⬜⬜⬜ ⬜🟩⬜⬜⬜\n🟩🟩🟩🟩🟩 🟩🟩🟩🟩🟩"
    text = f"Daily Quordle 123\n3️⃣2️⃣\n4️⃣4️⃣\nm-w.com/games/quordle/\n{boards}"
    for end in range(20, len(text) + 1):
        assert not read(text[:end]).shares and not read(text[18:end] + ".").shares


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("2024-11-04,bybbg ggggg", None),
        ("2024-11-04 00:00:00,bybbg ggggg", None),
        ("2024/11/04,bybbg ggggg", None),
        ("1234,bybbg,ggggg", None),
        ("1234,забыла", "unreadable line"),
        ("4/11/24,bybbg ggggg", "unreadable day"),
        ("1234,bybb ggggg", "not five wide"),
        ("1234,bbbbb bybbgg ggggg", "not five wide"),
        ("1234,byzbg ggggg", "unreadable line"),
    ],
)
def test_a_tables_dates_and_slips(line, reason):
    reading = read(f"day,rows\n{line}\n")
    assert (reading.shares, dict(reading.skipped)) == (([], {reason: 1}) if reason else ([share(1234)], {}))


def test_a_share_under_a_field_that_we_do_not_know():
    reading = read(json.dumps([{"when": "today", "said": f"Look!\n{A}"}]))
    assert reading.shares == [share(1234)] and not reading.skipped
