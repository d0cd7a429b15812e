"""Links that act."""

import pytest

from paravent.database.correction.story import story
from paravent.rules.core.play.commands import command


def last(gm):
    played = next(story(gm.session.store, gm.session.position)).play.command
    return played.name, played.args.get("secret")


def test_a_page_opens_on_its_heading_and_a_character_on_its_sheet(writer):
    writer.add("Mill", "Dust.\n" * 80 + "## Loft\nAsk [[Ana]].")
    writer.open("Go to [[Mill#Loft]].").click("Mill")
    assert [each.cursor.selectedText() for each in writer.editor.extraSelections()] == ["Loft"]
    gm = writer.click("Ana")
    assert (gm.window.desk.place.view, gm.window.desk.character.name) == ("sheet", "Ana")


def test_an_encounter_starts_with_its_page_beside_but_never_twice(writer):
    gm, alley = writer.open("Then [[Alley]].").menu("Alley").choose("Open"), writer.gm.world.listed("encounter")[0].id
    assert (gm.window.desk.place.view, gm.world.campaign.fight) == ("board", None)
    assert writer.click("Alley").world.campaign.fight == alley and gm.window.desk.has_page_beside
    assert not writer.click("Alley").error
    gm.session.run(command("encounter.end", encounter=alley))
    assert writer.click("Alley").world.campaign.fight is None


@pytest.mark.parametrize("kind", ["handout", "clue"])
def test_a_handout_is_shown_and_taken_off(writer, kind):
    letter = writer.add("Letter", "Come alone.", kind)
    assert writer.open("Hand [[Letter]] over.").click("Letter").world.campaign.handout == letter
    assert writer.menu("Letter").choose("Take the handout off").world.campaign.handout is None


@pytest.mark.parametrize(
    ("text", "words", "rolled"),
    [
        ("2D6+1", "2D6", "dice.roll"),
        ("[[Rumours]]", "Rumours", "page.roll"),
        ("\n| D2 | What |\n|-|-|\n| 1 | a |\n| 2 | b |\n", "D2", "dice.table"),
    ],
)
@pytest.mark.parametrize("secret", [False, True])
def test_dice_and_tables_roll_in_secret_within_a_secret(writer, text, words, rolled, secret):
    writer.add("Rumours", "- Wolves\n- Taxes", "table")
    writer.open(f"Roll %%{text}%%" if secret else f"Roll {text}")
    assert last(writer.click(words)) == (rolled, secret) and not writer.editor.hasFocus()
    assert last(writer.menu(words).choose("Roll openly" if secret else "Roll in secret")) == (rolled, not secret)


def test_a_test_asks_the_party_or_says_why_not(writer):
    gm = writer.open("[[test: Brawl]] %%[[test: Rowing]]%% [[test: Zzz]]").click("Brawl")
    assert gm.title == "Roll for all" and not gm.editor("secret").get()
    assert writer.click("Rowing").editor("secret").get()
    gm.press("Esc")
    assert "no test named “Zzz”" in writer.click("Zzz").error


def test_a_belonging_is_given_and_a_rule_is_read(writer):
    writer.open("A [[Key]]. See [[Action points]].")
    writer.gm.session.run(command("belonging.set", character=writer.page().id, name="Key"))
    gm = writer.click("Key").submit(to="Ana")
    assert [each.name for each in gm.character("Ana").belongings] == ["Key"]
    assert writer.click("Action points").title == "Action points"


def test_a_link_to_nothing_creates_its_target(writer):
    gm = (
        writer.open("[[Mara]], [[Ambush]], [[Mill]]", folder="Act 1")
        .click("Mara")
        .choose("Create the character")
        .submit()
    )
    assert not gm.character("Mara").party
    gm.press("F10")
    writer.click("Ambush").choose("Create the encounter").submit().press("F10")
    writer.click("Mill").choose("Create the page")
    assert (gm.window.desk.page.name, writer.page("Mill").folder) == ("Mill", "Act 1")
    assert "Ambush" in [each.name for each in gm.world.listed("encounter")]


def test_a_link_can_be_edited_and_followed_without_a_click_on_it(writer):
    gm = writer.open("See [[An]] now").menu("An").choose("Edit the link").type("a").press("Esc")
    assert writer.saved == "See [[Ana]] now"
    assert writer.click("Ana").window.desk.place.view == "binder"
    assert gm.press("Ctrl+Enter").window.desk.character.name == "Ana"


def test_a_card_says_what_a_click_will_do(writer):
    writer.add("Letter", "**Come** <i>alone</i>. %%A trap.%%", "handout")
    gm = writer.open("Hand [[Letter]] over.").gm.hover(*writer.spot("Letter"))
    writer.editor.show_card()
    card = writer.editor.card
    assert (card.title, card.kind, card.lines) == ("Letter", "Handout", ["Come <i>alone</i>."])
    assert card.isVisible() and card.click == "Click: Show to the players"
    gm.hover(*writer.spot("over"))
    assert card.isHidden()


def test_a_missing_picture_is_no_page_to_create(writer):
    writer.open("Map: ![[lost.png]]").click("lost")
    assert writer.editor.hasFocus()
    writer.menu("lost").choose("Remove the picture")
    assert writer.saved == "Map: "


def test_after_its_fight_a_page_no_longer_takes_the_place_of_the_list(writer):
    gm = writer.open("[[Alley]]").click("Alley").press("Shift+Enter")
    desk, alley = gm.window.desk, gm.world.campaign.fight
    for is_beside in (True, False):
        desk.go("sheet")
        desk.go(id=alley)
        assert desk.has_page_beside == is_beside
        if is_beside:
            gm.session.run(command("encounter.end", encounter=alley), finish=True)
