"""`paravent print`."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from paravent.database.exchange.character_file import about, system_named
from paravent.database.exchange.recognising import is_campaign
from paravent.database.exchange.source import Source
from paravent.database.file.files import file_error, write_whole
from paravent.database.store import Store
from paravent.desktop.cli.arguments import BadUsage
from paravent.desktop.cli.commands import Options, read_sources
from paravent.desktop.cli.output import say, warn, write_lines
from paravent.desktop.i18n import current_language, use_calendar
from paravent.desktop.preferences import Preferences
from paravent.printing import job
from paravent.printing.job import Kind, Progress, Subject
from paravent.rules.core.binder.outline import is_within, leaves
from paravent.rules.core.paper.printouts import coming_encounters, foes
from paravent.rules.core.state.pages import FOR_PLAYERS
from paravent.rules.core.state.world import World
from paravent.rules.core.systems.registry import find_system
from paravent.rules.core.words.errors import Refused, with_suggestion
from paravent.rules.core.words.text import Text, fold

KINDS: dict[str, Kind] = {
    "--fillable": "form",
    "--cards": "cards",
    "--encounters": "encounter",
    "--ledger": "ledger",
    "--screen": "screen",
    "--tables": "screen",
    "--pages": "handout",
}


def print_sheets(words: list[str], options: Options) -> None:
    output = Path(options["--output"])
    if output.suffix.lower() != ".pdf":
        raise file_error(output, Text("the name should end in {suffix}", suffix=".pdf"))
    kind, sources = _kind(options), read_sources(words, options)
    warnings, pictures = list[Text](), {key: data for source in sources for key, data in source.pictures.items()}
    if kind in ("handout", "binder"):
        subjects = _pages(kind, sources, options.get("--only"), pictures)
    else:
        subjects = _only(_subjects(kind, sources, options), options.get("--only"))
    if not subjects:
        nothing = (
            Text("there is no encounter to print") if kind == "encounter" else Text("there is no character to print")
        )
        raise Refused(about(", ".join(words), nothing))
    paper: Any = options.get("--paper") or Preferences.read().paper
    use_calendar(sources[0].common.first_day if len(sources) == 1 else None)
    book = job.book_type(kind)(current_language(), picture=pictures.get, paper=paper, blank="--blank" in options)
    _follow(job.fill(book, subjects, warnings))
    write_whole(output, book.finish(), [Path(word) for word in words])
    warn([*warnings, *(each for source in sources for each in (*source.named(source.damaged), *source.warnings()))])
    if kind in ("sheet", "form"):
        done = Text("{count} {count:sheet|sheets} written to {file}", count=len(subjects))
    else:
        done = Text("{count} {count:page|pages} written to {file}", count=book.pages)
    write_lines([say(done.using(file=str(output)))])


def _kind(options: Options) -> Kind:
    asked = [name for name in KINDS if name in options]
    asked += ["--blank"] * ("--blank" in options and asked != ["--fillable"])
    if len(asked) > 1:
        raise BadUsage(Text("{one} and {other} cannot go together.", one=asked[0], other=asked[1]))
    if asked == ["--pages"] and "--gm" in options:
        return "binder"
    return KINDS.get(asked[0], "sheet") if asked else "sheet"


def _subjects(kind: Kind, sources: Sequence[Source], options: Options) -> list[Subject]:
    if named := options.get("--blank") or options.get("--tables"):
        return [job.system_subject(kind, World(), system_named(named).id)]
    found: list[Subject] = []
    screens: dict[str, Subject] = {}
    for source in sources:
        world = source.world()
        characters = [each for each in source.characters if find_system(each.system)]
        if kind == "screen":
            for id in dict.fromkeys(each.system for each in characters):
                screens.setdefault(id, job.system_subject(kind, world, id))
        elif kind == "encounter":
            found += _encounters(source, options)
        else:
            ids = [each.id for each in characters]
            if kind == "cards" and "--party" not in options:
                world = _whole_campaign(source) or world
                others = [id for id in foes(world) if find_system(world.summaries()[id].system)]
                # Cards are for foes, unless the GM says who, or the file has nobody else.
                ids = list(dict.fromkeys([*ids, *others])) if "--only" in options else others or ids
            found += job.subjects(kind, world, ids, gm_copy="--gm" in options)
    return [*found, *screens.values()]


def _whole_campaign(source: Source) -> World | None:
    """With its encounters and their copies of foes, which a source leaves out."""
    if source.path is None or not is_campaign(source.path):
        return None
    with Store(source.path) as store:
        stored = store.load()[0]
        # Read whole, since the file is closed before the first page is drawn.
        world = World(filter(None, map(stored.sound, list(stored.summaries()))))
        source.damaged = list(stored.damaged.values())
    return world


def _pages(kind: Kind, sources: Sequence[Source], only: str | None, pictures: dict[str, bytes]) -> list[Subject]:
    """Adds to `pictures` those of the binder. `only` names a page, or a folder."""
    source = sources[0]
    if len(sources) > 1 or source.path is None or not (world := _whole_campaign(source)):
        raise BadUsage(Text("{option} takes one campaign.", option="--pages"))
    with Store(source.path) as store:
        for each in world.listed("picture"):
            with suppress(Refused):
                pictures[each.portrait] = store.picture(each.portrait) or b""
    every, wanted = leaves(world), fold(only or "")
    named = [each for each in every if wanted in (fold(each.name), fold(f"{each.folder}/{each.name}"))]
    filed = [each for each in every if only is None or is_within(fold(each.folder), wanted)]
    if only is not None and not (named or filed):
        problem = Text("Nothing to print is called “{name}”", name=only)
        raise Refused(with_suggestion(problem, only, [each.name for each in every]))
    if kind == "binder":
        chosen = named or filed
    else:
        chosen = [each for each in named if each.genre in FOR_PLAYERS]
        if named and not chosen:
            raise Refused(Text("“{name}” is not a handout: --gm prints it for you.", name=named[0].name))
        chosen = chosen or [each for each in filed if each.genre == "handout"]
    if not chosen:
        nothing = Text("there is no handout to print") if every else Text("there is no page to print")
        raise Refused(about(str(source.path), nothing))
    ids = [each.id for each in chosen]
    return job.binder_subjects(world, ids) if kind == "binder" else job.subjects(kind, world, ids)


def _encounters(source: Source, options: Options) -> list[Subject]:
    if not (world := _whole_campaign(source)):
        return []
    ids = [each.id for each in world.listed("encounter")] if "--only" in options else coming_encounters(world)
    return job.subjects("encounter", world, ids, gm_copy="--gm" in options)


def _only(subjects: list[Subject], name: str | None) -> list[Subject]:
    chosen = [each for each in subjects if name is None or fold(say(each[0])) == fold(name)]
    if name and not chosen:  # A lone copy is also the first.
        chosen = [each for each in subjects if fold(f"{say(each[0])} 1") == fold(name)]
    if subjects and name and not chosen:
        problem = Text("Nothing to print is called “{name}”", name=name)
        raise Refused(with_suggestion(problem, name, [say(each[0]) for each in subjects]))
    return chosen


def _follow(work: Progress) -> None:
    """A count on a terminal, which is wiped at the end. Ctrl+C stops the work before anything is written."""
    shown = ""
    try:
        for done, total in work:
            if total > 1 and sys.stderr and sys.stderr.isatty():
                shown = f"{done + 1} / {total}"
                print(shown, end="\r", file=sys.stderr, flush=True)
    finally:
        if shown:
            print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
