"""The canvas of canvas.py in a browser, which has no Pillow but has fonts for every script."""

import struct
import zlib
from collections.abc import Sequence

from js import OffscreenCanvas

from reverse_wordle.people.pictures import Box, Colour, Point

_FAMILY = "Ours"  # site/worker.js loads the bundled font under this name
_RULER = OffscreenCanvas.new(1, 1).getContext("2d")


def _font(size: int, is_bold: bool) -> str:
    return f"{'bold' if is_bold else 'normal'} {size}px {_FAMILY}, system-ui, sans-serif"


def width_of(text: str, size: int, *, is_bold: bool = False) -> float:
    _RULER.font = _font(size, is_bold)
    return float(_RULER.measureText(text).width)


class Canvas:
    def __init__(self, width: int, height: int, colour: Colour) -> None:
        self._size = width, height
        self._pen = OffscreenCanvas.new(width, height).getContext("2d")
        self.box((0, 0, width, height), 0, colour)

    def box(self, box: Box, radius: int, colour: Colour) -> None:
        self._pen.fillStyle = f"rgb{colour}"
        self._pen.beginPath()
        self._pen.roundRect(*box[:2], box[2] - box[0], box[3] - box[1], radius)
        self._pen.fill()

    def line(self, points: Sequence[Point], width: int, colour: Colour) -> None:
        self._pen.strokeStyle = f"rgb{colour}"
        self._pen.lineWidth = width
        self._pen.lineJoin = "round"
        self._pen.beginPath()
        for point in points:
            self._pen.lineTo(*point)
        self._pen.stroke()

    def write(self, place: Point, text: str, size: int, colour: Colour, *, is_bold: bool = False) -> None:
        self._pen.fillStyle = f"rgb{colour}"
        self._pen.font = _font(size, is_bold)
        self._pen.fillText(text, *place)

    def png(self) -> bytes:
        """The browser's own encoder answers only later, and Python cannot wait for it."""
        pixels = self._pen.getImageData(0, 0, *self._size).data.to_bytes()
        line = 4 * self._size[0]
        lines = b"".join(b"\0" + pixels[at : at + line] for at in range(0, len(pixels), line))
        header = struct.pack(">2I5B", *self._size, 8, 6, 0, 0, 0)  # 8 bits each of red, green, blue and alpha
        parts = b"IHDR" + header, b"IDAT" + zlib.compress(lines), b"IEND"
        chunks = ((len(part) - 4).to_bytes(4) + part + zlib.crc32(part).to_bytes(4) for part in parts)
        return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)
