"""The way in from the board. Nothing else of the forecast is loaded until it is taken."""

from PySide6.QtWidgets import QWidget

from paravent.desktop.desk import Desk, Move
from paravent.rules.core.entities import AnyEncounter, Id
from paravent.rules.core.text import Text


def forecast_move(desk: Desk, parent: QWidget, encounter: AnyEncounter) -> Move:
    place = "bar" if encounter.status == "prepared" else "menu"
    return Move(Text("Forecast"), lambda: open_forecast(desk, parent, encounter.id), "Shift+F", place=place)


def open_forecast(desk: Desk, parent: QWidget, encounter: Id) -> None:
    from paravent.desktop.forecast.window import ForecastWindow

    desk.flush_wanted.emit()
    with desk.reporting():
        earlier = next((each for each in parent.findChildren(ForecastWindow) if each.isVisible()), None)
        if earlier and earlier.study.encounter == encounter:
            earlier.come_forward()
            return
        ForecastWindow(desk, encounter, parent).show()
        if earlier:
            earlier.close()
