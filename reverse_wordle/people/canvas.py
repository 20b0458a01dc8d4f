"""Drawing boxes, and text in any script, with whichever of the machine's fonts has each letter."""

import io
import os
from functools import cache
from itertools import groupby
from pathlib import Path
from unicodedata import category

from PIL import Image, ImageDraw, ImageFont

from reverse_wordle.system import progress

Font = ImageFont.FreeTypeFont
Colour = tuple[int, int, int]
_FOLDERS = [
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", f"{os.environ.get('WINDIR', 'C:/Windows')}/Fonts"),
]
_REGULAR = ("inter-regular", "segoeui", "arial", "notosans-regular", "dejavusans", "liberationsans-regular")
_BOLD = ("inter-bold", "segoeuib", "arial bold", "notosans-bold", "dejavusans-bold", "liberationsans-bold")
_BITMAP_SIZES = (109, 160)  # Google's and Apple's colour emoji come in these alone
_NO_LETTER = "\U0010ffff"


@cache
def _files(is_bold: bool) -> list[Path | None]:
    """The usual text faces come first, then Pillow's own, and then those for emoji and other scripts."""
    found = sorted(path for folder in _FOLDERS for path in Path(folder).expanduser().rglob("*.[to]t[fc]"))
    usual = [
        path for name in (_BOLD if is_bold else ()) + _REGULAR for path in found if path.stem.lower() == name
    ]
    rest = sorted(
        found, key=lambda path: ("sans" not in path.stem.lower(), "regular" not in path.stem.lower())
    )
    return [*(path for path in found if "emoji" in path.stem.lower()), *usual, None, *rest]


@cache
def _font(path: Path | None, size: int) -> Font | None:
    for attempt in (size, *_BITMAP_SIZES):
        try:
            return ImageFont.truetype(path, attempt) if path else ImageFont.load_default(attempt)  # type: ignore[return-value]
        except OSError:
            continue
    return None


def _shape(font: Font, letter: str) -> tuple[object, ...]:
    mask = font.getmask(letter, "RGBA" if font.size in _BITMAP_SIZES else "L")
    return mask.size, mask.histogram()


@cache
def _file_with(letter: str, is_bold: bool) -> Path | None:
    """A font lacks a letter if it draws it as it draws one that does not exist."""
    for path in _files(is_bold):
        is_unwanted = path and "emoji" in path.stem.lower() and category(letter) not in ("So", "Sk")
        if not is_unwanted and (font := _font(path, 24)) and _shape(font, letter) != _shape(font, _NO_LETTER):
            return path
    progress.announce(f"No font on this machine has the letter {letter}, so the picture shows a box for it.")
    return None


def _runs(text: str, size: int, is_bold: bool) -> list[tuple[str, Font]]:
    """Stretches of one font. Spaces, joiners and accents stay with the letter before them."""
    files: list[Path | None] = []
    for letter in text:
        is_attached = category(letter)[0] == "M" or category(letter) == "Cf"
        is_gap = letter == " " and bool(files) and "emoji" not in str(files[-1]).lower()
        files.append(
            files[-1] if files and (is_attached or is_gap) else _file_with(letter.strip() or "a", is_bold)
        )
    runs = groupby(zip(text, files, strict=True), key=lambda pair: pair[1])
    return [("".join(letter for letter, _ in run), font) for path, run in runs if (font := _font(path, size))]


def width_of(text: str, size: int, *, is_bold: bool = False) -> float:
    return sum(font.getlength(run) * size / font.size for run, font in _runs(text, size, is_bold))


class Canvas:
    def __init__(self, width: int, height: int, colour: Colour) -> None:
        self._image = Image.new("RGB", (width, height), colour)

    def box(self, box: tuple[int, int, int, int], radius: int, colour: Colour) -> None:
        ImageDraw.Draw(self._image).rounded_rectangle(box, radius, colour)

    def write(
        self, place: tuple[float, float], text: str, size: int, colour: Colour, *, is_bold: bool = False
    ) -> None:
        """Draw text from the left end of its baseline."""
        x, y = place
        for run, font in _runs(text, size, is_bold):
            scale, length, margin = size / font.size, font.getlength(run), int(font.size)
            layer = Image.new("RGBA", (int(length) + 2 * margin, 3 * margin), (*colour, 0))
            draw = ImageDraw.Draw(layer)
            # Our sentences run from left to right, even one that starts with an Arabic or Hebrew name.
            # Only the Raqm engine takes a direction, and Pillow's own font never uses that engine.
            direction = "ltr" if font.layout_engine == ImageFont.Layout.RAQM else None
            draw.text((margin, 2 * margin), run, colour, font, "ls", direction=direction, embedded_color=True)
            layer = layer.resize((round(layer.width * scale), 3 * size), Image.Resampling.LANCZOS)
            self._image.paste(layer, (round(x) - size, round(y) - 2 * size), layer)
            x += length * scale

    def png(self) -> bytes:
        self._image.save(content := io.BytesIO(), "PNG")
        return content.getvalue()
