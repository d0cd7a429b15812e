"""`paravent import` and `paravent export`."""

from pathlib import Path

from paravent.database.character_file import about
from paravent.desktop.cli_commands import Options, read_sources
from paravent.desktop.cli_output import warn, write_lines
from paravent.desktop.i18n import say
from paravent.rules.core.text import Text


def import_characters(words: list[str], options: Options) -> None:
    from paravent.database.exchange import import_into

    sources = import_into(Path(words[0]), [Path(word) for word in words[1:]])
    count = sum(len(source.characters) for source in sources)
    warn(warning for source in sources for warning in (*source.left_behind(), *source.warnings()))
    write_lines([say(Text("{count} {count:character|characters} added to {file}", count=count, file=words[0]))])


def export_characters(words: list[str], options: Options) -> None:
    from paravent.database.exchange import write_source

    (source,), output = read_sources(words, options), options["--output"]
    write_source(source, Path(output))
    read = [about(each.name, warning) for each in source.characters for warning in source.reading.get(each.id, ())]
    warn(source.named([*source.damaged, *source.remarks, *read]))
    warn(source.left_behind() if output.lower().endswith(".json") else ())
    count = len(source.characters)
    write_lines([say(Text("{count} {count:character|characters} written to {file}", count=count, file=output))])
