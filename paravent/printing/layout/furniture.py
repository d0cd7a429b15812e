"""What surrounds the blocks: the masthead, the rules strip, the running header and the footer."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from reportlab.lib.utils import ImageReader

from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.style import (
    ACCENT,
    BODY,
    CAPTION,
    DETAIL,
    GUTTER,
    HEADING,
    INK,
    MUTED,
    NAME,
    NON_JOINER,
    NUMBER,
    OUTLINE,
    SMALL,
    Style,
)
from paravent.printing.drawing.typeset import able, abridged, directed, one_line, shrunk, width_of, wrap
from paravent.printing.layout.prose import Prose
from paravent.printing.layout.sections import Strip, Voice, height_of
from paravent.rules.core.public import seen_map
from paravent.rules.core.public.view import Handout
from paravent.rules.core.systems.blocks import Figure
from paravent.rules.core.words.text import Label, Text

MEDALLION = 58.0
RUNNING_HEIGHT, FOOTER_HEIGHT = 29.0, 15.0
MOST_LINES = 3
REMINDER_LEADING, REMINDER_COLUMNS = 9.0, 4
GM_COPY = Text("GM’s copy")


class Masthead(NamedTuple):
    strip: Strip
    overflow: list[Prose]
    """The fields that were too long for it, to be printed whole further on."""


def masthead(handout: Handout, image: ImageReader | None, voice: Voice, width: float, *, gm_copy: bool) -> Masthead:
    figures = handout.sheet.headline
    widths, left, room = _figure_widths(figures, voice, width), MEDALLION + GUTTER, name_room(figures, voice, width)
    lines, overflow = ([_write_in(voice, room)], []) if voice.blank else _identity(handout, voice, room)
    if gm_copy:
        lines.append(Strip(14.5, lambda pen, x, y: _stamp(pen, x, y + 9, voice)))
    height = max(MEDALLION, height_of(lines))
    letters = initials(voice.value(handout.name))

    def draw(pen: Pen, x: float, y: float) -> None:
        pen.rule(x, y + height + 8, width, ACCENT, 1.1)
        pen.medallion(x, y, MEDALLION, image)
        if not image:
            style = able(letters, NAME._replace(size=21, colour=ACCENT))
            pen.text(x + MEDALLION / 2, y + MEDALLION / 2, letters, style, "centre", MEDALLION - 16)
        top = y + (height - height_of(lines)) / 2
        for line in lines:
            line.draw(pen, x + left, top)
            top += line.height
        edge = x + width - sum(each + 6 for each in widths) + 6
        for figure, each in zip(figures, widths, strict=True):
            pen.frame(edge, y + 8, each, 42)
            pen.text(edge + each / 2, y + 23.5, voice.value(figure.text), NUMBER, "centre", each - 12)
            pen.text(edge + each / 2, y + 40.5, voice.say(figure.label), DETAIL, "centre", each - 8)
            edge += each + 6

    return Masthead(Strip(height + 17, draw), overflow)


def initials(name: str) -> str:
    """Kept apart, or Arabic ones would join into a word."""
    return one_line(NON_JOINER.join(seen_map.initials(name)))


def name_room(figures: Sequence[Figure], voice: Voice, width: float) -> float:
    """What a masthead leaves between the portrait and these figures."""
    return width - MEDALLION - 2 * GUTTER - sum(each + 6 for each in _figure_widths(figures, voice, width))


def _figure_widths(figures: Sequence[Figure], voice: Voice, width: float) -> list[float]:
    wished = (
        max(56, width_of(voice.value(each.text), NUMBER) + 16, width_of(voice.say(each.label), DETAIL) + 12)
        for each in figures
    )
    return [min(each, width * 0.45 / len(figures)) for each in wished]


def _identity(handout: Handout, voice: Voice, room: float) -> tuple[list[Strip], list[Prose]]:
    name, concept, player = (voice.say(text) for text in (handout.name, handout.concept, handout.player))
    played_by = voice.say(Text("Played by {player}", player=player)) if player else ""
    fields = (
        (Text("Name"), name, name, _name_style(name, room)),
        (Text("Concept"), concept, concept, BODY._replace(size=9.5)),
        (Text("Player"), player, played_by, BODY._replace(size=8, colour=MUTED)),
    )
    strips, overflow = [], []
    for title, whole, text, style in fields:
        lines = wrap(text, style, room)
        if len(lines) > MOST_LINES:
            lines[MOST_LINES - 1 :] = [abridged(f"{lines[MOST_LINES - 1]}…", style, room)]
            overflow.append(Prose.plain(title, whole))
        strips += [_line(line, directed(text, style)) for line in lines]
    return strips, overflow


def _name_style(name: str, room: float) -> Style:
    style = able(name, NAME)
    for size, most in ((24, 1), (21, 1), (18, 1), (16, 2), (13, MOST_LINES)):
        if len(wrap(name, style._replace(size=size), room)) <= most:
            return style._replace(size=size)
    return style._replace(size=11)


def _line(text: str, style: Style) -> Strip:
    height = style.size * 1.22 + 1
    return Strip(height, lambda pen, x, y: pen.text(x, y + height / 2, text, style))


def _write_in(voice: Voice, room: float) -> Strip:
    def draw(pen: Pen, x: float, y: float) -> None:
        for title, left, top, width in (
            (Text("Name"), 0, 22, room),
            (Text("Concept"), 0, 50, room * 0.6 - 8),
            (Text("Player"), room * 0.6, 50, room * 0.4),
        ):
            pen.rule(x + left, y + top, width, OUTLINE, 0.5)
            pen.text(x + left, y + top + 5.5, voice.say(title), CAPTION)

    return Strip(MEDALLION, draw)


def _stamp_text(voice: Voice) -> tuple[str, Style, float]:
    text, style = voice.say(GM_COPY).upper(), HEADING._replace(size=6.5, colour=INK)
    return text, style, width_of(text, style) + 10


def _stamp(pen: Pen, x: float, middle: float, voice: Voice) -> None:
    text, style, width = _stamp_text(voice)
    pen.frame(x, middle - 5.5, width, 11, 2, dashed=True)
    pen.text(x + 5, middle, text, style)


def running_header(
    pen: Pen, x: float, y: float, width: float, name: str, voice: Voice, *, gm_copy: bool, kind: Label = ""
) -> None:
    """`kind` says what the page is, when it is not a sheet."""
    style, taken = able(name, NAME._replace(size=16 if kind else 12)), _stamp_text(voice)[2] if gm_copy else 0
    if gm_copy:
        _stamp(pen, x + width - taken, y + 8, voice)
    if word := voice.say(kind).upper():
        taken += 8 * gm_copy + width_of(word, HEADING)
        pen.text(x + width - taken, y + 8, word, HEADING)
    room = width - taken - GUTTER
    style = style._replace(size=max(9, shrunk(name, style, room).size)) if kind else style
    pen.text(x, y + 8, abridged(name, style, room + 0.01), style)
    pen.rule(x, y + 20, width, ACCENT, 1.1)


def footer(pen: Pen, x: float, bottom: float, width: float, system: str, folio: str) -> None:
    pen.text(x, bottom - 4, f"Paravent · {system}", CAPTION, within=width * 0.7)
    pen.text(x + width, bottom - 4, folio, CAPTION, "right")


def rules_strip(reminders: Sequence[tuple[Text, Text]], voice: Voice, width: float) -> Strip:
    if not reminders:
        return Strip(0)
    columns = ceil(len(reminders) / ceil(len(reminders) / REMINDER_COLUMNS))  # Six are 3 and 3, not 4 and 2.
    pitch = (width + GUTTER) / columns
    placed: list[tuple[float, float, str, list[str]]] = []
    top = bottom = 18.0
    for index, (title, text) in enumerate(reminders):
        if index and not index % columns:
            top = bottom + 9
        lines = wrap(voice.say(text), SMALL, pitch - GUTTER)
        placed.append((index % columns * pitch, top, voice.say(title).upper(), lines))
        bottom = max(bottom, top + 6 + len(lines) * REMINDER_LEADING)

    def draw(pen: Pen, x: float, y: float) -> None:
        pen.rule(x, y + 10, width, ACCENT, 0.6)
        for left, top, title, lines in placed:
            pen.text(x + left, y + top, title, HEADING._replace(size=6.5), within=pitch - GUTTER)
            for index, line in enumerate(lines):
                pen.text(x + left, y + top + 10 + index * REMINDER_LEADING, line, SMALL)

    return Strip(bottom, draw)
