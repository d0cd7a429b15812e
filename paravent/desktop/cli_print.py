"""`paravent print`."""

from pathlib import Path
from typing import Any

from paravent.database.character_file import about, system_named
from paravent.database.files import file_error, write_whole
from paravent.desktop.cli_commands import Options, read_sources
from paravent.desktop.cli_output import warn, write_lines
from paravent.desktop.i18n import current_language, say
from paravent.desktop.preferences import Preferences
from paravent.rules.core.errors import Refused
from paravent.rules.core.public import handout
from paravent.rules.core.registry import find_system
from paravent.rules.core.text import Text


def print_sheets(words: list[str], options: Options) -> None:
    output = Path(options["--output"])
    if output.suffix.lower() != ".pdf":
        raise file_error(output, Text("the name should end in {suffix}", suffix=".pdf"))
    sources, handouts = read_sources(words, options), []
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
