"""`paravent import` and `paravent export`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paravent.database.exchange.character_file import about
from paravent.database.file.connection import SUFFIX
from paravent.database.file.files import file_error
from paravent.desktop.cli import pages
from paravent.desktop.cli.arguments import BadUsage
from paravent.desktop.cli.commands import Options, read_sources
from paravent.desktop.cli.output import say, warn, write_lines
from paravent.desktop.i18n import current_language
from paravent.rules.core.prose.secrets import secret_ranges
from paravent.rules.core.state.effect_index import effects_of
from paravent.rules.core.words.text import Text, first_few

if TYPE_CHECKING:
    from paravent.database.exchange.arrivals import Plan

_ALREADY_THERE = Text(
    "{count} {count:was|were} already there: {names}. --duplicates update or skip would not add {count:it|them} again"
)
_SECRETS = Text("it holds secrets of {count} {count:character|characters}; --players writes a copy without them")
_GM_NOTES = Text(
    "it holds the GM’s notes on {count} {count:character|characters}; --players writes a copy without secrets"
)


def import_characters(words: list[str], options: Options) -> None:
    from paravent.database.exchange.transfers import import_into
    from paravent.database.exchange.universal_vtt import is_vtt
    from paravent.desktop.cli import maps

    if "--pages" in options:
        pages.import_pages(words, options)
        return
    if folder := next((each for each in words[1:] if Path(each).is_dir()), None):
        raise file_error(Path(folder), Text("this is a folder, not a file; --pages imports its Markdown files"))
    if "--square" in options or any(is_vtt(Path(each)) for each in words[1:]):
        maps.import_maps(words, options)
        return
    duplicates: Any = options.get("--duplicates")
    dry = "--dry-run" in options
    campaign, *paths = map(Path, words)
    encoding, join = options.get("--encoding", ""), "--npcs" not in options
    plan = import_into(
        campaign, paths, duplicates, dry=dry, encoding=encoding, join=join, sheet=options.get("--sheet", "")
    )
    warn(plan.warnings())
    if not duplicates and (again := [each.character.name for each in plan.chosen("add") if each.twin]):
        warn([_ALREADY_THERE.using(count=len(again), names=first_few(again, 5))])
    write_lines([*_details(plan, dry), *map(say, _totals(plan, words[0], dry))])


def _details(plan: "Plan", dry: bool) -> Iterator[str]:
    for arrival in plan.arrivals:
        if arrival.choice == "update" and arrival.twin:
            yield arrival.twin.name if arrival.changes else say(about(arrival.twin.name, Text("No change")))
            yield from (f"  {say(change.text)}" for change in arrival.changes)
        elif dry:
            yield say(about(arrival.character.name, Text("Add") if arrival.choice == "add" else Text("Skip##import")))
    if dry and (count := len(plan.pages().pages)):
        yield say(Text("With {count} {count:page|pages} of the binder", count=count))
    if joining := plan.joining():
        yield say(joining)
    if any(each.joins and each.party_unsaid for each in plan.arrivals):
        yield say(Text("Those whose file does not give “party” stay out of it with --npcs."))


def _totals(plan: "Plan", file: str, dry: bool) -> Iterator[Text]:
    added, skipped = len(plan.chosen("add")), len(plan.chosen("skip"))
    updated = sum(not each.same for each in plan.chosen("update"))
    if dry:
        yield Text("Nothing was written to {file}", file=file)
        return
    if added or not updated:
        yield Text("{count} {count:character|characters} added to {file}", count=added, file=file)
    if updated:
        yield Text("{count} {count:character|characters} updated in {file}", count=updated, file=file)
    if count := len(plan.brought.pages):
        yield Text("{count} {count:page|pages} written to {file}", count=count, file=file)
    if skipped:
        yield Text("{count} {count:character|characters} skipped", count=skipped)


def export_characters(words: list[str], options: Options) -> None:
    from paravent.database.exchange.transfers import players_copy, with_binder, with_places, write_source

    if "--pages" in options:
        pages.export_pages(words, options)
        return
    if "--overwrite" in options:
        raise BadUsage(Text("{option} only goes with --pages.", option="--overwrite"))
    (source,), output = read_sources(words, options, to_export=True), options["--output"]
    if output.lower().endswith(SUFFIX) and not options.keys() & {"--party", "--players"}:
        with_binder(source)
        with_places(source)
    party = (each for each in source.characters if each.party)
    written = players_copy(source, party) if "--players" in options else source
    left_behind = write_source(written, Path(output), current_language())
    read = [about(each.name, warning) for each in source.characters for warning in source.reading.get(each.id, ())]
    warn([*source.named([*source.damaged, *source.remarks, *read]), *left_behind])
    count = len(written.characters)
    if noted := sum(bool(each.gm_notes.strip() or secret_ranges(each.notes)) for each in written.characters):
        warn([about(output, _GM_NOTES.using(count=noted))])
    elif hiding := sum(effects_of(each).has_secrets for each in written.characters):
        warn([about(output, _SECRETS.using(count=hiding))])
    if outside := len(source.characters) - count:
        warn([Text("{count} {count:character is|characters are} not in the party, and left out", count=outside)])
    write_lines([say(Text("{count} {count:character|characters} written to {file}", count=count, file=output))])
    if count := sum(each.kind == "place" for each in written.places):
        write_lines([say(Text("{count} {count:place|places} written to {file}", count=count, file=output))])
    if count := len(written.binder.pages):
        write_lines([say(Text("{count} {count:page|pages} written to {file}", count=count, file=output))])
