"""Universal VTT files become places of a campaign."""

from collections.abc import Sequence
from pathlib import Path

from paravent.database.exchange.transfers import check_destination, receiving
from paravent.database.exchange.universal_vtt import USUAL_SQUARE, VttMap, read_vtt
from paravent.database.session import Session
from paravent.rules.core.state.entities import Id


def add_place(session: Session, found: VttMap) -> Id:
    """One step of the history."""
    session.run(found.command, pictures=found.pictures)
    return session.world.listed("place")[-1].id


def import_places(
    campaign: Path, paths: Sequence[Path], square: float = USUAL_SQUARE, *, dry: bool = False
) -> list[VttMap]:
    """All are read before any is written. Each comes back under the name that it got."""
    exists = check_destination(campaign)
    maps = [read_vtt(path, square) for path in paths]
    if dry:
        return maps
    with receiving(campaign, exists) as session:
        ids = [add_place(session, each) for each in maps]
        return [each._replace(name=session.world.summaries()[id].name) for each, id in zip(maps, ids, strict=True)]
