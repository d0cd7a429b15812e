"""An investigator: characteristics rolled or shared out, then occupation and interest points."""

from typing import ClassVar

from paravent.rules.core.house.creation import GEAR_ADVICE, Creation, Step, picked
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Action
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import RowList
from paravent.rules.core.words.explained import explained
from paravent.rules.core.words.text import Text
from paravent.rules.percentile.downtime.occupation import choose_occupation, occupation_box, skill_budgets
from paravent.rules.percentile.model.character import Investigator
from paravent.rules.percentile.model.characteristics import CHARACTERISTICS, INITIALS
from paravent.rules.percentile.model.skills import label_of
from paravent.rules.percentile.views.sheet import listed_skills, skill_list

CHARACTERISTIC_POINTS, LOWEST, HIGHEST = 460, 15, 90


def _skills(sheet: Investigator) -> RowList:
    """Here a box makes a skill one of the occupation's. On the sheet, it is the tick of a success."""
    block = skill_list(sheet, paper=False)
    rows = (
        row._replace(detail=sheet.skill(key).speciality, tick=occupation_box(sheet, key))
        for key, row in zip(listed_skills(sheet), block.rows, strict=True)
    )
    return block._replace(rows=tuple(rows), add=block.add[:1])


class PercentileCreation(Creation):
    allowances: ClassVar = {"characteristics": (Text("Characteristics##percentile"), CHARACTERISTIC_POINTS)}

    def steps(self, state: State, character: Id) -> list[Step]:
        sheet, blocks = state.read(character, Investigator), self.blocks(state, character)
        scores, story = Text("Characteristics##percentile"), Text("Background##percentile")
        spent = explained(*((CHARACTERISTICS[name], sheet.values[name]) for name in INITIALS))
        points = () if sheet.rolled else (self.supplied(state, "characteristics", spent),)
        roll = Action(Text("Roll the characteristics"), command("percentile.roll_values", character=character))
        sharing = Text(
            "Share the points among the eight characteristics, or roll them and ignore the budget. "
            "Luck and age are free."
        )
        skills = Text(
            "Pick an occupation, or tick its skills yourself. Then type each score: it spends occupation points on "
            "those skills, and interest points on the others."
        )
        past = Text("A few words under two or three headings are enough to begin.")
        return [
            Step(scores, sharing, picked(blocks, scores, Text("Derived values##percentile")), points, (roll,)),
            Step(
                Text("Skills"),
                skills,
                (_skills(sheet),),
                tuple(skill_budgets(sheet)),
                (choose_occupation(character),),
            ),
            Step(Text("Gear"), GEAR_ADVICE, picked(blocks, Text("Gear"))),
            Step(story, past, picked(blocks, story)),
        ]

    def checks(self, state: State, character: Id) -> list[Text]:
        sheet = state.read(character, Investigator)
        odd = Text("{label} is outside what the dice can give, {low} to {high}", low=LOWEST, high=HIGHEST)
        found = [odd.using(label=label_of(name)) for name in INITIALS if not LOWEST <= sheet.values[name] <= HIGHEST]
        known = Text("A new investigator usually knows nothing of the Mythos")
        return [*found, known] if sheet.score("mythos") else found
