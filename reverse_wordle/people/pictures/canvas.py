"""Drawing boxes, lines and text. A letter that our font lacks is taken from one of the machine's."""

import io
import os
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from unicodedata import category

from PIL import Image, ImageDraw, ImageFont

from reverse_wordle.people.pictures import Box, Colour, Point
from reverse_wordle.system import progress
from reverse_wordle.system.paths import bundled

Font = ImageFont.FreeTypeFont
_FOLDERS = [
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", f"{os.environ.get('WINDIR', 'C:/Windows')}/Fonts"),
]
_BITMAP_SIZES = (109, 160)  # Google's and Apple's colour emoji come in these alone
_NO_LETTER = "\U0010ffff"


def _own_file(is_bold: bool) -> Path:
    return bundled(f"fonts/Inter-{'Bold' if is_bold else 'Regular'}.otf")


@cache
def _files() -> list[Path]:
    """The machine's, for emoji and other scripts. Those for emoji come first, and then the plain ones."""
    found = sorted(path for folder in _FOLDERS for path in Path(folder).expanduser().rglob("*.[to]t[fc]"))
    return sorted(
        found, key=lambda path: [word not in path.stem.lower() for word in ("emoji", "sans", "regular")]
    )


def _candidates(is_bold: bool) -> Iterator[Path]:
    """The machine is searched only for a letter that our font lacks."""
    yield _own_file(is_bold)
    yield from _files()


@cache
def _font(path: Path, size: int) -> Font | None:
    for attempt in (size, *_BITMAP_SIZES):
        try:
            return ImageFont.truetype(path, attempt)
        except OSError:
            continue
    return None


def _shape(font: Font, letter: str) -> tuple[object, ...]:
    mask = font.getmask(letter, "RGBA" if font.size in _BITMAP_SIZES else "L")
    return mask.size, mask.histogram()


@cache
def _file_with(letter: str, is_bold: bool) -> Path:
    """A font lacks a letter if it draws it as it draws one that does not exist."""
    for path in _candidates(is_bold):
        is_unwanted = "emoji" in path.stem.lower() and category(letter) not in ("So", "Sk")
        if not is_unwanted and (font := _font(path, 24)) and _shape(font, letter) != _shape(font, _NO_LETTER):
            return path
    progress.announce(f"No font on this machine has the letter {letter}, so the picture shows a box for it.")
    return _own_file(is_bold)


def _runs(text: str, size: int, is_bold: bool) -> list[tuple[str, Font]]:
    """Stretches of one font. Spaces, joiners and accents stay with the letter before them."""
    files: list[Path] = []
    for letter in text:
        is_attached = category(letter)[0] == "M" or category(letter) == "Cf"
        is_gap = letter == " " and bool(files) and "emoji" not in str(files[-1]).lower()
        stays = bool(files) and (is_attached or is_gap)
        files.append(files[-1] if stays else _file_with(letter.strip() or "a", is_bold))
    runs = groupby(zip(text, files, strict=True), key=lambda pair: pair[1])
    return [("".join(letter for letter, _ in run), font) for path, run in runs if (font := _font(path, size))]


def width_of(text: str, size: int, *, is_bold: bool = False) -> float:
    return sum(font.getlength(run) * size / font.size for run, font in _runs(text, size, is_bold))


class Canvas:
    def __init__(self, width: int, height: int, colour: Colour) -> None:
        self._image = Image.new("RGB", (width, height), colour)

    def box(self, box: Box, radius: int, colour: Colour) -> None:
        ImageDraw.Draw(self._image).rounded_rectangle(box, radius, colour)

    def line(self, points: Sequence[Point], width: int, colour: Colour) -> None:
        """Pillow's lines have rough edges, so it is drawn larger and scaled down."""
        left, top = (int(min(each)) - width for each in zip(*points, strict=True))
        right, bottom = (int(max(each)) + width for each in zip(*points, strict=True))
        mask = Image.new("L", (3 * (right - left), 3 * (bottom - top)))
        larger = [(3 * (x - left), 3 * (y - top)) for x, y in points]
        ImageDraw.Draw(mask).line(larger, 255, 3 * width, "curve")
        self._image.paste(colour, (left, top), mask.reduce(3))

    def write(self, place: Point, text: str, size: int, colour: Colour, *, is_bold: bool = False) -> None:
        """Draw text from the left end of its baseline."""
        x, y = place
        for run, font in _runs(text, size, is_bold):
            scale = size / font.size  # a font of colour emoji cannot be had in our size
            length = font.getlength(run)
            margin = int(font.size)
            layer = Image.new("RGBA", (int(length) + 2 * margin, 3 * margin), (*colour, 0))
            draw = ImageDraw.Draw(layer)
            # Our sentences run from left to right, even one that starts with an Arabic or Hebrew name.
            # Only the Raqm engine takes a direction.
            direction = "ltr" if font.layout_engine == ImageFont.Layout.RAQM else None
            draw.text((margin, 2 * margin), run, colour, font, "ls", direction=direction, embedded_color=True)
            layer = layer.resize((round(layer.width * scale), 3 * size), Image.Resampling.LANCZOS)
            self._image.paste(layer, (round(x) - size, round(y) - 2 * size), layer)
            x += length * scale

    def png(self) -> bytes:
        content = io.BytesIO()
        self._image.save(content, "PNG")
        return content.getvalue()
