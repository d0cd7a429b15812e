"""Colours, type and spacing."""

from functools import cache
from typing import NamedTuple

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

from paravent.resources import FONTS, ICONS

GAP, PAD, MARGIN = 8, 12, 20
RADIUS = 8
CONTROL_HEIGHT = 32
DEFAULT_ACCENT = ("#0f7b6c", "#2bb3a0")


class Colours(NamedTuple):
    page: QColor
    panel: QColor
    card: QColor
    line: QColor
    outline: QColor
    text: QColor
    muted: QColor
    danger: QColor
    on_fill: QColor
    """On the accent and danger colours."""
    accent: QColor
    tint: QColor


def blend(base: QColor, top: QColor, share: float) -> QColor:
    return QColor(
        round(base.red() + (top.red() - base.red()) * share),
        round(base.green() + (top.green() - base.green()) * share),
        round(base.blue() + (top.blue() - base.blue()) * share),
    )


@cache
def colours_for(dark: bool, accent: tuple[str, str]) -> Colours:
    light_ones = "#f2f0ea #faf9f5 #ffffff #dfdcd3 #a3a7ad #1f232b #5d6572 #bb3a2e #ffffff"
    dark_ones = "#14171c #1b1f27 #232833 #323846 #636c7c #e9ebef #9ca5b4 #f0756a #0d1715"
    page, panel, card, line, outline, text, muted, danger, on_fill = map(
        QColor, (dark_ones if dark else light_ones).split()
    )
    strong = QColor(accent[dark])
    tint = blend(page if dark else card, strong, 0.17 if dark else 0.11)
    return Colours(page, panel, card, line, outline, text, muted, danger, on_fill, strong, tint)


class Look:
    """The colours in use. `version` changes with them, so that cached drawings know when they are stale."""

    dark = False
    accent = DEFAULT_ACCENT
    colours = colours_for(False, DEFAULT_ACCENT)
    version = 0


def colours() -> Colours:
    return Look.colours


@cache
def load_fonts() -> None:
    for path in sorted(FONTS.glob("*.ttf")):
        QFontDatabase.addApplicationFont(str(path))


@cache
def sized(pixels: int, weight: int = 400, serif: bool = False, spaced: bool = False) -> QFont:
    made = QFont("Noto Serif" if serif else "Inter")
    made.setPixelSize(max(pixels, 1))
    made.setWeight(QFont.Weight(weight))
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    if spaced:
        made.setCapitalization(QFont.Capitalization.AllUppercase)
        made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.5)
    return made


_SCALE = {
    "heading": (11, 700, False, True),
    "small": (12, 400, False, False),
    "chip": (12, 600, False, False),
    "body": (13, 400, False, False),
    "strong": (13, 600, False, False),
    "title": (15, 700, False, False),
    "score": (17, 700, False, False),
    "page": (21, 700, False, False),
    "name": (26, 700, True, False),
}


def font(role: str) -> QFont:
    return sized(*_SCALE[role])


@cache
def metrics(role: str) -> QFontMetrics:
    return QFontMetrics(font(role))


def apply_theme(dark: bool, accent: tuple[str, str]) -> None:
    app = QApplication.instance()
    if not isinstance(app, QApplication) or (Look.version and (dark, accent) == (Look.dark, Look.accent)):
        return
    if not Look.version:
        load_fonts()
        app.setFont(font("body"))
    Look.dark, Look.accent, Look.colours = dark, accent, colours_for(dark, accent)
    Look.version += 1
    app.setPalette(_palette(Look.colours))
    names = {name: colour.name() for name, colour in Look.colours._asdict().items()}
    app.setStyleSheet("")  # Replacing a sheet outright restyles each widget once for each of its ancestors.
    app.setStyleSheet(_STYLE.format(icons=ICONS.as_posix(), **names))


def _palette(c: Colours) -> QPalette:
    palette, role = QPalette(c.card, c.page), QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), c.text),
        ((role.Base, role.ToolTipBase), c.card),
        ((role.AlternateBase,), c.panel),
        ((role.PlaceholderText,), c.muted),
        ((role.Highlight, role.Accent), c.accent),
        ((role.HighlightedText,), c.on_fill),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, c.outline)
    return palette


_STYLE = """
QLabel[role="muted"] {{ color: {muted}; }}
QLabel[role="heading"] {{ color: {muted}; font-size: 11px; font-weight: 700; }}
QLabel[role="accent"] {{ color: {accent}; }}
QLabel[role="error"] {{ color: {danger}; }}
QLineEdit, QComboBox, QListWidget {{
    background: {card}; border: 1px solid {line}; border-radius: 7px; padding: 5px 8px; min-height: 18px;
}}
QLineEdit:focus, QComboBox:focus, QListWidget:focus {{ border-color: {accent}; }}
QLineEdit[role="inline"] {{ background: transparent; border-color: transparent; padding: 0 3px; }}
QLineEdit[role="inline"]:hover {{ border-color: {line}; }}
QLineEdit[role="inline"]:focus {{ background: {card}; border-color: {accent}; }}
QComboBox {{ combobox-popup: 0; padding-right: 0; }}
QComboBox QLineEdit {{ background: transparent; border: none; padding: 0; min-height: 0; }}
QComboBox::drop-down {{ border: none; width: 22px; }}
QComboBox::down-arrow {{ image: url("{icons}/combo-arrow.svg"); width: 14px; height: 14px; }}
QComboBox QAbstractItemView {{
    background: {card}; border: 1px solid {line}; outline: none; padding: 4px;
    selection-background-color: {tint}; selection-color: {text};
}}
QListView[role="suggestions"] {{ selection-background-color: {tint}; selection-color: {text}; }}
QListWidget {{ outline: none; padding: 4px; }}
QListWidget::item {{ padding: 3px; border-radius: 5px; }}
QListWidget::item:selected {{ background: {tint}; color: {text}; }}
Log {{ background: transparent; border: none; border-radius: 0; padding: 0; min-height: 40px; }}
QPlainTextEdit, QTextEdit {{ background: {card}; border: 1px solid {line}; border-radius: 8px; padding: 6px; }}
TextEditor {{ padding: 0 2px; }}
QTextEdit[role="secret"] {{ border: 1px dashed {outline}; }}
QPlainTextEdit:focus, QTextEdit:focus {{ border-color: {accent}; }}
QPushButton {{ background: {card}; border: 1px solid {line}; border-radius: 8px; padding: 7px 14px; }}
QPushButton:hover, QPushButton:focus {{ border-color: {accent}; }}
QPushButton[primary="true"] {{ background: {accent}; border-color: {accent}; color: {on_fill}; font-weight: 600; }}
QPushButton[primary="true"]:focus {{ border-color: {text}; }}
QPushButton:disabled {{ background: {panel}; border-color: {line}; color: {outline}; }}
QCheckBox::indicator, QRadioButton::indicator, QListWidget::indicator {{
    width: 14px; height: 14px; border: 1px solid {outline}; border-radius: 4px; background: {card};
}}
QRadioButton::indicator {{ border-radius: 8px; }}
QCheckBox::indicator:checked, QRadioButton::indicator:checked, QListWidget::indicator:checked {{
    background: {accent}; border-color: {accent}; image: url("{icons}/tick.svg");
}}
QMenuBar {{ background: {panel}; color: {muted}; padding: 1px 8px 0 8px; }}
QMenuBar::item {{ padding: 3px 8px; border-radius: 5px; background: transparent; }}
QMenuBar::item:selected {{ background: {tint}; color: {text}; }}
QMenu {{ background: {card}; border: 1px solid {line}; padding: 5px; }}
QMenu::item {{ padding: 6px 18px 6px 12px; border-radius: 5px; }}
QMenu::icon {{ padding-left: 12px; }}
QMenu::item:selected {{ background: {tint}; }}
QMenu::item:disabled {{ color: {outline}; }}
QMenu::separator {{ height: 1px; background: {line}; margin: 5px 6px; }}
QToolTip {{ background: {card}; color: {text}; border: 1px solid {line}; padding: 5px; }}
QScrollBar:vertical {{ background: transparent; width: 10px; margin: 2px 0; }}
QScrollBar:horizontal {{ background: transparent; height: 10px; margin: 0 2px; }}
QScrollBar::handle {{ background: {line}; border-radius: 3px; margin: 2px; min-height: 28px; min-width: 6px; }}
QScrollBar::handle:hover {{ background: {outline}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; width: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
"""
