"""A sheet boiled down to what a GM needs of a foe, for cards and encounter sheets."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from paravent.printing.blocks.holdings import amount
from paravent.printing.drawing.pen import Pen
from paravent.printing.drawing.style import ACCENT, BOLD, CAPTION, HEADING, MUTED, REGULAR, SEMIBOLD, Style
from paravent.printing.drawing.typeset import one_line, width_of, wrap
from paravent.printing.layout.galley import as_strips
from paravent.printing.layout.markup import SECRET, Compositor
from paravent.printing.layout.prose import notes_pieces
from paravent.printing.layout.sections import Strip, Voice
from paravent.printing.layout.spans import Span
from paravent.rules.core.paper.holdings import holdings_apart, is_holding, purse_of
from paravent.rules.core.public.view import Handout
from paravent.rules.core.systems.blocks import (
    Block,
    BodyFigure,
    FigureGrid,
    Ladder,
    Number,
    PassageList,
    Pips,
    Row,
    RowList,
    ScoreGrid,
)
from paravent.rules.core.words.text import Label, Text, joined

WORD, VALUE, ASIDE = Style(REGULAR, 7), Style(SEMIBOLD, 7), Style(REGULAR, 6.5, MUTED)
LEAD = HEADING._replace(size=6, tracking=0.3)
LEADING, SCORE_HEIGHT, MOST_SCORES = 9.0, 21.0, 5
WIDE_SCORE, SHORT_ASIDE, LONG_LIST = 40.0, 40.0, 6

Run = tuple[str, Style]
Entry = Sequence[Run]
"""What stays on one line if it can: a name, its value and its details."""


def stat_block(handout: Handout, voice: Voice, width: float) -> list[Strip]:
    """Everything but the name and the tracks to tick, which each copy of a foe has for itself."""
    sheet, strips = handout.sheet, list[Strip]()
    headline = [entry(voice, figure.label, figure.text) for figure in sheet.headline if figure.text != "0"]
    for block in (*sheet.main, *sheet.side):
        if isinstance(block, ScoreGrid) and block.scores:
            strips += _scores(block, voice, width)
    strips += run_in("", headline, width)
    own, holdings = holdings_apart(sheet)
    for block in (*own.main, *map(_terse, own.side), *holdings):
        # A title may go on with a key to its columns, which a run of text has no use for.
        strips += run_in(voice.say(block.title).partition(":")[0].strip(), _entries(block, voice), width)
    for title, text in ((Text("Notes"), handout.notes), (Text("GM notes"), handout.gm_notes)):
        if pieces := notes_pieces(text):
            compositor = Compositor(WORD, LEADING, 2, secret=voice.say(SECRET))
            lead = [Span(f"{voice.say(title).upper()}  ", LEAD)]
            strips += [Strip(2), *as_strips(compositor.lines(pieces, width, lead))]
    return strips


def likeness(handout: Handout, voice: Voice) -> object:
    """Equal for foes whose stat blocks read the same. Their sheets never are: they hold commands that name them."""
    blocks = (*handout.sheet.main, *handout.sheet.side)
    scores = (_written(score) for block in blocks if isinstance(block, ScoreGrid) for score in block.scores)
    entries = (tuple(runs) for block in blocks for runs in _entries(block, voice))
    headline = (voice.say(figure.text) for figure in handout.sheet.headline)
    return (handout.concept, handout.notes, handout.gm_notes, *headline, *scores, *entries)


def _terse(block: Block) -> Block:
    """A long list of figures from the side column keeps the figures alone."""
    if isinstance(block, RowList) and len(block.rows) > LONG_LIST and all(row.figure for row in block.rows):
        return block._replace(rows=tuple(row._replace(detail="") for row in block.rows))
    return block


def _scores(block: ScoreGrid, voice: Voice, width: float) -> Iterator[Strip]:
    columns = len(block.scores) if width >= WIDE_SCORE * len(block.scores) else min(block.columns, MOST_SCORES)
    pitch = width / columns

    def draw(scores: Sequence[Pips | Number], pen: Pen, x: float, y: float) -> None:
        for index, score in enumerate(scores):
            centre = x + (index + 0.5) * pitch
            pen.text(centre, y + 5, voice.say(score.label), CAPTION._replace(size=6), "centre", pitch - 3)
            pen.text(centre, y + 14, voice.say(_written(score)), Style(BOLD, 9.5), "centre", pitch - 3)
        pen.rule(x, y + SCORE_HEIGHT - 0.5, width)

    for start in range(0, len(block.scores), columns):
        yield Strip(SCORE_HEIGHT, partial(draw, block.scores[start : start + columns]))


def _written(score: Pips | Ladder | Number) -> Label:
    if isinstance(score, Ladder):
        return f"D{score.value}"
    return score.written if isinstance(score, Number) else str(score.value)


def entry(voice: Voice, name: Label, value: Label = "", detail: Label = "") -> Entry:
    aside = voice.say(detail)
    runs = ((voice.say(name), WORD), (voice.say(value), VALUE), (aside and f"({aside})", ASIDE))
    return [run for run in runs if run[0]]


def _entries(block: Block, voice: Voice) -> list[Entry]:
    match block:
        case RowList() if is_holding(block):
            return [runs for row in block.rows if (runs := _holding(row, voice))]
        case RowList():
            rows = (row for row in block.ordered(voice.language) if row.name and not _is_nil(row, voice))
            return [_row(row, voice) for row in rows]
        case FigureGrid():
            return [entry(voice, figure.label, figure.text) for figure in block.figures]
        case BodyFigure():
            parts = (part for part in block.parts if voice.say(part.harm))
            return [entry(voice, part.label, part.harm) for part in parts]
        case PassageList():
            return [entry(voice, each.label, detail=each.text) for each in block.passages if voice.say(each.text)]
    return []


def _holding(row: Row, voice: Voice) -> Entry:
    """Nothing for an empty purse, or for what is used up."""
    if purse := purse_of(row):
        return entry(voice, row.name, written) if (written := amount(purse, voice)) else []
    count = row.pips.value if isinstance(row.pips, Number) else 1
    return entry(voice, row.name, f"×{count}" if count > 1 else "", row.detail) if count else []


def _is_nil(row: Row, voice: Voice) -> bool:
    """A school or a power that the foe does not have."""
    figure = voice.say(row.figure.text) if row.figure else ""
    return row.pips is not None and not row.pips.value and not any(map(str.isdigit, figure))


def _row(row: Row, voice: Voice) -> Entry:
    figure, score = voice.say(row.figure.text) if row.figure else "", row.pips
    if score is None:
        return entry(voice, row.name, figure, row.detail)
    written = voice.say(_written(score))
    if not figure:
        return entry(voice, row.name, written, row.detail)
    if isinstance(score, Pips):  # The roll says what the dots are worth, and how it was made is noise.
        return entry(voice, row.name, figure)
    if isinstance(score, Number) and voice.say(score.label) != voice.say(row.name):  # Such as a gun's ammunition.
        return entry(voice, row.name, figure, joined([row.detail, f"{voice.say(score.label)} {written}"]))
    if written in figure.split():
        return entry(voice, row.name, figure, row.detail)
    return entry(voice, row.name, written, joined([figure, row.detail]))


def _unbroken(runs: Entry) -> Entry:
    """A name keeps its value, and small print too short to stand alone on the next line."""
    return runs if width_of(*runs[-1]) < SHORT_ASIDE else runs[:2]


def run_in(title: str, entries: Iterable[Entry], width: float) -> list[Strip]:
    """A paragraph that starts with its title. Nothing at all when there are no entries."""
    lines: list[list[tuple[float, str, Style]]] = [[]]
    used = 0.0

    def put(text: str, style: Style) -> None:
        nonlocal used
        for word in (piece for whole in text.split(" ") for piece in wrap(whole, style, width)):
            if used and used + width_of(word, style) > width:
                lines.append([])
                used = 0
            if lines[-1] and lines[-1][-1][2] == style:
                left, before, _ = lines[-1].pop()
                lines[-1].append((left, f"{before} {word}", style))
            else:
                lines[-1].append((used, word, style))
            used += width_of(f"{word} ", style)

    for index, runs in enumerate(filter(None, entries)):
        if not index:
            put(one_line(title).upper(), LEAD)
            used += 2 * bool(title)
        elif used + 6 + sum(width_of(f"{text} ", style) for text, style in _unbroken(runs)) > width:
            lines.append([])
            used = 0
        else:
            put("·", WORD._replace(colour=ACCENT))
        for text, style in runs:
            put(text, style)

    def draw(line: Sequence[tuple[float, str, Style]], pen: Pen, x: float, y: float) -> None:
        for left, text, style in line:
            pen.text(x + left, y + LEADING - 2 - style.cap_height / 2, text, style)

    return [Strip(2), *(Strip(LEADING, partial(draw, line)) for line in lines)] if lines[0] else []
