"""A key paints the log once: painting is a quarter of what a command costs."""

from PySide6.QtCore import QEvent, QObject

from tests.desktop.scenes import fight


class Paintings(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.count = 0
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def test_a_command_paints_the_log_once_with_its_line_on_top(gm):
    log = fight(gm).press("N").control("Log")
    lines, paintings = log.count(), Paintings(log.viewport())
    gm.press("N").settle()
    assert (paintings.count, log.count()) == (1, lines + 1)
    assert log.visualItemRect(log.item(1)).top() == log.item(0).sizeHint().height()


def test_an_undo_and_a_redo_paint_the_log_once(gm):
    paintings = Paintings(fight(gm).press("N").settle().control("Log").viewport())
    for count, (key, title) in enumerate((("Ctrl+Z", "Undone"), ("Ctrl+Y", "Redone")), 1):
        gm.press(key).settle()
        assert (paintings.count, gm.tray.outcome.title.text()) == (count, title)


def test_the_log_fills_the_room_that_it_gains(gm):
    log = fight(gm, size=(1366, 500)).press(*"N" * 26).control("Log")
    lines = log.count()
    gm.window.resize(1366, 768)
    assert gm.settle() and log.count() > lines
    assert log.visualItemRect(log.item(log.count() - 1)).bottom() > log.viewport().height()


def test_the_tray_has_a_scroll_bar_only_while_it_is_too_tall(gm):
    bar = fight(gm).tray.parent().parent().verticalScrollBar()
    for lines, scrolls in ((80, True), (1, False)):
        gm.window.desk.noticed.emit("Notice", ["A line"] * lines)
        assert gm.settle() and bar.isVisible() == scrolls


def test_the_board_is_left_alone_by_an_answer_that_leads_to_another_question(gm, monkeypatch):
    board, refreshed = fight(gm).page, []
    monkeypatch.setattr(board, "present", lambda really=board.present: refreshed.append(really()))
    gm.press("Shift+A")
    assert len(refreshed) == 1 and not board.bar.main.shown[0].isEnabled()
    gm.press("Enter")
    assert gm.session.pending and len(refreshed) == 1
    gm.press("Esc")
    assert len(refreshed) == 2 and board.bar.main.shown[0].isEnabled()
