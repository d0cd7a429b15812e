"""The `paravent` command. Each path imports only what it needs: the window must start fast, the rest without Qt."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from paravent import __version__
from paravent.database.file.files import file_error
from paravent.database.file.identity import is_same_file, real_name
from paravent.desktop import i18n
from paravent.desktop.cli.arguments import Arguments, BadUsage, asked_language, help_lines, parse
from paravent.desktop.cli.output import complain, warn, write_lines
from paravent.desktop.desk.plugins import load_plugins
from paravent.desktop.preferences import Preferences
from paravent.resources import LANGUAGES
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text

REFUSED, BAD_USAGE, FAULT, INTERRUPTED, PIPE_CLOSED = 1, 2, 70, 130, 141
SMALLEST, LARGEST = 200, 8192
HANDLERS = {
    "sheet": ("commands", "show_sheets"),
    "roll": ("commands", "roll"),
    "print": ("printing", "print_sheets"),
    "import": ("exchange", "import_characters"),
    "export": ("exchange", "export_characters"),
    "replay": ("commands", "replay"),
    "odds": ("odds", "odds"),
    "forecast": ("forecast", "forecast"),
    "search": ("search", "search_campaign"),
    "map": ("maps", "describe_map"),
    "check": ("check", "check"),
    "trim": ("check", "trim"),
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    language = asked_language(argv) or Preferences.read().language
    i18n.use_language(language if language in LANGUAGES else i18n.desktop_language())
    arguments = None
    try:
        warn(load_plugins())
        return _run(arguments := parse(argv))
    except Refused as error:
        problem, status = error.reason, BAD_USAGE if isinstance(error, BadUsage) else REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        with suppress(OSError, ValueError, AttributeError):
            try:
                sys.stdout.flush()
            except OSError:  # Or Python would fail again, noisily, when it flushes on its way out.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        problem, status = file_error(Path(error.filename or "stdout"), error).reason, REFUSED
    except Exception as error:
        from paravent.desktop.start.faults import fault_text

        problem, status = fault_text(error), FAULT
    complain(problem)
    is_window = arguments and not arguments.command and "--screenshot" not in arguments.options
    if sys.stderr is None and (status == BAD_USAGE or not is_window):  # The window says itself why it does not open.
        _show(problem)
    return status


def _show(problem: Text) -> None:
    """For a program without a console."""
    with suppress(Refused):  # Without Qt or a display, nothing can be shown.
        from paravent.desktop.start import qt_app

        if qt_app.has_viewer():
            qt_app.tell_refusal(problem, None, Text("Paravent cannot do that"))


def _run(arguments: Arguments) -> int:
    if "--help" in arguments.options:
        write_lines(help_lines(arguments.command))
    elif "--version" in arguments.options:
        write_lines([f"paravent {__version__}"])
    elif arguments.command:
        module, function = HANDLERS[arguments.command]
        getattr(import_module(f"{__name__}.{module}"), function)(arguments.words, arguments.options)
    else:
        return _open_window(arguments.words, arguments.options)
    return 0


def _open_window(words: list[str], options: dict[str, str]) -> int:
    campaign = Path(words[0]) if words else None
    screenshot = Path(options["--screenshot"]) if "--screenshot" in options else None
    size = _size(options["--size"]) if "--size" in options else None
    if screenshot and screenshot.suffix.lower() != ".png":
        raise file_error(screenshot, Text("the name should end in {suffix}", suffix=".png"))
    if screenshot and campaign and is_same_file(screenshot, campaign):
        raise file_error(screenshot, Text("this would overwrite the file being read"))
    if words[1:]:
        _open_others(words, options)
    from paravent.desktop.start.app import open_window

    return open_window(
        campaign, screenshot=screenshot, view=options.get("--view"), size=size, theme=options.get("--theme")
    )


def _open_others(words: list[str], options: dict[str, str]) -> None:
    """Each campaign after the first has its own window and process, as if it had been opened alone."""
    from multiprocessing import get_context

    flags = [f"{name}={value}" for name, value in options.items()]
    for word in list({real_name(Path(word)): word for word in words}.values())[1:]:
        get_context("spawn").Process(target=main, args=([*flags, "--", word],)).start()


def _size(typed: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,5}) ?[xX×] ?(\d{1,5})", typed.strip())
    if not match or not all(SMALLEST <= int(side) <= LARGEST for side in match.groups()):
        cause = Text("“{value}” is not a size such as 1366x768, with sides from {low} to {high}", value=typed)
        raise BadUsage(Text("{field}: {cause}", field="--size", cause=cause.using(low=SMALLEST, high=LARGEST)))
    return int(match[1]), int(match[2])
