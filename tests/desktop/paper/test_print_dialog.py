import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLabel, QWidget

from paravent.database.file.files import file_stem
from paravent.database.session import Session
from paravent.database.store import create_campaign
from paravent.desktop.i18n import use_language
from paravent.desktop.paper.actions import offer_to_print_text
from paravent.desktop.paper.print_dialog import PrintDialog
from paravent.desktop.preferences import Preferences
from paravent.rules.core.play.commands import command
from paravent.rules.core.public.seen_page import seen_text
from paravent.rules.core.state.entities import Campaign
from paravent.rules.pool.model.character import PoolCharacter


@pytest.fixture
def open_dialog(qtbot, tmp_path):
    parent, sessions = QWidget(), []
    qtbot.addWidget(parent)

    def open_it(party=3, current=1, damaged=None):
        path = tmp_path / f"tide{len(sessions)}.paravent"
        people = [
            PoolCharacter(id=id, system="pool", name=f"<b>Hero {id}", party=id <= party, gm_notes="traitor")
            for id in range(1, party + 2)
        ]
        create_campaign(path, [Campaign(name="Tide", next_id=party + 2), *people])
        if damaged:
            with closing(sqlite3.connect(path)) as db, db:
                db.execute("UPDATE entities SET document = '{' WHERE id = ?", (damaged,))
        sessions.append(Session(path))
        dialog = PrintDialog(parent, sessions[-1], Preferences.read(), current, "pool")
        dialog.open()
        qtbot.waitUntil(lambda: dialog.save_button.isEnabled() or dialog.error.isVisible())
        return dialog

    yield open_it
    for dialog in parent.findChildren(PrintDialog):
        dialog.reject()
    for session in sessions:
        session.close()


@pytest.fixture
def click(qtbot):
    return lambda button: qtbot.mouseClick(button, Qt.MouseButton.LeftButton, pos=QPoint(8, button.height() // 2))


@pytest.fixture
def save(qtbot, monkeypatch, tmp_path, click):
    """Saves under a name, and gives the name that was offered."""

    def save_as(dialog, name="out.pdf"):
        offered = []

        def choose(parent, title, path, kinds):
            offered.append(Path(path).name)
            return name and str(tmp_path / name), kinds

        monkeypatch.setattr(QFileDialog, "getSaveFileName", choose)
        qtbot.waitUntil(dialog.save_button.isEnabled, timeout=30_000)
        click(dialog.save_button)
        return offered[0]

    return save_as


def pages(path):
    return [page.extract_text() for page in PdfReader(path).pages]


def test_the_current_character_is_saved_without_secrets(open_dialog, save, tmp_path):
    dialog = open_dialog(current=2)
    assert save(dialog) == "b Hero 2.pdf"
    (page,) = pages(tmp_path / "out.pdf")
    assert "<b>Hero 2" in page and "traitor" not in page
    assert "out.pdf" in dialog.status.text()


def test_the_gms_copy_of_the_party(open_dialog, save, click, tmp_path):
    dialog = open_dialog()
    click(dialog.choices.what["party"])
    click(dialog.choices.gm_copy)
    assert save(dialog, "party") == "GM’s copy of Tide.pdf"
    saved = pages(tmp_path / "party.pdf")
    assert len(saved) == 3 and all(f"Hero {id}" in page and "traitor" in page for id, page in enumerate(saved, 1))
    click(dialog.choices.gm_copy)
    assert not dialog.save_button.isEnabled()  # Or the copy with secrets could still be saved.
    save(dialog)
    assert "traitor" not in "".join(pages(tmp_path / "out.pdf"))


def test_with_nobody_a_blank_sheet_is_offered(open_dialog, save, tmp_path):
    dialog = open_dialog(party=0, current=None)
    assert not any(
        option.isEnabled()
        for option in (dialog.choices.what["character"], dialog.choices.what["party"], dialog.choices.gm_copy)
    )
    assert save(dialog) == "Blank sheet.pdf"
    assert "Strength" in pages(tmp_path / "out.pdf")[0]


def test_a_fillable_sheet_is_previewed_with_its_values(open_dialog, save, click, tmp_path):
    dialog = open_dialog()
    click(dialog.choices.fillable)
    save(dialog)
    assert "<b>Hero 1" in PdfReader(tmp_path / "out.pdf").get_form_text_fields().values()
    assert dialog.preview.document.formenv is not None


def test_letters_that_print_as_boxes_are_warned_of_without_stopping_the_print(open_dialog, click, qtbot):
    dialog = open_dialog()
    dialog._session.world.character(2).notes = "龍"
    click(dialog.choices.what["party"])
    qtbot.waitUntil(dialog.save_button.isEnabled)
    assert dialog.error.text() == "<b>Hero 2: the fonts lack 龍, printed as □."


def test_the_paper_is_remembered(open_dialog, save, click, tmp_path):
    click(open_dialog().choices.papers["letter"])
    save(open_dialog())
    assert PdfReader(tmp_path / "out.pdf").pages[0].mediabox.width == 612


@pytest.mark.parametrize(("name", "cause"), [("link.pdf", "overwrite"), ("gone/out.pdf", "no such file")])
def test_a_failed_save_is_explained_and_can_be_retried(open_dialog, save, tmp_path, name, cause):
    dialog = open_dialog()
    campaign = (tmp_path / "tide0.paravent").read_bytes()
    (tmp_path / "link.pdf").hardlink_to(tmp_path / "tide0.paravent")
    save(dialog, name)
    assert dialog.error.isVisible() and cause in dialog.error.text()
    assert (tmp_path / "tide0.paravent").read_bytes() == campaign
    save(dialog)
    assert not dialog.error.isVisible() and pages(tmp_path / "out.pdf")


def test_nothing_is_replaced_or_written_unasked(open_dialog, save, tmp_path):
    dialog = open_dialog()
    (tmp_path / "old.pdf").write_text("mine")
    save(dialog, "old")
    save(dialog, "")
    assert [path.read_text() for path in tmp_path.glob("*.pdf")] == ["mine"]


def test_a_damaged_character_is_named_and_the_others_are_printed(open_dialog, save, click, tmp_path, qtbot):
    dialog = open_dialog(damaged=1)
    assert "Hero 1” is damaged" in dialog.error.text() and not dialog.print_button.isEnabled()
    click(dialog.choices.what["party"])
    qtbot.waitUntil(dialog.save_button.isEnabled)
    assert "1 sheet is left out" in dialog.error.text()
    save(dialog)
    assert len(pages(tmp_path / "out.pdf")) == 2


def test_a_large_party_can_be_stopped_and_only_pages_in_view_are_rendered(open_dialog, click, qtbot):
    dialog = open_dialog(party=40)
    dialog.progress.valueChanged.connect(lambda value: value == 3 and QTimer.singleShot(0, dialog.stop_button.click))
    click(dialog.choices.what["party"])
    qtbot.waitUntil(lambda: "Stopped" in dialog.status.text())
    assert dialog.progress.value() < 10 and not dialog.save_button.isEnabled() and dialog.preview.document is None
    dialog.progress.valueChanged.disconnect()
    click(dialog.choices.what["party"])
    qtbot.waitUntil(dialog.save_button.isEnabled, timeout=30_000)
    assert dialog.status.text() == "40 pages"
    bar = dialog.preview.verticalScrollBar()
    bar.setValue(bar.maximum())
    dialog.grab()
    assert 39 in dialog.preview.images and len(dialog.preview.images) <= 2


@pytest.fixture
def print_to(monkeypatch, click, qtbot):
    """Without `as_file`, the file stands for a printer's spool."""

    def start(dialog, path, pages=(2, 3), *, as_file=False):
        def accept(chooser):
            chooser.printer().setOutputFileName(str(path))
            chooser.printer().setFromTo(*pages)
            return 1

        monkeypatch.setattr(QPrintDialog, "exec", accept)
        if not as_file:
            monkeypatch.setattr(QPrinter, "outputFormat", lambda _: QPrinter.OutputFormat.NativeFormat)
        click(dialog.choices.what["party"])
        qtbot.waitUntil(dialog.print_button.isEnabled)
        dialog.print_button.click()
        if not as_file:
            qtbot.waitUntil(dialog.print_button.isEnabled, timeout=30_000)

    return start


@pytest.mark.parametrize(("chosen", "heroes"), [((0, 0), "123"), ((2, 3), "23")])
def test_a_file_for_preview_is_whole_before_any_event_is_handled(open_dialog, print_to, tmp_path, chosen, heroes):
    print_to(open_dialog(), tmp_path / "preview.pdf", chosen, as_file=True)
    texts = [page.extract_text() for page in PdfReader(tmp_path / "preview.pdf").pages]
    assert all(f"Hero {hero}" in text for hero, text in zip(heroes, texts, strict=True))


def test_printing_to_a_file_spares_the_campaign(open_dialog, print_to, tmp_path):
    dialog = open_dialog()
    (tmp_path / "link.pdf").hardlink_to(tmp_path / "tide0.paravent")
    print_to(dialog, tmp_path / "link.pdf", as_file=True)
    assert "overwrite" in dialog.error.text()


def test_a_long_print_shows_its_progress_and_can_be_stopped(open_dialog, print_to, tmp_path):
    def stop(done):
        if done == 1 and dialog.status.text() == "Printing…":
            QTimer.singleShot(0, dialog.stop_button.click)

    dialog = open_dialog(party=8)
    dialog.progress.valueChanged.connect(stop)
    print_to(dialog, tmp_path / "spool.pdf", (0, 0))
    assert dialog.status.text() == "Stopped." and dialog.progress.value() < dialog.progress.maximum() - 1


@pytest.mark.parametrize("has_printer", [False, True])
def test_without_a_printer_the_pdf_is_offered(open_dialog, click, monkeypatch, has_printer):
    kind = QPrinter.OutputFormat.NativeFormat if has_printer else QPrinter.OutputFormat.PdfFormat
    monkeypatch.setattr(QPrinter, "outputFormat", lambda _: kind)
    monkeypatch.setattr(QPrintDialog, "exec", lambda _: 0)
    dialog = open_dialog()
    click(dialog.print_button)
    assert ("No printer" in dialog.error.text()) == (dialog.focusWidget() is dialog.save_button) != has_printer


def test_the_chosen_pages_go_to_the_printer(open_dialog, print_to, tmp_path):
    dialog = open_dialog()
    print_to(dialog, tmp_path / "spool.pdf")
    assert [page.images[0].image.width > 2400 for page in PdfReader(tmp_path / "spool.pdf").pages] == [True, True]
    assert dialog.status.text() == "Sent to the printer."


def test_a_printer_that_fails_is_reported(open_dialog, print_to, tmp_path):
    dialog = open_dialog()
    print_to(dialog, tmp_path / "gone" / "spool.pdf")
    assert "did not accept" in dialog.error.text()


def test_it_fits_a_small_screen_in_french_and_is_labelled(open_dialog):
    use_language("fr")
    dialog = open_dialog()
    assert dialog.save_button.text() == "Enregistrer en PDF…"
    assert dialog.width() <= 1366 and dialog.height() <= 700
    for button in dialog.findChildren(QAbstractButton):
        assert button.accessibleName() and (button.isHidden() or button.width() >= button.sizeHint().width())
    assert all(label.textFormat() == Qt.TextFormat.PlainText for label in dialog.findChildren(QLabel))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Иван Œuvre-Łęcka", "Иван Œuvre-Łęcka.pdf"),
        ("../a/b:c?\n", "a b c.pdf"),
        ("???", "Paravent.pdf"),
        ("Con", "_Con.pdf"),
        ("é" * 300, "é" * 60 + ".pdf"),
    ],
)
def test_file_names_are_safe(name, expected):
    assert f"{file_stem(name)}.pdf" == expected


def test_the_open_page_prints_for_players_if_it_is_a_handout_and_any_text_prints_like_one(gm, qtbot, tmp_path):
    def saved():
        qtbot.waitUntil(gm.front.save_button.isEnabled)
        with gm.choosing(tmp_path / "out.pdf"):
            gm.click(gm.front.save_button)
        return " ".join(PdfReader(tmp_path / "out.pdf").pages[0].extract_text().split())

    desk = gm.open().window.desk
    for kind in ("scene", "handout"):
        desk.attempt(command("page.create", name=f"Forged {kind}", kind=kind, text=f"A {kind}. %%Lies.%%"))
    scene, letter = sorted(each.id for each in desk.world.listed("page"))
    desk.go(None, letter)
    gm.press("Ctrl+P")
    assert saved() == "A handout." and "Forged" not in gm.front._name
    gm.click(gm.front.close_button)
    desk.go(None, scene)
    gm.press("Ctrl+P")
    assert "Forged scene A scene. Lies." in saved() and gm.front.choices.gm_copy.isChecked()
    gm.click(gm.front.choices.what["handout"])
    assert saved() == "A handout." and not gm.front.choices.gm_copy.isChecked()
    gm.click(gm.front.choices.what["binder"])
    assert gm.front.choices.scope.currentText() == "The whole binder"
    gm.click(gm.front.close_button)
    offer_to_print_text(gm.window, seen_text(desk.world, "We *fled*. %%Lies.%%"), "Previously")
    gm.settle()
    assert saved() == "We fled."
    gm.click(gm.front.close_button)
