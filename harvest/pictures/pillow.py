"""Decoding a picture with Pillow."""

import io
import math
from contextlib import suppress

import numpy as np
from PIL import BmpImagePlugin, Image, ImageFile, ImageOps, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from harvest.errors import InputError
from harvest.pictures.pixels import Pixels

_KEPT_PIXELS = 13_000_000  # a phone's usual photo; screenshots have far fewer
_BACKDROP = (21, 21, 21)  # the Discord app's, so that its pictures keep their look if they are transparent


def decoded_by_pillow(content: bytes, name: str, max_pixels: int) -> Pixels:
    """The picture in RGB. Of an animation, it is the first frame."""
    try:
        with _opened(content, name) as picture:
            # A JPEG can be decoded smaller, though a progressive one first needs room for all of it.
            if (factor := _factor(picture)) > 1 and not picture.info.get("progressive"):
                picture.draft(None, (picture.width // factor, picture.height // factor))
            if picture.width * picture.height > max_pixels:
                raise InputError(
                    f"{name} has {picture.width:,} × {picture.height:,} pixels, and at most "
                    f"{max_pixels:,} are read. Crop it or scale it down."
                )
            picture.load()
            small = _reduced(picture)
            with suppress(Exception):  # broken metadata leaves the pixels good
                ImageOps.exif_transpose(small, in_place=True)
            return np.asarray(_opaque(small))
    except InputError:
        raise
    except Exception:  # the decoders raise a dozen kinds
        raise InputError(f"{name} is a damaged picture. Save or download it again.") from None


def _factor(picture: Image.Image) -> int:
    return math.ceil(math.sqrt(picture.width * picture.height / _KEPT_PIXELS))


def _reduced(picture: Image.Image) -> Image.Image:
    """The picture at a usual size. Averaging a palette or transparency would need a second full copy."""
    factor = _factor(picture)
    if factor <= 1 or factor > min(picture.size):
        return picture
    if picture.mode in ("RGB", "L"):
        return picture.reduce(factor)
    return picture.resize((picture.width // factor, picture.height // factor), Image.Resampling.NEAREST)


def _opened(content: bytes, name: str) -> ImageFile.ImageFile:
    """Open the picture, reading only its header. `Image.open` would warn at a size limit of its own."""
    if content.startswith(b"\x89PNG"):
        return PngImagePlugin.PngImageFile(io.BytesIO(content))
    if content.startswith(b"\xff\xd8"):
        return JpegImagePlugin.JpegImageFile(io.BytesIO(content))
    if content.startswith(b"RIFF") and content[8:12] == b"WEBP":
        return WebPImagePlugin.WebPImageFile(io.BytesIO(content))
    if content.startswith(b"BM"):
        return BmpImagePlugin.BmpImageFile(io.BytesIO(content))
    raise InputError(f"{name} is not a PNG, JPEG, WebP or BMP picture.")


def _opaque(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    layer = picture.convert("RGBA")
    flat = Image.new("RGB", picture.size, _BACKDROP)
    flat.paste(layer, mask=layer)
    return flat
