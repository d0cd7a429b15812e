"""The commands that need no window. Each reads and checks everything before it writes anything."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from paravent.database.exchange.recognising import read_source
from paravent.database.exchange.source import Source, warnings_of
from paravent.database.file.files import file_error
from paravent.database.scripts.replay import replay_file, save_replay
from paravent.desktop.cli.output import say, warn, write_json, write_lines
from paravent.desktop.cli.plain_text import event_lines, event_object, sheet_lines
from paravent.desktop.cli.roll import quick_roll
from paravent.desktop.i18n import use_calendar
from paravent.rules.core.effects.files import MAIN_FIELDS
from paravent.rules.core.state.entities import Character
from paravent.rules.core.state.records import plain
from paravent.rules.core.state.world import World
from paravent.rules.core.systems.registry import find_system
from paravent.rules.core.words.text import Text

Options = dict[str, str]


def read_sources(names: Sequence[str], options: Options, *, to_export: bool = False) -> list[Source]:
    encoding, sheet = options.get("--encoding", ""), options.get("--sheet", "")
    sources = [read_source(Path(name), encoding, sheet, to_export=to_export) for name in names]
    for source in sources if "--party" in options else ():
        source.keep_only(character for character in source.characters if character.party)
    return sources


def _summary(world: World, character: Character, warnings: list[Text]) -> dict[str, Any]:
    rules, document = find_system(character.system), plain(character)
    held = (key for key in ("money", *MAIN_FIELDS) if getattr(character, key) and key in document)
    return {
        "name": character.name,
        "system": character.system,
        "values": document.get("values", {}),
        **{key: document[key] for key in held},
        "derived": rules.derived(world, character.id) if rules else {},
        "warnings": [say(warning) for warning in warnings],
    }


def show_sheets(words: list[str], options: Options) -> None:
    sources = read_sources(words, options)
    found = [
        (world, character, source.warnings_of(world, character))
        for source in sources
        for world in [source.world()]
        for character in source.characters
    ]
    if "--json" in options:
        write_json([_summary(*each) for each in found])
    else:
        sheets = ["\n".join(map(str.rstrip, sheet_lines(*each))) for each in found]
        write_lines(["\n\n\n".join(sheets) or say(Text("No character to show."))])
    warn(remark for source in sources for remark in source.named([*source.damaged, *source.remarks]))


def roll(words: list[str], options: Options) -> None:
    details, events = quick_roll(words[0], words[1:], options.get("--dice"), options.get("--seed"))
    if "--json" in options:
        write_json(details | {"log": [event_object(event) for event in events]})
    else:
        write_lines(event_lines(events))


def replay(words: list[str], options: Options) -> None:
    played = replay_file(Path(words[0]), options.get("--encoding", ""))
    if "--save" in options:
        save_replay(played, Path(options["--save"]))
    warn(file_error(Path(words[0]), warning).reason for warning in played.script.warnings)
    pending, world = played.pending, played.world
    use_calendar(world.campaign.first_day)
    if "--json" in options:
        log = [
            {"step": at, **event_object(event)} for at, done in enumerate(played.changes, 1) for event in done.events
        ]
        waiting = pending and {"question": say(pending.question.title), "log": list(map(event_object, pending.events))}
        ids = sorted(id for id, summary in world.summaries().items() if summary.kind == "character")
        characters = [_summary(world, each, warnings_of(world, each)) for each in map(world.character, ids)]
        write_json({"log": log, "open": waiting, "characters": characters})
    else:
        write_lines(event_lines(played.events() + (pending.events if pending else [])))
        if pending:
            write_lines([say(Text("Waiting for an answer: {question}", question=pending.question.title))])
