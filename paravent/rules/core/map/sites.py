"""A map belongs to a site: an encounter, or a place that several encounters may share. Who stands on it?"""

from paravent.rules.core.play.table import Table
from paravent.rules.core.state.battle_map import BattleMap, Token, map_of
from paravent.rules.core.state.entities import AnyEncounter, Encounter, Id
from paravent.rules.core.state.plan import Place
from paravent.rules.core.state.world import State
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text


def site_of(state: State, site: Id) -> AnyEncounter | Place:
    found = state.find(site)
    return found if isinstance(found, Place) else state.encounter(site)


def required_map(state: State, encounter: Id) -> BattleMap:
    """Of an encounter or a place."""
    site = site_of(state, encounter)
    if (board := map_of(state, site)) is None:
        raise Refused(Text("“{encounter}” has no map.", encounter=site.name))
    return board


def edit_map(table: Table, site: Id) -> BattleMap:
    return table.edit(required_map(table, site).id, BattleMap)


def place_of(state: State, board: BattleMap | None) -> Place | None:
    owner = board and state.sound(board.owner)
    return owner if isinstance(owner, Place) else None


def fight_on(state: State, board: BattleMap) -> AnyEncounter | None:
    """The running fight, if it is there."""
    return fight if (fight := state.fight) and fight.map == board.id else None


def encounters_on(state: State, board: BattleMap) -> list[AnyEncounter]:
    """The running fight comes last, and so has the last word on somebody who is in several."""
    place = place_of(state, board)
    found = (state.sound(id) for id in (place.encounters if place else [board.owner]))
    here = [each for each in found if isinstance(each, Encounter) and each.map == board.id]
    return sorted(here, key=lambda each: each.id == state.campaign.fight)


def _party(state: State) -> dict[str, Id]:
    """By the keys of their tokens."""
    return {str(each.id): each.id for each in state.summaries().values() if each.party and each.kind == "character"}


def walkers(state: State, board: BattleMap) -> list[Id]:
    """The members of the party who are in a place."""
    if not place_of(state, board):
        return []
    party = state.from_summaries(_party)
    return [party[key] for key in board.tokens if key in party and state.sound(party[key])]


def eyes(state: State, board: BattleMap) -> list[Id]:
    """Those whose sight is the players'. What a hidden friend sees would give it away."""
    fight = next(iter(encounters_on(state, board)), None) if not place_of(state, board) else fight_on(state, board)
    others = [id for id in walkers(state, board) if not (fight and fight.find(id))]
    fighting = [each.id for each in (fight.combatants if fight else ()) if each.side == "party" and not each.hidden]
    return [id for id in (*fighting, *others) if board.token(id)]


def is_shown(state: State, board: BattleMap) -> bool:
    """Whether it is the map of the players' screen. A handout, a picture or the title may be in front of it."""
    fight = state.fight
    return board.shown and (fight.map == board.id if fight else state.campaign.site == board.owner)


def token_of(state: State, site: Id, id: Id) -> Token:
    board = required_map(state, site)
    if not place_of(state, board):
        state.encounter(site).combatant(id)
    if (token := board.token(id)) is None:
        raise Refused(Text("{who} is not on the map.", who=state.character(id).who))
    return token
