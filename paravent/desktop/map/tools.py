"""The map's tools, and their buttons: those of play, and those that draw, which take their place on demand."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from PySide6.QtWidgets import QWidget

from paravent.desktop.i18n import say
from paravent.desktop.kit.buttons import Button
from paravent.desktop.kit.keys import naming_held_keys
from paravent.desktop.kit.layout import Flow, set_tip
from paravent.rules.core.map.drawing import SECRET_DOOR, SHAPE_NAMES
from paravent.rules.core.words.text import Text

Tool = Literal[
    "move", "ruler", "circle", "ping", "fog", "lift", "scale", "reveal", "area", "enter", "foes", "television",
    "edit", "room", "corridor", "wall", "door", "secret", "window", "low", "label", "pin", "erase",
]  # fmt: skip


class About(NamedTuple):
    icon: str
    name: Text
    hint: Text
    key: str = ""


_OPENING = Text("Click a wall, or drag from one end to the other.")
TOOLS: dict[Tool, About] = {
    "move": About(
        "mouse-pointer-2",
        Text("Move the one acting on the map"),
        Text("Drag a token, or press 1 and use the arrows. {shift}: at no cost. {control}: off the grid."),
        "1",
    ),
    "ruler": About("ruler", Text("Ruler"), Text("Drag to measure."), "2"),
    "circle": About(
        "circle-dashed", Text("Area of effect"), Text("Drag from the centre: all within become the targets."), "3"
    ),
    "ping": About("locate-fixed", Text("Ping"), Text("Click where players should look."), "4"),
    "fog": About("cloud-fog", Text("Paint fog"), Text("Drag to hide. {shift}: a box. Zoom in for a finer brush."), "5"),
    "lift": About(
        "eraser", Text("Lift fog"), Text("Drag to reveal. {shift}: a box. {control}: leave it to sight."), "6"
    ),
    "scale": About("scaling", Text("Set the map’s scale"), Text("Drag along something whose length you know."), "7"),
    "reveal": About("lightbulb", Text("Reveal a room"), Text("Click a room to show it to players, and again to stop.")),
    "area": About("flame", Text("Lasting area"), Text("Drag from its centre, or click each corner. {shift}: a box.")),
    "enter": About("footprints", Text("Bring the party in"), Text("Click where the party comes in.")),
    "foes": About("skull", Text("Set foes waiting"), Text("Click where they wait.")),
    "television": About("tv", Text("Move what the television shows"), Text("Drag the television’s frame.")),
    "edit": About(
        "move", Text("Move or edit a shape"), Text("Drag a shape or one of its corners. Click it to edit it.")
    ),
    "room": About("square", SHAPE_NAMES["room"], Text("Drag a box, or click each corner. {control}: off the grid.")),
    "corridor": About(
        "route", SHAPE_NAMES["corridor"], Text("Drag it up to a room, or click each corner. {shift}: doors.")
    ),
    "wall": About(
        "brick-wall",
        SHAPE_NAMES["wall"],
        Text("Drag, or click each corner and the last twice. {control}: off the grid."),
    ),
    "door": About("door-closed", SHAPE_NAMES["door"], _OPENING),
    "secret": About("door-closed-locked", SECRET_DOOR, Text("Click a wall. Players will see only the wall.")),
    "window": About("grid-2x2", SHAPE_NAMES["window"], _OPENING),
    "low": About("fence", SHAPE_NAMES["low"], Text("Drag a box or a line. It gives cover, and stops nobody.")),
    "label": About("type", SHAPE_NAMES["label"], Text("Click where the words go.")),
    "pin": About("map-pin", SHAPE_NAMES["pin"], Text("Click where it goes. A pin can open a page of the binder.")),
    "erase": About("trash-2", Text("Erase from the plan"), Text("Click what is to go.")),
}
IN_PLAY: tuple[Tool, ...] = "move", "ruler", "circle", "ping", "fog", "lift", "reveal", "area", "television"
DRAWING: tuple[Tool, ...] = (
    "room", "corridor", "wall", "door", "secret", "window", "low", "label", "pin", "edit", "erase", "scale",
)  # fmt: skip
DRAW = Text("Draw the plan")


def tool_button(tool: Tool, use: Callable[[Tool], None]) -> Button:
    icon, name, hint, key = TOOLS[tool]
    button = Button("", partial(use, tool), kind="flat", icon=icon, name=f"{say(name)} ({key})" if key else say(name))
    set_tip(button, f"{button.accessibleName()}\n{say(naming_held_keys(hint))}")
    return button


def tool_row(buttons: list[Button]) -> QWidget:
    """It wraps in a narrow window."""
    made, flow = QWidget(), Flow(gap=1)
    made.setLayout(flow)
    for each in buttons:
        flow.addWidget(each)
    return made
