import pytest

NOTES = "# Youth\nBorn in **Brest**, %%a changeling,%% by the sea.\n\n- rope\n- salt\n\n## Secrets\nThe heir."


def test_notes_are_formatted_and_only_the_gm_s_copy_has_their_secrets(character, printed):
    players, gm = (printed(character(gm_copy=each, notes=NOTES)) for each in (False, True))
    assert "Youth Born in Brest, by the sea. • rope • salt" in " ".join(players.text.split())
    assert not any(each in players.text for each in ("changeling", "heir", "Secrets", "GM’S COPY"))
    assert all(each in gm.text for each in ("changeling", "SECRET", "The heir.", "GM’S COPY")) and "%%" not in gm.text
    gm.assert_tidy()


@pytest.mark.parametrize(
    "notes",
    ["one\ntwo", "*", "#", "#1 fan", "5 * 3 * 2", "STR*2 + DEX*2", "1920. born\n1925. wed", "a_b_c <i>", "3) go"],
)
def test_plain_notes_read_as_they_were_typed(character, printed, notes):
    assert f"NOTES\n{notes}\n" in printed(character(notes=notes)).text


def test_long_notes_run_on_without_losing_a_word(character, printed):
    words = [f"word{each}x" for each in range(900)]
    notes = f"## Log\n- **{' '.join(words[:400])}**\n\n> [!secret]\n> {' '.join(words[400:])}"
    pdf = printed(character(gm_copy=True, notes=notes))
    assert [each for each in pdf.text.split() if each.startswith("word")] == words and len(pdf.pages) > 1
    pdf.assert_tidy()
