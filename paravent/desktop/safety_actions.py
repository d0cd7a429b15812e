"""Restoring a backup, and leaving a file that can no longer be trusted."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from paravent.database import backups
from paravent.database.connection import SUFFIX
from paravent.database.rescue import rescue
from paravent.desktop.campaigns import unused_path
from paravent.desktop.file_dialogs import CAMPAIGNS, ask_to_save
from paravent.desktop.i18n import say
from paravent.rules.core.errors import Refused
from paravent.rules.core.text import Text

if TYPE_CHECKING:
    from paravent.desktop.window import Window

_MOST_TOLD = 8


def restore(window: "Window", campaign: Path, backup: backups.Backup) -> None:
    """Beside the campaign if its folder can take it, or else in the data folder."""
    name = f"{campaign.stem[:40]} {backup.taken.astimezone():%Y-%m-%d %Hh%M}"
    try:
        backups.restore(backup, path := unused_path(name, campaign.parent))
    except (Refused, OSError):
        backups.restore(backup, path := unused_path(name))
    window.open_campaign(path)
    window.desk.noticed.emit(Text("Backup restored as a copy"), [os.fspath(path), Text("The original is as it was.")])


def continue_elsewhere(window: "Window") -> None:
    session = window.desk.session
    name = say(Text("{name} (continued)", name=session.world.campaign.name))
    if path := ask_to_save(window, Text("Continue in another file"), name, CAMPAIGNS, SUFFIX):
        window.guard.keeper.stop()
        told = rescue(session, path)
        window.move_to(path)
        more = [Text("And {count} more", count=len(told) - _MOST_TOLD)] * (len(told) > _MOST_TOLD)
        window.desk.noticed.emit(Text("Play goes on in a new file"), [os.fspath(path), *told[:_MOST_TOLD], *more])
