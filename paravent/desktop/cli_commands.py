"""The commands that need no window. Each reads and checks everything before it writes anything."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from paravent.database.character_file import about, system_named
from paravent.database.files import file_error, write_whole
from paravent.database.replay import replay_file, save_replay
from paravent.database.sources import Source, read_source, warnings_of
from paravent.desktop.cli_output import warn, write_json, write_lines
from paravent.desktop.cli_roll import quick_roll
from paravent.desktop.cli_text import event_lines, event_object, sheet_lines
from paravent.desktop.i18n import current_language, say
from paravent.desktop.preferences import Preferences
from paravent.rules.core.entities import Character
from paravent.rules.core.errors import Refused
from paravent.rules.core.public import handout
from paravent.rules.core.records import plain
from paravent.rules.core.registry import find_system
from paravent.rules.core.text import Text
from paravent.rules.core.world import World

Options = dict[str, str]


def _read(names: Sequence[str], options: Options) -> list[Source]:
    sources = [read_source(Path(name)) for name in names]
    for source in sources if "--party" in options else ():
        source.characters = [character for character in source.characters if character.party]
        portraits = {character.portrait for character in source.characters}
        source.pictures = {key: data for key, data in source.pictures.items() if key in portraits}
    return sources


def _summary(world: World, character: Character, warnings: list[Text]) -> dict[str, Any]:
    rules = find_system(character.system)
    return {
        "name": character.name,
        "system": character.system,
        "values": plain(character).get("values", {}),
        "derived": rules.derived(world, character.id) if rules else {},
        "warnings": [say(warning) for warning in warnings],
    }


def show_sheets(words: list[str], options: Options) -> None:
    sources = _read(words, options)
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


def print_sheets(words: list[str], options: Options) -> None:
    output = Path(options["--output"])
    if output.suffix.lower() != ".pdf":
        raise file_error(output, Text("the name should end in {suffix}", suffix=".pdf"))
    sources, handouts = _read(words, options), []
    for source in sources:
        world = source.world()
        printable = (character for character in source.characters if find_system(character.system))
        handouts += [handout(world, character.id, gm_copy="--gm" in options) for character in printable]
    from paravent.printing.sheets import blank_handout, sheets_pdf

    if blank := "--blank" in options:
        handouts = [blank_handout(system_named(options["--blank"]).id)]
    if not handouts:
        raise Refused(about(", ".join(words), Text("there is no character to print")))
    pictures = {key: data for source in sources for key, data in source.pictures.items()}
    paper: Any = options.get("--paper") or Preferences.read().paper
    pdf = sheets_pdf(handouts, current_language(), picture=pictures.get, paper=paper, blank=blank)
    write_whole(output, pdf, [Path(word) for word in words])
    warn(warning for source in sources for warning in (*source.named(source.damaged), *source.warnings()))
    write_lines([say(Text("{count} {count:sheet|sheets} written to {file}", count=len(handouts), file=str(output)))])


def import_characters(words: list[str], options: Options) -> None:
    from paravent.database.exchange import import_into

    sources = import_into(Path(words[0]), [Path(word) for word in words[1:]])
    count = sum(len(source.characters) for source in sources)
    warn(warning for source in sources for warning in (*source.left_behind(), *source.warnings()))
    write_lines([say(Text("{count} {count:character|characters} added to {file}", count=count, file=words[0]))])


def export_characters(words: list[str], options: Options) -> None:
    from paravent.database.exchange import write_source

    (source,), output = _read(words, options), options["--output"]
    write_source(source, Path(output))
    read = [about(each.name, warning) for each in source.characters for warning in source.reading.get(each.id, ())]
    warn(source.named([*source.damaged, *source.remarks, *read]))
    warn(source.left_behind() if output.lower().endswith(".json") else ())
    count = len(source.characters)
    write_lines([say(Text("{count} {count:character|characters} written to {file}", count=count, file=output))])


def replay(words: list[str], options: Options) -> None:
    played = replay_file(Path(words[0]))
    if "--save" in options:
        save_replay(played, Path(options["--save"]))
    warn(file_error(Path(words[0]), warning).reason for warning in played.script.warnings)
    pending, world = played.pending, played.world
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


HANDLERS: dict[str, Callable[[list[str], Options], None]] = {
    "sheet": show_sheets,
    "roll": roll,
    "print": print_sheets,
    "import": import_characters,
    "export": export_characters,
    "replay": replay,
}
