"""A map's picture for paper. On the players' copy the fog is cut out first, so that the file does not hold it."""

from io import BytesIO
from math import ceil, floor

from PIL import Image, ImageFilter
from reportlab.lib.utils import ImageReader

from paravent.rules.core.state.fog import CELLS, Box, Veil

DOTS_A_POINT = 200 / 72


def _haze(veil: Veil) -> Image.Image:
    """A pixel a cell, a little wider than the fog and blurred: it hides the steps of the cut."""
    cells = Image.new("L", (CELLS, CELLS))
    for patch in veil.patches():
        cells.paste(255, patch)
    return cells.filter(ImageFilter.MaxFilter(3)).filter(ImageFilter.GaussianBlur(1)).point(lambda v: min(255, v * 1.3))


class MapPicture:
    def __init__(self, image: Image.Image, veil: Veil, haze: Image.Image | None) -> None:
        self._image, self._veil, self._haze = image, veil, haze

    @staticmethod
    def read(data: bytes | None, veil: Veil, secrets: bool) -> "MapPicture | None":
        try:
            image: Image.Image = Image.open(BytesIO(data or b""))
            if image.has_transparency_data:
                image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
            image = image.convert("RGB")
        except Exception:  # Each of Pillow's decoders fails in its own way.
            return None
        across, down = image.width / CELLS, image.height / CELLS
        for left, top, right, bottom in () if secrets else veil.patches():
            image.paste("white", (floor(left * across), floor(top * down), ceil(right * across), ceil(bottom * down)))
        return MapPicture(image, veil, None if secrets or veil.is_clear else _haze(veil))

    def part(self, box: Box, scale: float) -> ImageReader:
        """No heavier than paper needs, at that many points a metre."""
        across, down = self._image.width / self._veil.width, self._image.height / self._veil.height
        right, bottom = min(box[2] * across, self._image.width), min(box[3] * down, self._image.height)
        dots = min(across, scale * DOTS_A_POINT)
        size = max(1, round((box[2] - box[0]) * dots)), max(1, round((box[3] - box[1]) * dots))
        packed = BytesIO()
        piece = self._image.resize(size, Image.Resampling.BICUBIC, (box[0] * across, box[1] * down, right, bottom))
        if self._haze:
            sides = (self._veil.width, self._veil.height) * 2
            x, y, far_x, far_y = (min(CELLS, CELLS * at / side) for at, side in zip(box, sides, strict=True))
            piece.paste("white", mask=self._haze.resize(size, Image.Resampling.BICUBIC, (x, y, far_x, far_y)))
        piece.save(packed, "JPEG", quality=88)
        packed.seek(0)
        return ImageReader(packed)
