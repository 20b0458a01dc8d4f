"""Decoding a picture with Pillow."""

import io
from contextlib import suppress

import numpy as np
from PIL import Image, ImageFile, ImageOps, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from harvest.errors import InputError
from harvest.pictures.colours import Pixels

_BACKDROP = (21, 21, 21)  # the Discord app's, so that its pictures keep their look if they are transparent


def decoded_by_pillow(content: bytes, name: str, max_pixels: int) -> Pixels:
    """The picture in RGB. Of an animation, it is the first frame."""
    try:
        with _opened(content, name) as picture:
            if picture.width * picture.height > max_pixels:
                raise InputError(
                    f"{name} has {picture.width:,} × {picture.height:,} pixels, and at most "
                    f"{max_pixels:,} are read. Crop it or scale it down."
                )
            picture.load()
            with suppress(Exception):  # broken metadata leaves the pixels good
                ImageOps.exif_transpose(picture, in_place=True)
            return np.asarray(_opaque(picture))
    except InputError:
        raise
    except Exception:  # the decoders raise a dozen kinds
        raise InputError(f"{name} is a damaged picture. Save or download it again.") from None


def _opened(content: bytes, name: str) -> ImageFile.ImageFile:
    """Open the picture, reading only its header. `Image.open` would warn at a size limit of its own."""
    if content.startswith(b"\x89PNG"):
        return PngImagePlugin.PngImageFile(io.BytesIO(content))
    if content.startswith(b"\xff\xd8"):
        return JpegImagePlugin.JpegImageFile(io.BytesIO(content))
    if content.startswith(b"RIFF") and content[8:12] == b"WEBP":
        return WebPImagePlugin.WebPImageFile(io.BytesIO(content))
    raise InputError(f"{name} is not a PNG, JPEG or WebP picture.")


def _opaque(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    layer, flat = picture.convert("RGBA"), Image.new("RGB", picture.size, _BACKDROP)
    flat.paste(layer, mask=layer)
    return flat
