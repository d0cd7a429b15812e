"""Lists of skills and gear: their scores and names as fields, then spare lines for new rows."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from math import ceil

from paravent.printing.blocks.dice import DIE_PITCH, draw_ladder, steps_of
from paravent.printing.blocks.holdings import WELL_HEIGHT, WELL_WIDTH, holdings_list
from paravent.printing.blocks.rows import row_list
from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.style import BODY, CAPTION, POOL, STRONG
from paravent.printing.drawing.typeset import width_of, wrap
from paravent.printing.fillable.cells import TYPED, form, written
from paravent.printing.fillable.widgets import INSET, Box, Entry, FormPen
from paravent.printing.layout.sections import ROW_HEIGHT, Cell, Item, Section, Strip, Voice, abreast, text_row
from paravent.rules.core.paper import sheet_fields
from paravent.rules.core.paper.differences import NO, YES
from paravent.rules.core.play.forms import Field
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Ladder, Number, Pips, Row, RowList
from paravent.rules.core.words.text import Text, fold

GAP, COLUMN_GAP, TICK = 4.0, 11.0, 6.4
NARROW, NUMBER_WIDTH, DEGREE_WIDTH, FIELD_HEIGHT = 220.0, 24.0, 58.0, 12.0
TITLE, TITLE_LEADING = CAPTION._replace(size=6), 7.0
DENSE = BODY._replace(size=7.5)


def rows(block: RowList, state: State, id: Id, voice: Voice) -> Section:
    lines, columns = sheet_fields.spare_lines(state, id, block), max(block.columns, 1)
    if not lines and not any(row.pips and row.pips.set for row in block.rows):
        return row_list(block, voice)._replace(spare=None, spare_rows=0) if block.rows else Section(block.title, [])
    shown = [row for row in block.ordered(voice.language) if row.name]
    if voice.blank and block.spare_rows and columns == 1:
        shown = []
    pill = max((width_of(voice.say(row.figure.text), POOL) + 10 for row in shown if row.figure), default=0)
    height = ceil(len(shown) / columns)
    items: list[Item] = [partial(_line, shown[at::height], columns, pill, state, voice) for at in range(height)]
    growing = bool(lines and block.spare_rows and lines[0].fields[0].name == "name")
    lines = [_told_apart(line) for line in lines] if lines[1:] else lines
    for line in reversed(lines):  # The first kind comes last, where the room left in the column adds to it.
        wished = min(block.spare_rows, 2) + voice.blank if growing and line is lines[0] else 1
        items += [partial(_spare, line, voice, not at) for at in range(wished)]
    if growing:
        return Section(block.title, items, spare=partial(_spare, lines[0], voice, False), spare_rows=block.spare_rows)
    return Section(block.title, items)


def holdings(block: RowList, state: State, id: Id, voice: Voice) -> Section:
    def field(pen: Pen, x: float, middle: float, purse: Number, written: str) -> None:
        box = Box(x + 1.5, middle - WELL_HEIGHT / 2 + 1.5, WELL_WIDTH - 3, WELL_HEIGHT - 3)
        form(pen).entry(box, Entry(sheet_fields.MONEY, voice.say(purse.label), written, POOL, centred=True))

    return holdings_list(block, voice, lambda listed, _: rows(listed, state, id, voice), field)


def _told_apart(line: sheet_fields.SpareLine) -> sheet_fields.SpareLine:
    """Among several kinds of line, “Name” does not say of what."""
    first, *rest = line.fields
    return line._replace(fields=(first._replace(label=line.add.label), *rest)) if first.label == Text("Name") else line


def _line(line: Sequence[Row], columns: int, pill: float, state: State, voice: Voice, width: float) -> list[Strip]:
    pitch = (width + COLUMN_GAP) / columns
    cells = [_row(row, pill, state, voice, pitch - COLUMN_GAP, dense=columns > 1) for row in line]
    return cells[0] if columns == 1 else [abreast(cells, pitch)]


def _row(row: Row, pill: float, state: State, voice: Voice, width: float, *, dense: bool) -> list[Strip]:
    narrow, degree, item = (
        dense or width < NARROW,
        sheet_fields.degree_of(state, row),
        None if dense else sheet_fields.item_of(row),
    )
    pill = min(max(pill, 26 if narrow else 54), width * 0.36) if pill and (row.figure or not narrow) else 0
    right, tall = width - (pill + GAP if pill else 0), 10.0 if dense else FIELD_HEIGHT
    score = DEGREE_WIDTH if degree else _score_width(row.pips, voice)
    left, end = (TICK + 3.6) * bool(row.tick or dense), right - (score + GAP if score else 0)
    name, detail = voice.say(row.name), voice.say(row.detail)
    if voice.blank and any(map(str.isdigit, detail)):
        detail = ""
    beside_name = not narrow and end - width * 0.31 > 60
    split = width * 0.31 if beside_name and (detail or item) else end

    def beside(pen: Pen, x: float, middle: float) -> None:
        top = middle - tall / 2
        if row.tick and row.tick.set:
            form(pen).tick(x, middle - TICK / 2, TICK, sheet_fields.key_of(row.tick.set), name, row.tick.value)
        if item:
            box = Box(x + left - INSET, top, split - left - GAP + INSET, tall)  # Its words line up with printed ones.
            form(pen).entry(box, Entry(item.key, name, name, STRONG))
        if degree and isinstance(row.pips, Pips):
            entry = Entry(degree.key, name, voice.value(row.pips.word), TYPED, choices=_choices(degree.field, voice))
            form(pen).entry(Box(x + right - score, top, score, tall), entry)
        elif row.pips:
            _score(form(pen), Box(x + right - score, top, score, tall), row.pips, name, voice)
        if row.figure:
            pen.frame(x + width - pill, middle - tall / 2 + 0.2, pill, tall - 0.4, tall / 2 - 0.2)
            style = POOL._replace(size=7) if dense else POOL
            pen.text(x + width - pill / 2, middle, voice.value(row.figure.text), style, "centre", pill - 7)

    cells = [Cell("" if item else name, DENSE if dense else STRONG, left, split - left - GAP * (split < end))]
    cells += [Cell(detail, CAPTION, split, end - split)] * (beside_name and bool(detail))
    below = [detail] * (not beside_name) + [f"⚠ {voice.say(row.warning)}" if row.warning and not voice.blank else ""]
    footnotes = (text_row([Cell(text, CAPTION, left, width - left)], inset=0) for text in below if text)
    return [*text_row(cells, beside, 0.9 if dense else None), *(strip for each in footnotes for strip in each)]


def _small_print(score: Pips | Number, voice: Voice) -> str:
    return f"/ {score.total}" if isinstance(score, Pips) else voice.value(score.detail)


def _score_width(score: Pips | Ladder | Number | None, voice: Voice) -> float:
    if isinstance(score, Ladder):
        return len(steps_of(score)) * DIE_PITCH
    small = _small_print(score, voice) if score else ""
    return NUMBER_WIDTH * bool(score) + (min(width_of(small, CAPTION) + 3, 40) if small else 0)


def _score(pen: FormPen, box: Box, score: Pips | Ladder | Number, label: str, voice: Voice) -> None:
    middle = box.y + box.height / 2
    if isinstance(score, Ladder):
        _ladder(pen, box.x, middle, score._replace(value=0) if voice.blank else score, label)
        return
    pen.text(box.x + box.width, middle, _small_print(score, voice), CAPTION, "right", box.width - NUMBER_WIDTH)
    if score.set:
        entry = Entry(sheet_fields.key_of(score.set), label, written(score, voice), POOL, centred=True)
        pen.entry(Box(box.x, box.y, NUMBER_WIDTH, box.height), entry)
    else:
        pen.text(box.x + NUMBER_WIDTH / 2, middle, written(score, voice), POOL, "centre", NUMBER_WIDTH)


def _ladder(pen: FormPen, left: float, middle: float, ladder: Ladder, label: str) -> None:
    """Clicking a die fills it in."""
    steps = tuple(steps_of(ladder))
    draw_ladder(pen, left, middle, ladder._replace(value=0, steps=steps) if ladder.set else ladder)

    def held(sides: int, on: Pen) -> None:
        draw_ladder(on, 0, 7, Ladder("", sides, (sides,)))

    if ladder.set:
        options = [
            (f"d{sides}", Box(left + index * DIE_PITCH, middle - 7, DIE_PITCH, 14), partial(held, sides))
            for index, sides in enumerate(steps)
        ]
        pen.one_of(sheet_fields.key_of(ladder.set), label, f"d{ladder.value}" if ladder.value else "", options)


def _choices(field: Field, voice: Voice) -> list[str]:
    labels = [YES, NO] if field.kind == "flag" else [choice.label for choice in field.choices]
    words = [voice.say(label) for label in labels]
    return sorted(words, key=fold) if field.kind == "suggest" else words


def _title_lines(title: str, room: float) -> list[str]:
    """Slightly smaller letters do better than a second line, and a second line better than tiny ones."""
    first, *rest = wrap(title, TITLE, room * 1.15) or [""]
    return [first, " ".join(rest)] if rest else [first]


def _spare(line: sheet_fields.SpareLine, voice: Voice, headed: bool, width: float) -> list[Strip]:
    shares = [2.6, *(1.0 if field.kind in ("number", "flag") else 1.7 for field in line.fields[1:])]
    unit = (width + GAP) / sum(shares)
    # A column is widened, within reason, before its title is wrapped.
    shares = [
        min(max(share, (width_of(voice.say(field.label), TITLE) + GAP) / unit), share + 0.6)
        for field, share in zip(line.fields, shares, strict=True)
    ]
    unit = (width + GAP) / sum(shares)
    titles = [
        _title_lines(voice.say(field.label), share * unit - GAP) if headed else []
        for field, share in zip(line.fields, shares, strict=True)
    ]
    above = headed + TITLE_LEADING * max(map(len, titles))

    def draw(pen: Pen, x: float, y: float) -> None:
        keys = (f"{line.key}:{number}" for number in count(1))
        key = next(key for key in keys if not form(pen).is_taken(f"{key}:{line.fields[0].name}"))
        for field, share, title in zip(line.fields, shares, titles, strict=True):
            label, room, listed = voice.say(field.label), share * unit - GAP, _choices(field, voice)
            for up, words in enumerate(reversed(title)):
                pen.text(x, y + above - 2.4 - up * TITLE_LEADING, words, TITLE, within=room)
            if listed and field.kind == "suggest":
                tip = Text("{label}: type any name, or one of these: {names}", label=label, names=", ".join(listed))
                label, listed = voice.say(tip), []
            entry = Entry(f"{key}:{field.name}", label, "", TYPED, choices=["", *listed] if listed else ())
            form(pen).entry(Box(x, y + above + 2, room, FIELD_HEIGHT), entry)
            x += share * unit

    return [Strip(ROW_HEIGHT + above, draw)]
