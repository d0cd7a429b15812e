import shutil
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog, QLabel

from tests.desktop.scenes import fight

OLD = Path(__file__).parents[1] / "fixtures" / "format-1-five-systems.paravent"


def speak(gm, code):
    gm.window.menus.named[f"language {code}"].trigger()
    return gm.settle()


def test_it_follows_the_desktop_until_one_is_chosen(gm, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr_FR")
    assert "Tom passe" in fight(gm).press("N").log
    assert "Tom passes" in speak(gm, "en").reopen().log
    assert "Tom passes" not in speak(gm, "").log and "Tom passe" in gm.log


def test_the_players_screen_changes_at_once(gm):
    def pixels():
        return gm.screenshot(widget=gm.window.players)

    fight(gm, language="en", players_open=True)
    english = pixels()
    speak(gm, "fr")
    french = pixels()
    assert french != english and gm.window.players.windowTitle() == "Écran des joueurs"
    gm.reopen()
    assert pixels() == french


def test_an_old_log_reads_in_the_new_language(gm, tmp_path):
    english = gm.open(Path(shutil.copy(OLD, tmp_path)), language="en").log
    french = speak(gm, "fr").log
    assert "The fight begins" in english and "The fight" not in french and "Le combat commence" in french
    assert speak(gm, "en").log == english


def test_menus_name_their_keys_in_french(gm):
    keys = gm.open(language="fr").window.menus.named["tables"].shortcut()
    assert "Shift" not in keys.toString(QKeySequence.SequenceFormat.NativeText)


def test_the_file_dialog_of_qt_follows_too(gm):
    def labels():
        dialog = QFileDialog(gm.window, options=QFileDialog.Option.DontUseNativeDialog)
        return {each.text() for each in dialog.findChildren(QLabel)}

    gm.open(language="fr")
    assert {"&Dossier\xa0:", "&Type de fichier\xa0:"} < labels()
    speak(gm, "en")
    assert "&Look in:" in labels()
