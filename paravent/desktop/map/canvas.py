"""The GM's view of the map: what is drawn, and which gesture is under way."""

from collections.abc import Callable, Collection, Mapping, Sequence
from math import dist

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame

from paravent.desktop.desk.desk import Desk
from paravent.desktop.i18n import say
from paravent.desktop.kit import drawing
from paravent.desktop.kit.theme import colours
from paravent.desktop.map.painting import marks
from paravent.desktop.map.painting.camera import Camera
from paravent.desktop.map.painting.pictures import MapPictures
from paravent.desktop.map.painting.terrain import Terrain
from paravent.desktop.map.painting.tokens import AMBER, Sprites, diameter
from paravent.desktop.map.tools import DRAWING, Tool
from paravent.rules.core.campaign import place_forms
from paravent.rules.core.map.ground import Ground
from paravent.rules.core.play.forms import Form
from paravent.rules.core.public.seen_map import Backdrop, Face, SeenToken, placed
from paravent.rules.core.state.battle_map import BattleMap, Point
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.fog import Box, Veil
from paravent.rules.core.words.text import Label, Text, joined

BRUSH_PIXELS, _FIT_MARGIN, _RESIZED_A_FRAME = 26, 10, 25
_PLATE_REACH = 40


class Gesture:
    """What happens between a press and a release."""

    lingers = False
    """It stays drawn once it is over."""
    carries = False
    is_open = False
    """It goes on between two clicks."""

    def __init__(self, canvas: "Canvas", start: Point) -> None:
        self.canvas, self.start, self.point = canvas, start, start
        self.shift = self.control = False

    def move(self, point: Point) -> None:
        self.point = point

    def caught(self) -> Sequence[Id]:
        """Whom the map marks meanwhile."""
        return self.canvas.chosen

    def goes_on(self, dragged: bool) -> bool:
        """Asked at each release."""
        return False

    def finish(self) -> None:
        pass

    def paint(self, painter: QPainter) -> None:
        pass

    def _ends(self) -> tuple[QPointF, QPointF]:
        return self.canvas.camera.pixel(*self.start), self.canvas.camera.pixel(*self.point)


class Canvas(QFrame):
    picked = Signal(object)
    carried = Signal(object)
    """Where the tokens in hand are."""
    pinged = Signal(object)
    looked = Signal()
    """The camera has moved."""
    slid = Signal(object)
    """Where the television's corner now is, or None once it is put down."""
    tool_changed = Signal()

    board: BattleMap
    backdrop: Backdrop
    painted: Veil
    """The fog that the GM painted."""
    ground: Ground

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.camera = Camera()
        self.tool: Tool = "move"
        self.tokens: dict[Id, SeenToken] = {}
        self.chosen: Sequence[Id] = ()
        self.pickable: Collection[Id] | None = None
        """Those of the encounter on screen. None is everybody."""
        self.advice: Sequence[Label] = ()
        """Written on a map that is still empty."""
        self.television: Callable[[], Box | None] = lambda: None
        """What it shows, if one is laid flat."""
        self.foes_form: Callable[..., Form] = place_forms.add_foes
        """The board gives one with the library's foes."""
        self.actor: Id | None = None
        self.running = False
        self.gesture: Gesture | None = None
        self.left_over: Gesture | None = None
        self.pointer: Point | None = None
        self.ping = marks.Ping(self)
        self._stored: tuple[Backdrop, Veil] | None = None
        self._faces: Mapping[Id, Face] = {}
        self._melees: Sequence[tuple[Id, Id]] = ()
        self._framed: Box | None = None
        """What stays framed as the view is resized, until the GM moves it."""
        self._terrain = Terrain(MapPictures(desk.session.store.picture).whole, secrets=True)
        self._sprites = Sprites(desk.picture, _RESIZED_A_FRAME)
        self._sharpen = QTimer(self, singleShot=True, interval=16)
        self._sharpen.timeout.connect(self.update)
        desk.form_closed.connect(self._drop_left_over)
        self.setAccessibleName(say(Text("Map")))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(200, 120)

    def present(
        self,
        board: BattleMap,
        backdrop: Backdrop,
        painted: Veil,
        faces: Mapping[Id, Face],
        melees: Sequence[tuple[Id, Id]],
    ) -> None:
        old = self.board if self._stored else None
        other = old is None or (old.id, old.width, old.height) != (board.id, board.width, board.height)
        self.board, self._stored, self._faces, self._melees = board, (backdrop, painted), faces, melees
        self.actor = next((id for id, face in faces.items() if face.acting), None)
        self.drop_gesture()
        if other:
            self.fit()

    def drop_gesture(self) -> None:
        assert self._stored
        was_carrying, self.gesture, self.left_over = self.gesture and self.gesture.carries, None, None
        (self.backdrop, self.painted), self.tokens = self._stored, placed(self.board, self._faces, {})
        if was_carrying:
            self.carried.emit({})
        self.update()

    def _drop_left_over(self) -> None:
        if self.left_over:
            self.left_over = None
            self.update()

    def use(self, tool: Tool) -> None:
        self.tool = tool
        self.drop_gesture()
        self.setCursor(Qt.CursorShape.ArrowCursor if tool == "move" else Qt.CursorShape.CrossCursor)
        self.tool_changed.emit()

    def finish(self) -> None:
        if gesture := self.gesture:
            before, self.gesture = self.board, None
            self.drop_gesture()
            gesture.finish()
            self.left_over = gesture if gesture.lingers else None
            if self.board is before:  # Or else the players' screen is about to show where the tokens landed.
                self.carried.emit({})

    def carry(self, places: Mapping[Id, Point], is_public: bool = True) -> None:
        for id, (x, y) in places.items():
            self.tokens[id] = self.tokens.pop(id)._replace(x=x, y=y)
        self.carried.emit(places if is_public else {})

    def can_pick(self, id: Id) -> bool:
        return self.pickable is None or id in self.pickable

    def pick(self, ids: Sequence[Id]) -> None:
        self.picked.emit(list(filter(self.can_pick, ids)))

    def point_at(self, point: Point) -> None:
        self.ping.start(point)
        self.pinged.emit(point)

    def token_at(self, point: Point) -> Id | None:
        for id, token in reversed(self.tokens.items()):
            if dist(point, (token.x, token.y)) * self.camera.scale <= diameter(token, self.camera) / 2 + 1:
                return id
        return None

    @property
    def brush_metres(self) -> float:
        """Zooming in makes it finer."""
        return BRUSH_PIXELS / self.camera.scale

    def _whole(self) -> Camera:
        return Camera.framing((0, 0, self.board.width, self.board.height), self.width(), self.height(), _FIT_MARGIN)

    def look(self, camera: Camera) -> None:
        self.camera, self._framed = camera.near(self.board.width, self.board.height), None
        self.looked.emit()
        self.update()

    def fit(self) -> None:
        self.frame((0, 0, self.board.width, self.board.height))

    def frame(self, box: Box) -> None:
        camera = Camera.framing(box, self.width(), self.height(), _FIT_MARGIN)
        self.look(camera.filled(self.board.width, self.board.height))
        self._framed = box

    def zoom(self, factor: float, at: QPointF | None = None) -> None:
        at = QRectF(self.rect()).center() if at is None else at
        self.look(self.camera.zoomed(factor, at, self._whole().scale / 2))

    def bring_into_view(self, point: Point) -> None:
        at, edge = self.camera.pixel(*point), 24
        inside = QPointF(min(max(at.x(), edge), self.width() - edge), min(max(at.y(), edge), self.height() - edge))
        if inside != at and not (self._framed and QRectF(self.rect()).contains(at)):
            self.look(self.camera.holding(point, inside))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._stored and self._framed:
            self.frame(self._framed)
        elif self._stored:
            self.look(self.camera._replace(width=self.width(), height=self.height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._stored is None:
            return
        c, camera = colours(), self.camera
        with drawing.painter_on(self) as painter:
            ratio = self.devicePixelRatioF()
            painter.drawPixmap(0, 0, self._terrain.picture(self.backdrop, camera, ratio, c, self.painted))
            if self.advice and not self.gesture:
                marks.plate(painter, camera, QRectF(self.rect()).center(), self.advice)
            if shown := self.television():
                marks.frame(painter, camera.rect(shown))
            self._paint_links(painter)
            picked = self.gesture.caught() if self.gesture else self.chosen
            marked = [self.tokens[id] for id in picked if id in self.tokens]
            if not self._sprites.paint(painter, self.tokens.values(), camera, marked):
                self._sharpen.start()
            self._paint_range(painter)
            if gesture := self.gesture or self.left_over:
                gesture.paint(painter)
            self._paint_pointer(painter)
            self.ping.paint(painter, camera)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(c.accent if self.hasFocus() else c.line)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _centre(self, token: SeenToken) -> QPointF:
        return self.camera.pixel(token.x, token.y)

    def _paint_links(self, painter: QPainter) -> None:
        """Declared moves, melees, and the line from the one acting to the target."""
        for token in self.board.tokens.values():
            if token.start:
                start = self.camera.pixel(*token.start)
                marks.line(painter, start, self.camera.pixel(token.x, token.y), AMBER, dashed=True)
                marks.ring(painter, start, max(5, token.size * self.camera.scale * 0.3), AMBER, 2)
        for one, other in self._melees:
            first, second = self.tokens.get(one), self.tokens.get(other)
            if first and second and not (first.face.out or second.face.out):
                marks.line(painter, self._centre(first), self._centre(second), marks.WARNING)
        if aim := self._aim():
            marks.line(painter, self._centre(aim[0]), self._centre(aim[1]), dashed=True)

    def _aim(self) -> tuple[SeenToken, SeenToken] | None:
        """The one acting, and the target."""
        if self.gesture or self.actor is None or len(self.chosen) != 1 or self.chosen[0] == self.actor:
            return None
        actor, target = self.tokens.get(self.actor), self.tokens.get(self.chosen[0])
        return (actor, target) if actor and target else None

    def _paint_range(self, painter: QPainter) -> None:
        """The plate of a token under the pointer would cover it, and gives the range itself."""
        if (aim := self._aim()) and not (self.pointer and self.tool == "move" and self.token_at(self.pointer)):
            start, end = map(self._centre, aim)
            if dist(start.toTuple(), end.toTuple()) > 60 + diameter(aim[1], self.camera):
                marks.plate(painter, self.camera, self._clear_spot(start, end), [self._range(self.chosen[0])])

    def _range(self, id: Id) -> Label:
        """From the one acting."""
        actor = self.board.token(self.actor) if self.actor and self.actor != id else None
        return marks.metres_text(actor.distance(self.board.tokens[str(id)])) if actor else ""

    def _clear_spot(self, start: QPointF, end: QPointF) -> QPointF:
        """Near the middle of a line, away from whoever stands there."""
        taken = [self._centre(token).toTuple() for token in self.tokens.values()]
        spots = [start + (end - start) * share for share in (0.5, 0.35, 0.65, 0.25, 0.75)]
        clear = (spot for spot in spots if all(dist(spot.toTuple(), each) > _PLATE_REACH for each in taken))
        return next(clear, spots[0]) + QPointF(0, 11)

    def _secrecy(self, id: Id) -> Label:
        """A player who names a token may not use the GM's name for it, nor its number."""
        face = self.tokens[id].face
        if face.hidden:
            return Text("Hidden")
        return "" if say(face.known_as) in ("", face.name) else Text("Seen as “{name}”", name=face.known_as)

    def _paint_intent(self, painter: QPainter, point: Point) -> None:
        """What a click there would do."""

    def _paint_pointer(self, painter: QPainter) -> None:
        if self.pointer is None:
            return
        at = self.camera.pixel(*self.pointer)
        if not self.gesture:
            self._paint_intent(painter, self.pointer)
        if self.tool not in ("move", *DRAWING):
            marks.ring(painter, at, BRUSH_PIXELS if self.tool in ("fog", "lift") else 6)
        elif self.tool == "move" and not self.gesture and (id := self.token_at(self.pointer)):
            token = self.tokens[id]
            details = joined([self._range(id), self._secrecy(id), *token.face.conditions])
            above = self._centre(token) - QPointF(0, diameter(token, self.camera) / 2 + 8)
            marks.plate(painter, self.camera, above, [token.face.name, details])
