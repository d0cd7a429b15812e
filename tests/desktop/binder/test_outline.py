import pytest

from paravent.database.store import create_campaign
from paravent.desktop.desk import mentioned
from paravent.resources import language
from paravent.rules.core.state.entities import Campaign
from paravent.rules.core.state.pages import GENRES, BinderPage
from paravent.rules.core.words.text import Text
from tests.desktop.binder.outline import drag, in_sight, menu_of, page, paths, pick

AT_FIRST = ["Act 1/Inn", "Act 1/Letter", "Act 2/Mud", "Ideas"]


def test_folders_fold_and_stay_so_after_a_restart_on_the_same_page(written):
    gm = pick(pick(written, "Mud"), "Act 1")
    for _ in range(2):
        assert in_sight(gm) == ["Overview", "Act 1", "Act 2", "Mud", "Ideas"]
        assert gm.control("Title of the page").text() == "Mud"
        gm.reopen()
    pick(gm, "Overview").click(gm.control("Still hidden").viewport(), (100, 15))
    assert "Letter" in in_sight(gm)


@pytest.mark.parametrize(
    ("what", "onto", "down", "after"),
    [
        ("Letter", "Inn", 0.1, ["Act 1/Letter", "Act 1/Inn", "Act 2/Mud", "Ideas"]),
        ("Inn", "Letter", 0.9, ["Act 1/Letter", "Act 1/Inn", "Act 2/Mud", "Ideas"]),
        ("Ideas", "Act 1", 0.5, ["Act 1/Inn", "Act 1/Letter", "Act 1/Ideas", "Act 2/Mud"]),
        ("Mud", "Overview", 0.5, ["Mud", "Act 1/Inn", "Act 1/Letter", "Ideas"]),
        ("Inn", "Encounters", 0.5, ["Act 1/Letter", "Act 2/Mud", "Ideas", "Inn"]),
        ("Act 2", "Act 1", 0.1, ["Act 2/Mud", "Act 1/Inn", "Act 1/Letter", "Ideas"]),
        ("Act 1", "Act 2", 0.5, ["Act 2/Mud", "Act 2/Act 1/Inn", "Act 2/Act 1/Letter", "Ideas"]),
    ],
)
def test_dragging_moves_and_reorders_in_one_undo(written, what, onto, down, after):
    assert paths(drag(written, what, onto, down)) == after
    assert paths(written.press("Ctrl+Z")) == AT_FIRST


def test_a_drag_that_leads_nowhere_changes_nothing(written):
    for what, onto in (("Act 1", "Letter"), ("Inn", "Inn"), ("Inn", "Tom"), ("Act 2", "Act 2")):
        assert paths(drag(written, what, onto)) == AT_FIRST and not written.error
    assert paths(drag(written, "Ideas", "Act 1", before_release=lambda: written.press("Esc"))) == AT_FIRST


def test_a_folder_keeps_its_place_when_its_first_page_goes(written):
    gm = menu_of(written, "Act 1").choose("New page").choose("Place").type("Cellar").press("Enter")
    for name in ("Inn", "Letter"):
        menu_of(gm, name).choose("Delete")
    assert paths(gm) == ["Act 1/Cellar", "Act 2/Mud", "Ideas"]


def test_menus_make_rename_duplicate_and_delete_and_all_is_undone(written):
    gm, start = written, written.session.position
    gm.click("New page").choose("New folder").submit(folder="Act 3", name="Crypt")
    menu_of(gm, "Inn").choose("Duplicate")
    assert gm.control("Title of the page").text() == "Inn 2"
    menu_of(gm, "Inn").choose("Rename").submit(value="Tavern")
    menu_of(gm, "Act 1").choose("Rename").submit(name="Town")
    menu_of(gm, "Ideas").choose("Move to a folder").submit(folder="Act 3")
    assert page(gm, "Mud").text == "As at the [[Tavern|Inn]]."
    menu_of(gm, "Act 2").choose("Delete the folder")
    assert paths(gm) == ["Town/Tavern", "Town/Inn 2", "Town/Letter", "Act 3/Crypt", "Act 3/Ideas"]
    assert paths(gm.press(*["Ctrl+Z"] * 6)) == AT_FIRST and gm.session.position == start


def test_a_name_that_is_taken_or_empty_is_refused_with_its_cause(written):
    assert "already has a page" in pick(written, "Inn").edit("Title of the page", "letter").error
    menu_of(written, "Act 1").choose("Rename").fill(name=" ").press("Enter")
    assert paths(written) == AT_FIRST and "cannot be empty" in written.error + written.objection


def test_the_keyboard_folds_and_deletes(written):
    gm = written.press("Ctrl+F", "Down")
    gm.press(*["Down"] * 3, "Left")
    assert "Inn" not in in_sight(gm)
    assert paths(gm.press("Right", "Down", "Del")) == AT_FIRST[1:]


def test_two_thousand_pages_take_few_lines_and_start_up_reads_only_the_open_one(gm, tmp_path, monkeypatch):
    monkeypatch.setattr(mentioned, "_PAUSE_MS", 10**8)  # What it reads comes after the first frame.
    pages = [
        BinderPage(id=at, name=f"Page {at}", rank=at, folder=f"Part {at % 4}", text="Some words.")
        for at in range(1, 2001)
    ]
    create_campaign(path := tmp_path / "long.paravent", [Campaign(name="Long", next_id=2001), *pages])
    assert in_sight(gm.open(path)) == ["Overview", "Part 1", "Part 2", "Part 3", "Part 0"]
    gm.window.desk.go(id=1997)
    assert in_sight(gm.reopen())[21:24] == ["Page 77", "Page 1997", "479 more…"]
    assert [id for id in gm.world._entities if id] == [1997]
    assert len(in_sight(pick(gm, "479 more…"))) == 505
    assert len(in_sight(pick(pick(gm, "Part 1"), "Part 1"))) == 27


def test_in_french_a_kind_of_page_is_not_named_like_a_map():
    assert language("fr").say(Text("Place##map")) not in map(language("fr").say, GENRES.values())
