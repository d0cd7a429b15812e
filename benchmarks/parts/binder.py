"""Starting, searching and writing with 2,000 pages of 1,000 words."""

from collections.abc import Iterator
from itertools import accumulate, product
from pathlib import Path
from random import Random
from time import perf_counter

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from benchmarks.parts.library import cold_starts, keystroke
from benchmarks.report import FRAME_MS, report
from paravent.database.scripts.sample import create_sample
from paravent.database.session import Session
from paravent.database.store import create_campaign
from paravent.desktop.desk.finder import Finder
from paravent.desktop.i18n import current_language
from paravent.desktop.preferences import Preferences
from paravent.desktop.shell.window import Window
from paravent.desktop.start.qt_app import application
from paravent.desktop.writing.editor import TextEditor
from paravent.rules.core.binder.page_rules import RANK_GAP
from paravent.rules.core.binder.search import index_of
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.pages import BinderPage

PAGES, PARAGRAPHS, WORDS = 2000, 20, 50
SEARCHES = ("lanter mi", "e", "de la", "scene 17", "zzz")
_SYLLABLES = "de la lan ter né mi pè ro chou va cœu bri son tâ gue fo ré il pon dru sel ma qui ven tor bou ci".split()  # noqa: SIM905


def pages(first: int) -> Iterator[BinderPage]:
    """In 20,000 words with accents, a few of which are frequent, as in a real language."""
    chance = Random(1)
    words = ["".join(parts) for count in (1, 2, 3) for parts in product(_SYLLABLES, repeat=count)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    for number in range(PAGES):
        lines = [" ".join(chance.choices(words, cum_weights=weights, k=WORDS)) for _ in range(PARAGRAPHS)]
        for at in range(0, PARAGRAPHS, 5):
            lines[at] = f"## Part {at}\n\n{lines[at]} **[[Scène {chance.randrange(PAGES)}]]** 2D6+1 %%hidden%%"
        folder, text = f"Act {number // 200}/Chapter {number // 20}", "\n\n".join(lines)
        yield BinderPage(
            id=Id(first + number), name=f"Scène {number}", folder=folder, rank=RANK_GAP * (number + 1), text=text
        )


def _grown(sample: Path, path: Path) -> Path:
    with Session(sample) as session:
        world = session.world
        known = [entity for id in world.summaries() if (entity := world.find(id))]
        first = world.campaign.next_id
        world.campaign.next_id += PAGES
        create_campaign(path, [*known, *pages(first)])
    return path


def measure(folder: Path) -> None:
    create_sample(sample := folder / "unbound.paravent", "en")
    large = _grown(sample, folder / "bound.paravent")
    report("Cold start with 2,000 pages, against the same without", *cold_starts(large, sample), "ms", 1.1)

    application(offscreen=True)
    window = Window(Session(large), Preferences(), remember=False)
    window.show()
    world, started = window.desk.world, perf_counter()
    window.workspace.find_anything()
    (finder,) = window.findChildren(Finder)
    slowest = keystroke(finder.box, SEARCHES[:1])
    report("Slowest keystroke in Ctrl+K while the pages are first read", slowest, FRAME_MS, "ms", 1)
    while index_of(world, current_language()).left(world):
        QApplication.processEvents()
    report("Until every page can be found, against 5 s", perf_counter() - started, 5, "s", 1)
    report("Slowest keystroke in Ctrl+K, 2,000 pages", keystroke(finder.box, SEARCHES), FRAME_MS, "ms", 1)
    finder.dismiss()
    slowest = keystroke(window.workspace.sidebar.search, SEARCHES)
    report("Slowest keystroke in Ctrl+F, 2,000 pages", slowest, FRAME_MS, "ms", 1)

    window.desk.go(id=world.listed("page")[-1].id)
    (editor,) = (each for each in window.findChildren(TextEditor) if each.isVisible())
    editor.moveCursor(QTextCursor.MoveOperation.Down)
    editor.moveCursor(QTextCursor.MoveOperation.EndOfBlock)
    slowest = keystroke(editor, (" some **bold** words", " [[sc"))
    report("Slowest keystroke in a page, a link's completion included", slowest, FRAME_MS, "ms", 1)
    window.close()
