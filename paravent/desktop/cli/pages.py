"""`paravent import --pages` and `paravent export --pages`."""

from pathlib import Path

from paravent.database.exchange.character_file import about
from paravent.database.exchange.vault.contents import FATES, binder_of
from paravent.database.file.files import file_error
from paravent.database.store import Store
from paravent.desktop.cli.arguments import BadUsage
from paravent.desktop.cli.commands import Options
from paravent.desktop.cli.output import say, warn, write_lines
from paravent.rules.core.words.text import Text, abridged, first_few

_MOST_WARNINGS = 50
_IN_THE_WAY = Text(
    "nothing is written, as {count} {count:file|files} would be replaced: {names}. "
    "Choose another folder, or add --overwrite"
)


def _refuse(options: Options, *for_characters: str) -> None:
    if stray := next((each for each in for_characters if each in options), None):
        raise BadUsage(Text("{option} is for characters, and does not go with --pages.", option=stray))


def import_pages(words: list[str], options: Options) -> None:
    from paravent.database.exchange import transfers

    _refuse(options, "--duplicates", "--npcs")
    campaign, *paths = map(Path, words)
    dry = "--dry-run" in options
    delivery = transfers.import_pages(campaign, paths, dry=dry, encoding=options.get("--encoding", ""))
    warn(delivery.warnings() if dry else abridged(delivery.warnings(), _MOST_WARNINGS))
    told = [each for each in delivery.lines if each.fate == "updated" or (dry and each.fate == "new")]
    lines = [*(about(each.path, FATES[each.fate]) for each in told), about(words[0], delivery.totals())]
    write_lines(map(say, lines + [Text("Nothing was written to {file}", file=words[0])] * dry))


def export_pages(words: list[str], options: Options) -> None:
    from paravent.database.exchange.vault.for_players import players_files
    from paravent.database.exchange.vault.going import Outgoing, left_behind
    from paravent.database.exchange.vault.writing import Shipment

    _refuse(options, "--party")
    campaign, folder, for_players = Path(words[0]), Path(options["--output"]), "--players" in options
    with Store(campaign) as store:
        binder = binder_of(store.load()[0], store)
    shipment = Shipment(folder, players_files(binder) if for_players else Outgoing(binder).files())
    if (different := shipment.different) and "--overwrite" not in options:
        raise file_error(folder, _IN_THE_WAY.using(count=len(different), names=first_few(different, 5)))
    shipment.write(overwrite=True)
    warn([*binder.damaged, *([] if for_players else left_behind(binder))])
    write_lines(say(about(each, Text("Replaced"))) for each in different)
    write_lines([say(about(str(folder), shipment.totals()))])
