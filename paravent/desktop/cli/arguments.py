"""What may be typed after `paravent`. argparse reads it; mistakes and help are worded here, in the user's language."""

import glob
import os
import re
from argparse import SUPPRESS, ArgumentError, ArgumentParser
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from paravent.desktop.cli.output import say
from paravent.resources import LANGUAGES
from paravent.rules.core.words.errors import Refused, with_suggestion
from paravent.rules.core.words.text import Text


class BadUsage(Refused):
    pass


class Option(NamedTuple):
    help: Text
    value: str = ""
    """What its value looks like: alternatives joined by `|` are the only ones allowed. A flag has none."""


class Usage(NamedTuple):
    help: Text
    words: str
    least: int
    most: int | None
    options: tuple[str, ...] = ()
    needs: str = ""
    files: slice = slice(None)
    """Which of its words name files to read."""


class Arguments(NamedTuple):
    command: str
    """Empty for the window."""
    words: list[str]
    options: dict[str, str]


OPTIONS = {
    "--screenshot": Option(Text("Save the first complete frame, then quit"), "OUT.png"),
    "--view": Option(Text("The view to open on"), "sheet|learning|board|party|binder|rules|players"),
    "--size": Option(Text("The size of the window"), "1366x768"),
    "--theme": Option(Text("The colours of the window"), "light|dark"),
    "--json": Option(Text("Write JSON instead of text")),
    "--dice": Option(Text("Real dice, in the order they were rolled"), "1,5,6"),
    "--seed": Option(Text("Make the app’s own dice repeatable"), "N"),
    "--output": Option(Text("The file to write (also -o)"), "OUT"),
    "--paper": Option(Text("The paper size"), "a4|letter"),
    "--gm": Option(Text("Include the GM’s notes")),
    "--party": Option(Text("Only the members of the party")),
    "--blank": Option(Text("An empty sheet to fill in by hand, instead of files"), "SYSTEM"),
    "--save": Option(Text("Keep the result and its history as a new campaign"), "CAMPAIGN"),
    "--fillable": Option(Text("Sheets that players can fill in on screen")),
    "--cards": Option(Text("Foe cards, several to a page, for those who are not in the party")),
    "--encounters": Option(Text("A sheet for each encounter of a campaign that is not over")),
    "--ledger": Option(Text("Each character’s learning ledger")),
    "--screen": Option(Text("The GM screen: the tables of each system in the files")),
    "--tables": Option(Text("The GM screen of one system, instead of files"), "SYSTEM"),
    "--pages": Option(Text("The pages of the binder")),
    "--only": Option(Text("Only the character, encounter, place or page of that name"), "NAME"),
    "--duplicates": Option(Text("What to do with a character who is already there"), "add|update|skip"),
    "--dry-run": Option(Text("Show what would change, and write nothing")),
    "--overwrite": Option(Text("With --pages, replace the files that differ")),
    "--npcs": Option(Text("Keep out of the party those whose file does not give “party”")),
    "--players": Option(Text("A copy for players: the party, without GM notes or any other secret")),
    "--encoding": Option(Text("The encoding of text files, such as utf-8, cp1252, mac_roman or cp850"), "NAME"),
    "--sheet": Option(Text("The sheet to read in a workbook, by its name or its rank"), "NAME"),
    "--fights": Option(Text("How many fights to play (10,000 by default)"), "N"),
    "--margin": Option(Text("Stop once each side’s margin of error is at most that many points"), "POINTS"),
    "--workers": Option(Text("How many processes play them"), "N"),
    "--tactics": Option(Text("weakest or spread, for both sides or for each"), "PLAN[,PLAN]"),
    "--chart": Option(Text("Add the odds across difficulties")),
    "--square": Option(Text("The side of a Universal VTT map’s squares, in metres (1.5 by default)"), "M"),
    "--from": Option(Text("A point, in metres from the top left corner"), "X,Y"),
    "--to": Option(Text("Another, to measure the way and the sight between them"), "X,Y"),
    "--keep": Option(Text("How many of the latest commands can still be undone"), "N"),
    "--drop-log": Option(Text("Also remove the log lines of older commands")),
    "--lang": Option(Text("The language of messages and sheets"), "|".join(LANGUAGES)),
    "--version": Option(Text("Show the version")),
    "--help": Option(Text("Show this help (also -h)")),
}
MOST_WINDOWS = 8
_NO_FILES = slice(0)
ALWAYS = ("--lang", "--version", "--help")
SHORT = {"--output": ["-o"], "--help": ["-h"]}
_READING = ("--encoding", "--sheet")
_OTHER_PAPER = ("--cards", "--encounters", "--ledger", "--screen", "--tables", "--pages")
COMMANDS = {
    "": Usage(Text("Open the window"), "[CAMPAIGN…]", 0, MOST_WINDOWS, ("--screenshot", "--view", "--size", "--theme")),
    "sheet": Usage(Text("Show character sheets"), "FILE…", 1, None, ("--json", "--party", *_READING)),
    "roll": Usage(
        Text("Roll one test, or any dice"),
        "SYSTEM key=value… | 2D6+3",
        1,
        None,
        ("--dice", "--seed", "--json"),
        files=_NO_FILES,
    ),
    "odds": Usage(
        Text("Give the exact odds of one test"), "SYSTEM key=value…", 1, None, ("--chart", "--json"), files=_NO_FILES
    ),
    "print": Usage(
        Text("Write sheets as a PDF"),
        "FILE… -o OUT.pdf",
        1,
        None,
        ("--output", "--paper", "--gm", "--party", "--blank", "--fillable", *_OTHER_PAPER, "--only", *_READING),
        "--output",
    ),
    "import": Usage(
        Text("Add characters, maps or Markdown pages to a campaign, creating it if need be"),
        "CAMPAIGN FILE…",
        2,
        None,
        ("--duplicates", "--dry-run", "--npcs", "--pages", "--square", *_READING),
        files=slice(1, None),
    ),
    "export": Usage(
        Text("Write a campaign’s characters, or its pages into a folder"),
        "CAMPAIGN -o OUT.json|OUT.csv|OUT.xlsx",
        1,
        1,
        ("--output", "--party", "--players", "--pages", "--overwrite", *_READING),
        "--output",
    ),
    "replay": Usage(Text("Play a script and show its log"), "SCRIPT", 1, 1, ("--json", "--save", "--encoding")),
    "forecast": Usage(
        Text("Play one file’s characters against another’s, or a campaign’s encounter, many times"),
        "FILE FILE | CAMPAIGN",
        1,
        2,
        ("--fights", "--margin", "--seed", "--tactics", "--workers", "--only", "--json", *_READING),
    ),
    "search": Usage(
        Text("Find words in a campaign’s pages and notes"), "CAMPAIGN WORD…", 2, None, ("--json",), files=_NO_FILES
    ),
    "map": Usage(
        Text("Describe a campaign’s place, or a Universal VTT map"),
        "FILE",
        1,
        1,
        ("--only", "--square", "--from", "--to", "--json"),
    ),
    "check": Usage(Text("Verify a campaign and list its backups"), "CAMPAIGN", 1, 1, ("--json",)),
    "trim": Usage(Text("Remove old undo history and unused pictures"), "CAMPAIGN", 1, 1, ("--keep", "--drop-log")),
}


def _read(argv: Sequence[str], names: Iterable[str]) -> tuple[dict[str, list[str]], list[str]]:
    """The values given to each of these options, and what is left. Options go anywhere, even before the command."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False, argument_default=SUPPRESS)
    for name in names:
        if OPTIONS[name].value:
            parser.add_argument(*SHORT.get(name, ()), name, dest=name, action="append", nargs="?", const="")
        else:
            parser.add_argument(*SHORT.get(name, ()), name, dest=name, action="append_const", const="")
    try:
        given, left = parser.parse_known_args(argv)
    except ArgumentError as error:
        raise BadUsage(Text("{option} takes no value.", option=str(error.argument_name).split("/")[-1])) from None
    return vars(given), left


def asked_language(argv: Sequence[str]) -> str | None:
    """Known before the rest is checked, so that a mistake is explained in that language."""
    codes = map(str.lower, _read(argv, ["--lang"])[0].get("--lang", ()))
    return next((code for code in codes if code in LANGUAGES), None)


def parse(argv: Sequence[str]) -> Arguments:
    end = [*argv, "--"].index("--")
    given, left = _read(argv[:end], OPTIONS)
    unknown = [word for word in left if re.match("-.", word)]
    words = [*(word for word in left if word not in unknown), *argv[end + 1 :]]
    if words[:1] in (["help"], ["/?"]):
        return Arguments(words[1] if words[1:] and words[1] in COMMANDS else "", [], {"--help": ""})
    command = words.pop(0) if words and words[0] and words[0] in COMMANDS else ""
    if not command and words and words[0].isalpha() and not os.path.lexists(words[0]):
        problem = with_suggestion(Text("Unknown command “{name}”", name=words[0]), words[0], COMMANDS)
        raise BadUsage(
            Text("{problem}. The commands are: {words}.", problem=problem, words=[name for name in COMMANDS if name])
        )
    allowed = (*COMMANDS[command].options, *ALWAYS)
    if strays := [*(word.partition("=")[0] for word in unknown), *(name for name in given if name not in allowed)]:
        raise BadUsage(_not_an_option(strays[0], allowed))
    options = {name: _value(name, *values) for name, values in given.items()}
    if "--help" not in options and "--version" not in options:
        files = COMMANDS[command].files
        words[files] = [name for word in words[files] for name in _matches(word)]
        _check_count(command, words, options)
    return Arguments(command, words, options)


def _matches(word: str) -> list[str]:
    """Windows's shells leave `*` and `?` to the program. Office keeps a hidden `~$` file beside each that is open."""
    if os.path.lexists(word) or not re.search("[*?]", word):
        return [word]
    found = glob.glob(word.replace("[", "[[]"))  # noqa: PTH207
    return sorted((name for name in found if not Path(name).name.startswith("~$")), key=str.casefold) or [word]


def _value(name: str, value: str, *more: str) -> str:
    if more:
        raise BadUsage(Text("{option} is given twice.", option=name))
    if (shape := OPTIONS[name].value) and not value:
        raise BadUsage(Text("{option} needs a value: {value}", option=name, value=_spoken(shape)))
    if name == "--encoding":
        return _encoding(value)
    if "|" not in shape:
        return value
    if value.lower() not in shape.split("|"):
        cause = Text("“{value}” is not one of: {words}", value=value, words=list(shape.split("|")))
        raise BadUsage(Text("{field}: {cause}", field=name, cause=cause))
    return value.lower()


def _encoding(typed: str) -> str:
    try:
        b"text".decode(typed, "replace")  # Python also has codecs that are not for text.
    except (LookupError, ValueError):
        cause = Text("“{value}” is not an encoding, such as utf-8, cp1252, mac_roman or cp850", value=typed)
        raise BadUsage(Text("{field}: {cause}", field="--encoding", cause=cause)) from None
    return typed


def _not_an_option(name: str, allowed: Sequence[str]) -> Text:
    """Compared without their dashes, which would make any two options look alike."""
    problem = Text("{option} is not an option of this command", option=name)
    nearest = get_close_matches(name.lstrip("-").lower(), [known.lstrip("-") for known in allowed], n=1)
    return with_suggestion(problem, f"--{nearest[0]}", allowed) if nearest else problem


def _check_count(command: str, words: list[str], options: dict[str, str]) -> None:
    usage = COMMANDS[command]
    least, most = (0, 0) if "--blank" in options or "--tables" in options else (usage.least, usage.most)
    if not command and ("--screenshot" in options or not all(word.lower().endswith(".paravent") for word in words)):
        most = 1
    if most is not None and len(words) > most:
        raise BadUsage(
            Text("“{word}” is one argument too many. Usage: {usage}", word=words[most], usage=_line(command))
        )
    if len(words) < least or "" in words:
        raise BadUsage(Text("An argument is missing. Usage: {usage}", usage=_line(command)))
    if usage.needs and usage.needs not in options:
        raise BadUsage(Text("{option} is missing. Usage: {usage}", option=usage.needs, usage=_line(command)))


def _spoken(shape: str) -> str:
    """Capitals stand for what the user supplies, so they are words to translate."""
    words = {
        "CAMPAIGN": Text("CAMPAIGN"),
        "FILE": Text("FILE"),
        "NAME": Text("NAME"),
        "OUT": Text("OUT"),
        "SYSTEM": Text("SYSTEM"),
        "WORD": Text("WORD"),
        "key=value": Text("key=value"),
    }
    return re.sub(r"[A-Z]+|key=value", lambda found: say(words.get(found[0], found[0])), shape)


def _line(command: str) -> str:
    return " ".join(filter(None, ("paravent", command, _spoken(COMMANDS[command].words))))


def help_lines(command: str) -> list[str]:
    """For one command, or for them all."""
    usages = [(_line(name), usage.help) for name, usage in COMMANDS.items() if command in ("", name)]
    names = (*COMMANDS[command].options, *ALWAYS)
    options = [(f"{name} {_spoken(OPTIONS[name].value)}", OPTIONS[name].help) for name in names]
    width = max(len(left) for left, _ in usages + options)
    lines = [*(f"{left:{width + 2}}  {say(text)}" for left, text in usages), ""]
    lines += [f"  {left:{width}}  {say(text)}" for left, text in options]
    if not command:
        lines += ["", say(Text("“paravent COMMAND --help” lists a command’s options."))]
    return lines
