"""Writing a page."""

from random import Random

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from paravent.desktop.writing import tables
from paravent.desktop.writing.edits import Draft
from paravent.desktop.writing.looks import secret_colours
from paravent.rules.core.play.commands import command
from paravent.rules.core.state.pages import MOST_LETTERS
from tests.harm import no_room

LONG = "\n\n".join(f"## Room {number}\nDust." for number in range(60))


def colour_at(writer, words):
    editor = writer.editor
    corner = editor.letter_rect(editor.text.index(words)).topLeft()
    return editor.viewport().grab().toImage().pixelColor(corner.x() + 2, corner.y() + 2)


def test_marks_show_only_at_the_cursor_and_the_text_stays_as_typed(writer):
    text = "# 🗝 Inn\n**Rain** on *[[Tom|him]]*, %%a spy%%\u00a0! [[character: Ana]] 2*3*4 a_b_c <b>x</b>\n"
    assert writer.open(text).read == "🗝 Inn\nRain on him, a spy\u00a0! Ana 2*3*4 a_b_c <b>x</b>\n"
    writer.write().press("Up", "Home")
    assert "\n**Rain** on him," in writer.read
    writer.gm.press("Ctrl+End").type("End")
    assert writer.saved == text + "End"


def test_reading_an_old_text_saves_nothing(writer):
    writer.open("- one\r\n# Two\r\n")
    steps = writer.gm.session.position
    writer.write().press("Up", "Up", "Esc")
    assert (writer.saved, writer.gm.session.position) == ("- one\r\n# Two\r\n", steps)


def test_the_toolbar_writes_the_markdown(writer):
    gm = writer.open().write()
    gm.click("Heading").choose("Heading").type("Cellar").press("Enter").click("Bulleted list").type("A ")
    gm.click("Bold").type("big ").click("Bold").type("rat").press("Enter", "Tab", "Ctrl+I").type("fast").press("Enter")
    gm.press("Enter", "Enter").type("It ").click("Secret passage*").type("talks").click("Secret passage*").type(".")
    assert writer.saved == "## Cellar\n- A **big** rat\n    - *fast*\n\nIt %%talks%%."


def test_every_kind_of_secret_looks_secret_until_its_marks_go(writer):
    writer.open("open %%inline%%\n\n> [!secret]\n> quoted\n\n## Secrets\nsection\n## Next\nplain")
    ground = secret_colours()[0]
    assert [colour_at(writer, each) == ground for each in ("open", "nline", "uoted", "section", "plain")] == [
        False,
        True,
        True,
        True,
        False,
    ]
    writer.write()
    writer.editor.write(Draft(writer.editor.text.replace("Secrets", "Rumours"), 0, 0))
    assert colour_at(writer, "section") != ground


def test_the_cells_of_a_table_line_up(writer):
    editor = writer.open("| D6 | Who |\n|-|-|\n| 1 | Rats |\n| **2 to 6** | [[Tom]] |").editor
    lefts = [editor.letter_rect(editor.text.index(each)).left() for each in ("Who", "Rats", "Tom")]
    assert max(lefts) - min(lefts) <= 2


def test_any_run_of_edits_leaves_the_page_as_it_looks_when_opened(writer):
    chance, editor = Random(1), writer.open().editor
    bits = ["\n", "\n", "# ", "- ", "**", "%%", "[[Tom]]", "é🗝", "| a | b |\n|-|-|\n", "```", "> ", "Secrets", "word "]
    for _ in range(150):
        start = chance.randint(0, len(editor.text))
        end = min(len(editor.text), start + chance.choice([0, 0, 0, 1, 6]))
        wanted = editor.text[:start] + (words := chance.choice(bits)) + editor.text[end:]
        editor.cursor_on(start, end).insertText(words)
        assert editor.text == wanted
        edited = [editor.letter_rect(at).size() for at in range(0, len(wanted), 7)]
        editor.setter.lines = []
        editor.present(editor.source, "")
        assert edited == [editor.letter_rect(at).size() for at in range(0, len(wanted), 7)]


def test_undo_stays_where_the_change_was(writer):
    gm = writer.open(LONG).write().type(" Rats").press("Ctrl+Shift+Left", "Ctrl+B")
    assert writer.saved.endswith("Dust. **Rats**")
    gm.press("Ctrl+Z")
    assert writer.saved.endswith("Dust. Rats") and writer.editor.verticalScrollBar().value() > 1000
    gm.press("Ctrl+Z").type("!")
    assert writer.saved == LONG + "!"


def test_words_refused_by_a_full_disk_wait_for_their_page(writer):
    other, gm = writer.add("Mill"), writer.open("Rain").write()
    with no_room():
        gm.type(" falls").window.desk.go(None, other)
        assert writer.editor.text == ""
    gm.reopen()
    assert (writer.page().text, writer.page("Mill").text) == ("Rain falls", "")


def test_a_test_with_its_figure_is_offered_without_its_prefix(writer):
    writer.open().write().type("[[Fear 3").press("Enter").type(" [[Fear of heights").press("Enter")
    assert writer.saved == "[[test: Fear 3]] [[Fear of heights]]"


def test_completion_offers_every_kind_and_tells_namesakes_apart(writer):
    writer.gm.session.run(command("belonging.set", character=writer.add("Tom"), name="Tombstone"))
    gm = writer.open().write().type("[[tôm")
    offered = [(each.name, each.kind) for each in writer.editor.completion.proposals]
    assert offered[:3] == [("Tom", "Note"), ("Tom", "Character"), ("Tombstone", "Belonging")]
    gm.press("Down", "Enter").type(" [[all").press("Tab").type(" [[action po").press("Enter")
    gm.type(" [[test: brawl").press("Enter").type(" [[Nobody").press("Enter").type(" [[x").press("Esc", "Enter")
    assert writer.saved == "[[character: Tom]] [[Alley]] [[Action points]] [[test: Brawl]] [[Nobody]] [[x\n"


def test_a_link_is_made_with_the_mouse(writer):
    gm = writer.open("See an").write().press("Ctrl+Shift+Left").click("Link to*")
    gm.click(writer.editor.completion, (30, 12)).type(".")
    assert writer.saved == "See [[Ana]]."


def dropped(writer, data):
    viewport = writer.editor.viewport()
    how = (
        Qt.DropAction.CopyAction | Qt.DropAction.MoveAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    QApplication.sendEvent(viewport, QDragEnterEvent(viewport.rect().center(), *how))
    QApplication.sendEvent(viewport, event := QDropEvent(QPointF(viewport.rect().center()), *how))
    return event.dropAction()


@pytest.mark.parametrize("way", ["toolbar", "drop", "paste"])
def test_a_picture_shows_in_place(writer, tmp_path, way):
    Image.new("RGB", (2000, 500), "red").save(path := tmp_path / "Picture.png")
    gm, data = writer.open("Map:").write(), QMimeData()
    if way == "toolbar":
        with gm.choosing(path):
            gm.click("Add a picture")
    elif way == "drop":
        data.setUrls([QUrl.fromLocalFile(path)])
        assert dropped(writer, data) == Qt.DropAction.CopyAction
    else:
        data.setImageData(QImage(str(path)))
        writer.editor.insertFromMimeData(data)
    gm.type("Below").reopen()
    box = writer.editor.letter_rect(len("Map:\n"))
    assert writer.page().text == "Map:\n![[Picture.png]]\nBelow"
    assert writer.editor.viewport().grab().toImage().pixelColor(box.center()) == QColor("red")
    assert box.right() < writer.editor.viewport().width() and box.bottom() < writer.editor.letter_rect(22).top()
    gm.click(writer.editor.viewport(), box.center())
    assert gm.window.desk.page.name == "Inn"


def test_what_cannot_come_in_is_named(writer, tmp_path):
    (path := tmp_path / "map.png").write_text("no")
    with writer.open().gm.choosing(path):
        assert "map.png" in writer.write().click("Add a picture").error
    data = QMimeData()
    data.setText("x " * MOST_LETTERS)
    writer.editor.insertFromMimeData(data)
    assert "too long" in writer.gm.error and writer.saved == ""


def test_html_is_text_and_no_file_is_read(writer, tmp_path):
    Image.new("RGB", (300, 300), "red").save(path := tmp_path / "red.png")
    data, words = QMimeData(), f'<img src="{path}">\n![]({path})\n![[{path}]]'
    data.setText(words)
    data.setHtml(words)
    editor = writer.open().editor
    editor.insertFromMimeData(data)
    assert writer.saved == words and editor.document().size().height() < 200


@pytest.mark.parametrize(("words", "found"), [("#room 4", "Room 4"), ("ROOM 57", "Room 57")])
def test_words_that_are_pointed_at_come_into_sight(writer, words, found):
    writer.open(LONG).gm.window.desk.point_at(writer.page().id, words)
    editor = writer.editor
    assert [each.cursor.selectedText() for each in editor.extraSelections()] == [found]
    assert editor.viewport().rect().contains(editor.letter_rect(LONG.index(found + "\n")))


def test_a_notes_box_has_its_toolbar_only_while_written_in(writer):
    gm = writer.gm
    notes = gm.page.notes["gm_notes"]
    assert notes.toolbar.isHidden()
    gm.click(notes).type("Spy").click(gm.control("Bulleted list", notes)).press("Esc")
    assert notes.toolbar.isHidden() and gm.character("Tom").gm_notes == "- Spy"


def test_the_folded_notes_of_a_fight_unfold_for_words_pointed_at(writer):
    gm, alley = writer.gm, writer.gm.world.listed("encounter")[0].id
    gm.session.run(command("encounter.set", encounter=alley, field="notes", value="They flee at dawn."))
    assert gm.press("F4").click("Notes").page.notes.isHidden()
    gm.window.desk.point_at(alley, "dawn")
    assert gm.page.notes.isVisible() and gm.page.notes.extraSelections()


def test_tests_and_callouts_read_without_their_marks(writer):
    writer.open("> [!secret] Truth\n\n> [!secret]\n> Lie\n\n[[test: Stealth]]")
    assert writer.read == "Truth\n\nsecret\nLie\n\nStealth]"  # A die is drawn over the bracket.


def test_a_click_ticks_a_box_and_undo_clears_it(writer):
    gm = writer.open().write().click("Boxes to tick").type("Key").press("Enter").type("Map").press("Esc")
    gm.click(*writer.spot(" [ ] Map"))
    assert writer.saved == "- [ ] Key\n- [x] Map" and not writer.editor.is_writing
    gm.press("Ctrl+Z")
    assert writer.saved == "- [ ] Key\n- [ ] Map"


def test_a_random_table_is_edited_without_typing_a_bar(writer):
    gm = writer.open("| D4 | Who | Mood |\n|-|-|-|\n| 1 | Rats | Shy |\n| 2-4 | [[Tom|he]] | Sad |").write()
    gm.press("Enter").type("Bats").press("Tab").type("Glad").press("Up", "Up", "Enter").type("Cats")
    rows = "| 1 | Rats | Shy |\n| 2 | Cats |  |\n| 3-5 | [[Tom|he]] | Sad |\n| 6 | Bats | Glad |"
    assert writer.saved == f"| D6 | Who | Mood |\n|-|-|-|\n{rows}"
    gm.press("Enter", "Enter", "Shift+Tab").type("Dogs").press("Ctrl+End", "Enter", "Enter").type("End")
    assert writer.saved == f"| D6 | Who | Mood |\n|-|-|-|\n{rows.replace('[[Tom|he]]', 'Dogs')}\n\nEnd"


@pytest.mark.parametrize("table", ["a | b\n-|-", "|\n|-|\n|", "| 2D6 | x |\n|-|-|\n| 2-12 | y |", "|D6|x|\n|-|-|\n|1|"])
def test_enter_and_tab_lose_no_word_of_an_odd_table(table):
    for at in range(len(table) + 1):
        draft = Draft(table, at, at)
        for done in (tables.with_row(draft), tables.next_cell(draft, True), tables.next_cell(draft, False)):
            assert done is None or [*filter(str.isalpha, done.text)] == [*filter(str.isalpha, table)]


def test_erasing_never_turns_secrets_inside_out(writer):
    gm = writer.open("%%ab%%\nopen %%spy%%").write().press("Ctrl+Home", "End", "Backspace")
    assert writer.saved == "%%a%%\nopen %%spy%%"
    gm.press("Ctrl+Home", "Delete", "Delete")
    assert writer.saved == "\nopen %%spy%%"


def test_text_is_set_apart_to_read_aloud_but_a_secret_quotation_stays_one(writer):
    gm = writer.open("> [!secret]\n> Spy\n\nRain").write().click("Heading").choose("Text to read aloud")
    assert writer.saved == "> [!secret]\n> Spy\n\n> Rain"
    gm.click("Heading").choose("Text to read aloud").press("Ctrl+Home").click("Heading").choose("Text to read aloud")
    gm.click("Bulleted list").click("Heading").choose("Subheading")
    assert writer.saved == "> [!secret]\n> Spy\n\nRain"


def test_a_click_past_a_row_writes_in_its_last_cell(writer):
    viewport, at = writer.open("| D2 | Who |\n|-|-|\n| 1 | Rats |\n| 2 | Bats |").spot("Rats")
    at.setX(viewport.width() - 40)
    writer.gm.click(viewport, at).type("!")
    assert "| 1 | Rats! |" in writer.saved
