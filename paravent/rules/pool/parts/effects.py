"""What effects fall on in the D6 pool, and the reserves that features draw on."""

from collections.abc import Mapping
from typing import Any, ClassVar

from paravent.rules.core.effects.targets import EffectRules
from paravent.rules.core.party.members import Party
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Character, Id
from paravent.rules.core.state.items import ON_SCORE, ON_SKILL
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.parts import part
from paravent.rules.core.words.explained import explained
from paravent.rules.core.words.text import Label, Text, change_text
from paravent.rules.pool.fight.harm import Heal, suffer
from paravent.rules.pool.model.attributes import ATTRIBUTES, pair_text
from paravent.rules.pool.model.character import PoolCharacter
from paravent.rules.pool.model.fighter import Fighter, points_text
from paravent.rules.pool.model.gear import BARE_HANDS
from paravent.rules.pool.model.matter import ON_HANDLING
from paravent.rules.pool.model.skills import SKILLS, skill_label
from paravent.rules.pool.model.wounds import ON_RESISTANCE, TRACKS
from paravent.rules.pool.rolls.fields import pair_fills, skill_names

LUCK, ACTION_POINTS = "luck", "action_points"


class PoolEffects(EffectRules):
    point = Text(
        "A point is a die. On damage and armour it is a fixed bonus, and on initiative an action point a round."
    )
    own_targets: ClassVar = {
        ON_RESISTANCE["health"]: Text("Physical resistance"),
        ON_RESISTANCE["consciousness"]: Text("Stun resistance"),
        ON_RESISTANCE["mind"]: Text("Mental resistance"),
        ON_HANDLING: Text("Handling"),
    }

    def scores(self, state: State) -> Mapping[str, Label]:
        return {str(key): label for key, label in ATTRIBUTES.items()}

    def skills(self, state: State) -> Mapping[str, Label]:
        """Defence is also a target of its own, which takes in parries."""
        return {key: known.label for key, known in SKILLS.items()} | {"defence": Text("Defence (the skill)")}

    def own_skills(self, sheet: PoolCharacter) -> Mapping[str, Mapping[str, Any]]:
        return {skill.name: pair_fills(skill.attributes) for skill in sheet.skills if skill.name not in SKILLS}

    def reserves(self, state: State, character: Id | None = None) -> Mapping[str, Label]:
        is_alive = character is None or state.read(character, PoolCharacter).is_alive
        tracks = {str(key): track.label for key, track in TRACKS.items() if is_alive or key == "health"}
        return {**tracks, LUCK: ATTRIBUTES["luck"], ACTION_POINTS: Text("Action points")}

    def left(self, state: State, character: Id, reserve: str) -> int | None:
        fighter = Fighter.seen(state, character)
        if reserve == ACTION_POINTS and fighter.fight:
            return max(fighter.place.points, 0)
        return fighter.sheet.luck_left if reserve == LUCK else None

    def shift(self, table: Table, character: Id, reserve: str, amount: int) -> None:
        fighter = Fighter.at(table, character)
        if (track := next((name for name in TRACKS if name == reserve), None)) is None:
            (_shift_luck if reserve == LUCK else _shift_points)(table, fighter, amount)
        elif amount < 0:
            suffer(table, fighter, explained((Text("Damage"), -amount)), track, direct=True)
        elif not fighter.sheet.is_dead:
            Heal(amount=amount, track=track).apply(table, fighter)

    def is_dead(self, state: State, character: Id) -> bool:
        sheet = state.read(character, PoolCharacter)
        return sheet.is_out if sheet.crowd else sheet.is_dead

    def can_be_taken(self, gear: Any) -> bool:
        return gear.name != BARE_HANDS.name and not gear.natural

    def tests(self, state: State, sheet: Character | None) -> Mapping[str, Label]:
        """A skill, or an attribute counted twice."""
        names = skill_names(sheet) if isinstance(sheet, PoolCharacter) else SKILLS
        doubled = {ON_SCORE + name: pair_text((name, name)) for name in ATTRIBUTES}
        return {**{ON_SKILL + name: skill_label(name) for name in names}, **doubled}

    def test(self, table: Table, character: Id, key: str, modifier: int) -> bool:
        kind, _, name = key.partition(":")
        asked = {"skill": name} if f"{kind}:" == ON_SKILL else {"first": name, "second": name}
        return bool(part(self.system, Party).trial(table, character, {**asked, "modifier": modifier}).success)


def _shift_luck(table: Table, fighter: Fighter, amount: int) -> None:
    sheet, before = fighter.sheet, fighter.sheet.luck_left
    full = sheet.score("luck")
    if (after := min(max(before + amount, 0), full)) != before:
        sheet.luck_spent = full - after
        table.note(Text("{who}: {what}", who=fighter.who, what=change_text(ATTRIBUTES["luck"], before, after)))


def _shift_points(table: Table, fighter: Fighter, amount: int) -> None:
    """There are none outside a fight."""
    if fighter.fight and not (fighter.sheet.is_out or fighter.sheet.is_inert):
        before = fighter.place.points
        fighter.place.points = max(before + amount, min(before, 0))
        line = Text("{who}: {what}", who=fighter.who, what=points_text(fighter.place.points))
        table.note(line, Text("Was {value}", value=before))
