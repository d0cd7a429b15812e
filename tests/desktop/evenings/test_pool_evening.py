"""A mob and a convalescence, with real keys."""


def test_a_mob_of_200_under_a_leader_breaks_down_a_door(gm):
    gm.open(language="en").create_character("Danton", "pool").create_encounter("The gate", "pool")
    gm.command("New group of people").submit(name="Mob", size=200)
    gm.press("F4").command("New thing or creature").submit(name="Door", size="0.5", plank=True)
    gm.press("F4", "B")
    assert gm.actor == "Danton"

    gm.pick("Mob").press("L").fill(modifier=6)
    gm.click("Real dice*").answer("=5")
    assert gm.character("Mob").crowd.head.leader == gm.character("Danton").id
    assert "Danton now leads Mob" in gm.log

    gm.press("N")
    assert gm.actor == "Mob"
    gm.pick("Door").press("A").fill(modifier=6)
    gm.click("Real dice*").answer("=6")
    assert "Destroyed" in gm.line("Door")
    assert "6 hits × 10" in gm.log

    gm.press("Ctrl+Z")
    assert not gm.character("Door").is_out
    gm.press("Ctrl+Shift+Z").reopen()
    assert gm.character("Door").is_out
    assert gm.character("Mob").crowd.members == 200


def test_three_days_of_recovery_ask_nothing_and_are_one_undo(gm):
    gm.open(language="en").create_character("Tom", "pool").create_encounter("Brawl", "pool")
    gm.press("D").fill(targets=["Tom"], damage="stun").submit(amount=4)
    gm.command("Advance the clock").fill(days=3, hours=0)
    assert "Tom: consciousness, up to 72 rolls" in gm.tray_text
    gm.submit()
    assert not gm.character("Tom").wounds
    gm.press("Ctrl+Z")
    assert gm.character("Tom").wound_points("consciousness") == 4


def test_a_swim_outside_a_fight_and_a_shorter_night(gm):
    gm.open(language="en").create_character("Tom", "pool")
    gm.command("Climb or swim outside").fill(metres=5, terrain="swimming", modifier=4)
    gm.click("Real dice*").answer("=2").press("Shift+Enter")
    assert "Tom covers 5 m of 5" in gm.log
    gm.press("F8").edit("Hours of rest that clear fatigue", "6").reopen()
    gm.command("Rest and luck")
    assert "Supplied: 6 h of rest" in gm.tray_text


def test_a_named_action_is_found_in_either_language_and_answered_by_willpower(gm):
    gm.open(language="en").create_character("Ana", "pool").create_character("Tom", "pool")
    gm.command("baratiner").fill(opponent="Ana")
    assert "Against Ana: resist fast talk, 6 dice" in gm.reasons
    gm.fill(action="Command or threaten")
    assert "Charisma 3 + Charisma 3" in gm.reasons
    gm.click("Real dice*").answer("=3")
    assert (gm.title, "Willpower 3 + Logic 3" in gm.reasons) == ("Ana: Resist a threat", True)


def test_a_fright_for_all_and_a_resistance_from_the_sheet(gm):
    gm.open(language="en").create_character("Ana", "pool").create_character("Tom", "pool")
    gm.click("Stun → Consciousness*").submit(violence=0)
    assert "Tom takes no wound" in gm.log
    gm.press("F7").click("Fear").fill(violence=4).click("Real dice*").answer("=0", "=4")
    assert [gm.character(name).lost("mind") for name in ("Ana", "Tom")] == [4, 0]


def test_a_getaway_by_car_survives_a_restart(gm):
    gm.open(language="en").create_character("Tom", "pool").create_encounter("The road", "pool")
    gm.command("New thing or creature").submit(name="Car", kind="machine", speed=12)
    gm.press("F4").command("New group of people").submit(name="Mob")
    gm.press("F4", "B").pick("Tom").command("Who is aboard").submit()
    gm.command("Chase…").submit(gap=5)
    gm.press("N", "N").reopen()
    assert "Chase: a gap of 14 m" in gm.control("Chase").accessibleDescription()
    assert "Drives Car" in gm.line("Tom")
