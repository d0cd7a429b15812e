"""Portraits, backdrops and maps: any usual picture in, a PNG or JPEG of a sensible size out."""

import warnings
from io import BytesIO
from pathlib import Path

from paravent.database.files import file_error
from paravent.database.json_files import read_bytes
from paravent.rules.core.errors import Refused
from paravent.rules.core.text import Text

PORTRAIT_SIZE = 512
BACKDROP_SIZE = 2560
MAP_SIZE = 8000
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def prepare_picture(data: bytes, longest: int) -> bytes:
    """Upright, and at most `longest` pixels a side. A PNG or JPEG that already is comes back unchanged."""
    from PIL import Image, UnidentifiedImageError

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            return _prepared(data, longest)
    except (Image.DecompressionBombWarning, Image.DecompressionBombError, MemoryError):
        raise Refused(Text("this picture has too many pixels")) from None
    except UnidentifiedImageError:
        raise Refused(Text("this is not a PNG, JPEG, WebP, GIF or BMP picture")) from None
    except Exception:  # Pillow's decoders report broken data with half a dozen unrelated exceptions.
        raise Refused(Text("this picture is damaged or truncated")) from None


def _prepared(data: bytes, longest: int) -> bytes:
    from PIL import ExifTags, Image, ImageOps

    with Image.open(BytesIO(data), formats=FORMATS) as source:
        fits = max(source.size) <= longest
        source.draft(None, (2 * longest, 2 * longest))  # A JPEG can be decoded at a fraction of its size.
        source.load()
        upright = source.getexif().get(ExifTags.Base.Orientation, 1) == 1
        if fits and upright and source.format in ("PNG", "JPEG") and source.mode != "CMYK":
            return data
        lossless = source.format in ("PNG", "GIF") or source.has_transparency_data
        profile = source.info.get("icc_profile") if source.mode in ("RGB", "RGBA") else None
        image = ImageOps.exif_transpose(source) or source
        if image.mode.startswith("I"):  # Converting 16-bit greys would clip them to white.
            image = image.convert("I").point(lambda grey: grey / 256)
        image = image.convert("RGBA" if source.has_transparency_data else "RGB")
    image.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    result = BytesIO()
    image.save(result, "PNG" if lossless else "JPEG", quality=88, icc_profile=profile)
    return result.getvalue()


def read_picture(path: Path, longest: int) -> bytes:
    data = read_bytes(path)
    try:
        return prepare_picture(data, longest)
    except Refused as error:
        raise file_error(path, error.reason) from None
