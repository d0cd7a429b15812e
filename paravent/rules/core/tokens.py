"""Keeping the map in step with its encounter: arrivals get a token, and a copy of the encounter gets a map."""

from collections.abc import Collection, Iterator, Mapping
from math import ceil

from paravent.rules.core.battle_map import BattleMap, Point, Token, map_of
from paravent.rules.core.entities import Combatant, Encounter, Id
from paravent.rules.core.fog import Fog, veil_of
from paravent.rules.core.ground import Ground
from paravent.rules.core.parts import part
from paravent.rules.core.records import clone
from paravent.rules.core.registry import system
from paravent.rules.core.table import Table


def seat_tokens(table: Table, encounter: Id, ids: Collection[Id]) -> None:
    """Each side lines up facing the other. The visible take no notice of the hidden, who would leave a gap."""
    fight = table.encounter(encounter)
    if (found := map_of(table, fight)) is None:
        return
    board = table.edit(found.id, BattleMap)
    hidden = {str(each.id) for each in fight.combatants if each.hidden}
    for combatant in sorted((fight.combatant(id) for id in ids), key=lambda each: each.hidden):
        others = (token for id, token in board.tokens.items() if combatant.hidden or id not in hidden)
        taken = {(token.x, token.y) for token in others}
        middle = board.width / 2, board.height / 2
        x, y = next((spot for spot in _spots(board, combatant) if spot not in taken), middle)
        board.tokens[str(combatant.id)] = Token(x=x, y=y)
    regroup(table, encounter, ids)


def _spots(board: BattleMap, combatant: Combatant) -> Iterator[Point]:
    """Ranks that start a sixth of the map from its middle and go outwards. The hidden start from the edge."""
    pace = (board.square or 1.0) * ceil(max(1.0, board.width / 40) / (board.square or 1.0))
    columns, rows = max(2, int(board.width / pace)), max(1, int(board.height / pace))
    ranks = [*range(columns // 3, -1, -1), *range(columns // 3 + 1, columns // 2)]
    ranks = sorted(ranks) if combatant.hidden else ranks
    files = sorted(range(rows), key=lambda row: abs(row - rows // 2))
    for lines in (files[: max(1, rows // 2)], files[max(1, rows // 2) :]):
        for rank in ranks:
            column = rank if combatant.side == "party" else columns - 1 - rank
            yield from (board.inside((column + 0.5) * pace, (row + 0.5) * pace) for row in lines)


def drop_token(table: Table, encounter: Id, id: Id) -> None:
    if (board := map_of(table, table.encounter(encounter))) and board.token(id):
        del table.edit(board.id, BattleMap).tokens[str(id)]


def regroup(table: Table, encounter: Id, moved: Collection[Id] | None = None) -> None:
    """Lets the system engage and disengage those who moved: by default, everybody."""
    fight = table.encounter(encounter)
    if table.campaign.fight == encounter and (board := map_of(table, fight)):
        ids = [each.id for each in fight.combatants if (moved is None or each.id in moved) and board.token(each.id)]
        part(system(fight.system), Ground).regroup(table, board, ids)


def rest_tokens(table: Table, encounter: Id) -> None:
    """Nobody has moved yet in a fight that begins."""
    if found := map_of(table, table.encounter(encounter)):
        board = table.edit(found.id, BattleMap)
        board.tokens = {id: Token(x=each.x, y=each.y, size=each.size) for id, each in board.tokens.items()}


def copy_map(table: Table, source: Id, target: Id, twins: Mapping[Id, Id]) -> None:
    """For a copy of an encounter, once its combatants are seated. `twins` gives the new id of those that have one."""
    copy = table.edit(target, Encounter)
    copy.map = None
    if (model := map_of(table, table.encounter(source))) is None:
        return
    board = table.add(clone(model))
    copy.map, board.owner = board.id, target
    renamed = {twins.get(Id(int(id)), int(id)): token for id, token in model.tokens.items()}
    board.tokens = {str(id): token for id, token in renamed.items() if copy.find(id)}
    if model.fog is not None:
        rows = [f"{row:x}" for row in veil_of(table, model).rows]
        board.fog = table.add(Fog(system=board.system, owner=target, rows=rows)).id
