"""The canvas of canvas.py in a browser, which has no Pillow but has fonts for every script."""

import struct
import zlib
from collections.abc import Sequence

from js import OffscreenCanvas

Colour = tuple[int, int, int]
_FAMILY = "Ours"  # site/worker.js loads the bundled font under this name
_RULER = OffscreenCanvas.new(1, 1).getContext("2d")


def _font(size: int, is_bold: bool) -> str:
    return f"{'bold' if is_bold else 'normal'} {size}px {_FAMILY}, system-ui, sans-serif"


def width_of(text: str, size: int, *, is_bold: bool = False) -> float:
    _RULER.font = _font(size, is_bold)
    return float(_RULER.measureText(text).width)


class BrowserCanvas:
    def __init__(self, width: int, height: int, colour: Colour) -> None:
        self._size, self._pen = (width, height), OffscreenCanvas.new(width, height).getContext("2d")
        self.box((0, 0, width, height), 0, colour)

    def box(self, box: tuple[int, int, int, int], radius: int, colour: Colour) -> None:
        self._pen.fillStyle = f"rgb{colour}"
        self._pen.beginPath()
        self._pen.roundRect(*box[:2], box[2] - box[0], box[3] - box[1], radius)
        self._pen.fill()

    def line(self, points: Sequence[tuple[float, float]], width: int, colour: Colour) -> None:
        self._pen.strokeStyle, self._pen.lineWidth, self._pen.lineJoin = f"rgb{colour}", width, "round"
        self._pen.beginPath()
        for point in points:
            self._pen.lineTo(*point)
        self._pen.stroke()

    def write(
        self, place: tuple[float, float], text: str, size: int, colour: Colour, *, is_bold: bool = False
    ) -> None:
        self._pen.fillStyle, self._pen.font = f"rgb{colour}", _font(size, is_bold)
        self._pen.fillText(text, *place)

    def png(self) -> bytes:
        """The browser's own encoder answers only later, and Python cannot wait for it."""
        pixels, line = self._pen.getImageData(0, 0, *self._size).data.to_bytes(), 4 * self._size[0]
        lines = b"".join(b"\0" + pixels[at : at + line] for at in range(0, len(pixels), line))
        parts = (
            b"IHDR" + struct.pack(">2I5B", *self._size, 8, 6, 0, 0, 0),
            b"IDAT" + zlib.compress(lines),
            b"IEND",
        )
        chunks = ((len(part) - 4).to_bytes(4) + part + zlib.crc32(part).to_bytes(4) for part in parts)
        return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)
