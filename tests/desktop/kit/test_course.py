import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPixmap

from paravent.desktop.kit import drawing
from paravent.desktop.kit.course import HEIGHT, paint_course
from paravent.desktop.kit.theme import colours
from paravent.desktop.players.stage import Stage
from paravent.rules.core.public.view import PublicView, SeenCourse, SeenRunner, public_view
from tests.proofs.cast import fighting


@pytest.mark.parametrize(("count", "width", "named"), [(4, 200, 4), (6, 200, 3), (8, 320, 8), (9, 320, 7)])
def test_a_place_names_as_many_runners_as_fit_and_counts_the_rest(qapp, monkeypatch, count, width, named):
    written, canvas = [], QPixmap(width, HEIGHT)
    monkeypatch.setattr(drawing, "write", lambda _painter, _rect, words, *_: written.append(words))
    runners = tuple(SeenRunner(f"Runner {at}", True, "", 0, "") for at in range(count))
    with drawing.painter_on(canvas) as painter:
        paint_course(painter, QRectF(canvas.rect()), SeenCourse(("",), runners, "", None), lambda _: None, colours())
    assert sum(each.startswith("Runner") for each in written) == named
    assert [each for each in written if each.startswith("+")] == [f"+{count - named}"] * (named < count)


def test_a_name_that_is_cut_keeps_its_number(qapp, monkeypatch):
    written, canvas = [], QPixmap(120, HEIGHT)
    monkeypatch.setattr(drawing, "write", lambda _painter, _rect, words, *_: written.append(words) or 40)
    runners = tuple(SeenRunner(f"Bruiser of the far docks {at}", True, "", 0, "") for at in (7, 8))
    with drawing.painter_on(canvas) as painter:
        paint_course(painter, QRectF(canvas.rect()), SeenCourse(("",), runners, "", None), lambda _: None, colours())
    assert {"7", "8"} <= set(written)


def test_eight_cards_stay_readable_under_a_chase_and_over_a_roll(qapp):
    stage = Stage(lambda _: None)
    stage.resize(1366, 768)
    cards = tuple(public_view(fighting("percentile", 0)).cards[0]._replace(name=f"Runner {at}") for at in range(8))
    stage.present(PublicView(round=1, cards=cards, course=SeenCourse(("",), (), "", None), line="Tom tires"))
    stage.grab()
    assert len(stage._cards) == 8 and all(width > 280 and height > 85 for _, width, height in stage._cards)
