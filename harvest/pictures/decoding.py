"""Bytes to an upright, opaque, 8-bit RGB picture: by Pillow, or on the site by the browser."""

import sys
from typing import TYPE_CHECKING

from harvest.errors import InputError

if TYPE_CHECKING:
    from harvest.pictures.pixels import Pixels

MAX_PIXELS = 52_000_000  # a phone's fine photo has 48 or 50 million; decoding takes about 4 bytes for each
IN_BROWSER = sys.platform == "emscripten"
# What the browser made of some bytes: the width and RGBA, or no pixels if it could not decode them.
BY_THE_BROWSER: dict[bytes, tuple[int, bytes]] = {}


class UndecodedError(BaseException):
    """Python cannot wait for the browser's decoder. So the request is given up, and then made again."""

    def __init__(self, content: bytes) -> None:
        self.content = content


def decoded(content: bytes, name: str) -> "Pixels":
    """Shape: [down, across, colour]. Of an animation, it is the first frame."""
    if not IN_BROWSER:
        from harvest.pictures.pillow import decoded_by_pillow

        return decoded_by_pillow(content, name, MAX_PIXELS)
    import numpy as np

    if content not in BY_THE_BROWSER:
        raise UndecodedError(content)
    if not BY_THE_BROWSER[content][1]:
        raise InputError(f"{name} is a damaged picture. Save or download it again.")
    width, pixels = BY_THE_BROWSER.pop(content)
    return np.frombuffer(pixels, np.uint8).reshape(-1, width, 4)[..., :3]
