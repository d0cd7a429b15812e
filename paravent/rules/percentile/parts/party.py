"""The percentile rules in the party view."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from paravent.rules.core.party.members import DEATH, Affliction, Gain, Ordeal, Party, Verdict, reached
from paravent.rules.core.play.forms import Field, Form, choices
from paravent.rules.core.play.table import Table
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Figure
from paravent.rules.core.words.explained import Explained, explained
from paravent.rules.core.words.formula import required
from paravent.rules.core.words.text import Label, Text
from paravent.rules.percentile.downtime.madness import MADNESS_NAMES
from paravent.rules.percentile.downtime.sanity import SANITY
from paravent.rules.percentile.downtime.sheet_forms import BONUS, DIFFICULTY, sanity_form, skill_choices, skill_field
from paravent.rules.percentile.model.character import Investigator
from paravent.rules.percentile.model.characteristics import INITIALS
from paravent.rules.percentile.model.fighter import Fighter
from paravent.rules.percentile.model.skills import label_of
from paravent.rules.percentile.rolls.dice import settle_by
from paravent.rules.percentile.rolls.trials import plain_trial


def _sanity_form(state: State, members: Sequence[Id], loss: str) -> Form:
    for dice in loss.split("/", 1) if loss else ():
        required(dice)
    form = sanity_form(state, loss=loss)
    lost, who = form.fields
    return form._replace(fields=(lost, who._replace(value=list(members))), focus="" if loss else form.focus)


class PercentileParty(Party):
    key_scores = tuple(map(label_of, ("spot_hidden", "listen", "psychology", "stealth", "dodge")))
    unit = Text("Skill points gained")
    ordeals = (Ordeal(SANITY, "1/1D6", _sanity_form, ("SAN",)),)
    short_names: ClassVar = {**INITIALS, "spot_hidden": Text("Spot##short for Spot hidden")}

    def is_key(self, label: Label) -> bool:
        return label != Text("Age")

    def experience(self, state: State, id: Id) -> Sequence[Figure]:
        ticked = [(label_of(skill.key), 1) for skill in state.read(id, Investigator).skills if skill.ticked]
        why: Explained = explained(*ticked).noting(Text("Each may improve at the next development phase"))
        return [Figure(Text("Ticked skills"), str(len(ticked)), why)]

    def gains(self, state: State, id: Id) -> list[Gain]:
        rolled = (each for each in state.read(id, Investigator).ledger if each.cause in ("improved", "unchanged"))
        return [Gain(each.minutes, each.after - each.before) for each in rolled]

    def afflictions(self, state: State, id: Id) -> Sequence[Affliction]:
        sheet = state.read(id, Investigator)
        madnesses = (each for each in MADNESS_NAMES.items() if each[0] != "none")
        return [
            *reached(
                (sheet.major_wound, Affliction("wound", Text("Major wound##percentile"))),
                (sheet.dying, Affliction("wound", Text("Dying##percentile"))),
                (sheet.dead, DEATH),
            ),
            *reached(*((sheet.madness == kind, Affliction("madness", word)) for kind, word in madnesses)),
        ]

    def trial_fields(self, state: State, members: Sequence[Id]) -> Sequence[Field]:
        known = (skill_choices(state.read(id, Investigator)) for id in members)
        skills = choices({choice.value: choice.label for offered in known for choice in offered})
        return skill_field("spot_hidden", skills), DIFFICULTY, BONUS

    def trial(self, table: Table, id: Id, asked: Mapping[str, Any]) -> Verdict:
        rolled = settle_by(table, plain_trial(Fighter.at(table, id), **asked))
        return Verdict(rolled.result, rolled.success)
