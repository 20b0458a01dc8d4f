"""Files that hold shares in a form that is not read: the cause, and the way out."""

import re
from collections.abc import Collection

from harvest.errors import InputError
from harvest.share import WORD_LENGTH

_AS_TABLE, _AS_TEXT = "Save it as CSV UTF-8.", "Save it as plain text in UTF-8, or paste its text."
_AS_PICTURE = "Save it as PNG or JPEG."
_BY_SIGNATURE = {
    rb"(?:\xef\xbb\xbf)?\s*\{\\rtf": f"is rich text (RTF). {_AS_TEXT}",
    rb"%PDF": "is a PDF. Paste its text, or give a screenshot.",
    rb"\xd0\xcf\x11\xe0": "is an older Office file. Save it as CSV UTF-8, or as plain text in UTF-8.",
    rb"(?s)....ftyp(?:hei|mif|avif)": f"is a HEIC or AVIF picture. {_AS_PICTURE}",
    rb"GIF8[79]a|II\*\0|MM\0\*": f"is a GIF or TIFF picture. {_AS_PICTURE}",
}
_BY_MEMBER = {
    "xl/workbook.xml": f"is an Excel workbook (.xlsx). {_AS_TABLE}",
    "word/document.xml": f"is a Word document (.docx). {_AS_TEXT}",
    "META-INF/manifest.xml": "is an OpenDocument file. Save it as CSV UTF-8, or as plain text in UTF-8.",
    "Index/Document.iwa": "is a Numbers or Pages file. Export it as CSV, or as plain text.",
}
_ANY_GREEN = re.compile(f"[🟩🟧]|[+g]{{{WORD_LENGTH}}}", re.IGNORECASE)
_LOST_ROW = rf"[?\ufffd⬛⬜]{{{WORD_LENGTH},{2 * WORD_LENGTH}}}"
_LOST_SQUARES = re.compile(
    rf"(?:/6\*?|rows\W(?s:.{{0,200}}?))\s*+{_LOST_ROW}\s++{_LOST_ROW}|\b1/6\*?\s++{_LOST_ROW}"
)


def check_signature(head: bytes, name: str) -> None:
    for signature, cause in _BY_SIGNATURE.items():
        if re.match(signature, head):
            raise InputError(f"{name} {cause}")


def check_members(members: Collection[str], name: str) -> None:
    for member, cause in _BY_MEMBER.items():
        if member in members:
            raise InputError(f"{name} {cause}")


def check_squares(head: str, name: str) -> None:
    if ("??" in head or "\ufffd" in head) and not _ANY_GREEN.search(head) and _LOST_SQUARES.search(head):
        raise InputError(
            f"{name} was saved in an encoding that turned its squares into '?'. Save it as UTF-8 "
            "from the original (in a spreadsheet, CSV UTF-8)."
        )
