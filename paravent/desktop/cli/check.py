"""`paravent check` and `paravent trim`."""

from pathlib import Path

from paravent.database.file.files import file_error
from paravent.database.file.locks import IN_A_WINDOW, Lock
from paravent.database.safety.backups import backups_of
from paravent.database.safety.branches import keep_lost_branch
from paravent.database.safety.shared_pictures import EXPLANATION
from paravent.database.safety.shelves import Backup, untold_loss
from paravent.database.upkeep import trimming
from paravent.database.upkeep.checking import examine
from paravent.desktop.cli.output import say, write_json, write_lines
from paravent.desktop.safety.backup_words import content_text, loss_text, taken_text, trimmed_lines, usage_parts
from paravent.rules.core.state.records import BadValue, whole_number
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text


def check(words: list[str], options: dict[str, str]) -> None:
    """The backups are listed even for a file that does not open: that is when they are wanted."""
    path = Path(words[0])
    if not Lock(path).is_taken():
        keep_lost_branch(path)
    refusal = None
    try:
        problems, usage = examine(path)
    except Refused as error:
        if not backups_of(path):
            raise
        problems, usage, refusal = [error.reason], None, error
    backups, loss = backups_of(path), untold_loss(path)
    notes = list(map(say, loss_text(loss))) if loss else []
    sharing = [say(EXPLANATION)] * any(each.shares_pictures for each in backups)
    if "--json" in options:
        listed = [_as_object(backup) for backup in backups]
        used = usage and usage._asdict()
        found = list(map(say, problems))
        write_json({"ok": not problems, "problems": found, "notes": notes, "usage": used, "backups": listed})
    else:
        lines = (
            [] if refusal else [say(file_error(path, each).reason) for each in problems or [Text("no damage found")]]
        )
        if usage:
            lines += [f"  {say(_sized(name, size))}" for name, size in usage_parts(usage)]
        lines += notes
        lines.append(say(Text("Backups, newest first:") if backups else Text("No backup yet.")))
        lines += [f"  {say(taken_text(each))} · {say(content_text(each))} · {each.path}" for each in backups]
        write_lines(lines + sharing)
    if problems:
        raise refusal or file_error(path, problems[0])


def _sized(name: Text, size: int) -> Text:
    return Text("{field}: {cause}", field=name, cause=trimming.size_text(size))


def _as_object(backup: Backup) -> dict[str, object]:
    return backup._asdict() | {"taken": backup.taken.isoformat(), "path": str(backup.path)}


def trim(words: list[str], options: dict[str, str]) -> None:
    path = Path(words[0])
    try:
        keep = whole_number(options.get("--keep", trimming.USUALLY_KEPT), 0)
    except BadValue as error:
        raise error.under("--keep") from None
    if Lock(path).is_taken():
        raise file_error(path, IN_A_WINDOW)
    write_lines(map(say, trimmed_lines(*trimming.trim(path, keep, "--drop-log" in options))))
