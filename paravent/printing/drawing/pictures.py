"""Portraits and the pictures of a text, made fit for paper."""

from collections.abc import Callable
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader

from paravent.rules.core.words.errors import Refused

PictureSource = Callable[[str], bytes | None]
MOST_PIXELS = 2400
"""Along a page, a little over 200 to the inch."""
PORTRAIT_PIXELS = 360


class Pictures:
    def __init__(self, source: PictureSource) -> None:
        self._source = source
        self._known: dict[str, tuple[bytes, int, int] | None] = {"": None}

    def size(self, digest: str) -> tuple[int, int] | None:
        """None if it is lost or cannot be read."""
        if digest not in self._known:
            self._known[digest] = None
            with suppress(Refused):
                self._known[digest] = _for_paper(self._source(digest) or b"")
        known = self._known[digest]
        return known[1:] if known else None

    def image(self, digest: str) -> ImageReader:
        known = self._known[digest]
        return ImageReader(BytesIO(known[0] if known else b""))


def _for_paper(data: bytes) -> tuple[bytes, int, int] | None:
    """Upright, on white, and with nothing of what its file said about it."""
    try:
        with Image.open(BytesIO(data)) as source:
            source.thumbnail((MOST_PIXELS, MOST_PIXELS))
            upright = (ImageOps.exif_transpose(source) or source).convert("RGBA")
    except Exception:  # Each of Pillow's decoders fails in its own way.
        return None
    return _jpeg_on_white(upright), upright.width, upright.height


def portrait_image(data: bytes | None) -> ImageReader | None:
    """Upright, square, on white, and no heavier than paper needs. None if it cannot be read."""
    if not data:
        return None
    try:
        with Image.open(BytesIO(data)) as source:
            source.draft("RGB", (PORTRAIT_PIXELS, PORTRAIT_PIXELS))
            upright = ImageOps.exif_transpose(source) or source
            square = ImageOps.fit(upright.convert("RGBA"), (PORTRAIT_PIXELS, PORTRAIT_PIXELS), Image.Resampling.LANCZOS)
    except Exception:  # Each of Pillow's decoders fails in its own way.
        return None
    return ImageReader(BytesIO(_jpeg_on_white(square)))


def _jpeg_on_white(image: Image.Image) -> bytes:
    flat, packed = Image.new("RGB", image.size, "white"), BytesIO()
    flat.paste(image, mask=image)
    flat.save(packed, "JPEG", quality=90)
    return packed.getvalue()
