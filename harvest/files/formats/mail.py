"""One mail (.eml) or a mailbox (.mbox)."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from harvest.files.formats.base import Content, Format
from harvest.files.limits import MAX_DOCUMENT, nested_too_deeply, past_limit
from harvest.files.markup import page_text
from harvest.parse.headers import scored_headers
from harvest.share import Post

if TYPE_CHECKING:
    from email.message import Message

_SEPARATOR = re.compile(r"From \S+ +\w{3} \w{3} +\d")
_HEADERS = re.compile(r"(?:From \S[^\n]*\n)?(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*+){2,}+(?:\n|\Z)")
_QUOTATION = "\n-- Original Message --\n"
# Below such a line, mail programs put what somebody else wrote, without marking each line.
_PASSED_ON = re.compile(
    r"^(?:-{2,} ?\w[\w ]{5,40}-{2,}|_{20,}|Begin forwarded message:|\*?(?:From|Von|De) ?:\*? .*@.*)$", re.M
)


def _is_mail(content: Content) -> bool:
    headers = _HEADERS.match(content.head.lstrip())
    names = {name.lower() for name in re.findall(r"^([\w-]+):", headers[0] if headers else "", re.MULTILINE)}
    return "from" in names and bool(names & {"date", "subject", "to", "mime-version", "content-type"})


def _mails(lines: Iterable[str], name: str) -> Iterator[bytes]:
    mail = bytearray()
    for line in lines:
        if _SEPARATOR.match(line):
            yield bytes(mail)
            mail.clear()
        elif mail or line.strip():
            mail += line.encode(errors="replace")
            if len(mail) > MAX_DOCUMENT:
                raise past_limit(name, MAX_DOCUMENT, "characters in one mail")
    yield bytes(mail)


def _posts(content: Content) -> Iterator[Post]:
    from email import message_from_string

    for mail in filter(None, _mails(content.lines(), content.name)):
        try:
            yield from _mail_posts(message_from_string(mail.decode()), content)
        except RecursionError:
            raise nested_too_deeply(content.name) from None


def _mail_posts(mail: "Message", content: Content) -> Iterator[Post]:
    from email.utils import parseaddr, parsedate_to_datetime

    shown_name, address = parseaddr(str(mail.get("from", "")))
    parts = list(_own_parts(mail))
    plain = [_text(part) for part in parts if part.get_content_type() == "text/plain"]
    pages = [_text(part) for part in parts if part.get_content_type() == "text/html"]
    page_texts = ("".join(page_text([page], content.name, _QUOTATION)) for page in pages if page.strip())
    text = "\n".join(plain).strip() or "".join(page_texts)
    subject = _decoded(str(mail.get("subject", "")))
    subject_is_header = any(each.start() == 0 for each in scored_headers(subject, content.game))
    if subject_is_header and not scored_headers(text, content.game):
        text = f"{subject}\n{text}"
    post = Post(text, id=str(mail.get("message-id", "")).strip() or None)
    with suppress(ValueError, OverflowError):
        time = parsedate_to_datetime(str(mail.get("date")))
        post = post._replace(time=time if time.tzinfo else None, sent_on=time)
    passed_on = _PASSED_ON.search(text)
    cut = passed_on.start() if passed_on else len(text)
    files = (part.get_payload(decode=True) for part in parts if part.get_content_maintype() == "image")
    yield post._replace(
        text=text[:cut],
        player=content.senders.name("mail", address.lower(), _decoded(shown_name)),
        pictures=tuple(file for file in files if isinstance(file, bytes)),
    )
    yield post._replace(text=text[cut:])


def _own_parts(part: "Message") -> Iterator["Message"]:
    """The mail's parts, without those of an attached mail."""
    if not part.is_multipart():
        yield part
    elif part.get_content_maintype() == "multipart":
        for inner in part.get_payload():
            if not isinstance(inner, str):
                yield from _own_parts(inner)


def _text(part: "Message") -> str:
    if str(part.get("content-transfer-encoding", "")).strip().lower() not in ("base64", "quoted-printable"):
        return str(part.get_payload())  # decoded with the file
    content = part.get_payload(decode=True)
    # Squares need UTF-8, whatever the header says.
    return content.decode(errors="replace").replace("\r\n", "\n") if isinstance(content, bytes) else ""


def _decoded(header: str) -> str:
    from email.errors import HeaderParseError
    from email.header import decode_header, make_header

    try:
        return str(make_header(decode_header(header)))
    except (HeaderParseError, LookupError, ValueError):
        return header


MAIL = Format("mail", _is_mail, _posts)
