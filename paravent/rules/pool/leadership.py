"""Leading a group: authority, popularity, and struggles for power."""

from typing import Annotated, Literal

from paravent.rules.core.commands import rule
from paravent.rules.core.entities import Id, Modifier
from paravent.rules.core.errors import Refused
from paravent.rules.core.questions import Option, Question
from paravent.rules.core.records import Between
from paravent.rules.core.table import Table
from paravent.rules.core.text import Text, Who
from paravent.rules.core.world import State
from paravent.rules.pool.attempts import Attempt
from paravent.rules.pool.character import PoolCharacter
from paravent.rules.pool.contests import opposed
from paravent.rules.pool.crowd import Claim, Crowd, Morale
from paravent.rules.pool.fighter import Fighter
from paravent.rules.pool.harm import add_wound
from paravent.rules.pool.modifiers import modified
from paravent.rules.pool.wounds import MOST_POINTS, Points

Aim = Literal["authority", "popularity", "both", "undermine"]
Penalty = Annotated[int, Between(0, 6)]


def crowd_of(sheet: PoolCharacter) -> Crowd:
    if not sheet.crowd:
        raise Refused(Text("{who} is not a group.", who=sheet.who))
    return sheet.crowd


def claimant(state: State, claim: Claim) -> Who | Text:
    found = state.sound(claim.leader)
    return found.who if isinstance(found, PoolCharacter) else Text("A leader who is gone")


def _claim(crowd: Crowd, leader: Id) -> Claim:
    if all(claim.leader != leader for claim in crowd.claims):
        crowd.claims.append(Claim(leader=leader))
    return next(claim for claim in crowd.claims if claim.leader == leader)


def scores_text(claim: Claim) -> Text:
    return Text(
        "Authority {authority}, popularity {popularity}", authority=claim.authority, popularity=claim.popularity
    )


@rule("pool.lead")
def lead(
    table: Table, group: Id, leader: Id, aim: Aim = "authority", modifier: Modifier = 0, through: Id | None = None
) -> None:
    """`through` is a governing group whose size multiplies the margin, while the score stays the leader's own."""
    led, chief = Fighter.at(table, group), Fighter.at(table, leader)
    crowd, head = crowd_of(led.sheet), crowd_of(led.sheet).head
    table.title = Text("{who} addresses {group}", who=chief.who, group=led.who)
    pool, theirs = modified(chief.skill_pool("leadership"), modifier), led.pool(("willpower", "willpower"))
    if group in (leader, through):
        raise Refused(Text("Pick somebody else as the target."))
    if why_not := pool.barred or theirs.barred:
        raise Refused(why_not)
    rivals = [claim for claim in crowd.claims if claim.leader != leader]
    if aim == "undermine" and not rivals:
        raise Refused(Text("There is no rival to undermine."))
    size = chief.sheet.scale if chief.sheet.crowd else 1
    size = size if through is None else crowd_of(table.read(through, PoolCharacter)).members
    if head and head.leader == leader:
        liked = aim == "popularity"
        pool = pool.plus(
            Text("Popularity") if liked else Text("Authority"), crowd.sway("mind" if liked else "consciousness")
        )
    table.secret = table.any_hidden(leader, group)
    resisting = Attempt("opposition", Text("{who} resists", who=led.who), theirs, led)
    verdict = opposed(table, Attempt("leadership", table.title, pool, chief), resisting)
    if not (gain := max(0, verdict.margin) * size):
        table.note(Text("{who} gains nothing", who=chief.who), subject=leader, public_from="alias")
        return
    why = Text("Margin {margin} × size {size}", margin=verdict.margin, size=size)
    if aim == "undermine":
        _undermine(table, max(rivals, key=lambda claim: claim.total), gain, why)
    else:
        authority = _share(table, chief, gain) if aim == "both" else gain * (aim == "authority")
        _win_over(table, led.sheet, chief, authority, gain - authority, why)
    _count_heads(table, led.sheet, head)


def _share(table: Table, chief: Fighter, gain: int) -> int:
    title = Text("How much of {gain} goes to authority?", gain=gain)
    side, options = table.side_of(chief.id), [Option("share", Text("Apply"))]
    question = Question(
        topic="share", title=title, side=side, options=options, default="share", number=gain // 2, highest=gain
    )
    return min(gain, table.choose(question).number or 0)


def _win_over(table: Table, led: PoolCharacter, chief: Fighter, authority: int, popularity: int, why: Text) -> None:
    crowd = crowd_of(led)
    claim = _claim(crowd, chief.id)
    claim.authority = min(MOST_POINTS, claim.authority + authority)
    claim.popularity = min(MOST_POINTS, claim.popularity + popularity)
    reasons = [why, scores_text(claim)]
    reasons += [add_wound(led, "consciousness", authority)] if authority else []
    reasons += [add_wound(led, "mind", popularity)] if popularity else []
    if authority and claim is not crowd.claims[0]:
        reasons.append(Text("A challenger divides the group. {change}", change=add_wound(led, "mind", authority)))
    table.note(
        Text("{who} sways {group}", who=chief.who, group=led.who), *reasons, subject=chief.id, public_from="alias"
    )


def _undermine(table: Table, rival: Claim, loss: int, why: Text) -> None:
    taken = min(loss, rival.authority)
    rival.authority, rival.popularity = rival.authority - taken, max(0, rival.popularity - (loss - taken))
    table.note(Text("{who} loses ground", who=claimant(table, rival)), why, scores_text(rival))


def _count_heads(table: Table, led: PoolCharacter, before: Claim | None) -> None:
    crowd = crowd_of(led)
    crowd.claims = [claim for claim in crowd.claims if claim.total]
    if crowd.is_gone:
        table.note(Text("{who}: {condition:lower}", who=led.who, condition=crowd.word))
    elif crowd.head is None and before:
        crowd.mastered = None
        table.note(Text("{group} is spontaneous again", group=led.who))
    elif crowd.head and crowd.head is not before:
        table.note(Text("{who} now leads {group}", who=claimant(table, crowd.head), group=led.who))


@rule("pool.set_claim")
def set_claim(
    table: Table, group: Id, leader: Id, authority: Points = 0, popularity: Points = 0, in_office: bool = False
) -> None:
    """By hand, as when an authority that was not renewed wears off."""
    led = table.edit(group, PoolCharacter)
    crowd = crowd_of(led)
    head, claim = crowd.head, _claim(crowd, leader)
    claim.authority, claim.popularity = authority, popularity
    crowd.claims.sort(key=lambda each: not (in_office and each is claim))
    table.title = Text("{who}: {what}", who=claimant(table, claim), what=scores_text(claim))
    table.overrule(table.title)
    _count_heads(table, led, head)


@rule("pool.set_penalties")
def set_penalties(
    table: Table,
    group: Id,
    mastered: Morale | None = None,
    mind: Penalty | None = None,
    consciousness: Penalty | None = None,
) -> None:
    led = table.edit(group, PoolCharacter)
    crowd = crowd_of(led)
    table.title = Text("{who}: {what}", who=led.who, what=Text("Group penalties"))
    ruled = {track: value for track, value in (("mind", mind), ("consciousness", consciousness)) if value is not None}
    log = table.note if ruled == crowd.ruled else table.overrule
    crowd.mastered, crowd.ruled = mastered, ruled
    line = Text("Cohesion {mind:+}, consciousness {other:+}", mind=-crowd.penalty("mind"))
    log(table.title, line.using(other=-crowd.penalty("consciousness")))
