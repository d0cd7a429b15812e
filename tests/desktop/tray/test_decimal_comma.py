import pytest

from paravent.desktop.tray.forms.editors import TextEditor
from paravent.rules.core.play.forms import Field
from paravent.rules.core.state.records import decimal_number


@pytest.mark.parametrize(("code", "shown"), [("en", "1.5"), ("fr", "1,5")])
def test_a_number_field_writes_decimals_as_the_language_does(gm, code, shown):
    gm.open(language=code)
    editor = TextEditor(Field("reach", "Reach", "number", "1.5"))
    assert editor.control.text() == shown and decimal_number(editor.get()) == 1.5
