"""Draws the app's icon as a PNG, which PyInstaller converts for Windows and macOS."""

from pathlib import Path

from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from paravent.resources import ICONS


def draw_icon(picture: Path, side: int = 512) -> Path:
    image = QImage(side, side, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICONS / "paravent.svg")).render(painter)
    if not image.save(str(picture)):
        raise OSError(f"cannot write {picture}")
    return picture
