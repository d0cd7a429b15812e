from paravent.desktop.kit import drawing
from paravent.desktop.sheet.lines import BarLine
from paravent.desktop.sheet.row_line import ROW_HEIGHT, RowLine
from tests.desktop.scenes import table


def studying(gm, *studies):
    steps = [("pool.study", {"character": who, "subject": subject}) for who, subject in studies]
    return table(gm, *steps).press("F3")


def test_one_key_rolls_the_week_for_the_whole_party(gm):
    studying(gm, ("Tom", "logic"), ("Tom", "medicine"), ("Ana", "strength")).press("W")
    assert [len(gm.character(name).ledger) for name in ("Tom", "Ana")] == [2, 1]
    assert gm.control("Day 8*")
    assert gm.press("Ctrl+Z").control("Day 1*")
    assert gm.character("Tom").ledger == []


def test_the_week_needs_something_to_learn(gm):
    assert studying(gm).press("W").error == "Nobody is learning anything yet: fill a slot first."


def test_three_subjects_fill_the_slots_until_one_is_stopped(gm):
    def free_slots():
        return sum(each.accessibleName() == "Learn something" for each in gm.controls(gm.page.learners.shown[0]))

    studying(gm, ("Tom", "logic"), ("Tom", "medicine"), ("Tom", "luck"))
    assert free_slots() == 0
    gm.click("Options for Medicine*").choose("Stop")
    assert free_slots() == 1


def test_a_click_on_a_face_shows_that_ledger(gm):
    studying(gm, ("Ana", "strength")).press("O").answer(4)
    assert "Weekly roll" not in gm.control("Ledger").accessibleDescription()
    assert "Weekly roll · +4 hits" in gm.click("Ledger of Ana").control("Ledger").accessibleDescription()


def test_the_dead_are_marked(gm):
    table(gm, ("pool.damage", {"targets": ["Ana"], "amount": 99})).press("F3")
    assert [each.name.text() for each in gm.page.learners.shown] == ["Tom", "† Ana"]


def test_a_detail_that_does_not_fit_loses_whole_parts(gm, monkeypatch):
    line, written = gm.controls(studying(gm, ("Tom", "logic")).press("W").page, BarLine)[0], []
    monkeypatch.setattr(drawing, "write", lambda painter, rect, words, *_: written.append(words) or 0)
    line.gauge.bar = line.gauge.bar._replace(detail="3 weeks · " + "Willpower + " * 9)
    line.grab()
    assert written[0] == "3 weeks"


def test_it_opens_on_the_party_after_a_look_at_a_foe_who_can_still_be_picked(gm):
    table(gm).command("Thug").press("F3")
    assert [each.name.text() for each in gm.page.learners.shown] == ["Tom", "Ana"]
    gm.window.desk.go(id=gm.character("Thug").id)
    assert [each.name.text() for each in gm.settle().page.learners.shown] == ["Tom", "Ana", "Thug"]


def test_a_shop_that_one_cannot_afford_keeps_one_line_a_ware(gm):
    gm.open().create_character("Zoe", "step").press("F3")
    wares = [each for each in gm.controls(kind=RowLine) if each.row.button]
    assert all(each.row.button.why_not and each.height() == ROW_HEIGHT for each in wares)
    assert [each.is_ruled for each in wares[:5]] == [True, True, True, True, False]
    assert "can raise" not in gm.control("To spend*").parentWidget().row.detail
