"""The learning tracker: progress bars, their forms, and the ledger."""

from paravent.rules.core.kit.ledger import first_values, opening_line
from paravent.rules.core.party.members import present
from paravent.rules.core.play.commands import command
from paravent.rules.core.play.forms import Action, Choice, Field, Form, choices
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.blocks import Bar, BarList, LedgerLine
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.explained import explained
from paravent.rules.core.words.text import Label, Text, joined
from paravent.rules.pool.downtime.learning import (
    SLOTS,
    find_study,
    level_change,
    next_level_gain,
    once_healed,
    study_pool,
    usual_attribute,
    weeks_to_expect,
)
from paravent.rules.pool.model.attributes import ATTRIBUTES, pair_text
from paravent.rules.pool.model.character import SKILL_PREFIX, LedgerEntry, PoolCharacter, Study
from paravent.rules.pool.model.fighter import Fighter
from paravent.rules.pool.model.levels import Subject, subjects
from paravent.rules.pool.rolls.attempts import hits_text, pool_reasons
from paravent.rules.pool.rolls.fields import ATTRIBUTE_CHOICES, skill_names


def study_bars(fighter: Fighter) -> BarList:
    healed = once_healed(fighter)
    bars = tuple(_bar(fighter, healed, study) for study in fighter.sheet.studies)
    add = Action(Text("Learn something"), form=study_form, args=(fighter.id,))
    return BarList(Text("Learning"), bars, max(0, SLOTS - len(bars)), add)


def _goal(subject: Subject) -> Text:
    if subject.attribute:
        return level_change(subject, subject.level, subject.level + 1)
    return Text("{subject} → {level:lower}", subject=subject.label, level=subject.level_text(subject.level + 1))


def _bar(fighter: Fighter, healed: Fighter, study: Study) -> Bar:
    subject, id = Subject(fighter.state, fighter.sheet, study.subject), fighter.id
    goal = subject.level if subject.is_complete else subject.level + 1
    total = subject.threshold(goal)
    why = explained((Text("Hits stored"), subject.progress)).plus(
        Text("Earlier degrees"), total - subject.step_cost(goal)
    )
    pool = study_pool(fighter, study)
    why = why.noting(Text("{hits} reach the next level", hits=hits_text(total)), *pool_reasons(pool))
    actions = [
        Action(Text("Change the attribute…"), form=study_form, args=(id, study.subject), place="menu"),
        Action(
            Text("Stop, keeping the hits"),
            command("pool.stop_study", character=id, subject=study.subject),
            place="menu",
        ),
    ]
    if study.last_hits and not (study.doubled or fighter.sheet.is_dead):
        label = Text("Double {hits:+}", hits=study.last_hits)
        actions.insert(0, Action(label, form=double_form, args=(id, study.subject)))
    recent = min(study.last_hits * (1 + study.doubled), subject.progress)
    detail: Label = pair_text(("willpower", study.attribute))
    if weeks := weeks_to_expect(fighter, study, total - why.value):
        detail = joined([Text("≈ {weeks} wk", weeks=round(weeks)), detail])
        average = Text("{weeks} weekly {weeks:roll|rolls} on average, rerolling every miss, without luck or doubling")
        why = why.noting(average.using(weeks=round(weeks, 1)), next_level_gain(healed, subject))
        if study_pool(healed, study) != pool:
            why = why.noting(Text("Today’s wounds and passing conditions count for the next roll only."))
    return Bar(_goal(subject), why.value, total, detail, why, tuple(actions), recent)


def study_form(state: State, id: Id, key: str = "") -> Form:
    sheet = state.read(id, PoolCharacter)
    if key:
        subject = Subject(state, sheet, key)
        field = Field(
            "attribute", Text("Willpower +"), "choice", find_study(sheet, subject).attribute, ATTRIBUTE_CHOICES
        )
        return Form(_goal(subject), command("pool.study", character=id, subject=key), (field,), Text("Apply"))
    keys = [*(SKILL_PREFIX + name for name in skill_names(sheet)), *ATTRIBUTES]
    taken = {study.subject for study in sheet.studies}
    offered = tuple(
        Choice(subject.key, subject.label, fills={"attribute": usual_attribute(subject)})
        for key in keys
        if key not in taken and not (subject := Subject(state, sheet, key)).is_complete
    )
    fields = (
        Field(
            "subject",
            Text("Skill or attribute"),
            "suggest",
            "",
            offered,
            Text("Pick one, or type your own"),
            public=True,
        ),
        Field("attribute", Text("Willpower +"), "choice", "logic", ATTRIBUTE_CHOICES),
    )
    return Form(
        Text("{who} learns", who=sheet.name), command("pool.study", character=id), fields, Text("Start learning")
    )


def double_form(state: State, id: Id, key: str) -> Form:
    sheet = state.read(id, PoolCharacter)
    subject = Subject(state, sheet, key)
    hits = find_study(sheet, subject).last_hits
    able = [donor for donor in subjects(state, sheet) if donor.key != key and donor.spare_hits >= hits]
    if not able:
        raise Refused(Text("No other subject has {hits} to give.", hits=hits_text(hits)))
    able.sort(key=lambda donor: (donor.progress < hits, donor.attribute is not None))
    donors = choices(
        (donor.key, Text("{donor} ({count} stored)", donor=donor.label, count=donor.progress)) for donor in able
    )
    field = Field("donor", Text("Take {hits} from", hits=hits_text(hits)), "choice", able[0].key, donors)
    title = Text("Double {subject}", subject=subject.label)
    return Form(title, command("pool.double", character=id, subject=key), (field,), Text("Double"))


def learning_form(state: State) -> Form:
    party = state.party("pool")
    others = [summary for summary in state.listed("character", "pool") if not summary.party]
    occasions = {"week": Text("A week of practice"), "adventure": Text("The end of an adventure")}
    weekly = ("occasion", ("week",))
    fields = (
        Field(
            "characters",
            Text("Who"),
            "many",
            [each.id for each in present(state, "pool")],
            choices((each.id, each.name) for each in party + others),
        ),
        Field("occasion", Text("Occasion"), "choice", "week", choices(occasions)),
        Field("weeks", Text("Weeks"), "number", 1, when=weekly),
        Field("advance_clock", Text("Advance the clock as well"), "flag", True, when=weekly),
    )
    return Form(Text("Learning rolls"), command("pool.learn"), fields, Text("Roll"))


def learning_actions(state: State) -> tuple[Action, ...]:
    return (
        Action(Text("Roll one by one…"), form=learning_form, key="O"),
        Action(Text("End of adventure"), command("pool.learn", occasion="adventure"), key="E", unattended=True),
        Action(Text("Roll the week"), command("pool.learn"), key="W", place="main", unattended=True),
    )


def ledger(state: State, id: Id) -> list[LedgerLine]:
    sheet = state.read(id, PoolCharacter)
    first = first_values((entry.subject, entry.before) for entry in sheet.ledger)
    levels = ((subject, first.get(subject.key, subject.level)) for subject in subjects(state, sheet))
    start = opening_line((subject.label, subject.level_text(level)) for subject, level in levels if level)
    return [start, *(_line(state, sheet, each) for each in sheet.ledger)]


def _line(state: State, sheet: PoolCharacter, entry: LedgerEntry) -> LedgerLine:
    subject, other = Subject(state, sheet, entry.subject), Subject(state, sheet, entry.other).label
    cause = {
        "week": Text("Weekly roll"),
        "adventure": Text("End of adventure"),
        "doubling": Text("Doubled at the cost of {donor}", donor=other),
        "gift": Text("Given to {subject}", subject=other),
        "edit": Text("Set by hand"),
    }[entry.cause]
    hits = Text("{count:+} {count:hit|hits}", count=entry.hits)
    detail = cause if entry.cause == "edit" else joined([cause, hits])
    if entry.before == entry.after:
        return LedgerLine(entry.minutes, joined([subject.label]), detail)
    return LedgerLine(entry.minutes, level_change(subject, entry.before, entry.after), detail, milestone=True)
