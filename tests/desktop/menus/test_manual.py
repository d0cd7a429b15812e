import re

from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QTextDocument

from paravent.desktop.menus import manual_pages
from paravent.desktop.menus.manual import Manual
from paravent.resources import manual_folder


def opened(gm, **preferred):
    return gm.open(**preferred).press("Shift+F1").window.findChild(Manual)


def click_link(gm, manual, words):
    reader = manual.reader
    cursor = reader.document().find(words)
    cursor.setPosition(cursor.selectionStart())
    reader.setTextCursor(cursor)
    reader.ensureCursorVisible()
    scrolled = reader.verticalScrollBar().value()
    gm.click(reader.viewport(), reader.cursorRect().center() + QPoint(4, 0))
    return scrolled


def test_links_are_followed_and_back_returns_to_the_same_line(gm):
    manual = opened(gm)
    scrolled = click_link(gm, manual, "makes an encounter")
    assert manual.reader.page == "manual/encounters.md"
    assert manual.contents.currentItem().text() == manual.reader.toPlainText().partition("\n")[0]
    gm.click(manual.back)
    assert manual.reader.toPlainText().startswith("Getting started")
    assert manual.reader.verticalScrollBar().value() == scrolled > 0
    assert not manual.back.isEnabled()
    gm.click(manual.reader.viewport(), button=Qt.MouseButton.ForwardButton)
    assert manual.reader.page == "manual/encounters.md"


def test_a_link_to_a_heading_scrolls_to_it(gm):
    manual = opened(gm)
    manual.follow("reference/commands.md")
    click_link(gm, manual, "Scripts")
    top = manual.reader.cursorForPosition(QPoint(40, 12)).block().text()
    assert (manual.reader.page, top) == ("reference/command-line.md", "Replay scripts")


def test_it_opens_once_in_the_language_spoken_with_pictures_that_fit(gm):
    manual = opened(gm, language="fr")
    assert gm.press("Shift+F1").window.findChildren(Manual) == [manual]
    assert manual.reader.toPlainText().startswith("Premiers pas")
    manual.resize(700, 500)
    gm.settle()
    picture = manual.reader.document().resource(QTextDocument.ResourceType.ImageResource, QUrl("pictures/board-fr.png"))
    assert 200 < picture.width() < manual.reader.viewport().width()
    gm.window.prefer("language", "en")
    assert gm.settle() and manual.back.label == "Back"


def test_every_page_links_only_to_what_is_shipped():
    folder = manual_folder()
    texts = [manual_pages.rich_text(path.relative_to(folder).as_posix()) for path in folder.rglob("*.md")]
    targets = {name for text in texts for name in re.findall(r'<(?:a href|img src)="([^"#]*)', text)}
    assert len(targets) > 30
    assert [name for name in targets if not (folder / name).is_file()] == []
    index = manual_pages.rich_text(manual_pages.INDEX)
    assert "Contributing" in index and "Contributing</a>" not in index


def test_a_missing_manual_is_named(gm, monkeypatch, tmp_path):
    monkeypatch.setattr("paravent.desktop.menus.manual.manual_folder", lambda: tmp_path)
    assert opened(gm) is None
    assert "The manual is missing" in gm.error


def test_the_paths_that_pages_give_through_the_menu_bar_lead_somewhere(gm):
    """The Rules menu depends on the systems played."""

    def entries(menu):
        return {each.text().rstrip("…"): each.menu() for each in menu.actions()}

    pages = [*manual_folder().rglob("*.md"), *manual_folder().parent.glob("*.md")]
    cited = {path for page in pages for path in re.findall(r"\*([^*\n]+ › [^*]+)\*", page.read_text("utf-8"))}
    paths = [" ".join(path.split()).rstrip("…").split(" › ") for path in cited]
    for language in ("en", "fr"):
        bar = entries(gm.open(language=language).window.menuBar())
        ours = [path for path in paths if path[0] in bar and path[0] != "Rules"]
        assert ours
        for path in ours:
            menu = gm.window.menuBar()
            for name in path:
                assert name in entries(menu), path
                menu = entries(menu)[name]
